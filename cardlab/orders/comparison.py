"""An order: a name and a comparison."""

from collections.abc import Callable, Iterable, Iterator
from html import escape
from itertools import combinations, permutations
from numbers import Real
from typing import TypeAlias

from cardlab.cards import CUBE, STANDARD, Card, Hand
from cardlab.cards.plain import plain_value
from cardlab.orders._findings import Finding, Groups, Report, Sorting
from cardlab.text import limits
from cardlab.text.refusal import Refusal
from cardlab.text.wording import counted

Cards: TypeAlias = Iterable[Card | str]  # a deck, a list, or text such as "Q1P K2R"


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
        """1 if `a` wins, -1 if `b` wins, and 0 if neither does."""
        if (result := self._known.get((a, b))) is None:
            result = self._known[a, b] = self._decide(as_card(a), as_card(b))
        return result

    def beats(self, a: Card | str, b: Card | str) -> bool:
        return self.compare(a, b) > 0

    def comparable(self, a: Card | str, b: Card | str) -> bool:
        """False only in a partial order, for two cards that neither win, lose nor tie."""
        return True

    def tied(self, a: Card | str, b: Card | str) -> bool:
        return self.compare(a, b) == 0 and self.comparable(a, b)

    def explain(self, a: Card | str, b: Card | str) -> str:
        """Why one card wins, or why they tie.

        >>> from cardlab import order
        >>> order("suit").explain("J1R", "Q2P")
        'Paper beats Rock'
        """
        return self._fact(a, b, shows=self._shows)

    def cycles(self, cards: Cards) -> list[tuple[Card, Card, Card]]:
        """Every three cards where the first beats the second, the second the third, and the
        third the first. Each circle is given once."""
        return Groups(self._circles(different(cards, limits.CIRCLED)), "circle")

    def ties(self, cards: Cards) -> list[tuple[Card, Card]]:
        """Every two different cards that tie, once each."""
        pairs = combinations(different(cards), 2)
        return Groups((pair for pair in pairs if self.tied(*pair)), "tied pair")

    def incomparable(self, cards: Cards) -> list[tuple[Card, Card]]:
        """Every two cards that cannot be compared, once each."""
        pairs = combinations(different(cards), 2)
        return Groups((pair for pair in pairs if not self.comparable(*pair)), "pair")

    def unbeaten(self, cards: Cards) -> Hand:
        """The cards that none of the others beats."""
        hand = different(cards)
        return Hand(card for card in hand if not any(self.beats(other, card) for other in hand))

    def transitive(self, cards: Cards) -> Finding:
        """If a beats b and b beats c, does a always beat c?"""
        return self._carries(self.beats, "beats", different(cards, limits.CHAINED))

    def ties_transitive(self, cards: Cards) -> Finding:
        """If a ties with b and b ties with c, does a always tie with c?"""
        return self._carries(self.tied, "ties with", different(cards, limits.CHAINED))

    def sort(self, cards: Cards) -> Sorting:
        """The ladder of ranks, best first, or the cards that show why there can be none."""
        hand = different(cards, limits.CHAINED)
        beating = self.transitive(hand)
        if not beating and (circle := next(self._circles(hand), None)):
            why = self.transitive(circle)
            return Sorting(f"{why.reason} None of the three can go on top.", why.counterexample)
        if not beating:
            return Sorting(beating.reason, beating.counterexample)
        if apart := self.incomparable(hand):
            return Sorting(f"{self._fact(*apart[0])}.", Hand(apart[0]))
        if not (tying := self.ties_transitive(hand)):
            reason = f"{tying.reason} Cards that tie must share a rank."
            return Sorting(reason, tying.counterexample)
        ranks: dict[int, list[Card]] = {}
        for card in hand:
            ranks.setdefault(sum(self.beats(other, card) for other in hand), []).append(card)
        ladder = tuple(Hand(ranks[above]) for above in sorted(ranks))
        return Sorting(f"{counted(len(ladder), 'rank')}, best first.", ladder=ladder)

    def covers(self, cards: Cards) -> list[tuple[Card, Card]]:
        """The lines of a diagram: each winner and loser that have no card between them."""
        hand = different(cards, limits.CHAINED)
        if not (beating := self.transitive(hand)):
            raise Refusal(
                f"{beating.reason} So no diagram can put every winner higher up. "
                "Choose other cards, or look at cycles(cards)."
            )
        wins = (pair for pair in permutations(hand, 2) if self.beats(*pair))
        steps = (
            (a, b) for a, b in wins if not any(self.beats(a, c) and self.beats(c, b) for c in hand)
        )
        return Groups(steps, "covering pair")

    def report(self, cards: Cards) -> Report:
        """Ties, circles, unbeaten cards and transitivity, all at once."""
        hand = different(cards, limits.CIRCLED)
        return Report(
            self.name,
            hand,
            ties=self.ties(hand),
            incomparable=self.incomparable(hand),
            cycles=self.cycles(hand),
            unbeaten=self.unbeaten(hand),
            transitive=self.transitive(hand),
            ties_transitive=self.ties_transitive(hand),
        )

    def _circles(self, hand: Hand) -> Iterator[tuple[Card, Card, Card]]:
        for a, b, c in combinations(hand, 3):
            way = self.compare(a, b)
            if way and way == self.compare(b, c) == self.compare(c, a):
                yield (a, b, c) if way > 0 else (a, c, b)

    def _carries(self, link: Callable[[Card, Card], bool], verb: str, hand: Hand) -> Finding:
        onward = {a: [b for b in hand if b is not a and link(a, b)] for a in hand}
        for a in hand:
            reached = {a, *onward[a]}
            for b in onward[a]:
                if c := next((card for card in onward[b] if card not in reached), None):
                    reason = f"{a} {verb} {b}, and {b} {verb} {c}, but {self._fact(a, c)}."
                    return Finding(reason, Hand((a, b, c)))
        return Finding(f"If a {verb} b, and b {verb} c, then a {verb} c.")

    def _fact(self, a: Card | str, b: Card | str, *, shows: Callable[[Card], object] = str) -> str:
        first, second = shows(as_card(a)), shows(as_card(b))
        if way := self.compare(a, b):
            return f"{first} beats {second}" if way > 0 else f"{second} beats {first}"
        return f"{first} {'ties' if self.tied(a, b) else 'cannot be compared'} with {second}"

    def _decide(self, a: Card, b: Card) -> int:
        result: object = self._compare(plain_value(a), plain_value(b))
        if isinstance(result, bool):
            return result - bool(self._compare(plain_value(b), plain_value(a)))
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


class Combined(Order):
    """An order that consults several others."""

    _voters: tuple[Order, ...]

    @property
    def voters(self) -> tuple[Order, ...]:
        return self._voters

    def _wins(self, a: Card | str, b: Card | str) -> list[str]:
        """Why `a` wins, in each order in which it does."""
        return [voter.explain(a, b) for voter in self.voters if voter.beats(a, b)]

    def _repr_html_(self) -> str:
        return super()._repr_html_() + "".join(voter._repr_html_() for voter in self.voters)


def as_card(card: Card | str) -> Card:
    """A card, or the cube card or ordinary card with this name."""
    if isinstance(card, Card) or isinstance(card := getattr(card, "_card", card), Card):
        return card
    # The cube deck comes first, because "TH" is its θ as well as the ten of hearts.
    return CUBE.find(card) or STANDARD.find(card) or CUBE.card(card)


def different(cards: Cards, limit: limits.Limit = limits.PAIRED) -> Hand:
    """Each of these cards once."""
    if isinstance(cards, str):
        cards = cards.replace(",", " ").split()
    if not isinstance(cards, Iterable):
        raise TypeError('Give several cards: a deck, a list, or text such as "Q1P K2R".')
    found: dict[Card, None] = {}
    for number, card in enumerate(cards, 1):
        found[as_card(card)] = None
        limit.check(len(found))
        limits.LISTED_CARDS.check(number)
    return Hand(found)
