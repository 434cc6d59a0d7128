"""The word or number that a card was made from, as someone's own function is given it.

Each is a real `str`, `int`, `float` or `Fraction`, and also has its card's attributes.
"""

from fractions import Fraction
from numbers import Integral
from typing import Any

from cardlab.cards.card import Card, PlainCard


class StandIn:
    """A value that stands for a card."""

    _card: Card

    def __getattr__(self, word: str) -> Any:
        if word.startswith("_"):
            raise AttributeError(word)
        return getattr(self._card, word)

    def __reduce__(self) -> tuple[Any, ...]:
        return plain_value, (self._card, isinstance(self, str))


class Word(StandIn, str):
    pass


class CardName(Word):
    """A word that is also the name of a cube card or an ordinary card, as "TH" is."""

    def __eq__(self, other: object) -> bool:
        return other is self._card or str(self) == other

    def __ne__(self, other: object) -> bool:
        return other is not self._card and str(self) != other

    __hash__ = str.__hash__


class Whole(StandIn, int):
    pass


class Float(StandIn, float):
    pass


class Ratio(StandIn, Fraction):
    def __repr__(self) -> str:
        return repr(Fraction(self))


def plain_value(card: Card, as_word: bool = False) -> Any:
    """What a card was made from. Any other card is itself, unless it was written `as_word`."""
    if not as_word and not isinstance(card, PlainCard):
        return card
    if "_plain" not in vars(card):
        value: Any
        if not isinstance(card, PlainCard):
            value = CardName(card.name)
        elif not card.attributes:
            value = Word(card.name)
        elif isinstance(number := card.number, bool):
            return number
        elif isinstance(number, Integral):
            value = Whole(number)
        else:
            value = Ratio(number) if isinstance(number, Fraction) else Float(card.name)
        value._card, vars(card)["_plain"] = card, value
    return vars(card)["_plain"]
