"""Write a site's folder, changing only what an earlier `cardlab publish` left as it was."""

import hashlib
import json
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from cardlab.lessons.folders import SITE_RECORD
from cardlab.text.refusal import Refusal

_STATIC_VERSION = 1


def written_before(folder: Path) -> dict[str, str]:
    """The digest of each file that was last published here. Refuses anyone else's folder."""
    advice = "Name a new folder, and cardlab will make it."
    for path in (folder, *folder.parents):
        if path.is_file():
            raise Refusal(f"{path} is a file, where a folder is needed. {advice}")
    if not folder.exists() or not any(folder.iterdir()):
        return {}
    if not (folder / SITE_RECORD).is_file():
        raise Refusal(f"{folder} holds files that cardlab did not put there. {advice}")
    try:
        record = dict(json.loads((folder / SITE_RECORD).read_bytes())["files"])
        if all(_inside(folder, name) for name in record):
            return record
    except (KeyError, TypeError, ValueError):
        pass
    raise Refusal(f"{folder / SITE_RECORD} is damaged. {advice}")


def static_record(folder: Path) -> dict[str, Any] | None:
    """What was noted of the static site that is here, or None if none is."""
    try:
        record = json.loads((folder / SITE_RECORD).read_bytes())["static"]
    except (OSError, KeyError, TypeError, ValueError):
        return None
    shape = {"version": int, "id": str, "folders": list, "earlier": list}
    if isinstance(record, dict) and record.get("version") != _STATIC_VERSION:
        raise Refusal(f"A newer cardlab wrote {folder}. Update this one, or use a new folder.")
    if not isinstance(record, dict) or any(type(record.get(k)) is not v for k, v in shape.items()):
        raise Refusal(f"{folder / SITE_RECORD} is damaged. Publish to a new folder.")
    return record


def check_kind(folder: Path, static: bool) -> None:
    """Refuse to turn a site for Voila into a static one, or the other way round."""
    written_before(folder)
    if (folder / SITE_RECORD).is_file() and static != bool(static_record(folder)):
        kind, change = ("site for Voila", "leave out") if static else ("static site", "add")
        raise Refusal(
            f"{folder} holds a {kind}. To publish it again, {change} --static or --scorm. "
            "For the other kind, name a new folder."
        )


def write(
    folder: Path, files: Mapping[str, bytes], static: Mapping[str, Any] | None = None
) -> list[str]:
    """Returns the files that were kept as they are, because someone has changed them."""
    before = written_before(folder)
    after = {name: _digest(content) for name, content in files.items()}
    kept = [
        name
        for name in sorted(before | after)
        if (folder / name).exists()
        and _digest((folder / name).read_bytes()) not in (before.get(name), after.get(name))
    ]
    folder.mkdir(parents=True, exist_ok=True)
    _record(folder, after | before, static)  # so that a run which is cut short can be repeated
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
    _record(folder, after, static)
    return kept


def _inside(folder: Path, name: str) -> bool:
    return (folder / name).resolve().is_relative_to(folder.resolve())


def _record(folder: Path, digests: Mapping[str, str], static: Mapping[str, Any] | None) -> None:
    record = {"format": 1, "files": dict(sorted(digests.items()))}
    if static:
        record["static"] = {"version": _STATIC_VERSION, **static}
    (folder / SITE_RECORD).write_bytes(json.dumps(record, indent=1).encode() + b"\n")


def _digest(content: bytes) -> str:
    # Git on Windows changes line endings, which is no edit.
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()
