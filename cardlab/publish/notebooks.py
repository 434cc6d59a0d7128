"""Read a notebook, keeping only what a visitor's page is made from."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from cardlab.lessons import cells
from cardlab.lessons.notebook import as_json, cell_json, from_json, load
from cardlab.text.refusal import Refusal

Cell = dict[str, Any]
Notebook = dict[str, Any]


def read(path: Path) -> Notebook:
    """The notebook without its outputs and history, which can hold names and paths."""
    lesson = load(path)
    if not lesson.language.startswith("python"):
        raise Refusal(f"{path} is written in {lesson.language}. Only Python notebooks can be used.")
    if not any(cell.source.strip() for cell in lesson.cells):
        raise Refusal(f"{path} is empty. Save it in JupyterLab, then publish again.")
    return as_json(replace(lesson, given_title=lesson.title))  # whatever its file is called there


def cell(kind: str, source: str) -> Cell:
    return cell_json(cells.Cell(kind, source), "")


def notebook(cells: Iterable[Cell], metadata: Mapping[str, Any]) -> Notebook:
    return as_json(from_json({"cells": cells, "metadata": metadata}))


def cells_of(book: Notebook, kind: str) -> list[Cell]:
    return [each for each in book["cells"] if each["cell_type"] == kind]


def tags_of(cell: Cell) -> list[str]:
    return list(cell["metadata"].get("tags", []))


def is_hidden(cell: Cell) -> bool:
    """Whether what the cell shows is kept from visitors."""
    return bool({"remove-cell", "remove-output"} & {*tags_of(cell)})


def with_inline_plots(code: str) -> str:
    """Have Matplotlib draw in the page, and not in a window or with the old notebook's scripts."""
    working = "inline|agg" + ("|widget|ipympl" if find_spec("ipympl") else "")
    magic = r"""^[ \t]*%(?:matplotlib|pylab)[ \t]+|run_line_magic\(["']matplotlib["'], *["']"""
    code = re.sub(rf"(?mi)({magic})(?!(?:{working})\b)\w+", r"\1inline", code)
    return re.sub(
        r"""(?i)(\b(?:matplotlib|mpl)\.use\(["'])(?:nbagg|notebook|macosx|(?:tk|qt|wx|gtk)\w*)""",
        r"\1module://matplotlib_inline.backend_inline",
        code,
    )


def title_of(book: Notebook) -> str:
    return from_json(book).title


def as_bytes(book: Notebook) -> bytes:
    return (json.dumps(book, indent=1) + "\n").encode()
