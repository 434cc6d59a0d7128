"""The ordinary 52-card deck, ace low."""

from cardlab.cards import art
from cardlab.cards._deck import Deck
from cardlab.cards.card import Card

SUITS = {"C": "Clubs", "D": "Diamonds", "H": "Hearts", "S": "Spades"}
RANKS = dict(enumerate(["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"], 1))
SPOKEN_RANKS = {1: "Ace", 11: "Jack", 12: "Queen", 13: "King"}
_SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}


class _StandardCard(Card):
    _known_by_name = True

    @property
    def label(self) -> str:
        return f"{SPOKEN_RANKS.get(self.rank, self.rank)} of {SUITS[self.suit]}"

    def _picture(self) -> str:
        return art.standard_face(self.rank, self.suit)


_CARDS = [
    _StandardCard(f"{RANKS[rank]}{suit}", rank=rank, suit=suit) for suit in SUITS for rank in RANKS
]
STANDARD = Deck(_CARDS, nicknames={RANKS[c.rank] + _SYMBOLS[c.suit]: c for c in _CARDS})
