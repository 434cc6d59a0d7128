"""The Hipparchus deck: a sun, a moon and an earth, above a Greek border."""

from collections.abc import Callable
from math import cos, radians, sin
from typing import NamedTuple

from .shared import GOLD, WHITE, box, card, dots, line, place, shape, text

_NIGHT = "#161c45"


def _sun() -> str:
    points = []
    for step in range(24):
        reach, angle = 8 if step % 2 else 12, radians(15 * step)
        points.append(f"{12 + reach * sin(angle):.1f} {12 - reach * cos(angle):.1f}")
    rays = shape(f"M{' '.join(points)}z", "#e2570f")
    return rays + dots("12 12", 14.4, "#fff3c4") + dots("12 12", 12.4, "#ffb300")


def _moon() -> str:
    crescent = shape("M12.5 1A11 11 0 1 0 23 15.5 8.9 8.9 0 0 1 12.5 1z", "#f6f1d8")
    return crescent + line("M5 11h0m6.5 8.5h0", "#c9c2a0", 2.6) + dots("7 16", 1.6, "#c9c2a0")


def _earth() -> str:
    land = (
        "M5.2 4Q8 1.7 11 1.5l1 3-3 2 .5 2.5-3 1 1.5 2 3.5 1 .5 3-2.5 3-.5 2.5L7 19l-.5-4"
        "-2-3L2.3 8q1-2.5 2.9-4zM17 2.8q4 2.2 5.2 6.7l-1.7 2 .5 3.5-3 3.5"
        "-1.5-5-2.5-2 1-3 2.5-1-2-2z"
    )
    return dots("12 12", 23, WHITE) + dots("12 12", 21.2, "#1668c4") + shape(land, "#7fd66b")


class _Suit(NamedTuple):
    sky: str
    ink: str
    icon: Callable[[], str]


_SUITS = {
    "Sun": _Suit("#ffdf7e", "#7a2c00", _sun),
    "Moon": _Suit("#4a3596", "#f6f1d8", _moon),
    "Earth": _Suit("#bfeadf", "#0b4a52", _earth),
}


def _meander(y: float, colour: str) -> str:
    """The Greek key pattern, right across a card."""
    return line(f"M10 {y:g}" + "v-9h10v6h-5v-3m-5 6h14" * 5 + "v-9h10v6h-5v-3m-5 6h10", colour, 1.4)


def icon(suit: str) -> str:
    """Sun, Moon or Earth on a patch of its own sky, in a 24 by 24 box."""
    return (
        f'<g stroke-linecap="round">{box(0, 0, 24, 24, 6, _SUITS[suit].sky)}'
        f"{place(_SUITS[suit].icon(), 2.4, 2.4, 0.8)}</g>"
    )


def face(suit: str) -> str:
    """The front of a Sun, Moon or Earth card."""
    sky, ink, body = _SUITS[suit]
    return card(
        box(3, 3, 94, 134, 6, sky),
        line("M62 14h0m22 9h0M72 30h0M13 88h0m75 4h0", ink, 2.2),
        place(body(), 7, 7, 1.1),
        place(body(), 17.6, 34, 2.7),
        text(suit.upper(), 50, 116, 16, ink),
        _meander(131, ink),
    )


def back() -> str:
    """The back of a card: an astronomer's rings, among stars."""
    rings = (
        "M50 38a32 32 0 1 0 .1 0M50 38a13 32 0 1 0 .1 0M18 70a32 11 0 1 0 0-.1M50 31v78M40 109h20"
    )
    return card(
        box(3, 3, 94, 134, 6, _NIGHT),
        line("M15 33h0m68 2h0M13 104h0m72 2h0M27 113h0M72 27h0", WHITE, 2.4),
        line(rings, GOLD, 1.8),
        dots("50 70", 10, GOLD),
        _meander(18, GOLD),
        _meander(131, GOLD),
    )
