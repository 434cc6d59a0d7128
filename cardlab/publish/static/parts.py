"""Divides the standard library and cardlab into parts, so that a page fetches its own first."""

import json
import re
import zipfile
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from cardlab.files.zips import unzipped, zipped
from cardlab.lessons.contents import NOTEBOOKS
from cardlab.publish import cache, pyodide

_CORE = "cardlab.zip"  # the modules that every page starts with, and that a snapshot holds
_TABLES = "tables.zip"  # the data that they read, and whatever else games' pages share
_NOT_NAME = re.compile(r"^site-packages/|(/__init__)?\.pyc$")
_A_GAME = "games/cubic-battle.ipynb"
_OURS = "site-packages/cardlab/"
_PLACE = re.compile(r"^/lib/python[\d.]+(zip)?/")
_ONE_GAME = re.compile(rf"{_OURS}games/(\w+)/")
_COMPILED = "compiled.marshal"
_NOTE_COMPILED = """
import marshal, pathlib, sitecustomize, sys
sys.path.append("site-packages")
import {}
pathlib.Path("result").write_bytes(marshal.dumps(sitecustomize.compiled))
"""


def in_parts(
    python: Mapping[str, bytes], own: Mapping[str, bytes], data: bytes, books: Mapping[str, Any]
) -> tuple[dict[str, bytes], dict[str, list[str]]]:
    """The parts with their index, and the zips that each page needs at first, besides the core.

    `own` is what goes in site-packages, `data` is the site's zip, and `books` are its notebooks.
    """
    files = unzipped(python[pyodide.STDLIB]) | {f"site-packages/{n}": c for n, c in own.items()}
    # Any page may show a table, so one is traced even for a site that has none.
    table = json.loads((NOTEBOOKS / _A_GAME).read_bytes())
    needs = _traced(python, own, data, {_A_GAME: table, "bare": table | {"cells": []}, **books})
    games, lessons, others = (
        {path for page in needs if page.startswith(start) for path in needs[page]}
        for start in ("games/", ("lessons/", "own/"), "")
    )
    common = [
        path
        for path in needs[_A_GAME]
        if path in files and (path in needs["bare"] or not _ONE_GAME.match(path))
    ]
    warm = [path for path in common if path.endswith(".pyc") and "__pycache__" not in path]
    modules = [_NOT_NAME.sub("", path).replace("/", ".") for path in warm]
    files[_COMPILED] = _compiled_by(modules, python, {path: files[path] for path in common})

    def part_of(path: str) -> str:
        if path == _COMPILED:
            return _CORE
        if path in common:
            return _CORE if path in warm else _TABLES
        if game := _ONE_GAME.match(path):
            return f"game-{game[1].strip('_')}.zip"
        if path in games:
            return _TABLES
        if path.startswith("site-packages/") and not path.startswith(_OURS):
            return "packages.zip"  # together, since a package may read its files in any way
        if path in others:
            return "lessons.zip" if path in lessons else "pages.zip"
        return "rest.zip" if path.startswith(_OURS) else "library.zip"

    place = {path: part_of(path) for path in sorted(files)}
    parts: dict[str, list[str]] = defaultdict(list)
    for path, part in place.items():
        parts[part].append(path)
    index = {
        "parts": parts,
        "lazy": (lazy := json.loads(python["lazy.json"])),
        "warm": modules,
        "lock": json.loads(python["pyodide-lock.json"]) | {"packages": {}},
    }
    made = {part: _packed({path: files[path] for path in paths}) for part, paths in parts.items()}
    zips = place | {name: name for name in lazy.values()}
    first = {page: {zips[n] for n in needs[page] if n in zips} | {_TABLES} for page in books}
    made["parts.json"] = json.dumps(index).encode()
    return made, {page: sorted(names - {_CORE}) for page, names in first.items()}


def _packed(files: Mapping[str, bytes]) -> bytes:
    """A zip in a zip, which is smaller than a plain one, and which a browser inflates in one go."""
    return zipped({"files.zip": zipped(files, zipfile.ZIP_STORED)})


def _compiled_by(
    modules: list[str], python: Mapping[str, bytes], files: Mapping[str, bytes]
) -> bytes:
    """What sitecustomize.py finds that importing them compiles."""
    key = "compiled/" + cache.key_of(*files.values())[:32]
    if not (made := cache.read(key)):
        job = {**files, "main.py": _NOTE_COMPILED.format(", ".join(modules)).encode()}
        cache.write(key, made := pyodide.run(python, job))
    return made


def _traced(
    python: Mapping[str, bytes], own: Mapping[str, bytes], data: bytes, books: Mapping[str, Any]
) -> dict[str, list[str]]:
    """The files that each page opens at first. Only pages that have changed are run."""
    job = {name: python[name] for name in ("lazy.json", *json.loads(python["lazy.json"]).values())}
    job["main.py"] = (pyodide.DATA / "trace_pages.py").read_bytes()
    job["cardlab.zip"] = zipped(own, zipfile.ZIP_STORED)
    version = cache.key_of(python[pyodide.STDLIB], *job.values()).encode()
    keys = {
        page: "needs/" + cache.key_of(version, json.dumps([page, book]).encode())[:32]
        for page, book in books.items()
    }
    needs = {page: json.loads(known) for page in books if (known := cache.read(keys[page]))}
    if new := {page: book for page, book in books.items() if page not in needs}:
        job |= {"site.zip": data, "pages.json": json.dumps(new).encode()}
        for page, paths in json.loads(pyodide.run(python, job)).items():
            needs[page] = [*dict.fromkeys(_PLACE.sub("", path) for path in paths)]
            cache.write(keys[page], json.dumps(needs[page]).encode())
    return {page: needs[page] for page in books}
