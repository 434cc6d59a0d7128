"""Dealing for a question a step at a time, and remembering how the estimate moved.

Steps are measured in deals, never in seconds, so one seed and the same clicks give one result.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import isnan
from numbers import Integral
from typing import Any, NamedTuple

from cardlab.cards import Hand
from cardlab.odds import Quantity
from cardlab.odds.arithmetic import UNDEFINED
from cardlab.odds.bag import Bag
from cardlab.odds.estimate import Totals
from cardlab.odds.measures import Part
from cardlab.odds.nouns import noun_of, trial_of
from cardlab.odds.quantity import walk
from cardlab.odds.simulation import Simulation, Trial
from cardlab.screens.explorers._setting import facts_on_show, parts_on_show
from cardlab.screens.explorers.asked import GAMES_A_STEP, roots
from cardlab.screens.kept import at, checked, count
from cardlab.text.numbers import shown
from cardlab.ui.estimates import wilson

SLOW_STEP = 500  # deals, when each calls someone's own Python function
PAUSE = 0.03  # seconds between steps, so that the estimate is seen to move
_MOST_WAITING = 1_000_000
_EXACT = 2**53  # a browser would round a larger number


class Point(NamedTuple):
    """The estimate after some deals, and its 95% interval."""

    deals: int
    mean: float
    low: float
    high: float


class Dealing:
    """`follow` holds the one value whose share is estimated. If it is empty, the average is."""

    def __init__(
        self, question: Quantity, given: Quantity | None, seed: int, follow: tuple[Any, ...]
    ) -> None:
        self._simulation, self._seed = Simulation(question, given, seed), seed
        self.roots, self.conditional = roots(question, given), given is not None
        self.go, self.is_costly = trial_of(self.roots), self._simulation.is_costly
        slow = any(step._kind == "unknown" for step in walk(self.roots))
        step = GAMES_A_STEP if self.is_costly else SLOW_STEP if slow else _MOST_WAITING
        self._largest_step = min(self._simulation.batch, step)
        self._worth_saying = facts_on_show(self.roots)
        self.facts: dict[str, str] = {}  # of the last deal
        self.follow = follow
        self.waiting = 0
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
        return [
            (re.sub(r"\bcard\b", noun_of([part]) or "card", name), hand, part.source.deck)
            for part, (name, hand) in each
            if part in wanted
        ]

    def keep(self) -> dict[str, Any] | None:
        """The totals, and not the deals, so that any number of them comes back at once."""
        if (last := self.last) is None:
            return None
        totals, times = self.totals, self.totals.times
        hands = zip(self._parts, last.hands.items(), strict=True)
        return {
            "trials": totals.trials,
            "kept": totals.kept,
            "times": None if times is None else [[_written(v), n] for v, n in times.items()],
            "spread": _text((totals.mean, totals.squares, totals.least, totals.most)),
            "trail": list(map(_text, self.trail)),
            "hands": [[name, list(map(part.entries.index, hand))] for part, (name, hand) in hands],
            "value": _written(last.value),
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
            times = Counter({_read(value, known): count(n) for value, n in kept["times"]})
            if times.total() != counted:
                raise ValueError("Kept work is damaged: its deals do not add up.")
        kinds = frozenset(map(type, times)) if times is not None else frozenset([float])
        totals = Totals(trials, counted, times, kinds, *_numbers(kept["spread"]))
        trail = [Point(int(deals), *rest) for deals, *rest in map(_numbers, kept["trail"])]
        hands = {
            checked(name, str): Hand([at(part.entries, place) for place in places])
            for part, (name, places) in zip(self._parts, kept["hands"], strict=True)
        }
        last = Trial(hands, _read(kept["value"], known), checked(kept["counted"], bool))
        # The first seed would give the same deals again, and they would be counted twice.
        question, given = self._simulation.question, self._simulation.given
        self._simulation = Simulation(question, given, int(self._seed) + (trials << 128))
        self._simulation.totals, self.trail, self.last = totals, trail, last
        facts = checked(kept.get("facts", {}), dict)
        self.facts = {checked(words, str): checked(value, str) for words, value in facts.items()}
        self.waiting = count(kept["waiting"], _MOST_WAITING)

    def stop(self) -> None:
        self.waiting = 0

    def step(self, more: int = 0) -> None:
        """Deal some of what is waiting, and `more`. The total at most doubles, so a chart grows."""
        waiting = min(self.waiting + more, _MOST_WAITING)
        self.waiting = 0  # so that an error stops the run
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
            share = estimate.counts.get(self.follow[0], 0) / totals.kept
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


class UnknownValue(LookupError):
    """A card or a Python object that this question is not known to give."""


def _written(value: Any) -> Any:
    """A deal's result as JSON can hold it, so that it comes back equal to a fresh one."""
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, Integral):
        return int(value) if abs(int(value)) < _EXACT else {"whole": hex(value)}
    if isinstance(value, Fraction):
        return {"fraction": [_written(value.numerator), _written(value.denominator)]}
    if isinstance(value, float):
        return {"float": str(float(value))}
    if isinstance(value, tuple):
        return [_written(each) for each in value]
    return {"undefined": None} if value is UNDEFINED else {"shown": shown(value)}


def _read(kept: Any, known: Mapping[str, Any]) -> Any:
    """`known` has any other values, by how they are shown."""
    match kept:
        case None | bool() | str() | int():
            return kept
        case list():
            return tuple(_read(each, known) for each in kept)
        case {"whole": str(digits)}:
            return int(digits, 16)
        case {"fraction": [top, bottom]}:
            return Fraction(_read(top, known), _read(bottom, known))
        case {"float": str(text)}:
            return float(text)
        case {"undefined": None}:
            return UNDEFINED
        case {"shown": str(label)}:
            if label not in known:
                raise UnknownValue(label)
            return known[label]
    raise ValueError("Kept work is damaged: this is no result of a deal.")
