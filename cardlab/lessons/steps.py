"""Cuts a lesson into steps at its "##" headings, and finds what each prediction locks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from cardlab.lessons.cells import ENDING, Cell
from cardlab.text.ids import numbered
from cardlab.text.markdown import Passage, passages, words_of


@dataclass(eq=False)
class Gate:
    """A cell tagged "predict". The "reveal" cells after it are covered until it is answered."""

    name: str
    cover: "Gate | None"  # it may itself be covered
    cell: int
    step: int
    screens: list[str]


class Block(NamedTuple):
    """A cell, or as much of one as lies in a step."""

    cell: int  # its place in the lesson
    html: str = ""  # of prose. A host that runs the code can give each output a block of its own.
    cover: Gate | None = None
    screen: str = ""  # in such a block, the id of a screen
    heads: bool = False  # it starts with its step's heading


@dataclass
class Step:
    slug: str = ""  # names it in links and in kept work
    title: str = ""
    cover: Gate | None = None  # of its title, which could give the answer away
    blocks: list[Block] = field(default_factory=list)

    @property
    def screens(self) -> list[str]:
        return [block.screen for block in self.blocks if block.screen]

    @property
    def covers(self) -> list[Gate]:
        return list(dict.fromkeys(block.cover for block in self.blocks if block.cover))


class Parts(NamedTuple):
    banner: list[Block]  # the title, which stays above every step
    steps: list[Step]  # what comes before the first heading is part of the first
    footer: list[Block]  # the "navigation" cells that end the lesson
    gates: list[Gate]


def cut(cells: Sequence[Cell], *, whole: bool = False) -> Parts:
    """No cell need have been run. Kept `whole`, a lesson is one step with no title."""
    banner, steps, footer, gates = parts = Parts([], [Step()], [], [])
    slugs: list[str] = []  # of every heading so far, since a repeated one is numbered
    shown = [(n, cell) for n, cell in enumerate(cells) if cell.shows_source or cell.shows_outputs]
    shown = [(n, cell) for n, cell in shown if cell.source.strip() or cell.outputs]
    own = [n for n, cell in shown if not cell.has("navigation", ENDING)]
    for number, cell in shown:
        cover = gates[-1] if gates and cell.has("reveal") else None
        in_footer = cell.has("navigation") and number > max(own, default=-1)
        for level, heading, rest in _passages(cell):
            if level:
                slugs = numbered([*slugs, _slug(words_of(heading))])
            html = heading + rest
            if level == 1 and len(slugs) == 1:
                banner.append(Block(number, heading, cover))
                html = rest
            if heads := level == 2 and not (whole or in_footer):
                if steps[-1].slug:
                    steps.append(Step())
                title = words_of(heading) or f"Step {len(steps)}"
                steps[-1] = Step(slugs[-1], title, cover, steps[-1].blocks)
            blocks = footer if in_footer else steps[-1].blocks
            if blocks and blocks[-1].cell == number and not heads:
                blocks[-1] = blocks[-1]._replace(html=blocks[-1].html + html)
            elif html.strip() or cell.kind == "code":
                blocks.append(Block(number, html.lstrip(), cover, heads=heads))
        if cell.has("predict"):
            name, screens = f"prediction {len(gates) + 1}", [str(s.id) for s in cell.screens]
            gates.append(Gate(name, cover, number, len(steps) - 1, screens))
    return parts


def headings(cells: Sequence[Cell]) -> Iterator[Passage]:
    for cell in cells:
        if cell.shows_source and not cell.has(ENDING):
            yield from (each for each in _passages(cell) if each.level)


def _passages(cell: Cell) -> Sequence[Passage]:
    return passages(cell.html() if cell.kind == "markdown" else "")


def _slug(title: str) -> str:
    return "-".join(re.findall(r"\w+", re.sub("['’]", "", title.casefold()))) or "section"
