"""Dealing for a question a step at a time, and remembering how the estimate moved.

Steps are measured in deals, never in seconds, so one seed and the same clicks give one result.
"""

from typing import Any, Literal, NamedTuple, TypeAlias

from cardlab.odds import Quantity
from cardlab.odds.estimate import Totals
from cardlab.odds.measures import Measure, Value
from cardlab.odds.quantity import UNDEFINED, Constant, Operation, walk
from cardlab.odds.simulation import Simulation, Trial
from cardlab.ui import question_limits as limits
from cardlab.ui.estimates import wilson
from cardlab.ui.numbers import in_order, is_number
from cardlab.ui.refusal import Refusal

Kind: TypeAlias = Literal["event", "number", "category"]
SLOW_STEP = 500  # deals, when each calls someone's own Python function
PAUSE = 0.03  # seconds between steps, so that the estimate is seen to move
_MOST_WAITING = 1_000_000
_MOST_FACTS = 3
_FEWEST_DEALS = 1000
_GLANCE = 200  # deals


class Point(NamedTuple):
    """The estimate after some deals, and its 95% interval."""

    deals: int
    mean: float
    low: float
    high: float


def glance(question: Quantity, given: Quantity | None) -> tuple[Kind, list[Any]]:
    """What kind of result a question has and, for a category, some of its values."""
    known = question._kind in ("event", "number")
    sample = Simulation(question, given, seed=0)
    if sample.most_trials < _FEWEST_DEALS:
        raise Refusal(
            f"The limit is {limits.SIMULATION_STEPS:,} steps in a simulation, and an experiment "
            f"needs {_FEWEST_DEALS:,} deals to fit in that. Deal fewer cards."
        )
    last = sample.run(1 if known else _GLANCE)
    if known:
        return "event" if question._kind == "event" else "number", []
    if not sample.totals.kept and not question._may_be_undefined:
        sample = Simulation(question, None, seed=0)
        sample.run(_GLANCE)
    values = in_order(sample.totals.times or [last.value])
    if all(isinstance(value, bool) for value in values):
        return "event", []
    return ("number", []) if all(map(is_number, values)) else ("category", values)


class Dealing:
    """`follow` holds the one value whose share is estimated. If it is empty, the average is."""

    def __init__(
        self, question: Quantity, given: Quantity | None, seed: int, follow: tuple[Any, ...]
    ) -> None:
        self._simulation = Simulation(question, given, seed)
        self._steps = walk(roots(question, given))
        self._slow = slow = any(step._kind == "unknown" for step in self._steps)
        self._largest_step = min(self._simulation.batch, SLOW_STEP if slow else _MOST_WAITING)
        self.follow = follow
        self.waiting = 0
        self.hits = 0  # of the value that is followed
        self.last: Trial | None = None
        self.trail: list[Point] = []

    @property
    def totals(self) -> Totals:
        return self._simulation.totals

    @property
    def facts(self) -> dict[str, Any]:
        """What the events looked at in the last deal, such as its total, if there is not much."""
        if self.last is None or self._slow:
            return {}
        parts = [part for each in self._simulation._parts.values() for part in each]
        hands = dict(zip(parts, self.last.hands.values(), strict=True))
        values: dict[Quantity, Any] = {}
        for step in self._steps:
            if isinstance(step, Measure):
                keys = dict(zip(step._part.entries, step._keys, strict=True))
                values[step] = step._of([keys[card] for card in hands[step._part]])
            elif isinstance(step, Operation):
                (values[step],) = step._evaluate([[values[each]] for each in step._inputs])
            elif isinstance(step, Constant):
                values[step] = step.value
        compared = [each for step in self._steps if step._kind == "event" for each in step._inputs]
        facts = {
            str(each): values[each]
            for each in compared
            if each._kind != "event"
            and not isinstance(each, Constant | Value)  # one card's value is there to be seen
            and values[each] is not UNDEFINED
        }
        return facts if len(facts) <= _MOST_FACTS else {}

    def ask(self, deals: int) -> None:
        self.waiting = min(self.waiting + deals, _MOST_WAITING)

    def stop(self) -> None:
        self.waiting = 0

    def step(self) -> None:
        """Deal some of what is waiting. The total at most doubles, so the chart grows."""
        waiting, self.waiting = self.waiting, 0  # so that an error stops the run
        size = min(waiting, max(10, self.totals.trials), self._largest_step)
        goal = self.totals.trials + size
        while (done := self.totals.trials) < goal:
            self.last = self._simulation.run(min(goal - done, max(1, done // 10)))
            self._note()
        self.waiting = waiting - size

    def _note(self) -> None:
        totals, estimate = self.totals, self._simulation.estimate
        if not totals.kept:
            return
        if self.follow:
            self.hits = estimate.counts.get(self.follow[0], 0)
            share = self.hits / totals.kept
            point = Point(totals.trials, share, *wilson(share, totals.kept))
        else:
            point = Point(totals.trials, estimate.mean, *estimate.interval)
        # Points too close to tell apart are dropped, so the trail stays short.
        if len(self.trail) > 1 and self.trail[-1].deals < 1.05 * self.trail[-2].deals:
            self.trail.pop()
        self.trail.append(point)


def roots(question: Quantity, given: Quantity | None) -> list[Quantity]:
    return [question] if given is None else [question, given]
