"""A Lesson from a notebook's file or JSON, and back. Nothing else reads that format."""

import json
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from cardlab.course import COVERS, LESSONS
from cardlab.lessons.cells import PLAIN, Cell
from cardlab.lessons.lesson import Lesson
from cardlab.text.refusal import Refusal

_KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
_ADVICE = "Open it in JupyterLab and save it again."
_LINK = r"(?:[\w ]+: )?\[[^]]+\]\([\w./-]+\.ipynb\)"
_FOOTER = re.compile(rf"{_LINK}(?: · {_LINK})*(?:<span [^>]*></span>)?\s*")


def file_for(page: Path) -> Path:
    """A lesson's address always ends in .ipynb. With no notebook there, its file may be text."""
    endings = (".ipynb", ".md", ".MD") if page.suffix == ".ipynb" else ()
    return next(filter(Path.is_file, map(page.with_suffix, endings)), page)


def is_lesson(file: Path, *, named: bool = False) -> bool:
    """Markdown that is only found in a folder must have a block."""
    if named or file.suffix not in (".md", ".MD"):
        return file.suffix in (".ipynb", ".md", ".MD")
    from cardlab.lessons.plain.reading import has_blocks  # as in `load`

    return file.stem.lower() != "readme" and has_blocks(file)


def address_of(file: Path) -> Path:
    """The other way from `file_for`. Two lessons cannot have one."""
    if file.suffix != ".ipynb" and (page := file.with_suffix(".ipynb")).is_file():
        raise Refusal(f"{file} is beside {page.name}, and they would share work. Move one away.")
    return file.with_suffix(".ipynb")


def load(file: Path) -> Lesson:
    """Nothing is run. Saved outputs and history, which can hold names and paths, are left out."""
    if (file := file_for(file)).suffix.lower() == ".md":
        from cardlab.lessons.plain.reading import load_plain  # a notebook starts sooner without it

        return with_footer(load_plain(file))
    try:
        saved = json.loads(file.read_bytes())
        if "worksheets" in saved:  # formats 2 and 3
            saved = resolve_name("nbformat:reads")(json.dumps(saved), 4)
        return from_json(saved, file.stem)
    except OSError as error:
        raise Refusal(f"{file} cannot be opened: {error.strerror}.") from None
    except UnicodeError:
        raise Refusal(f"{file} is not saved as UTF-8. {_ADVICE}") from None
    except Exception as error:  # any part of it may be missing, or of the wrong type
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise Refusal(f"{file} is not a notebook, or is damaged{where}. {_ADVICE}") from None


def from_json(saved: Mapping[str, Any], name: str = "") -> Lesson:
    metadata = saved.get("metadata", {})
    settings, cells = metadata.get("cardlab"), [_cell(each) for each in saved["cells"]]
    return Lesson(
        name,
        (*cells[:-1], *(_with_neighbours(_with_footer_tagged(last), name) for last in cells[-1:])),
        dict(settings) if isinstance(settings, Mapping) else {},
        given_title=str(metadata.get("title") or "").strip(),
        site_title=str(metadata.get("site_title") or ""),
        language=metadata.get("kernelspec", {}).get("language", "python").casefold(),
    )


def _cell(saved: Mapping[str, Any]) -> Cell:
    if (kind := saved["cell_type"]) not in ("markdown", "code", "raw"):
        raise ValueError(kind)
    tags = (re.sub("^remove_", "remove-", tag) for tag in saved.get("metadata", {}).get("tags", ()))
    source = re.sub(r"\r\n?", "\n", "".join(saved["source"]))
    pasted, plain = saved.get("attachments") or {}, saved.get("metadata", {}).get(PLAIN, "")
    return Cell(kind, source, tuple(dict.fromkeys(tags)), pasted, plain=str(plain))


def _with_footer_tagged(last: Cell) -> Cell:
    """Copies of 0.2.0's notebooks end with a footer that has no tag."""
    is_old = not last.tags and "index.ipynb)" in last.source and _FOOTER.fullmatch(last.source)
    return replace(last, tags=("navigation",)) if is_old and last.kind == "markdown" else last


def with_footer(plain: Lesson) -> Lesson:
    """A built-in plain lesson ends with the links that a notebook's last cell gives."""
    home = Cell("markdown", "[Home](../index.ipynb)", ("navigation", "neighbours"))
    footer = [_with_neighbours(home, plain.name)] * (plain.name in LESSONS)
    return replace(plain, cells=(*plain.cells, *footer))


def _with_neighbours(last: Cell, name: str) -> Cell:
    """A built-in lesson's footer, with links to the lessons before and after it in its course."""
    if not (last.has("neighbours") and name in LESSONS):
        return last
    names = [each for each, cover in COVERS.items() if cover.course == COVERS[name].course]
    place = names.index(name)
    before = [f"[← {LESSONS[each]}]({each}.ipynb)" for each in names[:place][-1:]]
    after = [f"[{LESSONS[each]} →]({each}.ipynb)" for each in names[place + 1 :][:1]]
    return Cell("markdown", " · ".join([*before, last.source, *after]), ("navigation",))


def as_json(lesson: Lesson) -> dict[str, Any]:
    """A Python notebook that has not been run."""
    own = {
        "title": lesson.given_title,
        "cardlab": dict(lesson.settings),
        "site_title": lesson.site_title,
    }
    return {
        "cells": [_cell_json(cell, f"cell-{n}") for n, cell in enumerate(lesson.cells, 1)],
        "metadata": {key: value for key, value in own.items() if value}
        | {"kernelspec": _KERNEL, "language_info": {"name": "python"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }


def as_bytes(lesson: Lesson) -> bytes:
    return (json.dumps(as_json(lesson), indent=1) + "\n").encode()


def _cell_json(cell: Cell, cell_id: str) -> dict[str, Any]:
    own = {"tags": [*cell.tags, *[PLAIN] * (cell.nodes is not None)], PLAIN: cell.plain}
    metadata = {key: value for key, value in own.items() if value}
    saved = {"cell_type": cell.kind, "id": cell_id, "metadata": metadata, "source": cell.source}
    if cell.kind == "code":
        return saved | {"execution_count": None, "outputs": []}
    return saved | ({"attachments": dict(cell.attachments)} if cell.attachments else {})
