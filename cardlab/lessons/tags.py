"""What a cell's tags let a reader see."""

from collections.abc import Iterator

from cardlab.lessons.hosting import Recipe
from cardlab.lessons.page import Code, Page, Prose


def shows_source(cell: Prose | Code, page: Page) -> bool:
    if {"remove-cell", "remove-input", "notebook-only"} & {*cell.tags}:
        return False
    return (
        isinstance(cell, Prose) or "show-code" in cell.tags or bool(page.settings.get("show_code"))
    )


def shows_outputs(cell: Code) -> bool:
    return not {"remove-cell", "remove-output", "notebook-only"} & {*cell.tags}


def shown_screens(page: Page) -> Iterator[Recipe]:
    for cell in page.cells:
        if isinstance(cell, Code) and shows_outputs(cell):
            yield from (each for each in cell.outputs if isinstance(each, Recipe))
