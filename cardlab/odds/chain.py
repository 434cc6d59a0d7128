"""A Markov chain: states, and the chances of going from each to the next. It is counted exactly."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache, partial
from math import inf, lcm
from typing import Any, TypeAlias

from cardlab.odds._steps import StepFunction
from cardlab.odds.checks import defined
from cardlab.odds.counting import Enumeration
from cardlab.odds.functions import Function
from cardlab.odds.groups import Budget, TooLarge
from cardlab.odds.quantity import Quantity
from cardlab.odds.tails import EndlessError, LookFurtherError, Rest, Tail, Unsettled
from cardlab.odds.values import Ways, chances_of
from cardlab.text.numbers import in_order, is_number, shown
from cardlab.text.refusal import Refusal

Moves: TypeAlias = dict[Hashable, int]  # each next state, with a number in proportion to its chance
Amounts: TypeAlias = dict[Hashable, Fraction]
_SUM = 20  # what multiplying and adding small fractions costs, in steps of a count
_CALL = 200  # what calling someone's function costs, in steps of a count
_ANY_END = object()


class _Until(Function):
    _if_random = (
        "until must say True or False from the state alone. Roll in the step, and keep what "
        "matters in the state."
    )


class Chain:
    def __init__(
        self,
        start: Hashable,
        step: Callable[[Any], object],
        until: Callable[[Any], object] | None,
        times: int | None,
    ) -> None:
        self.start, self.times = start, times
        self._step = StepFunction(step, decimals=True)  # a state of 1 may lie between 0.9 and 1.1
        self._until = None if until is None else _Until(until, decimals=True)
        self._stops: dict[Hashable, bool] = {}
        self._moves: dict[Hashable, Moves] = {}
        self._visits: Visits | None = None
        if not self.stops(start) and times != 0:
            self.step(start)  # so that a mistake in it shows at once

    def stops(self, state: Hashable) -> bool:
        if state not in self._stops:
            self._stops[state] = self._until is not None and bool(self._until(state))
        return self._stops[state]

    def step(self, state: Hashable) -> Quantity:
        quantity, outside = self._step.follow(state)
        if outside:
            raise Refusal(
                f"The step uses {outside[0]}, which was made outside it and would be the same "
                "every time. To have it fresh, roll inside the function: "
                "lambda total: total + cl.roll(cl.DIE)."
            )
        return quantity

    def moves(self, state: Hashable, table: Enumeration) -> Moves:
        if state not in self._moves:
            table.budget.spend(_CALL)
            quantity = self.step(state)
            moves = {row[0]: ways for row, ways in table.inner(quantity).items()}
            defined(moves, quantity)
            if any(isinstance(each, Unsettled) for each in moves):
                raise EndlessError
            self._moves[state] = moves
        return self._moves[state]

    def explored(self, table: Enumeration, most: float = inf) -> dict[Hashable, Moves]:
        """Every state that can be reached, nearest first. An end has no moves."""
        found: dict[Hashable, Moves] = {self.start: {}}
        for state in (queue := [self.start]):
            if not self.stops(state):
                found[state] = moves = self.moves(state, table)
                table.budget.spend(2 * len(moves))
                new: dict[Hashable, Moves] = {each: {} for each in moves if each not in found}
                queue += new
                found |= new
            if len(found) > most:
                raise TooLarge
        return found

    def if_small(self, most: int) -> dict[Hashable, Amounts] | None:
        """Every state with its chances of going to each, or None if there are more than `most`."""
        with suppress(TooLarge, EndlessError, LookFurtherError):
            found = self.explored(Enumeration((), None), most)
            ordered = in_order(found) if all(map(is_number, found)) else found
            return {state: chances_of(found[state]) for state in ordered}
        return None

    def check_ends(self, explored: dict[Hashable, Moves]) -> None:
        """Refuse a chain that can get to somewhere from which no end can be reached."""
        before = defaultdict(list)
        for state, moves in explored.items():
            for after in moves:
                before[after].append(state)
        can_end = [state for state in before if state not in explored]
        trapped = dict(explored)
        for state in can_end:
            can_end += [each for each in before[state] if trapped.pop(each, None)]
        if trapped:
            raise Refusal(
                f"This may never end: it can reach {shown(next(iter(trapped)))}, and from there "
                "until is never true. Change until, or stop after so many steps with times=1000, "
                "as in cl.simulate(cl.repeat(..., times=1000).end, trials=10_000)."
            )

    def tally(self, fields: Sequence[str], table: Enumeration) -> Ways:
        """Of "end", "steps" or both."""
        last = self.times if self.times is not None else table.horizon * ("steps" in fields)
        ended, going, out_of = self._first_steps(last, "end" in fields, table)
        if self.times is not None:
            for state, ways in going.items():
                ended[state, last] = ways
        elif going:
            ended = self._with_the_rest(ended, out_of, last, "end" in fields, table)
        tally: Ways = defaultdict(int)
        for (end, steps), ways in ended.items():
            tally[tuple(end if field == "end" else steps for field in fields)] += ways
        return tally

    def _first_steps(self, last: int, by_end: bool, table: Enumeration) -> tuple[Ways, Moves, int]:
        """The ways to each end and number of steps, the ways still going, and their total."""
        going: Moves = {self.start: 1}
        out_of, ended = 1, []
        for steps in range(last + 1):
            for state in [state for state in going if self.stops(state)]:
                ended.append((state if by_end else _ANY_END, steps, going.pop(state), out_of))
            if steps == last or not going:
                break
            moves = [self.moves(state, table) for state in going]
            totals = [sum(each.values()) for each in moves]
            scale = lcm(*totals)
            out_of *= scale
            arrows = sum(map(len, moves))
            table.budget.spend(30 + 4 * len(moves) + arrows * (1 + out_of.bit_length() // 3000))
            after: Moves = defaultdict(int)
            for so_far, each, total in zip(going.values(), moves, totals, strict=True):
                share = so_far * (scale // total)
                for state, ways in each.items():
                    after[state] += share * ways
            going = after
        table.budget.multiply(len(ended) // 2 + 1, out_of.bit_length(), out_of.bit_length())
        tally: Ways = defaultdict(int)
        for end, steps, ways, then in ended:
            tally[end, steps] += ways * (out_of // then)
        return tally, going, out_of

    def _with_the_rest(
        self, ended: Ways, out_of: int, last: int, by_end: bool, table: Enumeration
    ) -> Ways:
        """All the longer ways to each end are what is left of the whole, after the short ones."""
        if self._visits is None:
            explored = {state: moves for state, moves in self.explored(table).items() if moves}
            self.check_ends(explored)
            self._visits = Visits(self.start, explored, table.budget)
        visits = self._visits
        short = defaultdict(list)
        for (end, steps), ways in ended.items():
            short[end].append((steps, ways))

        @cache
        def longer(end: Hashable, power: int) -> Fraction:
            whole: Any = 1
            if by_end or power:
                moments = visits.moments(power, Budget(()) if power else table.budget)
                whole = moments[end] if by_end else sum(moments.values())
            return Fraction(whole - Fraction(sum(n**power * w for n, w in short[end]), out_of))

        def moment(end: Hashable, power: int) -> Fraction:
            return longer(end, power) / longer(end, 0)

        left = {end: longer(end, 0) for end in (visits.ends if by_end else [_ANY_END])}
        total = lcm(out_of, *(each.denominator for each in left.values()))
        tally = {row: ways * (total // out_of) for row, ways in ended.items()}
        for end, chance in left.items():
            if chance:
                tally[end, Tail.of(Rest(last + 1, partial(moment, end)))] = int(chance * total)
        return tally


class Visits:
    """How often a chain visits each state on average, solved in fractions.

    States are taken out one at a time, each leaving direct arrows from the states before it to
    those after it. That is Gaussian elimination, and it touches only the arrows that there are.
    """

    def __init__(self, start: Hashable, moves: Mapping[Hashable, Any], budget: Budget) -> None:
        """`moves` has the states that are not ends, nearest to the start first."""
        out: dict[Hashable, Amounts] = {state: {} for state in moves}
        into: dict[Hashable, dict[Hashable, None]] = {state: {} for state in moves}
        self.ends: dict[Hashable, Amounts] = defaultdict(dict)  # the arrows into each
        for state, each in moves.items():
            budget.spend(len(each) * _SUM // 2)
            for after, chance in chances_of(each).items():
                if after in moves:
                    out[state][after], into[after][state] = chance, None
                else:
                    self.ends[after][state] = chance
        # Each state, its chance of not coming straight back, and its arrows out and in.
        self._removed: list[tuple[Hashable, Fraction, Amounts, Amounts]] = []
        for state in reversed(list(moves)):
            onward = out.pop(state)
            leaving = 1 - onward.pop(state, Fraction(0))
            arrows = {before: out[before].pop(state) for before in into.pop(state) if before in out}
            for before, chance in arrows.items():
                share, row = chance / leaving, out[before]
                _spend(budget, 1 + len(onward), share)
                for after, p in onward.items():
                    row[after] = row[after] + share * p if after in row else share * p
                    into[after][before] = None
            self._removed.append((state, leaving, onward, arrows))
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
