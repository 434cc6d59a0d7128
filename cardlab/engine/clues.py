"""What play has given away about the cards in other people's hands."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeAlias

from cardlab.cards import Card
from cardlab.engine.position import Pile


class CardClue(NamedTuple):
    """The card at this place in a seat's hand (counting from 0) is none of `ruled_out`."""

    seat: int
    place: int
    ruled_out: frozenset[Card]


class HandClue(NamedTuple):
    """Something about a seat's whole hand.

    `faults(hand)` is 0 or False for a hand that fits. If it counts how far off the hand is,
    a rare fit is found sooner.
    """

    seat: int
    faults: Callable[[Pile], int]


Clue: TypeAlias = CardClue | HandClue


class HandMemory:
    """Follows one hidden hand through a game's history, remembering what it lacked and when."""

    def __init__(self, seat: int, size: int) -> None:
        self._seat = seat
        self._ruled_out: list[frozenset[Card]] = [frozenset()] * size  # oldest card first

    def drew(self) -> None:
        self._ruled_out.append(frozenset())

    def lacked(self, cards: Iterable[Card]) -> None:
        lacking = frozenset(cards)
        self._ruled_out = [known | lacking for known in self._ruled_out]

    def played(self, card: Card) -> None:
        # We cannot tell which card left. Supposing the oldest that fits rules out the least.
        self._ruled_out.remove(next(known for known in self._ruled_out if card not in known))

    def clues(self) -> Iterator[CardClue]:
        for place, known in enumerate(self._ruled_out):
            if known:
                yield CardClue(self._seat, place, known)
