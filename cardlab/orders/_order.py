"""An order: a name and a comparison."""

from collections.abc import Callable, Iterable
from html import escape
from itertools import combinations
from numbers import Real

from cardlab.cards import CUBE, STANDARD, Card


class Order:
    """A way to compare two cards.

    `compare(a, b)` returns a number: above 0 if `a` wins, below 0 if `b` wins, 0 for a tie.
    It may instead return True when `a` wins and False when it does not.

    >>> low = Order("low wins", lambda a, b: b.number - a.number)
    >>> low.compare("J1R", "K3S")
    1

    `rule` says the order in words. `shows` names the part of a card that the order looks at.
    """

    def __init__(
        self,
        name: str,
        compare: Callable[[Card, Card], float],
        *,
        rule: str = "",
        shows: Callable[[Card], object] = lambda card: card.label,
    ) -> None:
        if not isinstance(name, str) or not callable(compare):
            raise TypeError(
                "An order needs a name and a function: "
                'Order("mine", lambda a, b: a.number - b.number).'
            )
        self._name = name
        self._rule = rule
        self._compare = compare
        self._shows = shows
        self._known: dict[tuple[Card | str, Card | str], int] = {}

    @property
    def name(self) -> str:
        return self._name

    @property
    def rule(self) -> str:
        return self._rule

    def compare(self, a: Card | str, b: Card | str) -> int:
        """1 if `a` wins, -1 if `b` wins, and 0 for a tie."""
        if (result := self._known.get((a, b))) is None:
            result = self._known[a, b] = self._decide(as_card(a), as_card(b))
        return result

    def beats(self, a: Card | str, b: Card | str) -> bool:
        return self.compare(a, b) > 0

    def explain(self, a: Card | str, b: Card | str) -> str:
        """Why one card wins, or why they tie.

        >>> from cardlab import order
        >>> order("suit").explain("J1R", "Q2P")
        'Paper beats Rock'
        """
        first, second = self._shows(as_card(a)), self._shows(as_card(b))
        if (result := self.compare(a, b)) == 0:
            return f"{first} ties with {second}"
        return f"{first} beats {second}" if result > 0 else f"{second} beats {first}"

    def cycles(self, cards: Iterable[Card | str]) -> list[tuple[Card, Card, Card]]:
        """Every three cards where the first beats the second, the second the third, and the
        third the first. Each circle is given once."""
        circles = []
        for a, b, c in combinations(dict.fromkeys(map(as_card, cards)), 3):
            way = self.compare(a, b)
            if way and way == self.compare(b, c) == self.compare(c, a):
                circles.append((a, b, c) if way > 0 else (a, c, b))
        return circles

    def _decide(self, a: Card, b: Card) -> int:
        result: object = self._compare(a, b)
        if isinstance(result, bool):
            return result - bool(self._compare(b, a))
        if not isinstance(result, Real):
            raise TypeError(
                f'The order "{self.name}" gave {result!r} for {a} against {b}. '
                "Its function must return 1, 0 or -1."
            )
        return (float(result) > 0) - (float(result) < 0)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"Order({self.name!r}, ...)"

    def _repr_html_(self) -> str:
        return f"<p><b>{escape(self.name)}</b> {escape(self.rule)}</p>"


def as_card(card: Card | str) -> Card:
    """A card, or the cube card or ordinary card with this name."""
    return card if isinstance(card, Card) else STANDARD.find(card) or CUBE.card(card)
