"""The states of a small `repeat`, one under another, with an arrow for each way on."""

from collections.abc import Hashable
from fractions import Fraction

from cardlab.odds.chain import Chain
from cardlab.ui.charts import BAR, MARK
from cardlab.ui.nodes import Child, Node, el
from cardlab.ui.numbers import brief, shown

MOST_STATES = 16
_ROW, _TALL = 54, 30  # pixels, between states and of each
_LONGEST = 14  # characters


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
    half = 14 + 4.5 * min(_LONGEST, max(len(state_name(state)) for state in states))
    arrows = [(a, b, chance) for a, moves in states.items() for b, chance in moves.items()]
    reach = half + max((_bulge(rows[a], rows[b]) for a, b, _ in arrows), default=0) + 56
    said = "; ".join(f"{state_name(a)} to {state_name(b)}, {brief(p)}" for a, b, p in arrows)
    drawing = el(
        "svg",
        [_arrow(rows[a], rows[b], half, chance) for a, b, chance in arrows],
        [_state(s, rows[s], half, s == chain.start, not states[s]) for s in states],
        viewBox=f"{-reach:.0f} 0 {2 * reach:.0f} {_ROW * len(states)}",
        fill="currentColor",
        style=f"display:block;width:{2 * reach:.0f}px;max-width:100%;height:auto;font-size:14px",
        role="img",
        aria_label=f"States and arrows. {said}",
    )
    stop = "" if chain.times is None else f" It stops after {chain.times:,} steps."
    key = "Each arrow is one step, with its chance. It starts at ▶, and ends in a shaded box."
    return el("div", drawing, el("p", key, stop, style="margin:0;font-size:.9em"))


def _bulge(start: int, end: int) -> float:
    return 14 + 15 * (abs(end - start) / _ROW) ** 0.8 if start != end else 26


def _arrow(start: int, end: int, half: float, chance: Fraction) -> Child:
    """Arrows down go on the right, and arrows up or back to the same state on the left."""
    side = 1 if end > start else -1
    x, far = side * half, side * (half + _bulge(start, end) * 4 / 3)
    y1, y2 = start + 7 * side, end - 7 * side
    colour = BAR if side > 0 else MARK
    path = f"M{x + side:.0f} {y1}C{far:.0f} {y1} {far:.0f} {y2} {x + 6 * side:.0f} {y2}"
    return [
        el("path", d=path, fill="none", stroke=colour, stroke_width=2),
        el("path", d=f"M{x:.0f} {y2}l{9 * side} -5v10z", fill=colour),
        el(
            "text",
            brief(chance),
            x=round(side * (half + _bulge(start, end) + 5)),
            y=(start + end) // 2 + 5,
            text_anchor="start" if side > 0 else "end",
            font_size=13,
        ),
    ]


def _state(state: Hashable, y: int, half: float, first: bool, last: bool) -> Child:
    name = state_name(state)
    name = name if len(name) <= _LONGEST else f"{name[: _LONGEST - 1]}…"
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
        el("text", f"{'▶' * first}{name}", y=y + 5, text_anchor="middle", font_weight=700),
    ]
