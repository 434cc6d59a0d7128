"""The cube deck: every face with every number and every suit."""

from itertools import product

from cardlab.cards import art
from cardlab.cards._deck import Deck
from cardlab.cards.card import Card

FACE_NAMES = {"J": "Jack", "Q": "Queen", "K": "King"}
SUIT_NAMES = {"R": "Rock", "P": "Paper", "S": "Scissors"}
_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZθ"


class _CubeCard(Card):
    _known_by_name = True

    @property
    def label(self) -> str:
        return f"{FACE_NAMES[self.face]} {self.number} of {SUIT_NAMES[self.suit]}"

    def _spellings(self) -> tuple[str, ...]:
        return self.label, self.label.replace(" of ", " ")

    def _picture(self) -> str:
        return art.cube_face(self.face, self.number, self.suit, self.letter)


_CARDS = [
    _CubeCard(f"{face}{number}{suit}", face=face, number=number, suit=suit, letter=letter)
    for letter, (face, suit, number) in zip(
        _LETTERS, product(FACE_NAMES, SUIT_NAMES, (1, 2, 3)), strict=True
    )
]
CUBE = Deck(
    _CARDS,
    nicknames={card.letter: card for card in _CARDS} | dict.fromkeys(("TH", "theta"), _CARDS[-1]),
)


def adjacent(a: Card, b: Card) -> bool:
    """Whether two cube cards differ in exactly one of face, number and suit."""
    return bool((a.face != b.face) + (a.number != b.number) + (a.suit != b.suit) == 1)
