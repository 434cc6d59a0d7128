"""Dice, coins and spinners. Each is the inner markup of a ``0 0 100 100`` viewBox."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import cos, sin, tau

from .shared import EDGE, FONT, GOLD, INK, WHITE, line, shape, text

_CORNERS = ["28 28", "72 72", "72 28", "28 72", "28 50", "72 50"]
_PIPS = {str(n): _CORNERS[: n - n % 2] + ["50 50"] * (n % 2) for n in range(1, 7)}
_SECTORS = ("#8fd6bd", "#ffd98a", "#a9c7f5", "#f5b3a9", "#d5b8f0", "#d9dde6")
_MOST_SECTORS = 24
# Light enough for dark pips.
DIE_COLOURS = {
    "white": WHITE,
    "red": "#ff7b72",
    "blue": "#79b8ff",
    "green": "#6fd08c",
    "yellow": "#ffe066",
    "orange": "#ffab57",
    "purple": "#c9a0f5",
}


def die_face(outcome: str, colour: str = "white") -> str:
    fill = DIE_COLOURS[colour]
    body = f'<rect x="4" y="4" width="92" height="92" rx="18" fill="{fill}" stroke="{EDGE}" '
    if outcome in _PIPS:
        marks = line("".join(f"M{place}h0" for place in _PIPS[outcome]), INK, 17)
    else:
        marks = _label(outcome, 50, 50, 46)
    return _thing(f'{body}stroke-width="3"/>', marks)


def coin_face(outcome: str) -> str:
    metal = "#d9dde6" if outcome == "T" else GOLD
    rim = f'<circle cx="50" cy="50" r="38" fill="none" stroke="{INK}" stroke-dasharray="1 5"/>'
    return _thing(_disc(metal), rim, _label(outcome, 50, 50, 44))


def spinner_face(outcomes: Sequence[str], shares: Sequence[float], landed: int) -> str:
    """Each outcome has its share of the circle, and the arrow points into one."""
    edges = list(pairwise(accumulate(shares, initial=0.0)))
    middle = sum(edges[landed]) / 2
    parts = [_disc(_SECTORS[0])]
    for n, (start, end) in enumerate(edges if 1 < len(edges) <= _MOST_SECTORS else ()):
        arc = f"M50 50L{_at(start, 45)}A45 45 0 {int(end - start > 0.5)} 1 {_at(end, 45)}z"
        parts += [
            shape(arc, _SECTORS[n % len(_SECTORS)]),
            line(f"M50 50L{_at(start, 45)}", WHITE, 1.5),
        ]
    for n, (start, end) in enumerate(edges):
        if n == landed or (end - start >= 0.12 and len(edges) <= _MOST_SECTORS):
            x, y = map(float, _at((start + end) / 2, 31).split())
            parts.append(_label(outcomes[n], x, y, 15, 32))
    corners = (_at(middle + turn, far) for turn, far in ((0, 21), (0.25, 5), (0.5, 8), (0.75, 5)))
    arrow = f"M{'L'.join(corners)}z"
    return _thing(*parts, shape(arrow, INK))


def _at(turn: float, radius: float) -> str:
    return f"{50 + radius * sin(tau * turn):.1f} {50 - radius * cos(tau * turn):.1f}"


def _disc(colour: str) -> str:
    return f'<circle cx="50" cy="50" r="46" fill="{colour}" stroke="{EDGE}" stroke-width="3"/>'


def _label(words: str, x: float, y: float, size: float, room: float = 72) -> str:
    words = words if len(words) <= 9 else f"{words[:8]}…"
    size = min(size, round(1.6 * room / max(1, len(words))))
    return text(words, x, y + size * 0.35, size, INK)


def _thing(*parts: str) -> str:
    style = f'font-family="{FONT}" font-weight="700" text-anchor="middle" stroke-linecap="round"'
    return f"<g {style}>{''.join(parts)}</g>"
