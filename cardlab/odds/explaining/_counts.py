"""Counting the hands in which an event happens, with the cards sorted into groups."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from math import comb, prod
from typing import Any, NamedTuple

from cardlab.odds.anatomy import equally_likely, go_of, parts_in
from cardlab.odds.checks import holds
from cardlab.odds.counting import shuffle_of, shuffles_in
from cardlab.odds.dice import Die
from cardlab.odds.explaining._working import MOST_LINES, Query, Working, say, steps
from cardlab.odds.groups import Grouped, Picks
from cardlab.odds.measures import Part
from cardlab.odds.quantity import Constant, Operation, Quantity, walk
from cardlab.text.numbers import raised, whole
from cardlab.text.wording import counted, listed

_MOST_CASES = 30_000  # to look through
_MOST_CARDS = 1_500_000  # in all those cases
Deal = tuple[tuple[Picks, ...], ...]  # for each shuffle, its hands


class Line(NamedTuple):
    case: str
    working: str
    deals: int
    cases: int  # more than one if it stands for others like it


class Reckoning(NamedTuple):
    """One sum, such as the deals in which the event happens."""

    title: str
    lines: list[Line]
    total: str  # its last line, with the working
    deals: int


def count(question: Query) -> Working | None:
    if not equally_likely(question.roots) or not (counts := counts_of(question)):
        return None
    if any(len(each.lines) > MOST_LINES for each in counts):
        return None
    many = any(line.cases > 1 for each in counts for line in each.lines)
    shuffles = _shuffles(question.roots)
    ungrouped = not (shuffles[0].replace or _sorting(shuffles[0])) if shuffles else True
    if many and (ungrouped or len(parts_in(question.roots)) > 1):
        return None  # which cases are "like" one about particular cards is anybody's guess
    pieces = [say(each) for each in dict.fromkeys(map(_sorting, shuffles)) if each]
    for title, lines, total, _ in counts:
        cases = [(line.case, _equals(line.working, line.deals)) for line in lines]
        pieces.append(steps(title, [*cases, ("", total)]))
    return Working("count", pieces, Fraction(counts[-1].deals, counts[-2].deals))


def counts_of(question: Query) -> list[Reckoning]:
    """Of all deals, those that fit the condition, and those with the event. None if too many."""
    event, given = question
    cases = _Cases([event] if given is None else question.verdicts)
    if not cases.listed:
        return []
    deals = go_of(question.roots).many
    factors = list(_ways_to_deal(parts_in(question.roots)))
    working, total = _times([text for text, _ in factors]), all_deals(question.roots)
    counts = [
        Reckoning(f"All {deals}, each as likely as any other:", [], _equals(working, total), total)
    ]
    happens = f"{deals.capitalize()} in which it happens:"
    if given is not None:
        counts.append(cases.count(0, f"{deals.capitalize()} in which the condition holds:"))
        happens = f"Of those, {deals} in which it happens:"
    return [*counts, cases.count(-1, happens)]


def all_deals(roots: list[Quantity]) -> int:
    return prod(ways for _, ways in _ways_to_deal(parts_in(roots)))


def _ways_to_deal(parts: list[Part]) -> Iterator[tuple[str, int]]:
    gone: Counter[Any] = Counter()
    for part in parts:
        left = part.source.deck.size - gone[part.source]
        if part.source.replace:
            yield _power(left, part.size), left**part.size
        else:
            yield _choose(left, part.size, part.size), comb(left, part.size)
            gone[part.source] += part.size


class _Cases:
    """Every deal that looks different to some events, if there are few enough to go through."""

    def __init__(self, events: list[Quantity]) -> None:
        self._events = events
        self.shuffles = _shuffles(events)
        cases = prod(each.most_deals() for each in self.shuffles)
        cards = sum(part.size for each in self.shuffles for part in each.hands)
        self.listed = cases <= _MOST_CASES and cases * cards <= _MOST_CARDS
        if not self.listed:
            return
        each_shuffle = [[(h, n, s.values(h)) for h, n in s.deals()] for s in self.shuffles]
        rows = list(product(*each_shuffle))
        self._deals = [(tuple([p[0] for p in row]), prod([p[1] for p in row])) for row in rows]
        self._columns: dict[Quantity, list[Any]] = {
            measure: [row[s][2][m] for row in rows]
            for s, shuffle in enumerate(self.shuffles)
            for m, measure in enumerate(shuffle.measures)
        }
        for step in walk(events):
            if isinstance(step, Constant):
                self._columns[step] = [step.value] * len(rows)
            elif isinstance(step, Operation):
                self._columns[step] = step._evaluate([self._columns[q] for q in step._inputs])

    def count(self, which: int, title: str) -> Reckoning:
        event, everything = self._events[which], all_deals(self._events)
        truths = holds(self._columns[event], event)
        yes, no = (
            [d for d, t in zip(self._deals, truths, strict=True) if t is w] for w in (True, False)
        )
        deals = sum(weight for _, weight in yes)
        if no and 3 * len(no) <= len(yes):
            title = f"{title[:-1]}. It is quicker to count the others, and take them away:"
            total = f"{whole(everything)} − {whole(everything - deals)} = {whole(deals)} in all"
            return Reckoning(title, self._lines(no), total, deals)
        return Reckoning(title, self._lines(yes), f"{whole(deals)} in all", deals)

    def _lines(self, deals: list[tuple[Deal, int]]) -> list[Line]:
        """A line for each case. If that is too many, cases with the same working share one."""
        alike: dict[Any, list[tuple[Deal, int]]] = defaultdict(list)
        for deal, weight in deals:
            shared = len(deals) > MOST_LINES
            alike[(weight, *sorted(self._factors(deal))) if shared else deal].append((deal, weight))
        lines = []
        for cases in alike.values():
            (deal, weight), number = cases[0], len(cases)
            case, working = self._describe(deal), _times(list(self._factors(deal)))
            if number > 1:
                case = f"{number:,} cases like “{case}”"
                working = f"{number:,}" if working == "1" else f"{number:,} × {working}"
            lines.append(Line(case, working, weight * number, number))
        return lines

    def _factors(self, deal: Deal) -> Iterator[str]:
        for shuffle, hands in zip(self.shuffles, deal, strict=True):
            taken: dict[int, int] = {}
            for hand in hands:
                places = len(hand)
                for group in dict.fromkeys(
                    sorted(hand, key=hand.count, reverse=True) if shuffle.replace else hand
                ):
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
                if (
                    isinstance(part.source.deck, Die)
                    and len(shuffle.groups) == part.source.deck.size
                ):
                    cards = [part.entries[group].name for group in hand]
                    cards[-1:] = [
                        each + " in any order" * (len(set(hand)) > 1) for each in cards[-1:]
                    ]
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


def _shuffles(roots: list[Quantity]) -> list[Grouped]:
    """In the order that they were made."""
    shuffles = shuffles_in(walk(roots))
    return [shuffles[each] for each in dict.fromkeys(map(shuffle_of, parts_in(roots)))]


def _sorting(shuffle: Grouped) -> str:
    sizes = [group.size for group in shuffle.groups]
    if max(sizes) == 1:
        return ""
    cards = "outcomes" if isinstance(shuffle.measures[0]._part.source.deck, Die) else "cards"
    groups = [_some(shuffle, group, size) for group, size in enumerate(sizes)]
    groups = groups if len(groups) <= 6 else [*groups[:3], f"so on ({len(groups)} groups)"]
    return f"Sort the {sum(sizes)} {cards} into groups: {listed(groups)}."


def _some(shuffle: Grouped, group: int, number: int) -> str:
    """Such as "2 Jacks" or "2 with number 3"."""
    labels = _labels(shuffle, group)
    if not (named := [label for label, fails in labels.items() if not fails]):
        return counted(number, "other")
    if len(named) < len(labels):  # say what they lack, if cards elsewhere fit the same words
        others = (set(_labels(shuffle, n)) for n in range(len(shuffle.groups)))
        alike = [each for each in others if each.issuperset(named)]
        named += [label for label in labels if any(label not in each for each in alike)]
    nouns = [getattr(m, "noun", "") for m in shuffle.measures if m._subject == named[0]]
    if len(named) == 1 and any(nouns):
        noun = max(nouns)
        return f"{number} showing {noun}" if noun.isdecimal() else counted(number, noun)
    if isinstance(shuffle.measures[0]._part.source.deck, Die):
        outcomes = [label.removeprefix("name ").removeprefix("number ") for label in named]
        return f"{number} showing {listed(dict.fromkeys(outcomes))}"
    joiner = "with " if any(measure._subject for measure in shuffle.measures) else "× "
    return f"{number} {joiner}{listed(named)}"


def _labels(shuffle: Grouped, group: int) -> dict[str, bool]:
    """What its cards have in common, and whether each label is of a test that they fail."""
    pairs = zip(shuffle.measures, shuffle.groups[group].keys, strict=True)
    return {measure._label(key): measure._fails(key) for measure, key in pairs}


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
