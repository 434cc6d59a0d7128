"""Read a notebook, keeping only what a visitor's page is made from."""

import json
import re
from collections.abc import Iterable, Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import nbformat

from cardlab.text.refusal import Refusal

Cell = dict[str, Any]
Notebook = dict[str, Any]
_KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def read(path: Path) -> Notebook:
    """The notebook without its outputs and history, which can hold names and paths."""
    advice = "Open it in JupyterLab and save it again."
    try:
        saved = json.loads(path.read_bytes())
        if "worksheets" in saved:  # formats 2 and 3
            saved = nbformat.convert(nbformat.reader.reads(json.dumps(saved)), 4)  # type: ignore[no-untyped-call]
        metadata = saved.get("metadata", {})
        language = metadata.get("kernelspec", {}).get("language", "python").casefold()
        cells = [_cell(each) for each in saved["cells"]]
    except UnicodeError:
        raise Refusal(f"{path} is not saved as UTF-8. {advice}") from None
    except json.JSONDecodeError as error:
        raise Refusal(
            f"{path} is not a notebook, or is damaged at line {error.lineno}. {advice}"
        ) from None
    except (AttributeError, KeyError, TypeError, ValueError, nbformat.ValidationError):
        raise Refusal(f"{path} is not a notebook, or is damaged. {advice}") from None
    if not language.startswith("python"):
        raise Refusal(f"{path} is written in {language}. Only Python notebooks can be used.")
    if not any(cell["source"].strip() for cell in cells):
        raise Refusal(f"{path} is empty. Save it in JupyterLab, then publish again.")
    return notebook(cells, {key: metadata[key] for key in ("title", "cardlab") if key in metadata})


def _cell(saved: Mapping[str, Any]) -> Cell:
    made = cell(saved["cell_type"], re.sub(r"\r\n?", "\n", "".join(saved["source"])))
    if tags := saved.get("metadata", {}).get("tags"):
        made["metadata"]["tags"] = list(
            dict.fromkeys(re.sub("^remove_", "remove-", tag) for tag in tags)
        )
    if saved.get("attachments"):
        made["attachments"] = saved["attachments"]
    return made


def cell(kind: str, source: str) -> Cell:
    if kind not in ("code", "markdown", "raw"):
        raise Refusal(kind)
    unrun: Cell = {"execution_count": None, "outputs": []} if kind == "code" else {}
    return {"cell_type": kind, "metadata": {}, "source": source, **unrun}


def notebook(cells: Iterable[Cell], metadata: Mapping[str, Any]) -> Notebook:
    return {
        "cells": [{**each, "id": f"cell-{number}"} for number, each in enumerate(cells, 1)],
        "metadata": {**metadata, "kernelspec": _KERNEL, "language_info": {"name": "python"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }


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
    """Its first heading, or "" if it has none."""
    prose = "\n".join(each["source"] for each in cells_of(book, "markdown"))
    prose = re.sub(r"(?s)```.*?```", "", prose)
    found = re.search(r"(?m)^ {0,3}#+ +(.+?)(?: +#+)? *$", prose)
    heading = re.sub(r"\[([^]]*)\]\([^)]*\)", r"\1", found[1]) if found else ""
    return str(book["metadata"].get("title") or re.sub(r"\*\*|`|</?\w[^>]*>", "", heading)).strip()


def as_bytes(book: Notebook) -> bytes:
    return (json.dumps(book, indent=1) + "\n").encode()
