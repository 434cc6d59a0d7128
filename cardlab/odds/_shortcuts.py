"""Quicker counts for one hand, which also reach further: birthdays, a hundred dice."""

import operator
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from itertools import pairwise, product
from math import comb, factorial, perm, prod
from typing import Any, TypeAlias

from cardlab.odds.values import Ways

Spend: TypeAlias = Callable[[int], None]  # is told of each step of work


def totals(cards: int, groups: Sequence[tuple[Any, int]], spend: Spend) -> Ways:
    """The ways to reach each total, given each value and its number of cards."""
    ways: list[Ways] = [defaultdict(int) for _ in range(cards + 1)]  # by the cards still needed
    ways[cards][0] = 1
    later = sum(size for _, size in groups)
    for value, size in groups:
        later -= size
        for needed in range(1, cards + 1):  # fewest first, so that no hand draws on a group twice
            so_far = ways[needed].items()
            numbers = range(max(1, needed - later), min(needed, size) + 1 if so_far else 0)
            spend(1 + len(numbers) * (len(so_far) + 2))
            for number in numbers:
                after, picks, added = ways[needed - number], comb(size, number), value * number
                for total, weight in so_far:
                    after[total + added] += weight * picks
            if needed > later:
                ways[needed].clear()
    return ways[0]


def totals_with_replacement(cards: int, groups: Sequence[tuple[Any, int]], spend: Spend) -> Ways:
    """The same for dice, one by one."""
    ways: Ways = {0: 1}
    for _ in range(cards):
        spend(len(ways) * len(groups) // 2)
        after: Ways = defaultdict(int)
        for value, size in groups:
            for total, weight in ways.items():
                after[total + value] += weight * size
        ways = after
    return ways


def between_two(cards: int, groups: Sequence[tuple[Any, int]], replace: bool, spend: Spend) -> Ways:
    """The totals from two groups: the binomial and hypergeometric formulas."""
    (a, of_a), (b, of_b) = groups
    spend(8 * cards)
    ways = {
        a * n + b * (cards - n): comb(cards, n) * of_a**n * of_b ** (cards - n)
        if replace
        else comb(of_a, n) * comb(of_b, cards - n)
        for n in range(cards + 1)
    }
    return {total: n for total, n in ways.items() if n}


def patterns(cards: int, sizes: Sequence[int], replace: bool, spend: Spend) -> Ways:
    """The ways to get each pattern from groups of these sizes."""

    def among_equals(taken: int, size: int, groups: int) -> Iterator[tuple[Any, int]]:
        for pattern in _partitions(taken, taken if replace else size, groups):
            spend(12 + len(pattern))
            places = perm(groups, len(pattern)) // prod(map(factorial, Counter(pattern).values()))
            if replace:
                picks = factorial(taken) // prod(map(factorial, pattern)) * size**taken
            else:
                picks = prod(comb(size, number) for number in pattern)
            yield pattern, places * picks

    def merged(a: Any, b: Any) -> Any:
        return tuple(sorted(a + b, reverse=True))

    return _size_by_size(cards, sizes, replace, spend, among_equals, merged, ())


def varieties(cards: int, sizes: Sequence[int], replace: bool, spend: Spend) -> Ways:
    """The ways to draw on each number of different groups."""

    def among_equals(taken: int, size: int, groups: int) -> Iterator[tuple[Any, int]]:
        most = min(taken, groups)
        spend(most * most // 4)
        # Start from the hands within each number of groups. Taking differences again and again
        # leaves those that miss none of their groups: this is inclusion and exclusion.
        within = [
            (n * size) ** taken if replace else comb(n * size, taken) for n in range(most + 1)
        ]
        for used in range(most + 1):
            if within[0]:
                yield used, comb(groups, used) * within[0]
            within = [more - fewer for fewer, more in pairwise(within)]

    return _size_by_size(cards, sizes, replace, spend, among_equals, operator.add, 0)


def largest_groups(cards: int, sizes: Sequence[int], replace: bool, spend: Spend) -> Ways:
    """The ways for the largest group to be each size, from the ways with none above each size."""
    orders = [[comb(n, k) if replace else 1 for k in range(n + 1)] for n in _spent(cards, spend)]

    def among_equals(size: int, groups: int, most: int) -> list[int]:
        """For each number of cards. It is a power of a polynomial, by J. C. P. Miller's rule."""
        picks = [size**k if replace else comb(size, k) for k in range(most + 1)]
        ways = [1]
        for n in range(1, cards + 1):
            spend(min(n, most) * (1 + ways[-1].bit_length() // 1000))
            terms = (
                ((groups + 1) * k - n) * orders[n][k] * picks[k] * ways[n - k]
                for k in range(1, min(n, most) + 1)
            )
            ways.append(sum(terms) // n)
        return ways

    def together(a: list[int], b: list[int]) -> list[int]:
        return [
            sum(orders[n][k] * a[k] * b[n - k] for k in range(n + 1)) for n in _spent(cards, spend)
        ]

    equals = Counter(sizes).items()
    within = [
        reduce(together, [among_equals(size, groups, most) for size, groups in equals])[cards]
        for most in range((cards if replace else min(cards, max(sizes))) + 1)
    ]
    return {most: b - a for most, (a, b) in enumerate(pairwise([0, *within])) if b > a}


def _spent(cards: int, spend: Spend) -> range:
    """Each number of cards, having paid for a step for each pair of them."""
    spend(cards * cards // 2 * (1 + cards // 100))
    return range(cards + 1)


def _size_by_size(
    cards: int,
    sizes: Sequence[int],
    replace: bool,
    spend: Spend,
    among_equals: Callable[[int, int, int], Iterator[tuple[Any, int]]],
    merged: Callable[[Any, Any], Any],
    nothing: Any,
) -> Ways:
    """Share the hand out, taking all the groups of one size together, as they count alike."""
    ways: dict[int, Ways] = {cards: {nothing: 1}}  # by the number of cards still needed
    equals = Counter(sizes).most_common()[::-1]
    for size, groups in equals:
        after: dict[int, Ways] = defaultdict(lambda: defaultdict(int))
        last = size == equals[-1][0]
        for taken in list(ways) if last else range(cards + 1):
            found = list(among_equals(taken, size, groups))
            for needed in [taken] if last else [n for n in ways if n >= taken]:
                spend(1 + 2 * len(found) * len(ways[needed]))
                orders = comb(needed, taken) if replace else 1
                for (before, weight), (value, picks) in product(ways[needed].items(), found):
                    after[needed - taken][merged(before, value)] += weight * picks * orders
        ways = after
    return ways[0]


def _partitions(cards: int, largest: int, parts: int) -> Iterator[tuple[int, ...]]:
    """Every pattern of so many cards, in no more than `parts` groups."""
    stack: list[tuple[tuple[int, ...], int, int]] = [((), cards, largest)]
    while stack:
        pattern, left, most = stack.pop()
        if left == 0:
            yield pattern
            continue
        least = -(-left // (parts - len(pattern)))
        stack += [((*pattern, n), left - n, n) for n in range(least, min(left, most) + 1)]
