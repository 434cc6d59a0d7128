"""The Hipparchus deck: ten Suns, ten Moons and ten Earths, with no ranks."""

from cardlab.cards._deck import Deck
from cardlab.cards.art import hipparchus as art
from cardlab.cards.card import Card


class _SkyCard(Card):
    def _picture(self) -> str:
        return art.face(self.suit)


SUITS: tuple[Card, ...] = tuple(_SkyCard(suit, suit=suit) for suit in ("Sun", "Moon", "Earth"))
SKY = Deck(
    [card for card in SUITS for _ in range(10)], nicknames={f"{card}s": card for card in SUITS}
)
