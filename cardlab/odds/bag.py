"""What is dealt from: some cards, each with a whole number of copies.

Copies are counted and never listed, so a bag of a trillion costs what a bag of ten does. Chances
are a bag too, once they are put over a common denominator.
"""

import operator
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import accumulate
from typing import Any, TypeAlias

import numpy as np

from cardlab.cards import Card, Deck
from cardlab.cards.card import PlainCard
from cardlab.cards.plain import CardName, plain_value
from cardlab.odds.columns import Codes, code_type
from cardlab.odds.values import Kind, as_value, holds_quantities, kind_of
from cardlab.text import limits
from cardlab.text.refusal import Refusal

_MOST_LOOKED_UP = 1 << 16  # cards: in a bag this small, a table is quicker than a search


class Bag:
    """`entries[n]` is there `copies[n]` times. A deck is a bag with one copy of each entry."""

    def __init__(self, cards: Iterable[Card | str | float]) -> None:
        if isinstance(cards, Mapping):
            counts = {card: whole_number(copies) for card, copies in cards.items()}
            self.entries = _deck([card for card, copies in counts.items() if copies])
            self.copies = [copies for copies in counts.values() if copies]
        else:
            if isinstance(cards, Iterable) and not isinstance(cards, Deck | str):
                cards = limits.LISTED_CARDS.listed(cards)
            self.entries = _deck(cards)
            self.copies = [1] * len(self.entries)
        self._words = set() if cards is self.entries else {c for c in cards if isinstance(c, str)}
        self.size = sum(self.copies)
        limits.BAG.check(self.size)

    def __len__(self) -> int:
        """Python cannot give a length past `sys.maxsize`, so prefer `size`."""
        return self.size

    def laid_out(self, limit: limits.Limit) -> Deck:
        """Every copy, for a screen that shows them all."""
        limit.check(self.size)
        if self.size == len(self.copies):
            return self.entries
        return Deck(
            card for card, n in zip(self.entries, self.copies, strict=True) for _ in range(n)
        )

    def entries_at(self, places: Codes) -> Codes:
        """Which entry is at each of these places, if every copy were laid out."""
        if self.size == len(self.copies):
            return places.astype(code_type(self.size), copy=False)
        if len(self.copies) == 2 and self.size <= _MOST_LOOKED_UP:
            return (places >= self.copies[0]).view(np.uint8)
        if self.size <= _MOST_LOOKED_UP:
            return self._entry_at.take(places.astype(code_type(self.size), copy=False))
        return self._starts.searchsorted(places, "right").astype(code_type(len(self.copies)))

    @cached_property
    def _entry_at(self) -> Codes:
        return np.arange(len(self.copies), dtype=code_type(len(self.copies))).repeat(self.copies)

    @cached_property
    def _starts(self) -> Codes:
        """Of every entry after the first. Floats hold any size, and are exact up to 2**53."""
        return np.array([float(start) for start in accumulate(self.copies[:-1])])

    @cached_property
    def outcomes(self) -> list[Any]:
        """The value of each entry: the word or number that it was written as, or else the card."""
        return list(map(self.outcome_of, self.entries))

    @cached_property
    def kind(self) -> Kind:
        """Of its outcomes. A word such as "AS" can be compared with text and with cards."""
        return "unknown" if CardName in map(type, self.outcomes) else kind_of(self.outcomes)

    def outcome_of(self, card: Card) -> Any:
        return as_value(plain_value(card, card.name in self._words))

    @cached_property
    def plain_numbers(self) -> bool:
        """Whether the cards are numbers and nothing more, as a die's faces are."""
        return all(isinstance(card, PlainCard) and card.attributes for card in self.entries)


Cards: TypeAlias = Deck | Bag | Iterable[Card | str | float]


def deck_within(limit: limits.Limit, cards: Cards) -> Deck:
    """A deck, list or dictionary of counts as a deck, if it is small enough."""
    if isinstance(cards, Bag):
        return cards.laid_out(limit)
    return Bag(cards if isinstance(cards, Mapping) else _deck(cards, limit)).laid_out(limit)


def whole_number(given: Any) -> int:
    if type(given) is not int and holds_quantities(given):
        raise Refusal(
            "A number of cards is a whole number, such as 5. For a random one, use then: "
            'd.then(lambda n: cl.roll(cl.COIN, n).count("H")).'
        )
    if not hasattr(given, "__index__") or given < 0:
        raise Refusal(f"A number of cards is a whole number, such as 5, not {given!r}.")
    return operator.index(given)


def _deck(cards: Any, limit: limits.Limit = limits.LISTED_CARDS) -> Deck:
    if isinstance(cards, Deck):
        return cards
    several = isinstance(cards, Iterable) and not isinstance(cards, str)
    return Deck(limit.listed(cards) if several else cards)
