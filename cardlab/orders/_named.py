"""The cube deck's six orders, and majorities of any three."""

from collections.abc import Callable, Mapping
from html import escape
from types import MappingProxyType
from typing import Any

from cardlab.cards import CUBE, FACE_NAMES, STANDARD, SUIT_NAMES, Card
from cardlab.orders.comparison import Combined, Order
from cardlab.text.refusal import Refusal
from cardlab.text.wording import listed, unknown

_COUNTS = ("none", "one", "two", "three")


class _Ranked(Order):
    """An order of one attribute's values, lowest first. In a circle the first beats the last."""

    def __init__(
        self, name: str, attribute: str, names: Mapping[Any, str], rule: str, circle: bool = False
    ) -> None:
        self._attribute = attribute
        self._names = names
        self._circle = circle
        super().__init__(name, self._lead, rule=rule, shows=lambda card: names[self._value(card)])

    def _value(self, card: Card) -> Any:
        value = card.attributes.get(self._attribute)
        if value not in self._names or STANDARD.find(card):  # Spades are not Scissors
            raise Refusal(
                f'The order "{self.name}" is for cube cards, and cannot place {card}. '
                'Make your own with Order("mine", lambda a, b: ...).'
            )
        return value

    def _lead(self, a: Card, b: Card) -> int:
        place = list(self._names).index
        gap = place(self._value(a)) - place(self._value(b))
        return (gap + 1) % 3 - 1 if self._circle else gap

    def __reduce__(self) -> tuple[Callable[[str], Order], tuple[str]]:
        return order, (self.name,)

    def __repr__(self) -> str:
        return f"order({self.name!r})"

    def _repr_html_(self) -> str:
        steps = list(self._names.values())[::-1]
        steps += steps[:1] if self._circle else []
        box = '<span style="border:1px solid;border-radius:1em;padding:0 .6em">{}</span>'
        chain = " beats ".join(box.format(escape(step)) for step in steps)
        return f'<p style="line-height:2"><b>{self.name}:</b> {chain}</p>'


class Majority(Combined):
    """Three orders vote: its `.voters`. The card with more wins than losses is the winner."""

    def __init__(self, voters: tuple[Order, ...], name: str = "") -> None:
        self._voters = voters
        super().__init__(
            name or f"majority of {listed(voters)}",
            lambda a, b: sum(voter.compare(a, b) for voter in voters),
            rule=f"Three orders vote: {listed(voters)}. The card that wins more of them wins.",
        )

    def explain(self, a: Card | str, b: Card | str) -> str:
        if self.compare(a, b) < 0:
            a, b = b, a
        won, lost = self._wins(a, b), self._wins(b, a)
        if not won:
            return "All three orders are tied"
        if len(won) == len(lost):
            return f"{won[0]}, but {lost[0]}: one order each"
        orders = "order" if len(won) == 1 else "orders"
        return f"{', '.join(won)}: {_COUNTS[len(won)]} {orders} to {_COUNTS[len(lost)]}"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Majority) and self.voters == other.voters

    def __hash__(self) -> int:
        return hash(self.voters)

    def __reduce__(self) -> tuple[Callable[..., Order], tuple[Order, ...]]:
        return majority, self.voters

    def __repr__(self) -> str:
        return f"majority({', '.join(map(repr, self.voters))})"


_NUMBER = _Ranked("number", "number", {1: "1", 2: "2", 3: "3"}, "3 beats 2 and 1. 2 beats 1.")
_SUIT = _Ranked(
    "suit",
    "suit",
    SUIT_NAMES,
    "Rock beats Scissors, Scissors beats Paper, Paper beats Rock.",
    circle=True,
)
_KINGDOM = _Ranked("kingdom", "face", FACE_NAMES, "King beats Queen and Jack. Queen beats Jack.")
_REPUBLIC = _Ranked(
    "republic",
    "face",
    FACE_NAMES,
    "King beats Queen, Queen beats Jack, Jack beats King.",
    circle=True,
)
_ALPHABET = _Ranked(
    "alphabet",
    "letter",
    {card.letter: card.letter for card in CUBE},
    "The later letter wins. θ comes after Z.",
)
_MAJORITY = Majority((_NUMBER, _SUIT, _REPUBLIC), name="majority")

ORDERS: Mapping[str, Order] = MappingProxyType(
    {each.name: each for each in (_MAJORITY, _NUMBER, _SUIT, _KINGDOM, _REPUBLIC, _ALPHABET)}
)


def order(name: str | Order) -> Order:
    """One of the six orders, by name. An order is returned as it is."""
    if isinstance(name, Order):
        return name
    if callable(name):
        raise TypeError('Give the function a name first: Order("mine", your_function).')
    if found := ORDERS.get(str(name).strip().casefold()):
        return found
    raise Refusal(unknown("order", name, ORDERS))


def majority(*orders: str | Order) -> Majority:
    """The order in which three others vote.

    >>> majority("number", "suit", "kingdom").explain("J3P", "K1R")
    '3 beats 1, Paper beats Rock: two orders to one'
    """
    if len(orders) != 3:
        raise Refusal(
            f"A majority needs three orders, not {len(orders)}: "
            'majority("number", "suit", "kingdom").'
        )
    vote = Majority(tuple(map(order, orders)))
    return _MAJORITY if vote == _MAJORITY else vote
