"""The Pass Pass deck: 1 to 12 in four colours. A card's back shows its colour."""

from cardlab.cards._deck import Deck
from cardlab.cards.art import pass_pass as art
from cardlab.cards.card import Card

COLOURS = ("pink", "yellow", "green", "blue")


class _ColourCard(Card):
    @property
    def label(self) -> str:
        return f"{self.colour.capitalize()} {self.number}"

    def _picture(self) -> str:
        return art.face(self.colour, self.number, self.diamonds)


FOUR_COLOURS = Deck(
    _ColourCard(
        f"{colour[0].upper()}{number}",
        colour=colour,
        number=number,
        diamonds=(12 - number) // 3,
        back=colour,
    )
    for colour in COLOURS
    for number in range(1, 13)
)
