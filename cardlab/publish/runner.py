"""Runs pages through the reader, and prints what each cell showed and asked.

check.py starts it in a process of its own, in a throwaway copy of the site, and again in Pyodide.
A browser has none of the rest of this package, so it imports nothing from there.
"""

import builtins
import dis
import gc
import os
import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from cardlab.hosts.pyodide.first_look import outputs_html
from cardlab.lessons.hosting import Recipe
from cardlab.lessons.outputs import STDERR, Shown, shown
from cardlab.lessons.plain_python import PlainPython
from cardlab.lessons.reader import Reading
from cardlab.lessons.repeatable import asked_in
from cardlab.text.ids import digest

MARK = "\x1ecardlab "  # starts each of its lines, since a notebook's programs may print too
_READERS = ("pool", "marks", "gradebook")  # the kinds of screen that run other notebooks
_INSTALL = "Install the package in the Python that runs cardlab."
_ADVICE = {
    "FileNotFoundError": "If the file is beside the notebook, add it or its folder with --files.",
    "ImportError": _INSTALL,
    "ModuleNotFoundError": f"{_INSTALL} If the module is your own, put it beside the notebook.",
}


@dataclass
class Run:
    """What one page did. Cells are known by their index. It is sent as Python's literals."""

    html: dict[int, str] = field(default_factory=dict)  # of each cell whose outputs are shown
    results: dict[int, list[str]] = field(default_factory=dict)  # what two runs are compared by
    lacking: dict[int, list[str]] = field(default_factory=dict)  # names that a click may need
    with_screens: set[int] = field(default_factory=set)
    reads_lessons: bool = False  # it pools or marks, so it needs cardlab's, whichever are published
    asked: list[list[Any]] = field(default_factory=list)  # each cell, and `repeatable.asked_in`
    faults: list[str] = field(default_factory=list)
    missing: set[str] = field(default_factory=set)  # files, as seen from the page's folder
    modules: Sequence[str] = ()  # the installed ones that it imported
    # In a browser: what is left of each cell with statements that fail, and why they do.
    kept: dict[int, str] = field(default_factory=dict)
    reasons: dict[int, str] = field(default_factory=dict)
    with_packages: dict[str, Any] | None = None  # the fields of another run


def tell(**event: Any) -> None:
    print(f"\n{MARK}{event!a}", file=sys.__stdout__, flush=True)


class PageRun:
    def __init__(self, page: str, runner: PlainPython, site: Path) -> None:
        self.page, self._site, self._cell = page, site, 0
        self.reading, self.facts = Reading(site / page, runner), Run()
        self.cell_of: dict[str, int] = {}  # by a screen's id

    def run(self, *, draw: bool = False, compare: bool = True) -> "PageRun":
        """With `draw` it keeps each cell's HTML, and with `compare` what two runs must share."""
        with self.reading.surroundings():
            try:
                outputs = {
                    n: self._run(n, draw) for n, c in enumerate(self.reading.cells) if c.runs
                }
                if compare:  # last, since a screen may use what a later cell defines
                    self._note_results(outputs)
            except Exception as error:
                self.note_error(error.__cause__ or error)
        return self

    def _run(self, index: int, draw: bool) -> list[Shown | Recipe]:
        self._start(index)
        cell, screens = self.reading.run(index), self.reading.screens
        self.cell_of = dict.fromkeys(screens, index) | self.cell_of
        self.facts.reads_lessons = any(each.kind in _READERS for each in screens.values())
        if cell.shows_outputs:
            self.facts.html[index] = outputs_html(cell.outputs) if draw else ""
        if cell.screens:
            self.facts.with_screens.add(index)
        return [*shown(cell.outputs)]

    def _note_results(self, outputs: dict[int, list[Shown | Recipe]]) -> None:
        for index in self.facts.html:
            self._start(index)
            self.facts.results[index] = [*_results(outputs[index])]
            if lacking := sorted({*_lacking(outputs[index], self.reading.runner.names)}):
                self.facts.lacking[index] = lacking
        asked = asked_in(self.reading.screens)
        self.facts.asked = [[self.cell_of[each[0]], *map(str, each)] for each in asked]

    def _start(self, index: int) -> None:
        self._cell = index
        tell(page=self.page, cell=index)

    def note_error(self, error: BaseException) -> None:
        kind, said = type(error).__name__, re.sub(r"\x1b\[[\d;]*m", "", str(error)).strip()
        fault = f"cell {self._cell + 1}: {kind}: {said} {_ADVICE.get(kind, '')}"
        self.facts.faults.append(fault.strip())
        self.facts.missing.update(self._missing_files(error))

    def note_swallowed(self, error: BaseException) -> None:
        if not self.reading.cells[self._cell].has("raises-exception"):
            self.note_error(error)

    def _missing_files(self, error: BaseException) -> Iterator[str]:
        """The files whose absence may be the cause, as seen from the notebook's folder."""
        paths = []
        if isinstance(error, FileNotFoundError) and isinstance(error.filename, str):
            paths = [Path(error.filename)]
        elif isinstance(error, ModuleNotFoundError) and error.name:
            top = error.name.partition(".")[0]
            paths = [Path(at, n) for at in sys.path for n in (f"{top}.py", f"{top}/__init__.py")]
        for path in paths:
            if not path.is_absolute() or path.is_relative_to(self._site.parent):
                yield Path(os.path.relpath(path, (self._site / self.page).parent)).as_posix()


def _results(outputs: list[Shown | Recipe]) -> Iterator[str]:
    """What two Pythons should agree on. They need not lay it out alike, or warn alike."""
    for each in outputs:
        if isinstance(each, Recipe):
            yield digest(each(1).describe()["root"])
        elif each.kind != STDERR:
            yield digest(re.sub(r"\s|<img [^>]*>", "", each.content()))


def _lacking(start: object, names: dict[str, Any]) -> Iterator[str]:
    """The names and modules that are not there, in the notebook's code that a click can reach."""
    waiting, seen = [start], {id(names)}
    while waiting:
        each = waiting.pop()
        kind = type(each)
        if id(each) in seen or issubclass(kind, ModuleType):
            continue
        seen.add(id(each))
        if kind is FunctionType:
            function: Any = each
            waiting += [function.__closure__, function.__defaults__]
            waiting += [function.__code__] if function.__globals__ is names else []
        elif kind is CodeType:
            code: Any = each
            waiting += code.co_consts
            for step in dis.get_instructions(code):
                if step.opname == "LOAD_GLOBAL" and step.argval in names:
                    waiting.append(names[step.argval])
                elif step.opname == "LOAD_GLOBAL" and not hasattr(builtins, step.argval):
                    yield step.argval
                elif step.opname == "IMPORT_NAME" and not code.co_exceptiontable:  # not in a `try`
                    top = step.argval.partition(".")[0]
                    yield from () if top in sys.modules or find_spec(top) else [top]
        elif not issubclass(kind, type) or each.__module__ == "__main__":
            waiting += gc.get_referents(each)


if __name__ == "__main__":  # cardlab's own pages need only be drawn
    for page in sys.argv[1:]:
        run = PageRun(page, PlainPython(), Path.cwd()).run(draw=True, compare=False)
        tell(page=page, run=vars(run.facts))
