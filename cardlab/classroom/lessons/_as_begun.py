"""Fits a lesson that has been rearranged to the steps that a class began with.

A class stores its pace, and where each student is, by the number of a step. So it keeps its own
steps and questions, and takes their words from the lesson as it is today.
"""

from collections.abc import Iterator, Sequence
from html import escape

from cardlab.classroom.lessons.steps import TaughtLesson
from cardlab.lessons.steps import Block, Gate, Step
from cardlab.results.store import Json

GONE = "This step has left the lesson since the class began it."


def fit(lesson: TaughtLesson, begun: Sequence[Json]) -> None:
    """`begun` are the steps in the class's plan. The lesson has all their questions."""
    gates: dict[Gate, str] = {}
    for step in begun:
        for name, awaited in step["awaits"].items():
            gates |= {gate: name for gate in lesson.gates if {*gate.screens} & {*awaited}}

    def cover(gate: Gate | None) -> Gate | None:
        """A prediction that the class does not have covers nothing."""
        return gate if gate is None or gate in gates else cover(gate.cover)

    steps = []
    for step in begun:
        blocks = [b._replace(cover=cover(b.cover)) for b in _blocks(lesson, step)]
        top = blocks[0].cover if blocks else None
        if not any(block.heads for block in blocks):
            heading = f"<h2>{escape(step['title'])}</h2>" + f"<p>{GONE}</p>" * (not blocks)
            blocks.insert(0, Block(0, heading, top, heads=True))
        steps.append(Step(title=step["title"], cover=top, blocks=blocks))
    for gate, name in gates.items():
        gate.name, gate.cover = name, cover(gate.cover)
    lesson.steps, lesson.gates = steps, [*gates]
    lesson.place_gates({name for step in steps for name in step.screens})


def _blocks(lesson: TaughtLesson, begun: Json) -> Iterator[Block]:
    """Its screens, each with the words that lead up to it. A step with none is found by title."""
    own = {*begun["parts"], *begun["screens"]}
    for step in lesson.steps:
        if not own and step.title == begun["title"]:
            yield from (b for b in step.blocks if not b.screen or b.screen in lesson.passive)
            return
        screens = [name for name in step.screens if name not in lesson.passive]
        for block in step.blocks:
            if screens and screens[0] in own:
                yield block
            if screens[1:] and block.screen == screens[0]:
                del screens[0]
