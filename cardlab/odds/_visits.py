"""How often a chain visits each state on average, solved in fractions.

States are taken out one at a time, each leaving direct arrows from the states before it to those
after it. That is Gaussian elimination, and it touches only the arrows that there are.
"""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from cardlab.odds.groups import Budget

Amounts: TypeAlias = dict[Hashable, Fraction]
_SUM = 20  # what multiplying and adding small fractions costs, in steps of a count


class _Removed(NamedTuple):
    state: Hashable
    leaving: Fraction  # the chance of not coming straight back
    out: Amounts
    into: Amounts


class Visits:
    def __init__(
        self, start: Hashable, moves: Mapping[Hashable, Mapping[Hashable, int]], budget: Budget
    ) -> None:
        """`moves` has the states that are not ends, nearest to the start first."""
        out: dict[Hashable, Amounts] = {state: {} for state in moves}
        into: dict[Hashable, dict[Hashable, None]] = {state: {} for state in moves}
        self.ends: dict[Hashable, Amounts] = defaultdict(dict)  # the arrows into each
        for state, each in moves.items():
            total = sum(each.values())
            budget.spend(len(each) * _SUM // 2)
            for after, ways in each.items():
                if after in moves:
                    out[state][after], into[after][state] = Fraction(ways, total), None
                else:
                    self.ends[after][state] = Fraction(ways, total)
        self._removed = [_remove(state, out, into, budget) for state in reversed(list(moves))]
        self._sums: list[Amounts] = []
        self._last: Amounts = {start: Fraction(1)}

    def moments(self, power: int, budget: Budget) -> Amounts:
        """For each end, the mean of: the steps to this power if it ends there, and otherwise 0."""
        # Counting the visits that follow from the visits gives sums of 1, n and n(n + 1) / 2.
        while len(self._sums) <= power:
            self._last = visits = self._following(self._last, budget)
            self._sums.append({end: _dot(each, visits, budget) for end, each in self.ends.items()})
        if power < 2:
            return self._sums[power]
        return {end: 2 * self._sums[2][end] - self._sums[1][end] for end in self.ends}

    def _following(self, starts: Amounts, budget: Budget) -> Amounts:
        arriving: Amounts = defaultdict(Fraction, starts)
        for state, leaving, out, _ in self._removed:
            if arriving[state]:
                passing = arriving[state] / leaving
                _spend(budget, 1 + len(out), passing)
                for after, chance in out.items():
                    arriving[after] += passing * chance
        visits: Amounts = {}
        for state, leaving, _, into in reversed(self._removed):
            visits[state] = (arriving[state] + _dot(into, visits, budget)) / leaving
        return visits


def _remove(
    state: Hashable,
    out: dict[Hashable, Amounts],
    into: dict[Hashable, dict[Hashable, None]],
    budget: Budget,
) -> _Removed:
    onward = out.pop(state)
    leaving = 1 - onward.pop(state, Fraction(0))
    arrows = {before: out[before].pop(state) for before in into.pop(state) if before in out}
    for before, chance in arrows.items():
        share, row = chance / leaving, out[before]
        _spend(budget, 1 + len(onward), share)
        for after, next_chance in onward.items():
            row[after] = row[after] + share * next_chance if after in row else share * next_chance
            into[after][before] = None
    return _Removed(state, leaving, onward, arrows)


def _dot(chances: Amounts, visits: Amounts, budget: Budget) -> Fraction:
    total = Fraction(0)
    for state, chance in chances.items():
        total += visits[state] * chance
        _spend(budget, 1, total)
    return total


def _spend(budget: Budget, sums: int, like: Fraction) -> None:
    bits = like.denominator.bit_length()
    budget.spend(sums * _SUM)
    budget.multiply(sums, bits, bits)
