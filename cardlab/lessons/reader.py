"""Runs a lesson's cells in order, and keeps what they show.

No screen is made until a host asks for it. A game that a notebook registers stays registered,
because its screens and saved games find it by name.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from cardlab.lessons._stand_in import StandIn
from cardlab.lessons._surroundings import showing_new_figures, surroundings
from cardlab.lessons.cells import Cell
from cardlab.lessons.hosting import Recipe, current_host
from cardlab.lessons.lesson import Lesson
from cardlab.lessons.notebook import load
from cardlab.lessons.plain_python import PlainPython
from cardlab.text.ids import digest, numbered
from cardlab.text.refusal import Refusal
from cardlab.text.wording import quoted
from cardlab.ui.screen import Screen

if TYPE_CHECKING:  # it needs numpy, which a browser fetches only when it must
    from cardlab.screens.explorers.asked import Asked


def read(notebook: Path, runner: type[PlainPython] | None = None) -> Lesson:
    """Load a lesson and run it. Unless a `runner` is given, IPython does so if it is installed."""
    if runner is None and find_spec("IPython"):
        runner = resolve_name("cardlab.lessons.with_ipython:WithIPython")
    reading = Reading(notebook, (runner or PlainPython)())
    with reading.surroundings():
        cells = [reading.run(n) if cell.runs else cell for n, cell in enumerate(reading.cells)]
    return replace(reading.lesson, cells=tuple(cells), screens=reading.screens)


def title_of(notebook: Path) -> str:
    """Nothing is run. A file that cannot be loaded goes by its name."""
    try:
        return load(notebook).title
    except Refusal:
        return notebook.stem


def read_for_marking(notebook: Path) -> Lesson:
    """As `read`, but it refuses questions that would be different the next time."""
    from cardlab.lessons.repeatable import check_repeatable  # a page starts sooner without it

    lesson = read(notebook)
    check_repeatable(notebook, lesson.screens, lambda: read(notebook).screens)
    return lesson


def read_once(notebook: Path) -> Lesson:
    """A notebook is run again only when it has changed."""
    return _read_once(notebook.absolute(), digest(load(notebook)))


@lru_cache(maxsize=64)
def _read_once(notebook: Path, edition: str) -> Lesson:
    return read_for_marking(notebook)


def experiments_in(notebook: Path) -> "dict[str, Asked]":
    """By id."""
    return {name: each.asked for name, each in read_once(notebook).screens.items() if each.asked}


class Reading:
    """The host while a notebook runs. With `make`, each screen is made as soon as it is named."""

    def __init__(
        self, notebook: Path, runner: PlainPython, make: Callable[[Recipe], Screen] | None = None
    ) -> None:
        self._name, self._folder = notebook.name, notebook.absolute().parent
        self.lesson, self.runner, self._make = load(notebook), runner, make
        self.cells = self.lesson.cells
        self.screens: dict[str, Recipe] = {}

    def surroundings(self) -> AbstractContextManager[None]:
        """Cells are run inside this."""
        return surroundings(self._folder, self.runner)

    def run(self, index: int) -> Cell:
        number, cell = index + 1, self.cells[index]
        self.runner.outputs = []
        host = current_host.set(self)
        try:
            with showing_new_figures(self.runner):
                self.runner.run(cell.source, f"<{self._name}, cell {number}>")
        except (Exception, SystemExit) as error:
            said = str(error) if isinstance(error, Refusal) else f"{type(error).__name__}: {error}"
            if "raises-exception" not in cell.tags:
                start = quoted(cell.source.strip().partition("\n")[0])
                raise Refusal(
                    f"{self._name} stopped at cell {number}, which starts {start}. {said}"
                ) from error
            self.runner.write(said, "stderr")
        finally:
            current_host.reset(host)
        return replace(cell, outputs=tuple(self.runner.outputs))

    def __call__(self, recipe: Recipe) -> StandIn:
        if recipe.id in self.screens:
            raise Refusal(f"Two screens have the id {quoted(recipe.id)}. Give each its own.")
        # Screens that would share an id ask the same thing, so their order can tell them apart.
        name = recipe.id or numbered([*self.screens, recipe.own_id])[-1]
        recipe = self.screens[name] = replace(recipe, id=name)
        return StandIn(recipe, self._make(recipe) if self._make else None)
