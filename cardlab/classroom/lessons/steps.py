"""A notebook that has been run, cut into steps at its "##" headings, as the app cuts it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from cardlab.lessons.hosting import Recipe
from cardlab.lessons.page import Code, Page, Prose
from cardlab.lessons.tags import shows_outputs, shows_source
from cardlab.text.refusal import Refusal
from cardlab.ui.nodes import Node

# These hold answer keys, or open the files on the teacher's computer.
_TEACHERS_SCREENS = ("worksheet", "pool", "marks")


class _Piece(NamedTuple):
    html: str
    heading: str | None = None  # the words of the "##" heading that it starts with


@dataclass(eq=False)
class Gate:
    """A cell tagged "predict". The "reveal" cells after it are covered until it is answered."""

    name: str
    cover: "Gate | None"  # it may itself be covered
    step: int = 0
    screens: list[str] = field(default_factory=list)


class Block(NamedTuple):
    html: str = ""
    screen: str = ""  # its id
    cover: Gate | None = None

    def node(self) -> Node:
        return Node("div", {"class": "cl-lesson-prose"}, art=self.html)


@dataclass
class Step:
    title: str
    cover: Gate | None = None  # of its title, which could give the answer away
    blocks: list[Block] = field(default_factory=list)
    hands_in: bool = False

    @property
    def screens(self) -> list[str]:
        return [block.screen for block in self.blocks if block.screen]

    @property
    def covers(self) -> list[Gate]:
        return list(dict.fromkeys(block.cover for block in self.blocks if block.cover))


class Lesson:
    def __init__(self, page: Page, folder: Path) -> None:
        # Its libraries are large, and a class that only plays never needs them.
        from cardlab.classroom.lessons import _markup as markup

        self.title, self._page, self._markup = page.title, page, markup.Markup(folder)
        self.recipes: dict[str, Recipe] = {}
        self.gates: list[Gate] = []
        self.steps = [Step("")]
        self.passive: set[str] = set()  # screens with nothing to press, once it has been tried
        for cell in page.cells:
            # What follows a hand-in may be only the way to the next lesson.
            ending = self.steps[-1].hands_in
            if not (ending and isinstance(cell, Prose) and markup.is_only_notebook_links(cell)):
                self._add(cell)
        # A class keeps the work itself, so a step that only hands it in has nothing to show.
        self.steps = [
            step
            for step in self.steps
            if any(
                block.screen or not (step.hands_in and markup.is_only_heading(block.html))
                for block in step.blocks
            )
        ]
        if not self.steps:
            raise Refusal(f"“{page.title}” has nothing for students to see. Add a cell to it.")
        self.steps[0].title = self.steps[0].title or page.title
        for number, step in enumerate(self.steps):
            for gate in self.gates:
                if {*gate.screens} & {*step.screens}:
                    gate.step = number
        self.notes = list(dict.fromkeys(self._markup.notes))

    def _add(self, cell: Prose | Code) -> None:
        if {"remove-cell", "notebook-only", "navigation"} & {*cell.tags}:
            return
        cover = self.gates[-1] if self.gates and "reveal" in cell.tags else None
        if "predict" in cell.tags:
            self.gates.append(Gate(f"prediction {len(self.gates) + 1}", cover))
        for shown in self._shown(cell):
            if isinstance(shown, _Piece):
                if shown.heading is not None and self._page.settings.get("steps") is not False:
                    self._begin(shown.heading, cover)
                if shown.html:
                    self.steps[-1].blocks.append(Block(shown.html, cover=cover))
            elif shown.kind == "hand_in":
                self.steps[-1].hands_in = True
            elif shown.kind in _TEACHERS_SCREENS:
                self._markup.notes.append(f"cl.{shown.kind} is for teachers, so it is left out.")
            elif (name := str(shown.id)) not in self.recipes:
                self.recipes[name] = shown
                self.steps[-1].blocks.append(Block(screen=name, cover=cover))
                if "predict" in cell.tags:
                    self.gates[-1].screens.append(name)

    def _begin(self, title: str, cover: Gate | None) -> None:
        if self.steps[-1].title:  # what comes before the first heading is part of the first step
            self.steps.append(Step(""))
        self.steps[-1].title, self.steps[-1].cover = title or f"Step {len(self.steps)}", cover

    def _shown(self, cell: Prose | Code) -> Iterator[_Piece | Recipe]:
        if isinstance(cell, Prose):
            if shows_source(cell, self._page):
                yield from map(_Piece._make, self._markup.prose(cell))
            return
        if shows_source(cell, self._page) and cell.source.strip():
            yield _Piece(self._markup.code(cell.source))
        for output in cell.outputs if shows_outputs(cell) else ():
            yield output if isinstance(output, Recipe) else _Piece(self._markup.output(output))


def tried(page: Page, file: Path) -> Lesson:
    """Slow. A screen that cannot be drawn is a `Refusal`."""
    lesson = Lesson(page, file.parent)
    for step in lesson.steps:
        for name in step.screens:
            try:
                drawing = lesson.recipes[name](0).draw()
            except Exception as error:
                said = error if isinstance(error, Refusal) else f"{type(error).__name__}: {error}"
                raise Refusal(f"{file.name} cannot show its step “{step.title}”. {said}") from error
            if not _has_actions(drawing):
                lesson.passive.add(name)
    return lesson


def _has_actions(node: Node | str) -> bool:
    return isinstance(node, Node) and (bool(node.actions) or any(map(_has_actions, node.children)))
