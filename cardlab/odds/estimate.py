"""What a simulation found, and how far it can be trusted."""

import operator
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import product
from math import inf, sqrt
from numbers import Real
from types import MappingProxyType
from typing import Any

from cardlab.odds._distribution import heading
from cardlab.odds.arithmetic import divide, length, power, same
from cardlab.odds.checks import numbers
from cardlab.odds.measures import Measure
from cardlab.odds.quantity import Constant, Operation, Quantity, walk
from cardlab.text import limits
from cardlab.text.numbers import decimal, in_order, is_number
from cardlab.text.refusal import Refusal
from cardlab.ui.charts import bar_chart
from cardlab.ui.estimates import Interval, Z, wilson
from cardlab.ui.nodes import el

_MOST_VALUES_KEPT = 10_000  # so that memory does not grow with the trials
# Wilson's interval is too sure of an event seen one, two or three times. These are the Poisson
# means at which so many or more come up in 5% of runs.
_FEWEST_EXPECTED = {1: 0.0513, 2: 0.3554, 3: 0.8177}


@dataclass(frozen=True)
class Totals:
    trials: int = 0
    kept: int = 0
    times: Counter[Any] | None = field(default_factory=Counter)  # None if there are too many
    kinds: frozenset[type] = frozenset()
    mean: float = 0.0
    squares: float = 0.0  # of the distances from the mean
    least: float = inf
    most: float = -inf

    def plus(self, trials: int, seen: Counter[Any]) -> "Totals":
        """The totals after some more trials, of which those in `seen` met the condition."""
        times = None if self.times is None else self.times + seen
        if times is not None and len(times) > _MOST_VALUES_KEPT:
            times = None
        added, kinds = seen.total(), self.kinds.union(map(type, seen))
        kept = self.kept + added
        counted = replace(self, trials=self.trials + trials, kept=kept, times=times, kinds=kinds)
        if not added or not all(map(is_number, seen)):
            return counted
        least, most = min(self.least, *seen), max(self.most, *seen)
        if (size := max(-least, most)) != inf:
            limits.AVERAGED.check(size)
        mean = float(sum(value * n for value, n in seen.items()) / added)
        gap = mean - self.mean
        squares = sum(n * (value - mean) ** 2 for value, n in seen.items())
        squares = self.squares + squares + gap * gap * self.kept * added / kept
        mean = self.mean + gap * added / kept
        return replace(counted, mean=mean, squares=squares, least=least, most=most)


class Estimate:
    """The result of `simulate`."""

    def __init__(self, totals: Totals, question: Quantity, given: Quantity | None) -> None:
        self._totals, self._question, self._given = totals, question, given

    @property
    def trials(self) -> int:
        """How many times the cards were dealt."""
        return self._totals.trials

    @property
    def kept(self) -> int:
        """How many of those deals met the condition. The estimate rests on these."""
        return self._totals.kept

    @property
    def counts(self) -> Mapping[Any, int]:
        """How many times each value came up."""
        if (times := self._totals.times) is None:
            raise Refusal(
                f"More than {_MOST_VALUES_KEPT:,} different values came up, so they were not "
                "kept. Round or group them first, with .map(your_function)."
            )
        return MappingProxyType({value: times[value] for value in in_order(times)})

    @property
    def mean(self) -> float:
        """The average value. For an event, the share of deals in which it happened."""
        if not self._numeric:
            numbers([None], self._question)
        return self.counts.get(True, 0) / self.kept if self._is_event else self._totals.mean

    @property
    def interval(self) -> Interval:
        """A 95% interval for the true mean."""
        mean, totals = self.mean, self._totals
        if self._is_event:
            low, high = wilson(mean, self.kept)
            hits = self.counts.get(True, 0)
            if hits in _FEWEST_EXPECTED:
                low = min(low, _FEWEST_EXPECTED[hits] / self.kept)
            if self.kept - hits in _FEWEST_EXPECTED:
                high = max(high, 1 - _FEWEST_EXPECTED[self.kept - hits] / self.kept)
            return Interval(low, high)
        known = _range_of(self._question)
        if known is None and totals.least == totals.most:
            return Interval(-inf, inf)  # nothing is known of how much it can vary
        # A rare extreme may not have come up. As Wilson's interval does for a proportion, allow
        # for that by imagining about two more deals at each end of what is possible.
        ends, extra = [float(end) for end in known or (totals.least, totals.most)], Z * Z / 2
        size = self.kept + 2 * extra
        middle = (mean * self.kept + extra * sum(ends)) / size
        squares = totals.squares + self.kept * (mean - middle) ** 2
        squares += extra * sum((end - middle) ** 2 for end in ends)
        half = sqrt(squares) / size * (Z if known else _student(self.kept - 1))
        low, high = min(mean, middle - half), max(mean, middle + half)
        return Interval(max(low, ends[0]), min(high, ends[1])) if known else Interval(low, high)

    @property
    def _is_event(self) -> bool:
        return self._totals.kinds == {bool}

    @property
    def _numeric(self) -> bool:
        return all(issubclass(kind, Real) for kind in self._totals.kinds)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Estimate) and self._totals == other._totals

    def __hash__(self) -> int:
        return hash((self.trials, self.kept, self._totals.mean))

    def __repr__(self) -> str:
        deals = f"{self.trials:,} deals"
        deals = deals if self._given is None else f"the {self.kept:,} of {deals} that counted"
        if not self._numeric:
            return f"<the values in {deals}: see .counts>"
        low, high = map(decimal, self.interval)
        return f"about {decimal(self.mean)} (95% interval {low} to {high}), from {deals}"

    def _repr_html_(self) -> str:
        drawn = not self._is_event and self._totals.times is not None
        chart = drawn and bar_chart({v: n / self.kept for v, n in self.counts.items()})
        summary = repr(self) if self._numeric else f"from {self.kept:,} deals"
        title = el("b", heading(self._question, self._given))
        return el("div", el("p", title, f": {summary}"), chart)._repr_html_()


def _student(freedom: int) -> float:
    """Student's t for a 95% interval, by its series in the degrees of freedom."""
    return Z + 2.372 / freedom + 2.823 / freedom**2 + 2.556 / freedom**3 + 3 / freedom**4


def _range_of(question: Quantity) -> tuple[Any, Any] | None:
    """Bounds on a quantity, where its arithmetic is simple enough to follow."""
    ranges: dict[Quantity, Any] = {}
    for each in walk([question]):
        inputs = [ranges[q] for q in each._inputs]
        if each._kind == "event":
            ranges[each] = (0, 1)
        elif isinstance(each, Constant):
            ranges[each] = (each.value,) * 2 if is_number(each.value) else None
        elif isinstance(each, Measure):
            ranges[each] = each._range()
        elif isinstance(each, Operation):
            ranges[each] = _range_after(each, inputs)
        else:
            ranges[each] = None
        if ranges[each] and max(map(length, ranges[each])) > limits.WRITTEN_DIGITS.most:
            ranges[each] = None
    found: tuple[Any, Any] | None = ranges[question]
    return found if found and max(map(abs, found)) <= limits.AVERAGED.most else None


def _range_after(operation: Operation, inputs: list[Any]) -> tuple[Any, Any] | None:
    how = operation._function
    if None in inputs or (how is divide and inputs[1][0] <= 0 <= inputs[1][1]):
        return None
    if how is abs:
        return 0, max(map(abs, inputs[0]))
    if how is power and inputs[1] == (2, 2):
        return 0, max(map(abs, inputs[0])) ** 2
    if how not in (same, operator.add, operator.sub, operator.mul, divide, max, min):
        return None
    corners = [how(*corner) for corner in product(*inputs)]
    return min(corners), max(corners)
