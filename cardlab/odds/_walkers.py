"""Many runs of a chain at once. States are numbered as they are found, so numpy moves integers."""

from collections.abc import Hashable
from itertools import accumulate
from math import lcm

import numpy as np

from cardlab.odds.chain import Chain, Moves
from cardlab.odds.checks import defined
from cardlab.odds.columns import Codes, Column, compacted
from cardlab.odds.counting import Enumeration
from cardlab.odds.groups import TooLarge
from cardlab.odds.simulation import CALL, Simulation
from cardlab.odds.tails import EndlessError, LookFurtherError
from cardlab.text import limits
from cardlab.text.refusal import Refusal

_ENDED, _GOING, _NEW, _DEALT = range(4)  # a step that cannot be counted is dealt each time
_LOOK_AHEAD = 64  # states
_MOST_SLOTS = 1 << 20  # in a table with a slot for each equally likely way out of each state
_MOST_LEAPS = 1 << 15  # in a table of several steps at once, which should stay in the cache
_FINE = 1 << 46  # with no such table, chances are whole numbers out of this
_STRIDE = 8  # steps between clearing away the runs that have ended


class Walkers:
    def __init__(self, chain: Chain) -> None:
        self._chain = chain
        self._numbers: dict[Hashable, int] = {}
        self._states: list[Hashable] = []
        self._status: list[int] = []
        self._moves: dict[Hashable, Moves] = {}

    def run(self, size: int, simulation: Simulation) -> tuple[Column, Column]:
        """Where each run ends, and its number of steps."""
        if not self._states:
            self._number(self._chain.start)
            self._explore([0])
        ends, lengths = np.zeros(size, np.intp), np.zeros(size, np.int64)
        runs, at, taken = np.arange(size), np.zeros(size, np.intp), 0
        times = self._chain.times
        while len(runs):
            stride = self._stride if times is None else min(self._stride, times - taken)
            simulation.spent += stride * (len(runs) + CALL)
            if not simulation.can_afford(0):
                raise Refusal(
                    f"After {taken:,} steps, {len(runs):,} of {size:,} runs had not ended, and "
                    "may never. Lower trials=, change until, or stop sooner with times=."
                )
            at, steps = self._after(stride, at, simulation)
            taken += stride
            going = self._going.take(at).view(bool) & (taken != times)
            done = np.flatnonzero(~going)
            ends[runs[done]] = at[done]
            lengths[runs[done]] = steps[done].astype(np.int64) + (taken - stride)
            left = np.flatnonzero(going)
            runs, at = runs.take(left), at.take(left)
        codes, seen = compacted(ends, only_seen=True)
        return Column(codes, [self._states[n] for n in seen]), Column(*compacted(lengths))

    def _after(self, stride: int, at: Codes, simulation: Simulation) -> tuple[Codes, Codes]:
        """Where each run is after so many steps, and how many of them it took before it ended."""
        steps, (leap, targets, lengths) = np.zeros(len(at), np.uint8), self._leaps
        while leap > 1 and stride >= leap:
            keys = at * self._width**leap + simulation.places(self._width**leap, len(at))
            at, steps, stride = targets.take(keys), steps + lengths.take(keys), stride - leap
        for _ in range(stride):
            steps += self._going.take(at)
            at = self._next(at, simulation)
        return at, steps

    def _next(self, at: Codes, simulation: Simulation) -> Codes:
        if self._unfinished and len(new := at[self._kinds.take(at) == _NEW]):
            self._explore(np.unique(new).tolist())
        keys = at * self._width if self._cuts is None else at.astype(np.int64) * self._width
        keys += simulation.places(self._width, len(at))
        after: Codes = self._targets.take(
            keys if self._cuts is None else self._cuts.searchsorted(keys, "right")
        )
        if self._unfinished and len(dealt := at[self._kinds.take(at) == _DEALT]):
            for number in np.unique(dealt).tolist():
                runs, step = np.flatnonzero(at == number), self._chain.step(self._states[number])
                column = simulation.inner(step, len(runs))
                codes, seen = compacted(column.codes, only_seen=True)
                defined(states := [column.values[code] for code in seen], step)
                after[runs] = np.array(list(map(self._number, states))).take(codes)
            self._tabulate()
        return after

    def _number(self, state: Hashable) -> int:
        if state not in self._numbers:
            limits.STATES.check(len(self._states) + 1)
            self._numbers[state] = len(self._states)
            self._states.append(state)
            self._status.append(_ENDED if self._chain.stops(state) else _NEW)
        return self._numbers[state]

    def _explore(self, needed: list[int]) -> None:
        """These states, and some of those beyond them, so that the table is seldom remade."""
        room = (limits.STATES.most - len(self._states)) // 16
        most = len(needed) + min(room, max(_LOOK_AHEAD, len(self._moves) // 4))
        for number in needed:
            if self._status[number] != _NEW:
                continue
            state = self._states[number]
            try:
                self._moves[state] = self._chain.moves(state, Enumeration((), None))
            except (TooLarge, EndlessError, LookFurtherError):
                self._status[number] = _DEALT
                continue
            self._status[number] = _GOING
            beyond = [n for n in map(self._number, self._moves[state]) if self._status[n] == _NEW]
            needed += beyond[: most - len(needed)]
        self._tabulate()
        if not self._unfinished and self._chain.times is None:
            self._chain.check_ends(self._moves)

    def _tabulate(self) -> None:
        """A state with no known moves leads to itself."""
        rows = [self._moves.get(state) or {state: 1} for state in self._states]
        totals = [sum(row.values()) for row in rows]
        self._kinds = np.array(self._status, np.uint8)
        self._going = (self._kinds != _ENDED).view(np.uint8)
        self._unfinished = max(self._status) > _GOING
        self._targets = np.array([self._numbers[state] for row in rows for state in row], np.intp)
        self._width, self._cuts = lcm(*set(totals)), None
        self._leaps, self._stride = (1, self._targets, self._going), _STRIDE
        if self._width * len(rows) <= _MOST_SLOTS:
            each = zip(rows, totals, strict=True)
            slots = [ways * self._width // total for row, total in each for ways in row.values()]
            self._targets = self._targets.repeat(slots)
            if not self._unfinished and self._width > 1:
                self._tabulate_leaps()
            return
        self._width = _FINE
        cuts = [
            number * _FINE + so_far * _FINE // totals[number]
            for number, row in enumerate(rows)
            for so_far in accumulate(row.values())
        ]
        self._cuts = np.array(cuts, np.int64)

    def _tabulate_leaps(self) -> None:
        """Where several steps lead, for each way that they could go, so that one draw does."""
        one_step = self._targets.reshape(-1, self._width)
        leap, targets, lengths = 1, self._targets, self._going.repeat(self._width)
        while len(targets) * self._width <= _MOST_LEAPS:
            lengths = (lengths + self._going.take(targets)).repeat(self._width)
            leap, targets = leap + 1, one_step[targets].ravel()
        self._leaps, self._stride = (leap, targets, lengths), leap * -(-2 * _STRIDE // leap)
