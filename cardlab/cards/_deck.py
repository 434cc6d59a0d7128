"""A deck: cards in a fixed order, and the names they answer to."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from numbers import Real
from typing import overload

from cardlab.cards.card import Card, row_html
from cardlab.ui.refusal import Refusal
from cardlab.ui.wording import counted, quoted, unknown

_MOST_DRAWN = 120


class Deck(Sequence[Card]):
    """Any cards you like, repeats allowed. Text and numbers are made into cards.

    >>> die = Deck([1, 2, 3, 4, 5, 6])
    >>> die.card("4").number
    4
    >>> len(Deck(["Red"] * 3 + ["Blue"] * 2).without("red"))
    4

    `nicknames` are other ways to write a card, such as a cube card's letter.
    """

    def __init__(
        self, cards: Iterable[Card | str | float], *, nicknames: Mapping[str, Card] | None = None
    ) -> None:
        if isinstance(cards, str | Card) or not isinstance(cards, Iterable):
            raise TypeError('A deck is made from a list of cards, such as Deck(["Red", "Blue"]).')
        self._cards = tuple(_as_card(card) for card in cards)
        self._by_name: dict[str, Card] = {}
        for card in self._cards:
            if self._by_name.setdefault(card.name, card) is not card:
                raise Refusal(
                    f"Two different cards are called {quoted(card)}. Give each its own name."
                )
        self._nicknames = {
            name: card for name, card in (nicknames or {}).items() if card in self._cards
        }
        self._by_spelling = {
            name.casefold(): card for name, card in (self._nicknames | self._by_name).items()
        }

    def find(self, card: Card | str | float) -> Card | None:
        """The card with this name, in any letter case, or None."""
        if isinstance(card, Card):
            return card if self._by_name.get(card.name) is card else None
        name = str(card).strip()
        return self._by_name.get(name) or self._by_spelling.get(name.casefold())

    def card(self, name: Card | str | float) -> Card:
        """The card with this name, in any letter case."""
        if card := self.find(name):
            return card
        raise Refusal(unknown("card in this deck", name, self._by_name))

    def cards(self, names: Iterable[Card | str | float] | Card | str) -> tuple[Card, ...]:
        """Several cards, from a list of names or from text such as "Q1P K2R"."""
        if isinstance(names, Card):
            return (self.card(names),)
        if isinstance(names, str):
            return self.cards([names] if self.find(names) else names.replace(",", " ").split())
        return tuple(map(self.card, names))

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


def _as_card(card: object) -> Card:
    if isinstance(card, Card):
        return card
    if isinstance(card, str):
        return Card(card)
    if isinstance(card, Real) and isinstance(card, Hashable):
        return Card(str(card), number=card)
    raise TypeError(f'{card!r} is not a card. Write Card("Red 5", colour="red", value=5).')
