"""The exact count for a whole question.

A table has a row for each way that the deal could have gone so far, with the number of deals that
go that way. Each shuffle, or each card dealt in order, multiplies the rows. After it, whatever can
be worked out is, and whatever is no longer needed is dropped, so that rows merge again.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import compress
from math import lcm
from typing import Any

from cardlab.odds import tails
from cardlab.odds.applied import Applied
from cardlab.odds.checks import holds
from cardlab.odds.groups import Budget, Grouped, alone
from cardlab.odds.measures import Measure, Part
from cardlab.odds.process import Process, ProcessResult
from cardlab.odds.quantity import Constant, Operation, Quantity, walk
from cardlab.odds.values import Ways

_FEW_STEPS, _FEW_ROWS = 30, 200
_NEW_TABLE = 300  # what starting a table costs, in cells


def shuffles_in(quantities: Iterable[Quantity]) -> dict[Hashable, Grouped]:
    """A question's measures, by shuffle. Hands dealt with replacement are separate shuffles."""
    by_shuffle: dict[Hashable, list[Measure]] = defaultdict(list)
    for each in quantities:
        if isinstance(each, Measure):
            by_shuffle[shuffle_of(each._part)].append(each)
    return {shuffle: Grouped(measures) for shuffle, measures in by_shuffle.items()}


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
    if (tally := _directly(wanted, given, within)) is not None:
        return tally
    while True:
        try:
            return Enumeration(wanted, given, horizon, within=within).counted()
        except tails.LookFurtherError as short:
            horizon += max(short.steps, horizon // 2)


def _directly(
    wanted: Sequence[Quantity], given: Quantity | None, within: Budget | None
) -> Ways | None:
    """Most questions measure a few separate things once each, and need none of a table's care."""
    steps = walk(wanted if given is None else [given, *wanted])
    measures = [each for each in steps if isinstance(each, Measure)]
    shuffles = {shuffle_of(each._part) for each in measures}
    if len(steps) > _FEW_STEPS or len(shuffles) < len(measures):
        return None
    if any(isinstance(each, ProcessResult | Applied) for each in steps):
        return None
    budget = Budget([each._part for each in measures], within)
    weights, columns = [1], dict[Quantity, list[Any]]()
    for measure in measures:
        ways = alone(measure, budget)
        if columns and len(weights) * len(ways) > _FEW_ROWS:
            return None
        columns = {each: [v for v in column for _ in ways] for each, column in columns.items()}
        columns[measure] = [value for (value,) in ways] * len(weights)
        weights = [weight * more for weight in weights for more in ways.values()]
    budget.spend(len(weights) * len(steps))
    for step in steps:
        if isinstance(step, Constant):
            columns[step] = [step.value] * len(weights)
        elif isinstance(step, Operation):
            columns[step] = step._evaluate([columns[each] for each in step._inputs])
        if step is given:  # nothing later is worked out for a deal that the condition rules out
            kept = holds(columns[step], step)
            weights = list(compress(weights, kept))
            columns = {each: list(compress(column, kept)) for each, column in columns.items()}
    tally: Ways = defaultdict(int)
    for row, weight in zip(zip(*[columns[q] for q in wanted], strict=True), weights, strict=True):
        tally[row] += weight
    return tally


class Enumeration:
    def __init__(
        self,
        wanted: Sequence[Quantity],
        given: Quantity | None,
        horizon: int = 0,
        fixed: Mapping[Quantity, Any] | None = None,
        within: Budget | None = None,
    ) -> None:
        """In a later stage, what has already happened is `fixed`."""
        self._fixed = dict(fixed or {})
        self.quantities = walk([*wanted] if given is None else [*wanted, given], self._fixed)
        self.budget = Budget({q._part for q in self.quantities if isinstance(q, Measure)}, within)
        self.horizon = horizon
        self.known: set[Quantity] = set()
        self._wanted, self._given = wanted, given
        self._endless = any(isinstance(value, tails.Unsettled) for value in self._fixed.values())
        self._weights = [1]
        self._columns: dict[Hashable, list[Any]] = {}
        self._users: dict[Quantity, list[Operation]] = defaultdict(list)
        self._outcomes: dict[Process, list[ProcessResult]] = defaultdict(list)
        for each in self.quantities:
            if isinstance(each, Operation):
                for source in dict.fromkeys(each._inputs):
                    self._users[source].append(each)
            elif isinstance(each, Constant):
                self._fixed[each] = each.value
            elif isinstance(each, ProcessResult):
                self._outcomes[each._process].append(each)
        self._uses_left = Counter({each: len(users) for each, users in self._users.items()})
        self._uses_left.update([*wanted, *(q for each in self._outcomes for q in each.inputs)])
        self._dealt: Counter[Grouped] = Counter()
        self._learn(list(self._fixed))

    def counted(self) -> Ways:
        """Bring in whatever is not known yet, and add up."""
        shuffles = shuffles_in(each for each in self.quantities if each not in self.known)
        for each in self.quantities:
            if isinstance(each, ProcessResult) and each not in self.known:
                self._run(each._process)
            elif isinstance(each, Measure) and each not in self.known:
                shuffle = shuffles[shuffle_of(each._part)]
                in_order = len(shuffle.hands) > 1 and all(p.size == 1 for p in shuffle.hands)
                listed = any(isinstance(m, Applied) for m in shuffle.measures)
                if in_order and not listed:
                    self.draw(shuffle, each._part)
                elif len(shuffle.measures) == 1 and not listed:
                    self.join([each], alone(each, self.budget))
                else:
                    self.join(shuffle.measures, shuffle.tally(self.budget))
        return self.tally(self._wanted)

    def inner(self, quantity: Quantity, fixed: Mapping[Quantity, Any] | None = None) -> Ways:
        """The count of something that is dealt afresh, as a part of this one."""
        if isinstance(quantity, Constant):
            return {(quantity.value,): 1}
        self.budget.spend(_NEW_TABLE)
        tally = None if fixed else _directly([quantity], None, self.budget)
        return tally or Enumeration([quantity], None, self.horizon, fixed, self.budget).counted()

    def _run(self, process: Process) -> None:
        """Bring in a stage or a wait, whose chances may differ from row to row."""
        self._merge()
        outcomes, columns = self._outcomes[process], list(map(self.column, process.inputs))
        inputs = list(zip(*columns, strict=True)) if columns else [()] * len(self._weights)
        fields = [outcome._field for outcome in outcomes]
        tallies = {row: process.tally(fields, row, self) for row in dict.fromkeys(inputs)}
        totals = {row: sum(tally.values()) for row, tally in tallies.items()}
        total = lcm(*totals.values())
        scales = {row: total // each for row, each in totals.items()}
        size = sum(len(tallies[row]) for row in inputs)
        self._afford(size, len(outcomes))
        self.budget.multiply(size, max(self._weights, default=0).bit_length(), total.bit_length())
        rows = [number for number, row in enumerate(inputs) for _ in tallies[row]]
        for key, column in self._columns.items():
            self._columns[key] = [column[row] for row in rows]
        for place, outcome in enumerate(outcomes):
            self._columns[outcome] = [each[place] for row in inputs for each in tallies[row]]
            self._endless |= any(isinstance(v, tails.Unsettled) for v in self._columns[outcome])
        shares = [(w * scales[row], row) for w, row in zip(self._weights, inputs, strict=True)]
        self._weights = [share * ways for share, row in shares for ways in tallies[row].values()]
        self._uses_left.subtract(process.inputs)
        self._learn(outcomes)

    def join(self, measures: Sequence[Measure], tally: Ways) -> None:
        """Bring in a shuffle that is independent of everything so far."""
        self._merge()
        rows = len(self._weights)
        self._afford(rows * len(tally), len(measures))
        for key, column in self._columns.items():
            self._columns[key] = [value for value in column for _ in tally]
        for measure, values in zip(measures, zip(*tally, strict=True), strict=True):
            self._columns[measure] = list(values) * rows
        self._weights = [weight * ways for weight in self._weights for ways in tally.values()]
        self._learn(measures)

    def draw(self, shuffle: Grouped, part: Part) -> None:
        """Deal one more card. A column remembers which groups the earlier ones came from."""
        self._merge()
        gone = self._columns.pop(shuffle, None) or [()] * len(self._weights)
        self._dealt[shuffle] += 1
        more_to_come = self._dealt[shuffle] < len(shuffle.hands)
        self._afford(len(gone) * len(shuffle.groups), len(shuffle.hands[part]) + more_to_come)
        different = set(gone)
        self.budget.spend(len(different) * len(shuffle.groups) * 4)
        choices = {each: _next_cards(shuffle, each, more_to_come) for each in different}
        chosen = [choices[each] for each in gone]
        rows = [row for row, (groups, _, _) in enumerate(chosen) for _ in groups]
        for key, column in self._columns.items():
            self._columns[key] = [column[row] for row in rows]
        drawn = [group for groups, _, _ in chosen for group in groups]
        weights = zip(self._weights, chosen, strict=True)
        self._weights = [weight * cards for weight, (_, left, _) in weights for cards in left]
        if more_to_come:
            self._columns[shuffle] = [each for _, _, after in chosen for each in after]
        for m in shuffle.hands[part]:
            values = [shuffle.measures[m]._of([group.keys[m]]) for group in shuffle.groups]
            self._columns[shuffle.measures[m]] = [values[group] for group in drawn]
        self._learn([shuffle.measures[m] for m in shuffle.hands[part]])

    def tally(self, wanted: Sequence[Quantity]) -> Ways:
        return self._added_up([self.column(each) for each in wanted])

    def column(self, quantity: Quantity) -> list[Any]:
        if quantity in self._fixed:
            return [self._fixed[quantity]] * len(self._weights)
        return self._columns[quantity]

    def _afford(self, rows: int, new_columns: int) -> None:
        self.budget.spend(rows * (len(self._columns) + new_columns + 1))

    def _learn(self, quantities: Sequence[Quantity]) -> None:
        """Work out all that follows from these, and forget what nothing else needs."""
        ready = list(quantities)
        while ready:
            each = ready.pop()
            if isinstance(each, Operation) and each not in self._fixed:
                self._columns[each] = self._evaluated(each)
                self._uses_left.subtract(set(each._inputs))
            self.known.add(each)
            if each is self._given:
                if self._endless and any(isinstance(v, tails.Unsettled) for v in self.column(each)):
                    raise tails.EndlessError
                self._keep(holds(self.column(each), each))
            for used in (each, *each._inputs):
                if not self._uses_left[used]:
                    self._columns.pop(used, None)
            ready += [op for op in self._users[each] if self.known.issuperset(op._inputs)]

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


def _next_cards(
    shuffle: Grouped, gone: tuple[int, ...], remember: bool
) -> tuple[list[int], list[int], list[tuple[int, ...]]]:
    """The groups that still have cards, how many each has, and what would then be gone."""
    left = [group.size for group in shuffle.groups]
    for group in gone:
        left[group] -= 1
    groups = [group for group, cards in enumerate(left) if cards]
    after = [tuple(sorted((*gone, group))) for group in groups] if remember else []
    return groups, [left[group] for group in groups], after
