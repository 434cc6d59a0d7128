"""Runs a lesson's cells in order, and keeps what they show.

No screen is made until a host asks for it. A game that a notebook registers stays registered,
because its screens and saved games find it by name.
"""

import sys
from _thread import RLock, get_ident
from collections.abc import Callable, Iterator
from contextlib import (
    chdir,
    contextmanager,
    redirect_stderr,
    redirect_stdout,
)
from dataclasses import replace
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from cardlab.lessons.cells import Cell
from cardlab.lessons.hosting import Recipe, current_host
from cardlab.lessons.lesson import Lesson
from cardlab.lessons.notebook import load
from cardlab.lessons.plain_python import PlainPython, StandIn
from cardlab.text.ids import digest
from cardlab.text.refusal import Refusal
from cardlab.text.wording import quoted
from cardlab.ui.screen import Screen

if TYPE_CHECKING:  # it needs numpy, which a browser fetches only when it must
    from cardlab.screens.explorers.asked import Asked
_one_at_a_time = RLock()  # a process has only one current folder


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

    @contextmanager
    def surroundings(self) -> Iterator[None]:
        """Cells are run inside this. It lends them the process, and then puts it back."""
        folder = self._folder
        with _one_at_a_time, chdir(folder), _importing_from(folder), self.runner.running():
            out: Any = _Stream(self.runner, "stdout")
            err: Any = _Stream(self.runner, "stderr")
            try:
                with redirect_stdout(out), redirect_stderr(err):
                    yield
            finally:
                out.thread = err.thread = None  # a log may have kept hold of one

    def run(self, index: int) -> Cell:
        number, cell = index + 1, self.cells[index]
        if cell.plain:
            return replace(cell, outputs=(self(cell.block()).recipe,))
        self.runner.outputs = []
        host = current_host.set(self)
        try:
            self._run_and_plot(cell.source, f"<{self._name}, cell {number}>")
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

    def _run_and_plot(self, source: str, name: str) -> None:
        """A notebook shows the figures that a cell leaves open."""
        before = _open_figures()
        try:
            self.runner.run(source, name)
        finally:
            for number in sorted(_open_figures() - before):
                self.runner.display(sys.modules["matplotlib.pyplot"].figure(number))

    def __call__(self, recipe: Recipe) -> StandIn:
        if recipe.id in self.screens:
            raise Refusal(f"Two screens have the id {quoted(recipe.id)}. Give each its own.")
        name = recipe.id_among(self.screens)
        recipe = self.screens[name] = replace(recipe, id=name)
        return StandIn(recipe, self._make(recipe) if self._make else None)


class _Stream:
    """Takes what the reading thread prints, and lets other threads' words through."""

    def __init__(self, runner: PlainPython, name: str) -> None:
        self._runner, self._name, self._real = runner, name, getattr(sys, name)
        self.thread: int | None = get_ident()

    def write(self, text: str) -> int:
        if get_ident() == self.thread:
            self._runner.write(text, self._name)
        else:
            self._real.write(text)
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)


@contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    """Modules beside a notebook are forgotten afterwards: another folder may use their names."""
    before, path = set(sys.modules), list(sys.path)
    sys.path.insert(0, str(folder))
    try:
        yield
    finally:
        new = set(sys.modules) - before
        beside = {name for name in new if (folder / f"{name}.py").is_file()}
        beside |= {name for name in new if (folder / name / "__init__.py").is_file()}
        for name in new:
            if name.partition(".")[0] in beside:
                del sys.modules[name]
        sys.path[:] = path


def _open_figures() -> set[int]:
    pyplot = sys.modules.get("matplotlib.pyplot")
    return set(pyplot.get_fignums()) if pyplot else set()
