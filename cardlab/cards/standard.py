"""The ordinary 52-card deck, ace low."""

from collections.abc import Iterator

from cardlab.cards import art
from cardlab.cards._deck import Deck
from cardlab.cards.card import Card

SUITS = {"C": "Clubs", "D": "Diamonds", "H": "Hearts", "S": "Spades"}
RANKS = dict(enumerate(["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"], 1))
SPOKEN_RANKS = {1: "Ace", 11: "Jack", 12: "Queen", 13: "King"}
_SYMBOLS = {"C": "♣♧", "D": "♦♢", "H": "♥♡❤", "S": "♠♤"}
_WORDS = "ace two three four five six seven eight nine ten jack queen king"


class _StandardCard(Card):
    _known_by_name = True

    @property
    def label(self) -> str:
        return f"{SPOKEN_RANKS.get(self.rank, self.rank)} of {SUITS[self.suit]}"

    def _spellings(self) -> Iterator[str]:
        suit, symbols = SUITS[self.suit], _SYMBOLS[self.suit]
        short = [RANKS[self.rank], *(["T"] if self.rank == 10 else [])]
        for rank in short:
            yield from (rank + each for each in self.suit + symbols)
            yield from (each for s in symbols for each in (s + rank, f"{rank} {s}"))
        for rank in (*short, _WORDS.split()[self.rank - 1]):
            yield from (f"{rank} of {suit}", f"{rank} of {suit[:-1]}", f"{rank} {suit}")

    def _picture(self) -> str:
        return art.standard_face(self.rank, self.suit)


_CARDS = [
    _StandardCard(f"{RANKS[rank]}{suit}", rank=rank, suit=suit) for suit in SUITS for rank in RANKS
]
STANDARD = Deck(_CARDS)
