"""Counting the hands in which an event happens, with the cards sorted into groups."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import product
from math import comb, prod
from typing import Any

from cardlab.odds.anatomy import shuffles_in
from cardlab.odds.checks import holds
from cardlab.odds.explaining._working import MOST_LINES, Query, Working, say, steps
from cardlab.odds.groups import Grouped, Picks
from cardlab.odds.measures import Part
from cardlab.odds.nouns import is_bag, is_colours
from cardlab.odds.quantity import Constant, Operation, Quantity, walk
from cardlab.odds.values import Ways
from cardlab.text.numbers import raised, whole
from cardlab.text.wording import counted, listed

_MOST_CASES = 30_000  # to look through
_MOST_CARDS = 1_500_000  # in all those cases
Deal = tuple[tuple[Picks, ...], ...]  # for each shuffle, its hands


def count(question: Query) -> Working | None:
    events = [question.asked] if question.given is None else question.verdicts
    if not question.equally_likely or not _few_enough(shuffles := shuffles_in(events)):
        return None
    many, totals = question.go.many, [all_deals(question.parts)]
    titles = [f"{many.capitalize()} in which it happens"]
    if question.given is not None:
        titles = [
            f"{many.capitalize()} in which the condition holds",
            f"Of those, {many} in which it happens",
        ]
    sortings = dict.fromkeys(filter(None, map(_sorting, shuffles_in(question.roots))))
    dealing = _equals(_times([text for text, _ in _ways_to_deal(question.parts)]), totals[0])
    pieces = list(map(say, sortings))
    pieces.append(steps(f"All {many}, each as likely as any other:", [("", dealing)]))
    # Which cases are "like" one about particular cards is anybody's guess.
    may_share = len(question.parts) == 1 and (shuffles[0].replace or sortings)
    for title, (yes, no) in zip(titles, _cases(shuffles, events), strict=True):
        totals.append(sum(yes.values()))
        heading, cases, total = title, yes, f"{whole(totals[-1])} in all"
        if no and 3 * len(no) <= len(yes):
            heading += ". It is quicker to count the others, and take them away"
            cases, total = no, f"{whole(totals[0])} − {whole(sum(no.values()))} = {total}"
        if len(cases) > MOST_LINES and not may_share:
            return None
        if len(lines := _lines(shuffles, cases)) > MOST_LINES:
            return None
        pieces.append(steps(f"{heading}:", [*lines, ("", total)]))
    return Working("count", pieces, Fraction(totals[-1], totals[-2]))


def all_deals(parts: list[Part]) -> int:
    return prod(ways for _, ways in _ways_to_deal(parts))


def _ways_to_deal(parts: list[Part]) -> Iterator[tuple[str, int]]:
    gone: Counter[Any] = Counter()
    for part in parts:
        left = part.source.deck.size - gone[part.source]
        if part.source.replace:
            yield _power(left, part.size), left**part.size
        else:
            yield _choose(left, part.size, part.size), comb(left, part.size)
            gone[part.source] += part.size


def _few_enough(shuffles: list[Grouped]) -> bool:
    cases = prod(each.most_deals() for each in shuffles)
    cards = sum(part.size for each in shuffles for part in each.hands)
    return cases <= _MOST_CASES and cases * cards <= _MOST_CARDS


def _cases(shuffles: list[Grouped], events: list[Quantity]) -> Iterator[tuple[Ways, Ways]]:
    """For each event, the deals that look different: those in which it happens, and the rest."""
    rows = list(product(*[[(h, n, s.values(h)) for h, n in s.deals()] for s in shuffles]))
    columns: dict[Quantity, list[Any]] = {
        measure: [row[s][2][m] for row in rows]
        for s, shuffle in enumerate(shuffles)
        for m, measure in enumerate(shuffle.measures)
    }
    for step in walk(events):
        if isinstance(step, Constant):
            columns[step] = [step.value] * len(rows)
        elif isinstance(step, Operation):
            columns[step] = step._evaluate([columns[q] for q in step._inputs])
    for event in events:
        sides: dict[bool, Ways] = defaultdict(dict)
        for row, truth in zip(rows, holds(columns[event], event), strict=True):
            sides[truth][tuple([each[0] for each in row])] = prod([each[1] for each in row])
        yield sides[True], sides[False]


def _lines(shuffles: list[Grouped], cases: Ways) -> list[tuple[str, str]]:
    """A line for each case. If that is too many, cases with the same working share one."""
    alike: dict[Any, list[Deal]] = defaultdict(list)
    for deal, ways in cases.items():
        key = (ways, *sorted(_factors(shuffles, deal))) if len(cases) > MOST_LINES else deal
        alike[key].append(deal)
    lines = []
    for deal, *others in alike.values():
        case, working = _describe(shuffles, deal), _times(_factors(shuffles, deal))
        if (number := 1 + len(others)) > 1:
            case, working = f"{number:,} cases like “{case}”", _times([f"{number:,}", working])
        lines.append((case, _equals(working, cases[deal] * number)))
    return lines


def _factors(shuffles: list[Grouped], deal: Deal) -> Iterator[str]:
    for shuffle, hands in zip(shuffles, deal, strict=True):
        left = {group: shuffle.groups[group].size for hand in hands for group in hand}
        for hand in hands:
            places, taken = len(hand), Counter(hand)
            for group, number in taken.most_common() if shuffle.replace else taken.items():
                if not shuffle.replace:
                    yield _choose(left[group], number, len(hand))
                    left[group] -= number
                    continue
                if number < places:
                    yield f"C({places}, {number})"  # which of the draws these are
                yield _power(left[group], number)
                places -= number


def _describe(shuffles: list[Grouped], deal: Deal) -> str:
    said = []
    for shuffle, hands in zip(shuffles, deal, strict=True):
        for part, hand in zip(shuffle.hands, hands, strict=True):
            if part.die and len(shuffle.groups) == part.die.size:
                cards = ", ".join(part.entries[group].name for group in hand)
                cards += " in any order" * (len(set(hand)) > 1)
            else:
                cards = ", ".join(_some(shuffle, group, n) for group, n in Counter(hand).items())
            said.append((part.name, cards or "no cards"))
    return said[0][1] if len(said) == 1 else "; ".join(_has(*each) for each in said)


def _has(name: str, cards: str) -> str:
    """Such as "hand 1 has 2 Jacks, 1 other", "card 1 has number 3" or "card 2 is Red"."""
    if "card" not in name:
        return f"{name} has {cards}"
    if cards == "1 other":
        return f"{name} is one of the others"
    if cards.startswith("1 with"):
        return f"{name} has{cards.removeprefix('1 with')}"
    return f"{name} is {cards.removeprefix('1 ').removeprefix('× ')}"


def _sorting(shuffle: Grouped) -> str:
    sizes = [group.size for group in shuffle.groups]
    if max(sizes) == 1:
        return ""
    cards = "outcomes" if shuffle.measures[0]._part.die else "cards"
    groups = [_some(shuffle, group, size) for group, size in enumerate(sizes)]
    groups = groups if len(groups) <= 6 else [*groups[:3], f"so on ({len(groups)} groups)"]
    return f"Sort the {sum(sizes)} {cards} into groups: {listed(groups)}."


def _some(shuffle: Grouped, group: int, number: int) -> str:
    """Such as "2 Jacks" or "2 with number 3"."""
    labels, part = _labels(shuffle, group), shuffle.measures[0]._part
    if is_bag(part):
        keys = zip(*(measure._keys for measure in shuffle.measures), strict=True)
        cards = zip(part.entries, keys, strict=True)
        if len(names := {c.name for c, key in cards if key == shuffle.groups[group].keys}) == 1:
            name = names.pop()
            return f"{number} {name}" if is_colours([part]) else f"{number} “{name}”"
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
    if part.die:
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


def _times(factors: Iterable[str]) -> str:
    factors = [factor for factor in factors if factor != "1"]
    if len(factors) > 4 and len(set(factors)) == 1 and factors[0].isdecimal():
        return _power(int(factors[0]), len(factors))
    return " × ".join(factors) or "1"


def _equals(working: str, deals: int) -> str:
    plain = working.replace(",", "") == whole(deals).replace(",", "")
    return whole(deals) if plain else f"{working} = {whole(deals)}"
