"""Keeps a notebook's answers beside it, so that in JupyterLab they outlast its kernel."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

VERSION = 1


def _file(notebook: Path) -> Path:
    return notebook.parent / ".ipynb_checkpoints" / f"{notebook.stem}-answers.json"


def _stored(notebook: Path) -> dict[str, Any]:
    with suppress(OSError, ValueError):
        match json.loads(_file(notebook).read_bytes()):
            case {"version": int(), "screens": dict()} as stored:
                return dict(stored)
    return {"version": VERSION, "screens": {}}


def read(notebook: Path) -> dict[str, Any]:
    """What each screen kept, by its id."""
    stored = _stored(notebook)
    return dict(stored["screens"]) if stored["version"] <= VERSION else {}


def write(notebook: Path, screens: dict[str, Any]) -> str:
    """Returns what to tell the student, if they could not be kept."""
    file, stored = _file(notebook), _stored(notebook)
    if stored["version"] > VERSION:
        return "These answers are not being saved, as a newer cardlab saved the last. Upgrade it."
    if (screens := stored["screens"] | screens) == stored["screens"]:
        return ""
    try:
        file.parent.mkdir(exist_ok=True)
        unfinished = file.with_suffix(".unfinished")
        unfinished.write_text(json.dumps({"version": VERSION, "screens": screens}), "utf-8")
        unfinished.replace(file)
    except OSError as error:
        return f"These answers could not be saved beside the notebook: {error.strerror}."
    return ""
