"""A lesson's steps as a class shows them: each output and screen in a block of its own."""

from collections.abc import Container, Iterator
from dataclasses import replace
from html import escape
from pathlib import Path

from cardlab.lessons.hosting import Recipe
from cardlab.lessons.lesson import Lesson
from cardlab.lessons.steps import Block, Step
from cardlab.text.markdown import passages
from cardlab.text.refusal import Refusal
from cardlab.ui.nodes import Node

# These hold answer keys, or open the files on the teacher's computer.
_TEACHERS_SCREENS = ("worksheet", "pool", "marks", "gradebook", "editor")


class TaughtLesson:
    def __init__(self, lesson: Lesson, folder: Path) -> None:
        # Its libraries are large, and a class that only plays never needs them.
        from cardlab.classroom.lessons._markup import Markup

        self.title, self._lesson, self._markup = lesson.title, lesson, Markup(folder)
        self.recipes: dict[str, Recipe] = {}
        self.passive: set[str] = set()  # screens with nothing to press, once it has been tried
        _, steps, _, self.gates = lesson.parts()
        self.steps: list[Step] = []
        for step in steps:
            blocks = [each for block in step.blocks for each in self._shown(block)]
            if blocks and not self._only_hands_in(step, blocks):
                self.steps.append(replace(step, title=step.title or self.title, blocks=blocks))
        if not self.steps:
            raise Refusal(f"“{self.title}” has nothing for students to see. Add a cell to it.")
        self.place_gates(self.recipes)
        self.notes = list(dict.fromkeys(self._markup.notes))

    def place_gates(self, shown: Container[str]) -> None:
        for gate in self.gates:
            gate.screens = [name for name in gate.screens if name in shown]
            asking = (n for n, step in enumerate(self.steps) if {*gate.screens} & {*step.screens})
            gate.step = next(asking, 0)

    def rename(self, screen: str, name: str) -> None:
        self.recipes[name] = self.recipes.pop(screen)
        for step in self.steps:
            step.blocks = [
                b._replace(screen=name) if b.screen == screen else b for b in step.blocks
            ]
        for gate in self.gates:
            gate.screens = [name if each == screen else each for each in gate.screens]

    def _only_hands_in(self, step: Step, shown: list[Block]) -> bool:
        """A class keeps the work itself."""
        screens = (each for block in step.blocks for each in self._lesson.cells[block.cell].screens)
        return any(each.kind == "hand_in" for each in screens) and all(
            block.heads and not "".join(each.rest for each in passages(block.html)).strip()
            for block in shown
        )

    def _shown(self, block: Block) -> Iterator[Block]:
        cell = self._lesson.cells[block.cell]
        if cell.has("navigation"):  # a class has no other pages
            return
        own = f"<pre>{escape(cell.source)}</pre>" if self._lesson.shows_code(cell) else block.html
        if html := self._markup.contained(own):
            yield block._replace(html=html)
        for output in cell.outputs if cell.shows_outputs else ():
            if not isinstance(output, Recipe):
                if html := self._markup.output(output):
                    yield block._replace(html=html)
            elif output.kind in _TEACHERS_SCREENS:
                self._markup.notes.append(f"cl.{output.kind} is for teachers, so it is left out.")
            elif output.kind != "hand_in" and (name := str(output.id)) not in self.recipes:
                self.recipes[name] = output
                yield block._replace(screen=name)


def prose_of(block: Block) -> Node:
    return Node("div", {"class": "cl-lesson-prose"}, art=block.html)


def tried(lesson: Lesson, file: Path) -> TaughtLesson:
    """Slow. A screen that cannot be drawn is a `Refusal`."""
    taught = TaughtLesson(lesson, file.parent)
    for step in taught.steps:
        for name in step.screens:
            try:
                drawing = taught.recipes[name](0).draw()
            except Exception as error:
                said = error if isinstance(error, Refusal) else f"{type(error).__name__}: {error}"
                raise Refusal(f"{file.name} cannot show its step “{step.title}”. {said}") from error
            if not _has_actions(drawing):
                taught.passive.add(name)
    return taught


def _has_actions(node: Node | str) -> bool:
    return isinstance(node, Node) and (bool(node.actions) or any(map(_has_actions, node.children)))
