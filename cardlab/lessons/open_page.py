"""The screens of the page that this process is showing, under the ids that `read` gives them."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from cardlab.lessons.hosting import Recipe, current_host
from cardlab.text.refusal import Refusal
from cardlab.text.wording import quoted
from cardlab.ui.screen import Followed, Screen

QUESTIONS = ("exercises", "ask", "experiment")  # the kinds of screen that are handed in
HOMEWORK = (*QUESTIONS, "hand_in", "lesson")


class Open(NamedTuple):
    recipe: Recipe
    screen: Screen
    cell: str = ""  # that made it, if the host can tell


screens: dict[str, Open] = {}
# A host sets this. Given the ids of some of the page's cells, it finds the notebook's file.
find_notebook: Callable[[set[str]], Path | None] = lambda cells: None  # noqa: E731
_cells: dict[str, int] = {}  # the order in which they were first run
_set_aside: dict[str, Any] = {}  # the work on screens that have been taken off the page


def open_screen(recipe: Recipe, cell: str = "") -> tuple[str, Screen]:
    name = recipe.id_among(screens)
    if cell and name in screens:
        raise Refusal(f"Two screens have the id {quoted(name)}. Give each its own.")
    screen = recipe()
    if other := recipe.follows:
        screen.followed = Followed(
            lambda: screens[other].screen.keep() if other in screens else None
        )
    if (kept := _set_aside.pop(name, None)) is not None:
        with suppress(Exception):  # the id may now be another question's
            screen.restore(kept)
    _cells.setdefault(cell, len(_cells))
    screens[name] = Open(recipe, screen, cell)
    return name, screen


def clear_cells(cells: Iterable[str]) -> dict[str, Open]:
    """Take off the page what these cells made, since they are deleted or about to run again.

    Homework is set aside for a screen with the same id, so that Run All wipes no answers.
    """
    gone = set(filter(None, cells))
    cleared = {name: screens.pop(name) for name in list(screens) if screens[name].cell in gone}
    for name, each in cleared.items():
        if each.recipe.kind in HOMEWORK:
            _set_aside[name] = each.screen.keep()
    return cleared


def set_aside(work: dict[str, Any]) -> None:
    """For screens with these ids, if they are opened. Work that this process has comes first."""
    for name in work.keys() - screens.keys():
        _set_aside.setdefault(name, work[name])


def homework() -> dict[str, Any]:
    return {n: each.screen.keep() for n, each in screens.items() if each.recipe.kind in HOMEWORK}


def notebook() -> Path | None:
    return find_notebook({each.cell for each in screens.values()})


def lacks_hand_in(always: bool) -> bool:
    """Whether the cells so far have made no Hand in, though they need one, or `always` should."""
    being_read = getattr(current_host.get(), "screens", None)
    made = (each.recipe for each in screens.values()) if being_read is None else being_read.values()
    kinds = {recipe.kind for recipe in made}
    return "hand_in" not in kinds and (always or not kinds.isdisjoint(QUESTIONS))


def questions() -> dict[str, Open]:
    """What is handed in. A cell that is run again keeps its place."""
    asked = [(name, each) for name, each in screens.items() if each.recipe.kind in QUESTIONS]
    return dict(sorted(asked, key=lambda pair: _cells[pair[1].cell]))
