"""Which of this computer's modules a browser's Python can have too."""

import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from importlib.metadata import PackageNotFoundError, distribution, files
from pathlib import Path

from cardlab.cli._publish.packages import brought_by, providers

_THERE_ALREADY = {"cardlab", "numpy", "charset_normalizer", "openpyxl", "et_xmlfile"}
# Pyodide leaves these out of the standard library, or its newer Python has dropped them.
LACKING = {
    *("curses", "dbm", "ensurepip", "fcntl", "grp", "idlelib", "msvcrt", "pwd", "readline"),
    *("resource", "syslog", "termios", "tkinter", "turtle", "turtledemo", "venv", "winreg"),
    *("winsound", "aifc", "asynchat", "asyncore", "audioop", "cgi", "cgitb", "chunk", "crypt"),
    *("distutils", "imghdr", "imp", "lib2to3", "mailcap", "nis", "nntplib", "ossaudiodev"),
    *("pipes", "smtpd", "sndhdr", "spwd", "sunau", "telnetlib", "uu", "xdrlib", "pty", "tty"),
}
# Pure Python, but of no use without a kernel.
_JUPYTER = {"IPython", "ipykernel", "ipywidgets", "anywidget", "comm", "matplotlib_inline"}
_COMPILED = (".so", ".pyd", ".dll", ".dylib")


def is_portable(module: str) -> bool:
    """A module that no package provides is taken to be the teacher's own."""
    top = module.partition(".")[0]
    if top in LACKING or top in _JUPYTER:
        return False
    return top in sys.stdlib_module_names or all(map(is_pure, packages_of([top])))


def packages_of(modules: Iterable[str]) -> set[str]:
    """The installed packages that a site must carry for these modules."""
    wanted = set(modules) - _THERE_ALREADY - sys.stdlib_module_names
    return {package for module in wanted for package in providers().get(module, [])}


@cache
def is_pure(package: str) -> bool:
    """Whether it is installed, with Python files and nothing compiled."""
    with suppress(PackageNotFoundError):
        endings = {each.suffix for each in files(package) or []}
        return ".py" in endings and endings.isdisjoint(_COMPILED)
    return False


def package_files(packages: Iterable[str]) -> dict[str, bytes]:
    """Those of the packages, and of the pure ones that they may import later."""
    wanted = {each for package in packages for each in (package, *brought_by(package))}
    found = {}
    for package in sorted(filter(is_pure, wanted)):
        for name in distribution(package).files or []:
            top, path = name.parts[0], Path(name.locate())
            left_out = top in {"..", *_JUPYTER, *_THERE_ALREADY} or name.suffix == ".pyc"
            # direct_url.json can name a folder on this computer.
            if not left_out and name.name != "direct_url.json" and path.is_file():
                found[name.as_posix()] = path.read_bytes()
    return found
