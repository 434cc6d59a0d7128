"""What every chart is drawn in, so that its labels fit at any width and any size of text.

It needs no style sheet, so a chart draws in any notebook. Places across are shares of the width.
Other lengths are given in pixels at the browser's usual text size, and grow with the reader's own.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import fsum
from typing import Any, NamedTuple

from cardlab.ui.nodes import Child, Node, el

TEXT = 14
GAP = 3  # between labels
_USUAL_TEXT = 16
# In ems, for the widest font that a browser commonly uses. Any other character takes a whole em.
_WIDTHS = {
    ".,:;'’ ijl/-I": 0.34,
    "frt()": 0.42,
    "0123456789abcdeghknopqsuvxyz": 0.64,
    "ABCDEFGHJKLNOPQRSTUVXYZ": 0.76,
    "<>=+−±≈×w": 0.84,
    "%": 0.95,
}
_WIDTH_OF = {letter: width for letters, width in _WIDTHS.items() for letter in letters}
_BOLD = 1.1


def rem(pixels: float) -> str:
    return f"{pixels / _USUAL_TEXT:.4g}rem"


def text_width(words: str, size: float = TEXT, bold: bool = False) -> float:
    """The most room that some words will need."""
    # Not sum, which rounds differently from Python 3.12 on: a browser must draw the same chart.
    return fsum(_WIDTH_OF.get(letter, 1) for letter in words) * size * (_BOLD if bold else 1)


def across(share: float) -> str:
    return f"{100 * share:.2f}%"


def only_if(spare: str) -> str:
    """A style that takes text, and whatever is sized by it, down to nothing unless `spare` > 0.

    That is how an element with no style sheet can depend on its chart's width, `100cqw`.
    """
    return f"font-size:clamp(0px,({spare})*999,1em)"


class Label(NamedTuple):
    """Words that are centred on a `place` across a chart."""

    words: str
    place: float
    width: float


def room_for(one: Label, other: Label, overhang: float = 0) -> float:
    """The width of chart at which two labels clear each other, even if an edge has moved one."""
    left, right = sorted((one, other), key=lambda label: label.place)
    between = (left.width + right.width) / 2 + GAP
    moved_left, moved_right = (max(0, each.width / 2 - overhang) for each in (left, right))
    return max(
        between / (right.place - left.place),
        (between + moved_left) / right.place,
        (between + moved_right) / (1 - left.place),
        between + moved_left + moved_right,
    )


class Plot(NamedTuple):
    """A drawing as wide as its place. Labels may pass its sides by the `overhang`."""

    height: float
    overhang: float = 0

    def down(self, pixels: float) -> str:
        return across(pixels / self.height)

    def text(self, words: str, place: float, y: float, **more: Any) -> Node:
        return el("text", words, x=across(place), y=self.down(y), **more)

    def label(self, label: Label, y: float) -> Node:
        """Near an edge it moves inwards, just far enough to be whole."""
        half, place = label.width / 2 - self.overhang, label.place
        least, most = f"{rem(half)} - {across(place)}", f"{across(1 - place)} - {rem(half)}"
        moved = f"transform:translateX(clamp({least},0px,{most}))" if half > 0 else None
        return self.text(label.words, place, y, text_anchor="middle", style=moved)

    def axis(self, labels: Sequence[Label], y: float) -> list[Node]:
        """Labels in a row. Every second one gives way, again and again, until the rest fit."""
        groups = []
        while len(labels) > 1:
            least = max(room_for(a, b, self.overhang) for a, b in pairwise(labels))
            spare = [self.label(each, y) for each in labels[1::2]]
            groups.append(el("g", spare, style=only_if(f"100cqw - {rem(least)}")))
            labels = labels[::2]
        return [*groups, *(self.label(each, y) for each in labels)]

    def draw(self, *shapes: Child, style: str = "overflow:visible") -> Node:
        size = f"display:block;width:100%;height:{self.height / TEXT:.4g}em"
        return el("svg", shapes, fill="currentColor", style=f"{size};{style}")


def chart(said: str, *parts: Child, style: str = "") -> Node:
    """What holds a plot, and tells a screen reader what it shows."""
    own = f"container-type:inline-size;font-size:{rem(TEXT)};line-height:1.2"
    return el(".cl-chart", parts, role="img", aria_label=said, style=f"{own};{style}")


def scrolling(what: str, drawing: Node) -> Node:
    """For a drawing that cannot be made narrow: it scrolls, and the page does not."""
    return el("div", drawing, style="overflow-x:auto", tabindex=0, role="group", aria_label=what)
