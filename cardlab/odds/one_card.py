"""A card that has not been dealt yet, or a die that has not been rolled."""

import operator
from collections.abc import Callable, Hashable
from math import sqrt
from typing import Any

from cardlab.cards import Card
from cardlab.odds._attributes import check_outcome, code_name, keys_of
from cardlab.odds.measures import OfCard, Part, Passes, Value
from cardlab.odds.quantity import Operation, Quantity
from cardlab.odds.values import as_value, kind_of
from cardlab.odds.wording import Text, as_code
from cardlab.orders import Order, order
from cardlab.orders.comparison import as_card
from cardlab.text import limits


class RandomCard(OfCard):
    """One card. Its attributes are random quantities: `card.number`, `card.suit == "R"`."""

    def __init__(self, part: Part) -> None:
        text = Text(part.name, code_name(part))
        keys = part.source.deck.outcomes
        if part.die:
            super().__init__(part, keys, "outcome", text, part.source.deck.kind)
        elif part.source.deck.plain_numbers:  # which can be added and compared
            super().__init__(part, keys, "number", text, "number")
        else:
            super().__init__(part, keys, "", text, part.source.deck.kind)

    def beats(self, other: "RandomCard | Card | str", by: str | Order = "majority") -> Quantity:
        """The event that this card beats another, random or not, under an order."""
        rule = order(by)
        rival = other._text.code if isinstance(other, Quantity) else as_code(other)
        code = f'{self._text.code}.beats({rival}, "{rule.name}")'
        text = Text(f"{self} beats {other} by {rule.name}", code)
        if not isinstance(other, RandomCard):
            card = self._part.entries.find(other) or as_card(other)
            wins = [rule.beats(each, card) for each in self._part.entries]
            return Passes(self._part, wins, f"a win over {card}", text, "event")
        return Operation(
            rule.beats, (self._like(other, rule), other._like(self, rule)), text, "event"
        )

    def _like(self, other: "RandomCard", rule: Order) -> Value:
        """This card, standing for all those that fare the same against every opponent."""
        opponents = dict.fromkeys(other._part.entries)
        limits.PAIRED.check(sqrt(len(opponents) * len(set(self._keys))))
        first: dict[Hashable, Card] = {}
        keys = [
            first.setdefault(tuple([rule.compare(card, each) for each in opponents]), card)
            for card in self._part.entries
        ]
        subject = "" if len(first) == len(set(self._keys)) else f"the same place by {rule.name} as"
        return Value(self._part, keys, subject, self._text, "other")

    def _comparable(self, value: Any, how: Callable[[Any, Any], Any]) -> Any:
        if self._part.die:
            if how in (operator.eq, operator.ne) and isinstance(value, str):
                check_outcome(self._part, value)
            return as_value(value)
        if self._kind == "number":
            return super()._comparable(value.number if isinstance(value, Card) else value, how)
        if how not in (operator.eq, operator.ne):
            raise TypeError(
                'Cards have several orders. Write a.number < b.number, or b.beats(a, "suit").'
            )
        if isinstance(value, Quantity):
            return value
        card = value if isinstance(value, Card) else self._part.entries.card(value)
        return self._part.source.deck.outcome_of(card)

    def __getattr__(self, attribute: str) -> Quantity:
        if attribute.startswith("_"):
            raise AttributeError(attribute)
        keys = keys_of(self._part, attribute)
        text = Text(f"{self}’s {attribute}", f"{self._text.code}.{attribute}")
        value = vars(self)[attribute] = OfCard(self._part, keys, attribute, text, kind_of(keys))
        return value
