"""The ordinary deck. Suits are paths, because fonts may turn their glyphs into emoji."""

from typing import NamedTuple

from .courts import bust
from .shared import card, place, shape, text


class _Suit(NamedTuple):
    colour: str
    tint: str
    path: str  # centred on the origin, so that a pip can be turned over where it stands


_RED = ("#c81e32", "#fde3e1")
_BLACK = ("#28304d", "#dde4f3")
_SUITS = {
    "C": _Suit(*_BLACK, "M-4-2a5.5 5.5 0 1 1 8 0 5.2 5.2 0 1 1-3 6l3 7h-8l3-7a5.2 5.2 0 1 1-3-6z"),
    "D": _Suit(*_RED, "M0-12Q4-5 10 0 4 5 0 12-4 5-10 0-4-5 0-12z"),
    "H": _Suit(*_RED, "M0 11C-20-3-7-17 0-6 7-17 20-3 0 11z"),
    "S": _Suit(*_BLACK, "M0-12C20 3 7 11 1 5l3 6h-8l3-6C-7 11-20 3 0-12z"),
}

_NAMES = {1: "A", 11: "J", 12: "Q", 13: "K"}

# Pip centres, measured from the middle of the card in half-widths and half-heights of the layout.
_Spots = tuple[tuple[float, float], ...]
_CORNERS: _Spots = ((-1, -1), (1, -1), (-1, 1), (1, 1))
_SIX: _Spots = (*_CORNERS, (-1, 0), (1, 0))
_EIGHT: _Spots = (*_CORNERS, (-1, -1 / 3), (1, -1 / 3), (-1, 1 / 3), (1, 1 / 3))
_LAYOUTS: dict[int, _Spots] = {
    1: ((0, 0),),
    2: ((0, -1), (0, 1)),
    3: ((0, -1), (0, 0), (0, 1)),
    4: _CORNERS,
    5: (*_CORNERS, (0, 0)),
    6: _SIX,
    7: (*_SIX, (0, -1 / 2)),
    8: (*_SIX, (0, -1 / 2), (0, 1 / 2)),
    9: (*_EIGHT, (0, 0)),
    10: (*_EIGHT, (0, -2 / 3), (0, 2 / 3)),
}


def standard_face(rank: int, suit: str) -> str:
    """The front of an ordinary card, from ace (1) to King (13)."""
    colour, tint, path = _SUITS[suit]
    name = _NAMES.get(rank, str(rank))
    # "10" is squeezed to the width of the other ranks, whatever the font.
    index = text(name, 14, 24, 23, colour, width=21 if rank == 10 else 0)
    index += _pip(path, 14, 40, 0.72)
    if rank in _LAYOUTS:
        middle = _pips(path, rank)
    else:
        arch = shape("M25 108V50a25 25 0 0 1 50 0v58z", tint)
        middle = arch + place(bust(name, colour), 50, 108, 0.83)
    return card(
        f'<g fill="{colour}">{middle}{index}<g transform="rotate(180 50 70)">{index}</g></g>'
    )


def _pip(path: str, x: float, y: float, scale: float) -> str:
    """One suit sign in its group's colour. A negative scale turns it upside down."""
    return f'<path d="{path}" transform="translate({x:g} {y:g})scale({scale:g})"/>'


def _pips(path: str, rank: int) -> str:
    scale = 2.3 if rank == 1 else 1.15 if rank <= 3 else 0.9 if rank <= 6 else 0.78
    return "".join(
        _pip(path, 50 + 14 * across, 70 + 42 * down, -scale if down > 0 else scale)
        for across, down in _LAYOUTS[rank]
    )


# The themed versions of this deck have a colour for each suit.
# Each is dark enough to be read on white, and to carry white.
COLOURS = {"C": "#17703c", "D": "#b34700", "H": "#c2183c", "S": "#252a40"}


def pip(suit: str, x: float, y: float, scale: float, colour: str) -> str:
    """A suit's sign, centred on (x, y)."""
    return place(shape(_SUITS[suit].path, colour), x, y, scale)


def rank_text(rank: int, x: float, y: float, colour: str) -> str:
    """A rank as an index shows it, with "10" squeezed to the width of the others."""
    return text(_NAMES.get(rank, str(rank)), x, y, 27, colour, width=24 if rank == 10 else 0)
