"""The exact count for a whole question.

A table has a row for each way that the deal could have gone so far, with the number of deals that
go that way. Each shuffle, or each card dealt in order, multiplies the rows. After it, whatever can
be worked out is, and whatever is no longer needed is dropped, so that rows merge again.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import compress
from math import lcm
from typing import Any

from cardlab.odds import tails
from cardlab.odds.applied import Applied
from cardlab.odds.checks import holds
from cardlab.odds.groups import Budget, Grouped, TooLarge, alone
from cardlab.odds.measures import Measure, Part
from cardlab.odds.process import Process, ProcessResult
from cardlab.odds.quantity import Constant, Operation, Quantity, walk
from cardlab.odds.values import Ways
from cardlab.text import limits

_NEW_TABLE = 300  # what starting a table costs, in cells


def by_shuffle(quantities: Iterable[Quantity]) -> dict[Hashable, list[Measure]]:
    """The measures among these. Hands dealt with replacement are separate shuffles."""
    found = defaultdict(list)
    for each in quantities:
        if isinstance(each, Measure):
            found[shuffle_of(each._part)].append(each)
    return found


def shuffle_of(part: Part) -> Hashable:
    return part if part.source.replace else part.source


def count(
    wanted: Sequence[Quantity],
    given: Quantity | None = None,
    horizon: int = 0,
    within: Budget | None = None,
) -> Ways:
    """How many deals give each combination of values, among those in which `given` holds.

    The lengths of an endless wait are listed at least as far as the `horizon`.
    """
    period = 1
    while True:
        try:
            return Enumeration(wanted, given, horizon, within=within, period=period).counted()
        except tails.LookFurtherError as short:
            horizon += short.steps and max(short.steps, horizon // 2)
            if (period := lcm(period, short.period)) > limits.REMAINDERS:
                reason = f"The limit is {limits.REMAINDERS:,} different remainders of a wait"
                raise TooLarge(reason) from None


class Enumeration:
    """One count, as its table grows. Quantities go by their `id`, as hashing one is slow."""

    def __init__(
        self,
        wanted: Sequence[Quantity],
        given: Quantity | None,
        horizon: int = 0,
        fixed: Mapping[Quantity, Any] | None = None,
        within: Budget | None = None,
        period: int = 1,
    ) -> None:
        """In a later stage, what has already happened is `fixed`."""
        fixed = fixed or {}
        self._steps = walk([*wanted] if given is None else [*wanted, given], fixed)
        self._measures = [each for each in self._steps if isinstance(each, Measure)]
        self._results = [each for each in self._steps if isinstance(each, ProcessResult)]
        self.budget = Budget({each._part for each in self._measures}, within)
        self.horizon, self.period = horizon, period
        self._wanted, self._given = wanted, given
        self._endless = any(isinstance(value, tails.Unsettled) for value in fixed.values())
        self._weights = [1]
        self._columns: dict[int, list[Any]] = {}
        self._known: set[int] = set()
        self._users: dict[int, dict[int, Quantity]] = defaultdict(dict)  # that still need each
        for each in self._steps:
            for source in each._inputs:
                self._users[id(source)][id(each)] = each
        constants = [each for each in self._steps if isinstance(each, Constant)]
        self._fixed = {id(each): value for each, value in fixed.items()}
        self._fixed |= {id(each): each.value for each in constants}
        self._learn([*fixed, *constants])

    def counted(self) -> Ways:
        """Bring in whatever is not known yet, and add up."""
        to_deal = by_shuffle(each for each in self._measures if id(each) not in self._known)
        grouped: dict[Hashable, Grouped] = {}
        for each in self._steps:
            if isinstance(each, ProcessResult) and id(each) not in self._known:
                self._run(each._process)
            elif isinstance(each, Measure) and id(each) not in self._known:
                measures = to_deal[shuffle := shuffle_of(each._part)]
                listed = any(isinstance(measure, Applied) for measure in measures)
                if len(measures) == 1 and not listed:
                    self.join(measures, alone(each, self.budget))
                    continue
                groups = grouped[shuffle] = grouped.get(shuffle) or Grouped(measures)
                if len(groups.hands) > 1 and all(p.size == 1 for p in groups.hands) and not listed:
                    self._draw(groups, each._part)
                else:
                    self.join(measures, groups.tally(self.budget))
        return self._added_up([self.column(each) for each in self._wanted])

    def inner(self, quantity: Quantity, fixed: Mapping[Quantity, Any] | None = None) -> Ways:
        """The count of something that is dealt afresh, as a part of this one."""
        if isinstance(quantity, Constant):
            return {(quantity.value,): 1}
        self.budget.spend(_NEW_TABLE)
        return Enumeration(
            [quantity], None, self.horizon, fixed, self.budget, self.period
        ).counted()

    def _run(self, process: Process) -> None:
        """Bring in a stage or a wait, whose chances may differ from row to row."""
        self._merge()
        outcomes = [each for each in self._results if each._process is process]
        columns = list(map(self.column, process.inputs))
        inputs = list(zip(*columns, strict=True)) if columns else [()] * len(self._weights)
        fields = [outcome._field for outcome in outcomes]
        tallies = {row: process.tally(fields, row, self) for row in dict.fromkeys(inputs)}
        totals = {row: sum(tally.values()) for row, tally in tallies.items()}
        total = lcm(*totals.values())
        scales = {row: total // each for row, each in totals.items()}
        size = sum(len(tallies[row]) for row in inputs)
        self._afford(size, len(outcomes))
        self.budget.multiply(size, max(self._weights, default=0).bit_length(), total.bit_length())
        values = (value for tally in tallies.values() for row in tally for value in row)
        self._endless |= any(isinstance(value, tails.Unsettled) for value in values)
        self._weights = [w * scales[row] for w, row in zip(self._weights, inputs, strict=True)]
        self._branch(outcomes, [tallies[row] for row in inputs])
        self._learn(outcomes)

    def join(self, measures: Sequence[Measure], tally: Ways) -> None:
        """Bring in a shuffle that is independent of everything so far."""
        self._merge()
        self._afford(len(self._weights) * len(tally), len(measures))
        self._branch(measures, [tally] * len(self._weights))
        self._learn(measures)

    def _draw(self, shuffle: Grouped, part: Part) -> None:
        """Deal one more card. A column remembers which groups the earlier ones came from."""
        self._merge()
        gone = self._columns.pop(id(shuffle), None) or [()] * len(self._weights)
        more_to_come = len(gone[0] if gone else ()) + 1 < len(shuffle.hands)
        measures = [shuffle.measures[m] for m in shuffle.hands[part]]
        self._afford(len(gone) * len(shuffle.groups), len(measures) + more_to_come)
        different = set(gone)
        self.budget.spend(len(different) * len(shuffle.groups) * 4)
        tallies = shuffle.next_card(part, different, more_to_come)
        self._branch([*measures, shuffle] if more_to_come else measures, [tallies[g] for g in gone])
        self._learn(measures)

    def _branch(self, new: Sequence[object], tallies: list[Ways]) -> None:
        """Split each row by its own tally, which has the values for some new columns."""
        rows = [row for row, tally in enumerate(tallies) for _ in tally]
        for key, column in self._columns.items():
            self._columns[key] = [column[row] for row in rows]
        for place, each in enumerate(new):
            self._columns[id(each)] = [values[place] for tally in tallies for values in tally]
        shares = zip(self._weights, tallies, strict=True)
        self._weights = [weight * ways for weight, tally in shares for ways in tally.values()]

    def column(self, quantity: Quantity) -> list[Any]:
        if id(quantity) in self._fixed:
            return [self._fixed[id(quantity)]] * len(self._weights)
        return self._columns[id(quantity)]

    def _afford(self, rows: int, new_columns: int) -> None:
        self.budget.spend(rows * (len(self._columns) + new_columns + 1))

    def _learn(self, quantities: Sequence[Quantity]) -> None:
        """Work out all that follows from these, and forget what nothing else needs."""
        ready, kept = list(quantities), set(map(id, self._wanted))
        while ready:
            each = ready.pop()
            if isinstance(each, Operation) and id(each) not in self._fixed:
                self._columns[id(each)] = self._evaluated(each)
            self._known.add(id(each))
            if each is self._given:
                if self._endless and any(isinstance(v, tails.Unsettled) for v in self.column(each)):
                    raise tails.EndlessError
                self._keep(holds(self.column(each), each))
            for used in map(id, (each, *each._inputs)):
                self._users[used].pop(id(each), None)
                if not self._users[used] and used not in kept:
                    self._columns.pop(used, None)
            for user in self._users[id(each)].values():
                if isinstance(user, Operation) and self._known.issuperset(map(id, user._inputs)):
                    ready.append(user)

    def _evaluated(self, operation: Operation) -> list[Any]:
        self.budget.spend(len(self._weights) * (12 if self._endless else 1))
        columns = [self.column(each) for each in operation._inputs]
        return tails.evaluate(operation, columns) if self._endless else operation._evaluate(columns)

    def _keep(self, rows: list[bool]) -> None:
        self._weights = list(compress(self._weights, rows))
        self._columns = {key: list(compress(each, rows)) for key, each in self._columns.items()}

    def _merge(self) -> None:
        if len(self._weights) > 1:
            tally = self._added_up(list(self._columns.values()))
            self._weights = list(tally.values())
            merged = map(list, zip(*tally, strict=True))
            self._columns = dict(zip(self._columns, merged, strict=True))

    def _added_up(self, columns: list[list[Any]]) -> Ways:
        tally: Ways = defaultdict(int)
        rows = zip(*columns, strict=True) if columns else [()] * len(self._weights)
        for row, weight in zip(rows, self._weights, strict=True):
            tally[row] += weight
        return tally
