"""Dealing for a question a step at a time, and remembering how the estimate moved.

Steps are measured in deals, never in seconds, so one seed and the same clicks give one result.
"""

from collections import Counter
from collections.abc import Iterable
from math import isnan
from typing import Any, Literal, NamedTuple, TypeAlias

from cardlab.cards import Hand
from cardlab.odds import Quantity
from cardlab.odds.anatomy import go_of
from cardlab.odds.arithmetic import UNDEFINED
from cardlab.odds.bag import Bag
from cardlab.odds.estimate import Totals
from cardlab.odds.measures import Part
from cardlab.odds.quantity import walk
from cardlab.odds.simulation import Simulation, Trial
from cardlab.screens.explorers._kept_values import read, written
from cardlab.screens.explorers._setting import facts_on_show, parts_on_show
from cardlab.screens.kept import at, checked, count
from cardlab.text import limits
from cardlab.text.numbers import in_order, is_number, shown
from cardlab.text.refusal import Refusal
from cardlab.ui.estimates import wilson

Kind: TypeAlias = Literal["event", "number", "category"]
SLOW_STEP = 500  # deals, when each calls someone's own Python function
PAUSE = 0.03  # seconds between steps, so that the estimate is seen to move
_MOST_WAITING = 1_000_000
_GAMES_A_STEP = 10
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
    last = sample.run(1 if known else _GAMES_A_STEP if sample.is_costly else _GLANCE)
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
        self._simulation, self._seed = Simulation(question, given, seed), seed
        self.roots = roots(question, given)
        self.go, self.is_costly = go_of(self.roots), self._simulation.is_costly
        slow = any(step._kind == "unknown" for step in walk(self.roots))
        step = _GAMES_A_STEP if self.is_costly else SLOW_STEP if slow else _MOST_WAITING
        self._largest_step = min(self._simulation.batch, step)
        self._worth_saying = facts_on_show(self.roots)
        self.facts: dict[str, str] = {}  # of the last deal
        self.follow = follow
        self.waiting = 0
        self.hits = 0  # of the value that is followed
        self.last: Trial | None = None
        self.trail: list[Point] = []

    @property
    def totals(self) -> Totals:
        return self._simulation.totals

    @property
    def _parts(self) -> list[Part]:
        return [part for each in self._simulation._parts.values() for part in each]

    def on_show(self) -> list[tuple[str, Hand, Bag]]:
        """The last deal's hands, with what each came from."""
        hands, wanted = self.last.hands if self.last else {}, parts_on_show(self.roots)
        each = zip(self._parts, hands.items(), strict=True)
        kept = [(name, hand, part) for part, (name, hand) in each if part in wanted]
        return [(name, hand, part.source.deck) for name, hand, part in kept]

    def keep(self) -> dict[str, Any] | None:
        """The totals, and not the deals, so that any number of them comes back at once."""
        if (last := self.last) is None:
            return None
        totals, times = self.totals, self.totals.times
        hands = zip(self._parts, last.hands.items(), strict=True)
        return {
            "trials": totals.trials,
            "kept": totals.kept,
            "times": None if times is None else [[written(v), n] for v, n in times.items()],
            "spread": _text((totals.mean, totals.squares, totals.least, totals.most)),
            "trail": list(map(_text, self.trail)),
            "hands": [[name, list(map(part.entries.index, hand))] for part, (name, hand) in hands],
            "value": written(last.value),
            "counted": last.kept,
            "waiting": self.waiting,
        } | ({"facts": self.facts} if self.facts else {})

    def restore(self, kept: dict[str, Any] | None, values: Iterable[Any] = ()) -> None:
        """For one that has not dealt yet. `values` are some that the question is known to give."""
        if kept is None:
            return
        bags = [part.source.deck for part in self._parts]
        cards = [card for bag in bags for card in (*bag.entries, *bag.outcomes)]
        known = {shown(value): value for value in (*cards, *values)}
        trials, times = count(kept["trials"]), None
        counted = count(kept["kept"], trials)
        if kept["times"] is not None:
            times = Counter({read(value, known): count(n) for value, n in kept["times"]})
            if times.total() != counted:
                raise ValueError("Kept work is damaged: its deals do not add up.")
        kinds = frozenset(map(type, times)) if times is not None else frozenset([float])
        totals = Totals(trials, counted, times, kinds, *_numbers(kept["spread"]))
        trail = [Point(int(deals), *rest) for deals, *rest in map(_numbers, kept["trail"])]
        hands = {
            checked(name, str): Hand([at(part.entries, place) for place in places])
            for part, (name, places) in zip(self._parts, kept["hands"], strict=True)
        }
        last = Trial(hands, read(kept["value"], known), checked(kept["counted"], bool))
        # The first seed would give the same deals again, and they would be counted twice.
        question, given = self._simulation.question, self._simulation.given
        self._simulation = Simulation(question, given, int(self._seed) + (trials << 128))
        self._simulation.totals, self.trail, self.last = totals, trail, last
        facts = checked(kept.get("facts", {}), dict)
        self.facts = {checked(words, str): checked(value, str) for words, value in facts.items()}
        self.hits = times[self.follow[0]] if times and self.follow else 0
        self.waiting = count(kept["waiting"], _MOST_WAITING)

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
        if size:
            latest = ((each, self._simulation.latest[each]) for each in self._worth_saying)
            self.facts = {
                str(each): shown(value) for each, value in latest if value is not UNDEFINED
            }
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


def _text(numbers: Iterable[float]) -> str:
    """As text, since JSON has no infinity."""
    return " ".join(str(float(n)) for n in numbers)


def _numbers(text: str) -> list[float]:
    numbers = list(map(float, checked(text, str).split()))
    if len(numbers) != 4 or any(map(isnan, numbers)):
        raise ValueError("Kept work is damaged: four numbers were expected.")
    return numbers


def roots(question: Quantity, given: Quantity | None) -> list[Quantity]:
    return [question] if given is None else [question, given]
