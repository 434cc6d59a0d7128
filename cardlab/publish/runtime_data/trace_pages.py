"""Run by Pyodide: open each page in pages.json afresh, and list the files that it needs at first.

That is as far as its first table, or else until it has a screen and would have to wait for numpy.
"""

import builtins
import json
import os
import site
import sys
from contextlib import suppress
from importlib import import_module, invalidate_caches
from pathlib import Path
from typing import Any
from zipfile import ZipFile

JOB, SITE, PACKAGES = Path.cwd(), Path("/site"), Path(site.getsitepackages()[0])
LAZY = json.loads((JOB / "lazy.json").read_bytes())
STARTED = {*sys.modules}
plain_import = builtins.__import__
opened: list[str] = []
screens: list[str] = []
with_numpy: set[str] = set()  # it can be imported only once, so what it imports is remembered


class WaitsForNumpy(BaseException):
    pass


def unpack(name: str) -> None:
    if (JOB / name).exists():
        ZipFile(JOB / name).extractall(PACKAGES)
        (JOB / name).unlink()
        invalidate_caches()


def noting_numpy(name: str, *rest: Any, **named: Any) -> Any:
    if name.partition(".")[0] != "numpy":
        return plain_import(name, *rest, **named)
    if screens:
        raise WaitsForNumpy
    opened.append(LAZY["numpy"])
    before = {*sys.modules}
    module = plain_import(name, *rest, **named)
    with_numpy.update(files_of({*sys.modules} - before))
    return module


def files_of(modules: set[str]) -> set[str]:
    specs = [getattr(sys.modules[name], "__spec__", None) for name in modules]
    files = {spec.origin for spec in specs if spec and spec.origin}
    return files | {LAZY[name] for name in modules if name in LAZY and name != "numpy"}


def so_far() -> list[str]:
    files = files_of({name for name in sys.modules if not name.startswith("numpy")})
    return [
        *dict.fromkeys(opened),
        *sorted(files | (with_numpy if "numpy.zip" in opened else set())),
    ]


def runs(cell: dict[str, Any]) -> bool:
    return cell["cell_type"] == "code" and "skip-execution" not in cell["metadata"].get("tags", ())


def trace(page: Path, book: dict[str, Any]) -> list[str]:
    for name in {*sys.modules} - STARTED:
        if not name.startswith("numpy"):
            del sys.modules[name]
    page.parent.mkdir(parents=True, exist_ok=True)
    page.write_text(json.dumps(book))
    opened[:], screens[:] = [], []
    with import_module("cardlab.hosts.pyodide.host").Host(str(page)) as host:
        needed = so_far()
        with suppress(WaitsForNumpy):
            for index in [n for n, cell in enumerate(book["cells"]) if runs(cell)]:
                reply = host.answer(json.dumps({"cell": index, "showing": []}))
                needed = so_far()
                screens.extend(
                    o["name"] for o in json.loads(reply).get("outputs", ()) if "description" in o
                )
                if any(name.startswith("play-") for name in screens) or (
                    screens and "numpy.zip" in opened
                ):
                    break
    return [os.path.normpath(each) for each in needed]


import_module("sitecustomize").finish()
unpack("cardlab.zip")
ZipFile(JOB / "site.zip").extractall(SITE)
(PACKAGES / "cardlab/notebooks").symlink_to(SITE)
import_module("cardlab.hosts.pyodide").fetch_on_import(LAZY, unpack)
sys.addaudithook(lambda event, about: opened.append(str(about[0])) if event == "open" else None)
builtins.__import__ = noting_numpy
books = json.loads((JOB / "pages.json").read_bytes())
(JOB / "result").write_text(json.dumps({p: trace(SITE / p, book) for p, book in books.items()}))
