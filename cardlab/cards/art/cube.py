"""The cube deck: a face, a number, a suit and a letter on every card."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from .courts import bust
from .shared import GOLD, INK, WHITE, box, card, line, place, shape, text


def _rock(colour: str, ground: str) -> str:
    boulder = shape("M.5 17l2-8L9 3l8 1.5 3 5 3.5 7-3 5H4z", colour)
    return boulder + line("M16.5 5.5L13 10l3 3-2 4m2-4 4 1M5 14l1.5 3H9", ground, 1.3)


def _paper(colour: str, ground: str) -> str:
    sheet = shape("M4 1h10v7h7v15H4zm11.5 0L21 6.5h-5.5z", colour)
    return sheet + line("M8 13h9m-9 5h9", ground, 1.7)


def _scissors(colour: str, ground: str) -> str:
    blades = shape("M5 0l11 16-2 2Q4 8 5 0zm14 0q1 8-9 18l-2-2z", colour)
    return blades + line("M9 17a3.4 3.4 0 1 0 .1.1M15 17a3.4 3.4 0 1 1-.1.1", colour, 2.1)


class _Suit(NamedTuple):
    colour: str
    tint: str
    icon: Callable[[str, str], str]  # drawn in one colour on a ground of another


# Orange and blue stay apart for colour-blind readers, and the slate is much darker than both.
_SUITS = {
    "R": _Suit("#3a3d4a", "#e4e6ec", _rock),
    "P": _Suit("#176bcb", "#d9ebfd", _paper),
    "S": _Suit("#c93d12", "#ffe6d8", _scissors),
}

_INDEX_X = 18  # the index stays inside the 35 units that show in a fan
_PICTURE_X = 65


def cube_suit_icon(suit: str) -> str:
    """The icon of Rock, Paper or Scissors (R, P or S) in a 24 by 24 box."""
    colour, _, icon = _SUITS[suit]
    return f'<g stroke-linecap="round" stroke-linejoin="round">{icon(colour, WHITE)}</g>'


@cache
def cube_face(face: str, number: int, suit: str, letter: str) -> str:
    """The front of a cube card, such as ``cube_face("Q", 1, "P", "M")``."""
    colour, tint, icon = _SUITS[suit]
    return card(
        shape("M33 3h58q6 0 6 6v95H33z", tint),
        shape("M9 3h24v134H9q-6 0-6-6V9q0-6 6-6z", colour),
        place(bust(face, colour), _PICTURE_X, 104, 1.02),
        text(face, _INDEX_X, 27, 26, WHITE),
        text(str(number), _INDEX_X, 57, 26, WHITE),
        place(icon(WHITE, colour), _INDEX_X - 12, 66),
        _letter_tile(letter),
        _pips(icon(colour, WHITE), number),
    )


def _letter_tile(letter: str) -> str:
    """Dark on a spelling tile, far from the face, so that letter K is never read as King."""
    return box(6, 108, 24, 26, 4, GOLD) + text(letter, _INDEX_X, 128, 20, INK)


def _pips(icon: str, number: int) -> str:
    size = 19.5 if number == 3 else 24
    step = size + (1 if number == 3 else 4)
    left = _PICTURE_X - (step * (number - 1) + size) / 2
    return "".join(place(icon, left + step * i, 121 - size / 2, size / 24) for i in range(number))


def back() -> str:
    """The back of a card: a cube with one suit on each side that shows."""
    night = "#232f5c"
    # Each matrix lays a 36 by 36 square on one side of an isometric cube.
    sides = (
        (".866 .5 -.866 .5 50 32.8", "#ff9a57", _scissors),
        (".866 .5 0 1 17.8 52.6", "#e4e6ec", _rock),
        (".866 -.5 0 1 51 70.6", "#8cc6ff", _paper),
    )
    cube = "".join(
        f'<g transform="matrix({matrix})">'
        f"{box(0, 0, 36, 36, 2.5, colour)}{place(icon(night, colour), 6, 6)}</g>"
        for matrix, colour, icon in sides
    )
    return card(
        box(3, 3, 94, 134, 6, night),
        line("M12 8h76q4 0 4 4v116q0 4-4 4H12q-4 0-4-4V12q0-4 4-4z", GOLD, 1),
        cube,
        line("M41 20h0m9 0h0m9 0h0M41 120h0m9 0h0m9 0h0", GOLD, 3.5),
    )


def spelling_face(face: str, number: int, suit: str, letter: str) -> str:
    """A cube card as the word games show it: mostly its letter."""
    colour, _, icon = _SUITS[suit]
    return card(
        box(3, 3, 94, 134, 6, GOLD),
        shape("M3 114h94v17q0 6-6 6H9q-6 0-6-6z", colour),
        text(letter, 16, 24, 20, INK),
        text(letter, 50, 94, 76, INK),
        text("TH", 78, 24, 20, INK) if letter == "θ" else "",
        text(f"{face}{number}", 39, 131, 15, WHITE),
        place(icon(WHITE, colour), 55, 118, 0.64),
    )
