"""The states of a small `repeat`, one under another, with an arrow for each way on."""

from collections.abc import Hashable, Iterator
from fractions import Fraction
from itertools import count
from typing import NamedTuple

from cardlab.odds.chain import Chain
from cardlab.text.numbers import brief, shown
from cardlab.ui.charts import BAR, MARK
from cardlab.ui.nodes import Child, Node, el
from cardlab.ui.plots import GAP, TEXT, rem, scrolling, text_width

MOST_STATES = 16
_ROW, _TALL = 54, 30  # pixels, between states and of each
_SMALL, _LINE = 13, 17  # pixels: the size of an arrow's chance, and the height that it needs
_PHONE = 320  # a wider drawing shrinks a little to fit, and then scrolls


class _Chance(NamedTuple):
    """An arrow's label. It starts `out` from the middle, on the right if `side` is 1."""

    words: str
    side: int
    out: float
    y: float

    @property
    def reach(self) -> float:
        return self.out + text_width(self.words, _SMALL) + GAP

    def touches(self, other: "_Chance") -> bool:
        level = self.side == other.side and abs(self.y - other.y) < _LINE
        return level and self.out < other.reach and other.out < self.reach


def state_name(state: Hashable) -> str:
    return shown(state) or "nothing yet"


def state_diagram(chain: Chain) -> Node:
    if (states := chain.if_small(MOST_STATES)) is None:
        return el(
            "p",
            f"This repeat has more than {MOST_STATES} states, which is too many to draw. "
            "Ask about its .end or its .steps.",
        )
    rows = {state: _ROW * n + _ROW // 2 for n, state in enumerate(states)}
    names = {state: "▶" * (state == chain.start) + state_name(state) for state in states}
    half = 9 + max(text_width(name, bold=True) for name in names.values()) / 2
    arrows = [(a, b, chance) for a, moves in states.items() for b, chance in moves.items()]
    chances: list[_Chance] = []
    for a, b, chance in arrows:
        places = _places(rows[a], rows[b], half, chance)
        chances.append(next(each for each in places if not any(map(each.touches, chances))))
    bulge = max((_bulge(rows[a], rows[b]) for a, b, _ in arrows), default=0)
    reach = max([half + bulge + GAP, *(each.reach for each in chances)])
    width = f"width:{rem(2 * reach)};max-width:max(100%,{rem(max(_PHONE, 1.4 * reach))})"
    said = "; ".join(f"{state_name(a)} to {state_name(b)}, {brief(p)}" for a, b, p in arrows)
    drawing = el(
        "svg",
        [_arrow(rows[a], rows[b], half) for a, b, _ in arrows],
        map(_written, chances),
        [_state(names[s], rows[s], half, not states[s]) for s in states],
        viewBox=f"{-reach:.0f} 0 {2 * reach:.0f} {_ROW * len(states)}",
        fill="currentColor",
        style=f"display:block;{width};height:auto;font-size:{TEXT}px",
        role="img",
        aria_label=f"States and arrows. {said}",
    )
    stop = "" if chain.times is None else f" It stops after {chain.times:,} steps."
    key = "Each arrow is one step, with its chance. It starts at ▶, and ends in a shaded box."
    note = el("p", key, stop, style="margin:0;font-size:.9em")
    return el("div", scrolling("States", drawing), note)


def _bulge(start: int, end: int) -> float:
    return 14 + 15 * (abs(end - start) / _ROW) ** 0.8 if start != end else 26


def _arrow(start: int, end: int, half: float) -> Child:
    """Arrows down go on the right, and arrows up or back to the same state on the left."""
    side = 1 if end > start else -1
    x, far = side * half, side * (half + _bulge(start, end) * 4 / 3)
    y1, y2 = start + 7 * side, end - 7 * side
    colour = BAR if side > 0 else MARK
    path = f"M{x + side:.0f} {y1}C{far:.0f} {y1} {far:.0f} {y2} {x + 6 * side:.0f} {y2}"
    return [
        el("path", d=path, fill="none", stroke=colour, stroke_width=2),
        el("path", d=f"M{x:.0f} {y2}l{9 * side} -5v10z", fill=colour),
    ]


def _places(start: int, end: int, half: float, chance: Fraction) -> Iterator[_Chance]:
    """Where an arrow's chance may go, the best first: beside its middle, along it, further out."""
    side = 1 if end > start else -1
    for further in count(5, 8):
        for part in (0.5, 0.4, 0.6, 0.3, 0.7):  # of the curve
            out = half + _bulge(start, end) * 4 * part * (1 - part) + further
            y = start + (end - start) * part**2 * (3 - 2 * part)
            yield _Chance(brief(chance), side, out, y + 5)


def _written(chance: _Chance) -> Node:
    x, anchor = round(chance.side * chance.out), "start" if chance.side > 0 else "end"
    return el("text", chance.words, x=x, y=round(chance.y), text_anchor=anchor, font_size=_SMALL)


def _state(name: str, y: int, half: float, last: bool) -> Child:
    return [
        el(
            "rect",
            x=round(-half),
            y=y - _TALL // 2,
            width=round(2 * half),
            height=_TALL,
            rx=4 if last else 15,
            fill="#8885" if last else "none",
            stroke="currentColor",
            stroke_width=2.5 if last else 1.2,
        ),
        el("text", name, y=y + 5, text_anchor="middle", font_weight=700),
    ]
