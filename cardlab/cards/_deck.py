"""A deck: cards in a fixed order, and the names they answer to."""

import unicodedata
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice
from numbers import Real
from typing import overload

from cardlab.cards.card import Card, row_html
from cardlab.text.refusal import Refusal
from cardlab.text.wording import counted, quoted, unknown

MOST_CARDS = 5_000_000
MOST_DIFFERENT = 100_000
_MOST_DRAWN = 120
_MOST_WORDS = 6  # in one card's name, among others


class Deck(Sequence[Card]):
    """Any cards you like, repeats allowed. Text and numbers are made into cards.

    >>> die = Deck([1, 2, 3, 4, 5, 6])
    >>> die.card("4").number
    4
    >>> len(Deck(["Red"] * 3 + ["Blue"] * 2).without("red"))
    4

    `nicknames` are other ways to write a card, such as a cube card's letter. A deck holds at
    most 5,000,000 cards, of 100,000 different kinds.
    """

    def __init__(
        self, cards: Iterable[Card | str | float], *, nicknames: Mapping[str, Card] | None = None
    ) -> None:
        if isinstance(cards, str | Card) or not isinstance(cards, Iterable):
            raise TypeError('A deck is made from a list of cards, such as Deck(["Red", "Blue"]).')
        self._cards = tuple(_as_card(card) for card in _within_limits(cards))
        self._by_name: dict[str, Card] = {}
        for card in self._cards:
            if self._by_name.setdefault(card.name, card) is not card:
                raise Refusal(
                    f"Two different cards are called {quoted(card)}. Give each its own name."
                )
        self._nicknames = {
            name: card for name, card in (nicknames or {}).items() if self.find(card)
        }

    @cached_property
    def _by_spelling(self) -> dict[str, Card | None]:
        found: dict[str, Card | None] = {}
        for card in self._by_name.values():
            for spelling in map(_tidied, card._spellings()):
                # A spelling that two cards share names neither.
                found[spelling] = card if found.get(spelling, card) is card else None
        named = self._nicknames | self._by_name
        return found | {_tidied(name): card for name, card in named.items()}

    def find(self, card: Card | str | float) -> Card | None:
        """The card with this name or label, in any letter case, or None."""
        if isinstance(card, Card):
            return card if self._by_name.get(card.name) is card else None
        name = str(card).strip()
        return self._by_name.get(name) or self._by_spelling.get(_tidied(name))

    def card(self, name: Card | str | float) -> Card:
        """The card with this name or label, in any letter case: "AS", "A♠" or "Ace of Spades"."""
        if card := self.find(name):
            return card
        raise Refusal(unknown("card in this deck", name, self._by_name))

    def cards(self, names: Iterable[Card | str | float] | Card | str) -> tuple[Card, ...]:
        """Several cards, from a list of names or from text such as "Q1P K2R"."""
        if isinstance(names, Card):
            return (self.card(names),)
        if isinstance(names, str):
            return self.cards(self._words(names))
        return tuple(map(self.card, names))

    def _words(self, text: str) -> list[str]:
        """Text split at spaces and commas, but not inside a name such as "Ace of Spades"."""
        if self.find(text):
            return [text]
        found = []
        for words in map(str.split, text.split(",")):
            start = 0
            while start < len(words):
                ends = range(min(start + _MOST_WORDS, len(words)), start + 1, -1)
                end = next((n for n in ends if self.find(" ".join(words[start:n]))), start + 1)
                found.append(" ".join(words[start:end]))
                start = end
        return found

    def without(self, cards: Iterable[Card | str | float] | Card | str) -> "Deck":
        """The deck that is left after taking these cards out, one copy for each mention."""
        left = list(self._cards)
        for card in self.cards(cards):
            if card not in left:
                copies = counted(self._cards.count(card), "copy", "copies")
                raise Refusal(f"The deck has only {copies} of {card}, so no more can come out.")
            left.remove(card)
        return Deck(left, nicknames=self._nicknames)

    @overload
    def __getitem__(self, place: int) -> Card: ...
    @overload
    def __getitem__(self, place: slice) -> tuple[Card, ...]: ...
    def __getitem__(self, place: int | slice) -> Card | tuple[Card, ...]:
        return self._cards[place]

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards)

    def __len__(self) -> int:
        return len(self._cards)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Deck) and self._cards == other._cards

    def __hash__(self) -> int:
        return hash(self._cards)

    def __repr__(self) -> str:
        return f"Deck({list(self._cards)!r})"

    def _repr_html_(self) -> str:
        more = len(self) - _MOST_DRAWN
        return row_html(self[:_MOST_DRAWN], 60) + (f"<p>and {more} more</p>" if more > 0 else "")


def _tidied(name: str) -> str:
    """Without case, spare spaces, or the invisible mark that makes ♠ an emoji."""
    name = unicodedata.normalize("NFC", name).replace("\ufe0f", "").replace("\ufe0e", "")
    return " ".join(name.casefold().split())


def _within_limits(cards: Iterable[object]) -> list[object]:
    """The cards as given, refused before any is made if there are too many."""
    given: list[object] = []
    names: set[str] = set()
    rest = iter(cards)
    while more := list(islice(rest, MOST_DIFFERENT)):
        given += more
        names.update(map(str, more))
        if len(names) > MOST_DIFFERENT:
            raise Refusal(f"A deck holds at most {MOST_DIFFERENT:,} different cards. Use fewer.")
        if len(given) > MOST_CARDS:
            raise Refusal(f"A deck holds at most {MOST_CARDS:,} cards. Use fewer.")
    return given


def _as_card(card: object) -> Card:
    if isinstance(card := getattr(card, "_card", card), Card):
        return card
    if isinstance(card, str):
        return Card(card)
    if isinstance(card, Real) and isinstance(card, Hashable):
        return Card(str(card), number=card)
    raise TypeError(f'{card!r} is not a card. Write Card("Red 5", colour="red", value=5).')
