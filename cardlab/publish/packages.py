"""The packages that are installed here: which a site needs, and their files, for a browser."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from importlib.metadata import (
    Distribution,
    PackageNotFoundError,
    entry_points,
    packages_distributions,
    requires,
)
from importlib.util import find_spec
from pathlib import Path, PurePosixPath

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from cardlab.engine.registry import ENTRY_POINTS
from cardlab.lessons.contents import visible_files

_MACHINE_CODE = re.compile(r"\.(so(\.\d+)*|pyd|dll|dylib)$")
_LICENCE = re.compile(r"(?i)licen[cs]e|copying|notice|authors")
_CREDITS = ("License", "License-Expression", "Author", "Author-email", "Home-page", "Project-URL")

providers = cache(packages_distributions)


def name_in(requirement: str) -> str:
    return canonicalize_name(Requirement(requirement).name)


def required_by(package: str) -> list[Requirement]:
    """What it needs on this computer, without any of its extras."""
    every = map(Requirement, requires(package) or [])
    return [each for each in every if not each.marker or each.marker.evaluate({"extra": ""})]


def brought_by(package: str) -> set[str]:
    """The packages that installing it would install too."""
    brought: set[str] = set()
    waiting = [package]
    while waiting:
        with suppress(PackageNotFoundError):
            new = {name_in(each.name) for each in required_by(waiting.pop())} - brought
            brought |= new
            waiting += new
    return brought


def packages_for(modules: Iterable[str]) -> set[str]:
    """Those that neither cardlab nor one of the others would bring anyway."""
    found = {name_in(name) for module in modules for name in providers().get(module, [])[:1]}
    found -= {"cardlab", *brought_by("cardlab")}
    for package in sorted(found):
        if package in found:  # of two that bring each other, one stays
            found -= brought_by(package) - {package}
    return found


def plug_ins() -> tuple[dict[str, bytes], list[str]]:
    """The files of the packages that add games, and the names of any that no browser can run."""
    files: dict[str, bytes] = {}
    left_out = []
    ours = {"cardlab", *brought_by("cardlab")}
    for name in sorted({each.dist.name for each in entry_points(group=ENTRY_POINTS) if each.dist}):
        parts = [pure_python(each) for each in (name, *sorted(brought_by(name) - ours))]
        if parts[0] is None:
            left_out.append(name)
        else:  # what it requires may be only for other platforms, or for parts that are not used
            files |= {path: data for part in parts for path, data in (part or {}).items()}
    return files, left_out


def licences(files: dict[str, bytes]) -> dict[str, bytes]:
    """The licences among packages' files, each under its package's name and version."""
    return {
        f"{package}/{path.removeprefix('licenses/')}": text
        for name, text in files.items()
        for package, _, path in [name.partition(".dist-info/")]
        if _LICENCE.search(path)
    }


def pure_python(distribution: str) -> dict[str, bytes] | None:
    """Its files, as in site-packages, or None if it is missing or cannot do without machine code.

    What it requires is not included.
    """
    try:
        package = Distribution.from_name(distribution)
    except PackageNotFoundError:
        return None
    paths = {
        name.as_posix(): Path(str(name.locate()))
        for name in package.files or []
        if name.parts[0] != ".." and not name.is_absolute() and "__pycache__" not in name.parts
    }
    records = {name for name in paths if re.match(r"[^/]+\.(dist|egg)-info/", name)}
    code = {
        name: path
        for name, path in paths.items()
        if name not in records and not re.match(r"_+editable_|[^/]+\.pth$", name)
    }
    # An editable install lists only a pointer to its source, and conda may list nothing.
    if not any(name.endswith(".py") or _MACHINE_CODE.search(name) for name in code):
        code = _where_imported(package)
    if not any(name.endswith(".py") for name in code) or _needs_machine_code(code):
        return None
    files = {
        name: path.read_bytes()
        for name, path in code.items()
        if path.is_file() and not _MACHINE_CODE.search(name)
    }
    # The installer's other records are left out, because they say where the package came from.
    info = f"{name_in(package.name).replace('-', '_')}-{package.version}.dist-info"
    files[f"{info}/METADATA"] = f"Name: {package.name}\nVersion: {package.version}\n".encode()
    if points := package.read_text("entry_points.txt"):
        files[f"{info}/entry_points.txt"] = points.encode()
    for name in records:
        inside = name.partition("/")[2]
        if _LICENCE.search(inside) and paths[name].is_file():
            files[f"{info}/{inside}"] = paths[name].read_bytes()
    if not licences(files):
        said = [
            f"{key}: {value}" for key in _CREDITS for value in package.metadata.get_all(key, [])
        ]
        files[f"{info}/NOTICE"] = "\n".join(["It came with no licence file.", *said, ""]).encode()
    return files


def _needs_machine_code(code: dict[str, Path]) -> bool:
    """A module that is there as Python too has been compiled only for speed."""
    return any(
        _MACHINE_CODE.search(name)
        and "__mypyc" not in name
        and str(PurePosixPath(name).with_name(f"{Path(name).name.partition('.')[0]}.py"))
        not in code
        for name in code
    )


def _where_imported(package: Distribution) -> dict[str, Path]:
    names = (package.read_text("top_level.txt") or "").split()
    names += [point.module.partition(".")[0] for point in package.entry_points]
    found: dict[str, Path] = {}
    for name in {*names, name_in(package.name).replace("-", "_")}:
        if not name.isidentifier() or not (spec := find_spec(name)):
            continue
        for folder in map(Path, spec.submodule_search_locations or []):
            found |= {f"{name}/{each.as_posix()}": folder / each for each in visible_files(folder)}
        if not spec.submodule_search_locations and spec.origin and spec.has_location:
            found[Path(spec.origin).name] = Path(spec.origin)
    return found
