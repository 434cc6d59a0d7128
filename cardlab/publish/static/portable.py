"""Which of this computer's modules a browser's Python can have too."""

import sys
from collections.abc import Iterable
from functools import cache

from cardlab.publish.installed import pure_python
from cardlab.publish.packages import brought_by, providers

_THERE_ALREADY = {"cardlab", "numpy", "chardet", "openpyxl", "et_xmlfile", "mistune"}
_THERE_ALREADY |= {"latex2mathml", "tinycss2", "webencodings", "tqdm"}
# Pyodide leaves these out of the standard library, or its newer Python has dropped them.
LACKING = {
    *("curses", "dbm", "ensurepip", "fcntl", "grp", "idlelib", "msvcrt", "pwd", "readline"),
    *("resource", "syslog", "termios", "tkinter", "turtle", "turtledemo", "venv", "winreg"),
    *("winsound", "aifc", "asynchat", "asyncore", "audioop", "cgi", "cgitb", "chunk", "crypt"),
    *("distutils", "imghdr", "imp", "lib2to3", "mailcap", "nis", "nntplib", "ossaudiodev"),
    *("pipes", "smtpd", "sndhdr", "spwd", "sunau", "telnetlib", "uu", "xdrlib", "pty", "tty"),
    *("ctypes", "msilib", "nt", "pydoc_data"),
}
# Pure Python, but of no use without a kernel.
_JUPYTER = {"IPython", "ipykernel", "ipywidgets", "anywidget", "comm", "matplotlib_inline"}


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
    return pure_python(package) is not None


def package_files(packages: Iterable[str]) -> dict[str, bytes]:
    """Those of the packages, and of the pure ones that they may import later."""
    wanted = {each for package in packages for each in (package, *brought_by(package))}
    return {
        name: content
        for package in sorted(wanted)
        for name, content in (pure_python(package) or {}).items()
        if name.partition("/")[0] not in _JUPYTER | _THERE_ALREADY
    }
