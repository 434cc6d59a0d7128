"""New orders: from a list of values, from other orders, and partial ones."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from itertools import pairwise

from cardlab.cards import CUBE, FACE_NAMES, STANDARD, SUIT_NAMES, Card
from cardlab.cards.plain import plain_value
from cardlab.cards.standard import SPOKEN_RANKS, SUITS
from cardlab.orders._named import order
from cardlab.orders.comparison import Combined, Order, as_card
from cardlab.text import limits
from cardlab.text.refusal import Refusal
from cardlab.text.wording import listed, quoted, unknown


def spoken(card: Card, attribute: str) -> str:
    """A card's attribute as one would say it: "Rock" for "R"."""
    value = _value(card, attribute)
    if CUBE.find(card) and attribute in ("face", "suit"):
        return (FACE_NAMES if attribute == "face" else SUIT_NAMES)[str(value)]
    if STANDARD.find(card) and attribute == "suit":
        return SUITS[card.suit]
    if STANDARD.find(card) and attribute == "rank":
        return SPOKEN_RANKS.get(card.rank, str(value))
    return str(value)


def _value(card: Card, attribute: str) -> Hashable:
    values: dict[str, Hashable] = {**card.attributes, "name": card.name}
    if attribute not in values:
        raise Refusal(f"{card}: {unknown('attribute', attribute, values)}")
    return values[attribute]


class _Listed(Order):
    def __init__(self, attribute: str, values: Iterable[Hashable], name: str, circle: bool) -> None:
        if not isinstance(attribute, str) or isinstance(values, str | set | frozenset):
            raise TypeError(
                'Give an attribute and a list of its values: ("suit", ["Rock", "Paper", ...]).'
            )
        self._attribute, self._circle = attribute, circle
        self._values = limits.VALUES.listed(values)
        if twice := [value for value, times in Counter(self._values).items() if times > 1]:
            raise Refusal(f"{quoted(twice[0])} is in the list twice. Give each value once.")
        if len(self._values) < (least := 3 if circle else 1):
            raise Refusal(f"List more values, lowest first: at least {least}.")
        rule = " < ".join(map(str, self._values))
        if circle:
            steps = pairwise([*self._values, self._values[0]])
            rule = ", ".join(f"{high} beats {low}" for low, high in steps)
        name = name or f"{attribute} in a {'circle' if circle else 'line'}"
        super().__init__(name, self._lead, rule=f"{rule}.", shows=lambda c: spoken(c, attribute))

    def _place(self, card: Card) -> int:
        for value in (_value(card, self._attribute), spoken(card, self._attribute)):
            if value in self._values:
                return self._values.index(value)
        raise Refusal(
            f'The order "{self.name}" cannot place {card}. '
            f"Add {quoted(spoken(card, self._attribute))} to its list of values."
        )

    def _lead(self, a: Card, b: Card) -> int:
        gap, size = self._place(a) - self._place(b), len(self._values)
        return -gap % size - gap % size if self._circle else gap


class _Dictionary(Combined):
    def __init__(self, voters: tuple[Order, ...], name: str) -> None:
        self._voters = voters
        turns = ", then ".join(voter.name for voter in voters)
        rule = f"Try {turns}. The first that is not a tie decides."
        super().__init__(name or turns, lambda a, b: self._decider(a, b).compare(a, b), rule=rule)

    def _decider(self, a: Card | str, b: Card | str) -> Order:
        return next((voter for voter in self.voters if not voter.tied(a, b)), self.voters[-1])

    def comparable(self, a: Card | str, b: Card | str) -> bool:
        return self._decider(a, b).comparable(a, b)

    def explain(self, a: Card | str, b: Card | str) -> str:
        asked = self.voters[: self.voters.index(self._decider(a, b)) + 1]
        return ", then ".join(voter.explain(a, b) for voter in asked)


class _Partial(Order):
    def __init__(self, name: str, compare: Callable[[Card, Card], float | None], rule: str) -> None:
        self._test = compare
        super().__init__(name, lambda a, b: self._lead(a, b) or 0, rule=rule)

    def _lead(self, a: Card, b: Card) -> float | None:
        result = 0 if a is b else self._test(a, b)
        if not isinstance(result, bool):
            return result
        back = bool(self._test(b, a))
        return result - back if result or back else None

    def comparable(self, a: Card | str, b: Card | str) -> bool:
        return (
            self.compare(a, b) != 0
            or self._lead(*map(plain_value, map(as_card, (a, b)))) is not None
        )


class _NoWorse(_Partial, Combined):
    def __init__(self, voters: tuple[Order, ...], name: str) -> None:
        self._voters = voters
        super().__init__(
            name or f"no worse in {listed(voters)}",
            lambda a, b: all(voter.beats(a, b) or voter.tied(a, b) for voter in voters),
            f"A card wins if it is better in one order and worse in none: {listed(voters)}.",
        )

    def explain(self, a: Card | str, b: Card | str) -> str:
        won, lost = self._wins(a, b), self._wins(b, a)
        if won and lost:
            return f"{listed(won)}, but {listed(lost)}: they cannot be compared"
        return listed(won + lost) if self.compare(a, b) else super().explain(a, b)


def linear_order(attribute: str, values: Iterable[Hashable], *, name: str = "") -> Order:
    """An attribute's values in a line, lowest first.

    >>> linear_order("suit", ["Rock", "Paper", "Scissors"]).explain("J1R", "J1S")
    'Scissors beats Rock'
    """
    return _Listed(attribute, values, name, circle=False)


def circular_order(attribute: str, values: Iterable[Hashable], *, name: str = "") -> Order:
    """An attribute's values in a circle: each beats the one before, and the first beats the last.

    In a longer circle a value beats all those less than half way back. Opposite values tie.
    """
    return _Listed(attribute, values, name, circle=True)


def dictionary_order(*orders: str | Order, name: str = "") -> Order:
    """The first order decides, and each later one breaks the ties that are left."""
    return _Dictionary(_several(orders, "dictionary_order"), name)


def no_worse(*orders: str | Order, name: str = "") -> Order:
    """A card wins if it is better in one order and worse in none.

    Two cards that each win somewhere cannot be compared.
    """
    return _NoWorse(_several(orders, "no_worse"), name)


def partial_order(
    name: str, compare: Callable[[Card, Card], float | None], *, rule: str = ""
) -> Order:
    """An order in which some cards cannot be compared.

    `compare(a, b)` returns a number, as for `Order`, or None if they cannot be compared.
    It may instead return True when `a` is at least as good as `b`, and False when it is not.
    """
    if not callable(compare):
        raise TypeError('Give a name and a function: partial_order("mine", lambda a, b: ...).')
    return _Partial(name, compare, rule)


def _several(orders: tuple[str | Order, ...], function: str) -> tuple[Order, ...]:
    if len(orders) < 2:
        raise Refusal(f'Give two orders or more: {function}("number", "kingdom").')
    return tuple(map(order, orders))
