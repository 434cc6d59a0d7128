"""Counting the hands of one shuffle, by groups of cards that the question cannot tell apart."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, combinations, combinations_with_replacement
from math import comb, factorial, log2, prod
from typing import Any, NamedTuple, TypeAlias

from cardlab.odds._shortcuts import (
    between_two,
    largest_groups,
    patterns,
    totals,
    totals_with_replacement,
    varieties,
)
from cardlab.odds.applied import Applied
from cardlab.odds.measures import Distinct, Highest, Measure, Most, Part, Sharing, Sum
from cardlab.odds.summaries import Ascending
from cardlab.odds.values import Ways
from cardlab.text import limits
from cardlab.text.numbers import in_order
from cardlab.ui.estimates import progress_bar

Picks: TypeAlias = tuple[int, ...]  # a hand, as the group of each of its cards, in order

_STEP = 8  # what a step of the count costs, in cells of a table
_BITS_A_CELL = 150_000


class TooLarge(Exception):
    """Raised early, by counting the work and not by timing it, so that every machine agrees."""

    def __init__(self, reason: str = "", trials: int = 100_000) -> None:
        self.reason, self.trials = reason, trials  # for the advice to simulate


class Budget:
    def __init__(self, parts: Iterable[Part], within: "Budget | None" = None) -> None:
        """A later stage is counted `within` the budget of the whole question."""
        # The counts for thousands of coins are long numbers, which make every step slower.
        bits = sum(part.size * log2(part.source.deck.size) for part in parts)
        self._slowness, self._within = 1 + (bits / 1000) ** 2, within
        self.left = int(limits.COUNTING_STEPS / self._slowness)
        if not self.left:
            raise TooLarge

    def spend(self, cells: int) -> None:
        self.left -= cells
        if self._within is not None:
            self._within.spend(int(cells * self._slowness))
        if self.left < 0:
            raise TooLarge

    def multiply(self, times: int, bits: int, other_bits: int) -> None:
        """Spend what it costs to multiply long numbers so many times."""
        self.spend(times * bits * other_bits // _BITS_A_CELL)


class Group(NamedTuple):
    keys: tuple[Any, ...]  # what each measure sees in these cards
    size: int


def alone(measure: Measure, budget: Budget) -> Ways:
    """The count of one measure by itself, which it remembers for the next question about it."""
    if measure._counted is None:
        before = budget.left
        if measure._part.size == 1:
            tally: Ways = defaultdict(int)
            for key, copies in zip(measure._keys, measure._part.source.deck.copies, strict=True):
                tally[measure._of((key,)),] += copies
            budget.spend(_STEP * len(tally))
        else:
            tally = Grouped([measure]).tally(budget)
        measure._counted = tally, before - budget.left
        return tally
    budget.spend(measure._counted[1])  # so that what is refused does not depend on what came before
    return measure._counted[0]


class Grouped:
    """A shuffle's cards, sorted into groups for the measures that a question takes of it."""

    def __init__(self, measures: Sequence[Measure]) -> None:
        self.measures = measures
        self.replace = measures[0]._part.source.replace
        self.hands: dict[Part, list[int]] = {}  # which measures are of each hand
        for number, measure in sorted(enumerate(measures), key=lambda m: m[1]._part.place):
            self.hands.setdefault(measure._part, []).append(number)
        seen: dict[tuple[Any, ...], int] = {}
        entries = zip(*[measure._keys for measure in measures], strict=True)
        for keys, copies in zip(entries, measures[0]._part.source.deck.copies, strict=True):
            seen[keys] = seen.get(keys, 0) + copies
        self.groups = [Group(*each) for each in seen.items()]

    def tally(self, budget: Budget) -> Ways:
        """How many deals give each combination of the measures' values."""
        if any(isinstance(measure, Applied) for measure in self.measures):
            return self._by_listing()
        return self._by_shortcut(budget) or self._group_by_group(budget)

    def next_card(self, part: Part, before: set[Picks], remember: bool) -> dict[Picks, Ways]:
        """For each set of cards gone, the ways for one more to give its measures' values.

        To `remember`, each row ends with the cards that are then gone.
        """
        values = [
            tuple([self.measures[m]._of([group.keys[m]]) for m in self.hands[part]])
            for group in self.groups
        ]
        tallies: dict[Picks, Ways] = {gone: defaultdict(int) for gone in before}
        for gone, tally in tallies.items():
            for number, group in enumerate(self.groups):
                if left := group.size - gone.count(number):
                    after = (tuple(sorted((*gone, number))),) if remember else ()
                    tally[values[number] + after] += left
        return tallies

    # Counting without listing.

    def _by_shortcut(self, budget: Budget) -> Ways | None:
        def spend(steps: int) -> None:
            budget.spend(2 * steps)

        if len(self.hands) > 1:
            return None
        measures, cards = self.measures, self.measures[0]._part.size
        sizes = [group.size for group in self.groups]
        sharing = [
            m for m in measures if isinstance(m, Sharing) and len(set(m._keys)) == len(sizes)
        ]
        if len(sharing) == len(measures):
            for kind, quicker in ((Distinct, varieties), (Most, largest_groups)):
                if all(isinstance(m, kind) for m in measures):
                    found = quicker(cards, sizes, self.replace, spend)
                    return {(number,) * len(measures): ways for number, ways in found.items()}
            tally: Ways = defaultdict(int)
            for pattern, ways in patterns(cards, sizes, self.replace, spend).items():
                tally[tuple([m._of_pattern(pattern) for m in sharing])] += ways
            return tally
        if len(measures) > 1 or not isinstance(measures[0], Sum) or len(sizes) < 2:
            return None
        values = [(group.keys[0], group.size) for group in self.groups]
        if len(values) == 2:
            found = between_two(cards, values, self.replace, spend)
        else:
            # Fractions add far more slowly than whole numbers.
            effort = 1 if all(isinstance(value, int) for value, _ in values) else 10
            adding = totals_with_replacement if self.replace else totals
            found = adding(cards, values, lambda steps: spend(effort * steps))
        return {(total,): ways for total, ways in found.items()}

    def _group_by_group(self, budget: Budget) -> Ways:
        """Share out one group at a time, merging the ways that look the same so far."""
        groups = self._side_by_side()
        last_with = [{g.keys[m]: g for g in groups} for m in range(len(self.measures))]
        passing = [
            measure._only_last_matters([group.keys[m] for group in groups])
            for m, measure in enumerate(self.measures)
        ]
        # A hand so far is the number of cards that it still needs, then each measure's progress,
        # or its value once the hand is full.
        start = [
            (
                part.size,
                *[self.measures[m]._start if part.size else self.measures[m]._of([]) for m in ms],
            )
            for part, ms in self.hands.items()
        ]
        ways: Ways = {(0, *start): 1}
        full: Ways = defaultdict(int)
        later = sum(group.size for group in groups)
        for group in groups:
            later -= group.size
            for hand, numbers in enumerate(self.hands.values(), 1):
                adders: list[Any] = [
                    (
                        self.measures[m],
                        group.keys[m],
                        last_with[m][group.keys[m]] is group,
                        passing[m],
                        {},
                    )
                    for m in numbers
                ]
                ways = self._share(ways, hand, group.size, later, adders, budget)
            for way in [w for w in ways if not w[1][0] and not any(h[0] for h in w[2:])]:
                full[way] += ways.pop(way)
        return self._finished(full)

    def _share(
        self, ways: Ways, hand: int, size: int, later: int, adders: list[Any], budget: Budget
    ) -> Ways:
        """Give one hand some of a group. A way starts with how many of them are already taken."""
        after: Ways = defaultdict(int)
        steps: dict[Any, list[tuple[int, Any]]] = {}
        final, replace = hand == len(self.hands), self.replace
        for way, weight in ways.items():
            taken, so_far = way[0], way[hand]
            if (choices := steps.get(so_far)) is None:
                choices = steps[so_far] = self._choices(so_far, size, later, adders)
                budget.spend(_STEP * (len(choices) * len(adders) + 2))
            budget.spend(_STEP * len(choices))
            before, behind, left = way[1:hand], way[hand + 1 :], size - taken
            for number, grown in choices:
                if replace:
                    picks = comb(so_far[0], number) * size**number
                elif not (picks := comb(left, number)):
                    break
                after[0 if final else taken + number, *before, grown, *behind] += weight * picks
        return after

    def _choices(self, so_far: Any, size: int, later: int, adders: list[Any]) -> list[Any]:
        """Each number of this group's cards that a hand could take, and what it would become."""
        needed = so_far[0]
        if needed == 0:
            return [(0, so_far)]
        least = (0 if later else needed) if self.replace else max(0, needed - later)
        numbers = range(least, (needed if self.replace else min(needed, size)) + 1)
        columns = []
        for (measure, key, last, passing, known), was in zip(adders, so_far[1:], strict=True):
            # One measure's progress recurs beside many of the others'.
            if (column := known.get((was, needed))) is None:
                column = [None if passing else measure._add(was, key, n, last) for n in numbers]
                if needed in numbers:
                    column[-1] = key if passing else measure._finish(column[-1])
                known[was, needed] = column
            columns.append(column)
        grown = zip([needed - number for number in numbers], *columns, strict=True)
        return list(zip(numbers, grown, strict=True))

    def _side_by_side(self) -> list[Group]:
        """The groups, in an order that settles a pattern or a highest card soon."""
        helped = [m for m, each in enumerate(self.measures) if isinstance(each, Ascending)] or [
            m for m, each in enumerate(self.measures) if isinstance(each, Sharing | Highest)
        ]
        if not helped:
            return self.groups
        finest = max(helped, key=lambda m: len({group.keys[m] for group in self.groups}))
        keys = in_order({group.keys[finest] for group in self.groups})
        place = {key: number for number, key in enumerate(keys)}
        return sorted(self.groups, key=lambda group: place[group.keys[finest]])

    def _finished(self, ways: Ways) -> Ways:
        places = {
            m: (h, n) for h, ms in enumerate(self.hands.values(), 1) for n, m in enumerate(ms, 1)
        }
        in_turn = [places[m] for m in range(len(self.measures))]
        tally: Ways = defaultdict(int)
        for way, weight in ways.items():
            tally[tuple([way[hand][n] for hand, n in in_turn])] += weight
        return tally

    # Listing.

    def _by_listing(self) -> Ways:
        total = self.most_deals()
        cards = total * sum(part.size for part in self.hands)
        if total > limits.LISTED_HANDS or cards > limits.CARDS_IN_LISTED_HANDS:
            raise TooLarge
        tally: Ways = defaultdict(int)
        with progress_bar(total, "hands") as bar:
            for number, (hands, weight) in enumerate(self.deals(), 1):
                tally[self.values(hands)] += weight
                if number % 4096 == 0:
                    bar.update(4096)
        return tally

    def values(self, hands: Sequence[Picks]) -> tuple[Any, ...]:
        return tuple([of([keys[g] for g in hands[hand]]) for of, keys, hand in self._readers])

    @cached_property
    def _readers(self) -> list[tuple[Any, list[Any], int]]:
        parts = list(self.hands)
        return [
            (measure._of, [group.keys[m] for group in self.groups], parts.index(measure._part))
            for m, measure in enumerate(self.measures)
        ]

    def most_deals(self) -> int:
        """No fewer than `deals()` will list, and exactly that many if no two cards are alike."""
        sizes = [part.size for part in self.hands]
        if self.replace:
            return prod(comb(len(self.groups) + size - 1, size) for size in sizes)
        cards = sum(group.size for group in self.groups)
        unlike = prod(comb(cards - sum(sizes[:n]), size) for n, size in enumerate(sizes))
        if len(self.groups) * max(sizes) > limits.COUNTING_STEPS:
            return unlike
        hands = [1] + [0] * max(sizes)  # how many different hands there are of each size
        for group in self.groups:
            below = [0, *accumulate(hands)]
            hands = [below[n + 1] - below[max(0, n - group.size)] for n in range(len(hands))]
        return min(unlike, prod(hands[size] for size in sizes))

    def deals(self) -> Iterator[tuple[tuple[Picks, ...], int]]:
        """Every deal that looks different, with the number of real deals that look like it."""
        return self._deals([part.size for part in self.hands], [g.size for g in self.groups])

    def _deals(self, sizes: list[int], left: list[int]) -> Iterator[tuple[tuple[Picks, ...], int]]:
        for hand, weight in self._hands(sizes[0], left):
            if len(sizes) == 1:
                yield (hand,), weight
                continue
            rest = left.copy()
            for group in () if self.replace else hand:
                rest[group] -= 1
            for others, ways in self._deals(sizes[1:], rest):
                yield (hand, *others), weight * ways

    def _hands(self, size: int, left: list[int]) -> Iterator[tuple[Picks, int]]:
        there = [group for group, cards in enumerate(left) if cards]
        if self.replace:
            for hand in combinations_with_replacement(there, size):
                orders = factorial(size) // prod(map(factorial, Counter(hand).values()))
                yield hand, orders * prod(left[group] for group in hand)
        elif max(left) == 1 or size < 2:
            for hand in combinations(there, size):
                yield hand, left[hand[0]] if hand else 1
        else:
            yield from _multisets(size, left, 0, sum(left))


def _multisets(size: int, left: list[int], start: int, cards: int) -> Iterator[tuple[Picks, int]]:
    """The hands from the groups that begin at `start`, which hold `cards` between them."""
    if size == 0:
        yield (), 1
        return
    for group in range(start, len(left)):
        cards -= left[group]
        for number in range(min(size, left[group]), max(1, size - cards) - 1, -1):
            picks, ways = (group,) * number, comb(left[group], number)
            for rest, more in _multisets(size - number, left, group + 1, cards):
                yield picks + rest, ways * more
