"""Write a site's folder, changing only what an earlier `cardlab publish` left as it was.

Each of the teacher's notebooks keeps the address that it had there. People's links lead to it, and
browsers keep students' work under it.
"""

import hashlib
import json
import os
import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any

from cardlab.files.names import is_reserved
from cardlab.lessons.contents import HOME_PAGE, SITE_RECORD, check_can_be_folder
from cardlab.text.ids import digest
from cardlab.text.refusal import Refusal

_STATIC_VERSION = 1
_STATIC_SHAPE = {"version": int, "id": str, "folders": list, "earlier": list}
_START = "binder/start"
_ADVICE = "Name a new folder, and cardlab will make it."
# What Git, GitHub, macOS or Windows puts in a folder that its owner thinks of as empty.
_UNNOTICED = re.compile(r"(?i)\..*|(readme|licen[cs]e)(\.\w+)?|cname|thumbs\.db|desktop\.ini")
_OWN_PAGE = re.compile(r"(?:notebooks/)?(own/([^/]+)/(?:.+/)?\2)\.(?:ipynb|html)")


@dataclass
class Record:
    """What was published in a folder."""

    files: dict[str, str] = field(default_factory=dict)  # the digest of each
    # Every address that a teacher's notebook has had here, with its `clues_to`.
    pages: dict[str, list[str]] = field(default_factory=dict)
    static: dict[str, Any] | None = None


def read(folder: Path) -> Record:
    """Refuses a folder that is someone else's."""
    check_can_be_folder(folder, _ADVICE)
    if not (folder / SITE_RECORD).is_file():
        if not all(_UNNOTICED.fullmatch(path.name) for path in folder.glob("*")):
            raise Refusal(f"{folder} holds files that cardlab did not put there. {_ADVICE}")
        return Record()
    damaged = Refusal(f"{folder / SITE_RECORD} is damaged. {_ADVICE}")
    try:
        saved = json.loads((folder / SITE_RECORD).read_bytes())
        files, static = dict(saved["files"]), saved.get("static")
        pages = {f"{own[1]}.ipynb": [""] for name in files if (own := _OWN_PAGE.fullmatch(name))}
        pages |= {address: list(clues) for address, clues in saved.get("pages", {}).items()}
        newer = static is not None and static.get("version") != _STATIC_VERSION
    except (AttributeError, KeyError, TypeError, ValueError):
        raise damaged from None
    if newer:
        raise Refusal(f"A newer cardlab wrote {folder}. Update this one, or use a new folder.")
    if static and any(type(static.get(key)) is not kind for key, kind in _STATIC_SHAPE.items()):
        raise damaged
    if not all(_inside(folder, name) for name in (*files, *pages)):
        raise damaged
    return Record(files, pages, static)


def is_static(folder: Path) -> bool:
    """A site for Voila is known by its home page, so it is served whatever befalls its record."""
    if (folder / "notebooks" / HOME_PAGE).is_file():
        return False
    return (folder / SITE_RECORD).is_file() and read(folder).static is not None


def write(folder: Path, files: Mapping[str, bytes], record: Record) -> list[str]:
    """Returns the files that were kept as they are, because someone has changed them."""
    before = record.files
    after = {name: _digest(content) for name, content in files.items()}
    kept = [
        name
        for name in sorted(before | after)
        if (folder / name).exists()
        and _digest((folder / name).read_bytes()) not in (before.get(name), after.get(name))
    ]
    folder.mkdir(parents=True, exist_ok=True)
    _save(folder, after | before, record)  # so that a run which is cut short can be repeated
    for name in before.keys() - after.keys() - set(kept):
        (folder / name).unlink(missing_ok=True)
        with suppress(OSError):
            os.removedirs((folder / name).parent)
    for name in files.keys() - set(kept):
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(files[name])
        if files[name].startswith(b"#!"):
            path.chmod(0o755)
    if _START in kept:  # it must still find Jupyter's settings in the wheel that is beside it
        script = folder / _START
        script.write_bytes(script.read_bytes().replace(b"/cli/jupyter", b"/hosts/jupyter/share"))
    _save(folder, after, record)
    return kept


def _inside(folder: Path, name: str) -> bool:
    return (folder / name).resolve().is_relative_to(folder.resolve())


def _save(folder: Path, digests: Mapping[str, str], record: Record) -> None:
    saved = {"format": 1, "files": dict(sorted(digests.items())), "pages": record.pages}
    if record.static:
        saved["static"] = {"version": _STATIC_VERSION, **record.static}
    (folder / SITE_RECORD).write_bytes(json.dumps(saved, indent=1).encode() + b"\n")


def _digest(content: bytes) -> str:
    # Git on Windows changes line endings, which is no edit.
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def _name_of(source: Path) -> str:
    return re.sub(r"[\W_]+", "-", source.stem.lower()).strip("-") or "notebook"


def free_name(source: Path, addresses: Collection[str]) -> str:
    if is_reserved(name := _name_of(source)):
        name += "-notebook"
    while any(address.startswith(f"own/{name}/") for address in addresses):
        name += "-2"
    return name


def clues_to(source: Path, title: str) -> list[str]:
    """What tells two notebooks of one name apart, in digests too short to give a path away."""
    facts = [title, *(source.parts[-depth:] for depth in (1, 2, 3, 4))]
    return [digest(fact)[:4] for fact in facts]


def recognised(
    clues: Mapping[Path, Sequence[str]], before: Mapping[str, Sequence[str]]
) -> dict[Path, str]:
    """The address of each notebook that has one. `before` has the clues of those published."""
    pairs = []
    for source, own in clues.items():
        for address, old in before.items():
            name, usual = PurePosixPath(address).stem, _name_of(source)
            suffix = "(-notebook)?" * is_reserved(usual)  # 0.2.0 gave such a name as it was
            if re.fullmatch(rf"{re.escape(usual)}{suffix}(-2)*", name):
                alike = sum(a == b for a, b in zip(own, old, strict=False))
                pairs.append((-alike, len(name) - len(usual), source, address))
    found: dict[Path, str] = {}
    for *_, source, address in sorted(pairs, key=lambda pair: pair[:2]):
        if source not in found and address not in found.values():
            found[source] = address
    return found
