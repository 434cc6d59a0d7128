"""What a lesson's notebook computes, so that a test can compare it with a count by hand."""

from pathlib import Path
from types import SimpleNamespace

import nbformat

FOLDER = Path(__file__).parents[2] / "notebooks" / "lessons"


def names_in(lesson):
    scope = {}
    for cell in nbformat.read(FOLDER / f"{lesson}.ipynb", as_version=4).cells:
        if cell.cell_type == "code":
            exec(cell.source, scope)
    return SimpleNamespace(**scope)
