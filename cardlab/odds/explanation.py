"""An event's count, set out as a teacher would write it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from math import comb, prod
from typing import Any, NamedTuple

from cardlab.odds._exact import P
from cardlab.odds.checks import holds
from cardlab.odds.counting import shuffles_in
from cardlab.odds.groups import Grouped, Picks
from cardlab.odds.quantity import Constant, Operation, Quantity, as_quantity, walk
from cardlab.ui.nodes import Node, el
from cardlab.ui.numbers import Exact, raised, whole, with_decimal
from cardlab.ui.wording import counted, listed

_MOST_CASES = 30_000  # to look through
_MOST_CARDS = 1_500_000  # in all those cases
_MOST_LINES = 12
Deal = tuple[tuple[Picks, ...], ...]  # for each shuffle, its hands


class Line(NamedTuple):
    case: str
    working: str
    deals: int


class Count(NamedTuple):
    """One sum, such as the deals in which the event happens."""

    title: str
    lines: list[Line]
    total: str  # its last line, with the working
    deals: int


@dataclass(frozen=True, repr=False)
class Explanation:
    """How a probability is counted: `favourable` deals out of `total`."""

    probability: Exact
    favourable: int
    total: int
    _question: str
    _groups: list[str]
    _counts: list[Count]

    @property
    def _conclusion(self) -> str:
        plain, reduced = (
            f"{whole(self.favourable)}/{whole(self.total)}",
            with_decimal(self.probability),
        )
        if "about" in plain:
            return f"{self._question} = {reduced}"
        same = self.total == self.probability.denominator
        return f"{self._question} = {reduced if same else f'{plain} = {reduced}'}"

    def __repr__(self) -> str:
        lines = list(self._groups)
        for title, cases, total, _ in self._counts:
            lines += [title, *(f"  {c.case}: {_equals(c.working, c.deals)}" for c in cases)]
            lines.append(f"  {total}")
        return "\n".join([*lines, self._conclusion])

    def _node(self) -> Node:
        def line(case: Line) -> Node:
            return el("li", f"{case.case}: ", el("b", _equals(case.working, case.deals)))

        def words(text: Node | str) -> Node:
            return el("p", text, style="margin:0")

        counts = [
            [words(title), el("ul", map(line, cases), el("li", el("b", total)), style="margin:0")]
            for title, cases, total, _ in self._counts
        ]
        key = "C(" in repr(self) and words("C(n, k) is the number of ways to choose k from n.")
        parts = [words(each) for each in self._groups], key, counts
        style = "display:grid;gap:.5em;overflow-wrap:anywhere"
        return el("div", parts, words(el("b", self._conclusion)), style=style)

    def _repr_html_(self) -> str:
        return self._node()._repr_html_()


def explain(event: Quantity, given: Quantity | None = None) -> Explanation:
    """The count behind `P(event)`.

    >>> from cardlab import CUBE, random_hand
    >>> explain(random_hand(CUBE, 3).count(face="J") == 2)
    Sort the 27 cards into groups: 9 Jacks and 18 others.
    All deals, each as likely as any other:
      C(27, 3) = 2,925
    Deals in which it happens:
      2 Jacks, 1 other: C(9, 2) × C(18, 1) = 648
      648 in all
    P(the number of Jacks = 2) = 648/2,925 = 72/325 ≈ 0.2215
    """
    probability = P(event, given)
    event = as_quantity(event)
    condition = None if given is None else as_quantity(given)
    cases = _Cases([event] if condition is None else [condition, condition & event])
    counts = [cases.all_deals()]
    if condition is not None:
        counts.append(cases.count(0, "Deals in which the condition holds:"))
    happens = (
        "Deals in which it happens:"
        if condition is None
        else "Of those, deals in which it happens:"
    )
    counts.append(cases.count(-1, happens))
    question = f"P({event})" if condition is None else f"P({event}, given that {condition})"
    groups = list(dict.fromkeys(map(_sorting, cases.shuffles)))
    return Explanation(probability, counts[-1].deals, counts[-2].deals, question, groups, counts)


class _Cases:
    """Every deal that looks different to some events, if there are few enough to go through."""

    def __init__(self, events: list[Quantity]) -> None:
        self._events = events
        steps = walk(events)
        by_age = sorted(shuffles_in(steps).values(), key=_age)
        self.shuffles = list(by_age)
        cases = prod(each.most_deals() for each in self.shuffles)
        cards = sum(part.size for each in self.shuffles for part in each.hands)
        self._listed = cases <= _MOST_CASES and cases * cards <= _MOST_CARDS
        if not self._listed:
            return
        each_shuffle = [[(h, n, s.values(h)) for h, n in s.deals()] for s in self.shuffles]
        rows = list(product(*each_shuffle))
        self._deals = [(tuple([p[0] for p in row]), prod([p[1] for p in row])) for row in rows]
        self._columns: dict[Quantity, list[Any]] = {
            measure: [row[s][2][m] for row in rows]
            for s, shuffle in enumerate(self.shuffles)
            for m, measure in enumerate(shuffle.measures)
        }
        for step in steps:
            if isinstance(step, Constant):
                self._columns[step] = [step.value] * len(rows)
            elif isinstance(step, Operation):
                self._columns[step] = step._evaluate([self._columns[q] for q in step._inputs])

    def all_deals(self) -> Count:
        factors: list[tuple[str, int]] = []
        for shuffle in self.shuffles:
            left = sum(group.size for group in shuffle.groups)
            for part in shuffle.hands:
                if shuffle.replace:
                    factors.append((_power(left, part.size), left**part.size))
                else:
                    factors.append((_choose(left, part.size, part.size), comb(left, part.size)))
                    left -= part.size
        deals = prod(ways for _, ways in factors)
        working = _times([text for text, _ in factors])
        return Count("All deals, each as likely as any other:", [], _equals(working, deals), deals)

    def count(self, which: int, title: str) -> Count:
        event, everything = self._events[which], self.all_deals().deals
        if not self._listed:
            deals = int(P(event) * everything)
            return Count(
                title, [], f"{whole(deals)} in all, from too many cases to write out", deals
            )
        truths = holds(self._columns[event], event)
        yes, no = (
            [d for d, t in zip(self._deals, truths, strict=True) if t is w] for w in (True, False)
        )
        deals = sum(weight for _, weight in yes)
        if no and 3 * len(no) <= len(yes):
            title = f"{title[:-1]}. It is quicker to count the others, and take them away:"
            total = f"{whole(everything)} − {whole(everything - deals)} = {whole(deals)} in all"
            return Count(title, self._lines(no), total, deals)
        return Count(title, self._lines(yes), f"{whole(deals)} in all", deals)

    def _lines(self, deals: list[tuple[Deal, int]]) -> list[Line]:
        """A line for each case. If that is too many, cases with the same working share one."""
        alike: dict[Any, list[tuple[Deal, int]]] = defaultdict(list)
        for deal, weight in deals:
            shared = len(deals) > _MOST_LINES
            alike[(weight, *sorted(self._factors(deal))) if shared else deal].append((deal, weight))
        lines = []
        for cases in alike.values():
            (deal, weight), number = cases[0], len(cases)
            case, working = self._describe(deal), _times(list(self._factors(deal)))
            if number > 1:
                case = f"{number:,} cases like “{case}”"
                working = f"{number:,}" if working == "1" else f"{number:,} × {working}"
            lines.append(Line(case, working, weight * number))
        if len(lines) > _MOST_LINES + 1:
            rest = sum(line.deals for line in lines[_MOST_LINES:])
            more = f"{len(lines) - _MOST_LINES:,} more kinds of case"
            lines[_MOST_LINES:] = [Line(more, whole(rest), rest)]
        return lines

    def _factors(self, deal: Deal) -> Iterator[str]:
        for shuffle, hands in zip(self.shuffles, deal, strict=True):
            taken: dict[int, int] = {}
            for hand in hands:
                places = len(hand)
                for group in dict.fromkeys(hand):
                    number, size = hand.count(group), shuffle.groups[group].size
                    if not shuffle.replace:
                        yield _choose(size - taken.get(group, 0), number, len(hand))
                        taken[group] = taken.get(group, 0) + number
                        continue
                    if number < places:
                        yield f"C({places}, {number})"  # which of the draws these are
                    yield _power(size, number)
                    places -= number

    def _describe(self, deal: Deal) -> str:
        said = []
        for shuffle, hands in zip(self.shuffles, deal, strict=True):
            for part, hand in zip(shuffle.hands, hands, strict=True):
                cards = [_some(shuffle, group, n) for group, n in Counter(hand).items()]
                said.append((part.name, ", ".join(cards) or "no cards"))
        if len(said) == 1:
            return said[0][1]
        return "; ".join(_has(name, cards) for name, cards in said)


def _has(name: str, cards: str) -> str:
    """Such as "hand 1 has 2 Jacks, 1 other", "card 1 has number 3" or "card 2 is Red"."""
    if "card" not in name:
        return f"{name} has {cards}"
    if cards == "1 other":
        return f"{name} is one of the others"
    return f"{name} {cards.replace('1 with', 'has', 1).replace('1 ×', 'is', 1)}"


def _age(shuffle: Grouped) -> tuple[int, int]:
    first = next(iter(shuffle.hands))
    return first.source.number, first.place


def _sorting(shuffle: Grouped) -> str:
    sizes = [group.size for group in shuffle.groups]
    if max(sizes) == 1:
        return f"The question can tell each of the {sum(sizes)} cards from the others."
    groups = [_some(shuffle, group, size) for group, size in enumerate(sizes)]
    groups = groups if len(groups) <= 6 else [*groups[:3], f"so on ({len(groups)} groups)"]
    return f"Sort the {sum(sizes)} cards into groups: {listed(groups)}."


def _some(shuffle: Grouped, group: int, number: int) -> str:
    """Such as "2 Jacks" or "2 with number 3"."""
    labels = _labels(shuffle, group)
    if not (named := [label for label in labels if not label.startswith("not ")]):
        return counted(number, "other")
    if len(named) < len(labels):  # say what they lack, if cards elsewhere fit the same words
        others = (set(_labels(shuffle, n)) for n in range(len(shuffle.groups)))
        alike = [each for each in others if each.issuperset(named)]
        named += [label for label in labels if any(label not in each for each in alike)]
    nouns = [getattr(m, "noun", "") for m in shuffle.measures if m._subject == named[0]]
    if len(named) == 1 and any(nouns):
        return counted(number, max(nouns))
    joiner = "with " if any(measure._subject for measure in shuffle.measures) else "× "
    return f"{number} {joiner}{listed(named)}"


def _labels(shuffle: Grouped, group: int) -> list[str]:
    pairs = zip(shuffle.measures, shuffle.groups[group].keys, strict=True)
    return list(dict.fromkeys(measure._label(key) for measure, key in pairs))


def _choose(cards: int, number: int, hand: int) -> str:
    return str(cards) if hand == 1 else f"C({cards}, {number})"


def _power(cards: int, number: int) -> str:
    return str(cards) if 1 in (cards, number) else f"{cards}{raised(number)}"


def _times(factors: list[str]) -> str:
    factors = [factor for factor in factors if factor != "1"]
    if len(factors) > 4 and len(set(factors)) == 1 and factors[0].isdecimal():
        return _power(int(factors[0]), len(factors))
    return " × ".join(factors) or "1"


def _equals(working: str, deals: int) -> str:
    return (
        whole(deals)
        if working.replace(",", "") == whole(deals).replace(",", "")
        else f"{working} = {whole(deals)}"
    )
