"""The Python that a static site carries: Pyodide, numpy, cardlab and the packages that it uses."""

import json
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache as once
from pathlib import Path, PurePosixPath

from cardlab.files.zips import unzipped, zipped
from cardlab.lessons.contents import PACKAGE, files_in
from cardlab.publish import cache, pyodide
from cardlab.publish.fetching import pip_wheel
from cardlab.publish.packages import brought_by, licences, name_in, plug_ins, pure_python
from cardlab.text.refusal import Refusal

_NUMPY = "2.6.0rc1"
_NUMPY_INTEGRITY = "sha256-5xbeinJM8Se4oKzPIA0TzB+YUCHfqZiUCF6mDBZ1Xag="

# Every table needs these.
_AT_ONCE = ("tinycss2", "webencodings")
# Each of these zips is fetched when a page first imports the package that it is named after.
_ON_FIRST_USE = {
    "chardet": ("chardet",),
    "latex2mathml": ("latex2mathml",),
    "mistune": ("mistune",),
    "openpyxl": ("openpyxl", "et-xmlfile"),
    "segno": ("segno",),
    "tqdm": ("tqdm",),
    "xlsxwriter": ("xlsxwriter",),
}
_BUNDLED = [*_AT_ONCE, *(name for names in _ON_FIRST_USE.values() for name in names)]
BUILT_IN = {"cardlab", "numpy", *_BUNDLED}
# Pure Python, but of no use in a browser.
_FOR_A_KERNEL = {"ipython", "ipykernel", "ipywidgets", "anywidget", "comm", "matplotlib-inline"}
_STDLIB = f"/lib/python{pyodide.PYTHON}/"
_SITE_PACKAGES = f"{_STDLIB}site-packages/"
_START = pyodide.DATA / "sitecustomize.py"

_UNUSED_CARDLAB = re.compile(
    r"(cli|publish|classroom|notebooks)/|hosts/(?!__init__|pyodide/[^/]*$)|__main__"
    r"|lessons/with_ipython|results/(store|term/disk)|course/.*\.md"
)
_UNUSED_NUMPY = re.compile(
    r"/(tests|f2py|_pyinstaller|_examples|include|pkgconfig|doc)/|/conftest\.py|_tests\.cpython"
    r"|\.(pyi|pxd|a|ini)$|dist-info/(RECORD|WHEEL|entry_points|licenses)"
)
_SELDOM = """
    _pydatetime _pyio _pyrepl argparse bdb cProfile cmd compileall configparser doctest
    fileinput ftplib getopt http imaplib mailbox modulefinder netrc optparse pdb pickletools
    plistlib poplib profile pstats pyclbr pydoc shelve smtplib socketserver sqlite3 symtable
    tabnanny tarfile timeit tomllib trace unittest wave wsgiref xmlrpc zipapp zoneinfo
"""
# Parts of the standard library that no page needs in order to start, and the zip that holds each.
_LATER_STDLIB = {"ctypes": "numpy.zip", "multiprocessing": "multiprocessing.zip", "xml": "xml.zip"}
_LATER_STDLIB |= dict.fromkeys(_SELDOM.split(), "seldom.zip")


def runtime_files() -> dict[str, bytes]:
    """Pyodide, the zips that lazy.json lists by the module that needs each, and the licences."""
    files = dict(_pinned())
    for module, names in _ON_FIRST_USE.items():
        files[f"{module}.zip"] = zipped(_without_sources(_installed(names)))
    lazy = {module: f"{module}.zip" for module in ("numpy", *_ON_FIRST_USE)}
    files["lazy.json"] = json.dumps(lazy | _LATER_STDLIB).encode()

    texts = licences(_installed(_BUNDLED) | plug_ins()[0])
    texts |= {path.name: path.read_bytes() for path in pyodide.DATA.glob("*.txt")}
    return files | {f"licences/{name}": text for name, text in texts.items()}


def cardlab_zip(packages: Iterable[str] = ()) -> bytes:
    return zipped(cardlab_files(packages), zipfile.ZIP_STORED)


def cardlab_files(packages: Iterable[str] = ()) -> dict[str, bytes]:
    """What a site has in site-packages, including the games that other packages add."""
    own = {f"cardlab/{n}": c for n, c in files_in(PACKAGE).items() if not _UNUSED_CARDLAB.match(n)}
    theirs = package_files(packages) | plug_ins()[0]
    return _without_sources(own | _installed(_AT_ONCE)) | with_bytecode(theirs)


def can_carry(package: str) -> bool:
    return name_in(package) not in BUILT_IN | _FOR_A_KERNEL and pure_python(package) is not None


def package_files(packages: Iterable[str]) -> dict[str, bytes]:
    """Those of the pure packages that a site lacks, and of the pure ones that they may import."""
    wanted = {each for name in packages for each in (name_in(name), *brought_by(name))}
    return {
        name: content
        for package in sorted(wanted - BUILT_IN - _FOR_A_KERNEL)
        for name, content in (pure_python(package) or {}).items()
    }


@once
def _pinned() -> dict[str, bytes]:
    """The part that is the same for every site."""
    recipe = [Path(__file__), Path(pyodide.__file__), pyodide.DATA / "compile_all.py", _START]
    place = f"runtime/{cache.key_of(*(path.read_bytes() for path in recipe))[:16]}"
    if not (packed := cache.read(place)):
        cache.write(place, packed := zipped(_made(), zipfile.ZIP_STORED))
    return unzipped(packed)


def _made() -> dict[str, bytes]:
    files = pyodide.trimmed(pyodide.as_released())
    target = ["--python-version", pyodide.PYTHON, "--platform", pyodide.PLATFORM]
    numpy = unzipped(pip_wheel("numpy", _NUMPY, _NUMPY_INTEGRITY, target))
    notices = licences(numpy)
    numpy = {name: content for name, content in numpy.items() if not _UNUSED_NUMPY.search(name)}

    parts: dict[str, dict[str, bytes]] = defaultdict(dict)  # by the zip that holds them
    library = unzipped(files[pyodide.STDLIB]) | {_START.name: _START.read_bytes()}
    for path, code in _without_sources(library, _STDLIB).items():
        parts[_LATER_STDLIB.get(re.split("[./]", path)[0], pyodide.STDLIB)][path] = code
    parts["numpy.zip"] |= _without_sources(numpy)
    files |= {name: zipped(content) for name, content in parts.items()}
    files[f"licences/numpy-{_NUMPY}.txt"] = b"\n\n".join(
        name.encode() + b"\n\n" + text for name, text in sorted(notices.items())
    )
    return files


def _without_sources(files: Mapping[str, bytes], place: str = _SITE_PACKAGES) -> dict[str, bytes]:
    made = pyodide.compiled(files, place)
    rest = {name: content for name, content in files.items() if name not in made}
    return rest | {f"{name}c": code for name, code in made.items()}


def with_bytecode(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """The sources stay, so that an error in a teacher's module can name its file and line."""
    result = dict(files)
    for name, code in pyodide.compiled(files, _SITE_PACKAGES).items():
        path = PurePosixPath(name)
        result[str(path.parent / "__pycache__" / f"{path.stem}.{pyodide.CACHE_TAG}.pyc")] = code
    return result


def _installed(names: Iterable[str]) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for name in names:
        if (found := pure_python(name)) is None:
            raise Refusal(
                f"The package {name} cannot be copied into the site. Install it again: "
                f"python -m pip install --force-reinstall {name}"
            )
        files |= found
    return files
