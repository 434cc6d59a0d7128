"""Moves, and the error for one that the rules forbid."""

from collections.abc import Iterable
from functools import cache
from operator import itemgetter
from typing import Any, NamedTuple, NoReturn, Self

from cardlab.cards import Card
from cardlab.engine.position import Pile
from cardlab.text.refusal import Refusal


class IllegalMove(Refusal):
    """A move that the rules forbid. The message is the rule."""


class Move(str):
    """A move is its text, and knows the cards and the other words in it.

    >>> from cardlab import CUBE
    >>> move = Move.of("pair", *CUBE.cards("J1R J1P"))
    >>> move == "pair J1R J1P", move.verb, move.cards
    (True, 'pair', (Card('J1R'), Card('J1P')))
    """

    __slots__ = ("_parts", "card", "cards", "verb", "words")
    _parts: tuple[Card | str | int, ...]
    cards: tuple[Card, ...]
    card: Card  # the first card; a move without cards has None here
    words: tuple[Any, ...]  # whatever is not a card: text and numbers
    verb: str  # the first word that is text, or ""

    def __new__(cls, *parts: Card | str | int) -> Self:
        move = super().__new__(cls, " ".join(map(str, parts)))
        cards = tuple(part for part in parts if isinstance(part, Card))
        words = tuple(part for part in parts if not isinstance(part, Card))
        verb = next((word for word in words if isinstance(word, str)), "")
        values = (parts, cards[0] if cards else None, cards, verb, words)
        for name, value in zip(cls.__slots__, values, strict=True):
            object.__setattr__(move, name, value)
        return move

    @staticmethod
    @cache
    def of(*parts: Card | str | int) -> "Move":
        """Like Move(...), but remembered, which makes listing moves quick."""
        return Move(*parts)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A move cannot be changed.")

    def __reduce__(self) -> tuple[Any, ...]:
        return Move, self._parts

    def __repr__(self) -> str:
        return f"Move({str(self)!r})"


class Turn(NamedTuple):
    """A move, and the seat that made it."""

    seat: int
    move: Move


class Trick(NamedTuple):
    """A finished trick: who led, the cards in the order played, and who won (None for a tie)."""

    leader: int
    cards: Pile
    winner: int | None


_MOVE_FOR: dict[Card, Move] = {}


def card_moves(cards: Iterable[Card]) -> tuple[Move, ...]:
    """One move for each different card: playing it."""
    cards = tuple(cards)
    if 1 < len(cards) == len(set(cards)):
        try:
            return itemgetter(*cards)(_MOVE_FOR)  # type: ignore[no-any-return]
        except KeyError:
            _MOVE_FOR.update({card: Move.of(card) for card in cards})
    return tuple(map(Move.of, dict.fromkeys(cards)))
