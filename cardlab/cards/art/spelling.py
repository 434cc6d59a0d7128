"""A cube card as the word games show it: mostly its letter."""

from .cube import _SUITS
from .shared import GOLD, INK, WHITE, box, card, place, shape, text


def spelling_face(face: str, number: int, suit: str, letter: str) -> str:
    """The front of a card, such as ``spelling_face("Q", 1, "P", "M")``."""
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
