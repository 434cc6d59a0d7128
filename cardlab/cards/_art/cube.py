"""The cube deck: a face, a number, a suit and a letter on every card."""

from collections.abc import Callable
from typing import NamedTuple

from .courts import bust
from .shared import GOLD, INK, WHITE, box, card, line, place, shape, text


def _rock(colour: str, ground: str) -> str:
    boulder = shape("M0 16l3-8 8-5 8 3 5 10-4 6H4z", colour)
    return boulder + line("M5 9l8 2 4-4m-4 4 3 8", ground, 1.3)


def _paper(colour: str, ground: str) -> str:
    sheet = shape("M4 1h10v7h7v15H4zm11.5 0L21 6.5h-5.5z", colour)
    return sheet + line("M8 13h9m-9 5h9", ground, 1.7)


def _scissors(colour: str, ground: str) -> str:
    blades = shape("M4 0l13 15-2 2Q3 8 4 0zm16 0q1 8-11 17l-2-2z", colour)
    return blades + line("M8 16a3.6 3.6 0 1 0 .1.1M16 16a3.6 3.6 0 1 1-.1.1", colour, 2.2)


class _Suit(NamedTuple):
    colour: str
    tint: str
    icon: Callable[[str, str], str]  # drawn in one colour on a ground of another


# Orange and blue stay apart for colour-blind readers, and the plum is much darker than both.
_SUITS = {
    "R": _Suit("#b94e08", "#fde6cf", _rock),
    "P": _Suit("#176bcb", "#d9ebfd", _paper),
    "S": _Suit("#641a57", "#f1dcee", _scissors),
}

_INDEX_X = 18  # the index stays inside the 35 units that show in a fan
_PICTURE_X = 65


def cube_suit_icon(suit: str) -> str:
    """The icon of Rock, Paper or Scissors (R, P or S) in a 24 by 24 box."""
    colour, _, icon = _SUITS[suit]
    return f'<g stroke-linecap="round" stroke-linejoin="round">{icon(colour, WHITE)}</g>'


def cube_face(face: str, number: int, suit: str, letter: str) -> str:
    """The front of a cube card, such as ``cube_face("Q", 1, "P", "M")``."""
    colour, tint, icon = _SUITS[suit]
    return card(
        shape("M33 3h58q6 0 6 6v95H33z", tint),
        shape("M9 3h24v134H9q-6 0-6-6V9q0-6 6-6z", colour),
        place(bust(face, colour), _PICTURE_X, 104, 1.02),
        text(face, _INDEX_X, 28, 26, WHITE),
        text(str(number), _INDEX_X, 57, 26, WHITE),
        place(icon(WHITE, colour), _INDEX_X - 12, 66),
        _letter_tile(letter),
        _pips(icon(colour, WHITE), number),
    )


def _letter_tile(letter: str) -> str:
    """Dark on a spelling tile, far from the face, so that letter K is never read as King."""
    return box(6, 108, 24, 26, 4, GOLD) + text(letter, _INDEX_X, 128, 20, INK)


def _pips(icon: str, number: int) -> str:
    size = 20 if number == 3 else 24
    step = size + (1 if number == 3 else 4)
    left = _PICTURE_X - (step * (number - 1) + size) / 2
    return "".join(place(icon, left + step * i, 121 - size / 2, size / 24) for i in range(number))


def back() -> str:
    """The back of a card: the deck's 27 cards, stacked as a cube."""
    night = "#232f5c"
    cube = (
        shape("M0 0l-30-18L0-36l30 18z", GOLD)
        + shape("M0 0v36l-30-18v-36z", "#f0803c")
        + shape("M0 0v36l30-18v-36z", "#5aa9f5")
    )
    # Each cut runs over two sides of the cube, so it is one bent line.
    cuts = "".join(
        f"M-30 {12 * i - 18}l30 18 30-18"
        f"M{-10 * i} {36 - 6 * i}v-36l30-18"
        f"M{10 * i} {36 - 6 * i}v-36l-30-18"
        for i in range(3)
    )
    sparks = "".join(f"M50 {y}l4 6-4 6-4-6z" for y in (15, 113))
    return card(
        box(3, 3, 94, 134, 6, night),
        line("M12 8h76q4 0 4 4v116q0 4-4 4H12q-4 0-4-4V12q0-4 4-4z", GOLD, 1),
        place(cube + line(cuts, night, 1.8), 50, 70),
        shape(sparks, GOLD),
        line("M38 21h0m24 0h0M38 119h0m24 0h0", WHITE, 3),
    )
