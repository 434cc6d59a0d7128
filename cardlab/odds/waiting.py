"""Waiting: trying until something happens, and repeating a step until it is time to stop."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from typing import Any, NoReturn

import numpy as np

from cardlab.odds._walkers import Walkers
from cardlab.odds.anatomy import parts_in, sources_of
from cardlab.odds.chain import Chain
from cardlab.odds.checks import holds
from cardlab.odds.columns import Column, compacted, true_of
from cardlab.odds.counting import Enumeration
from cardlab.odds.pictures.states import state_diagram
from cardlab.odds.process import Process, ProcessResult
from cardlab.odds.quantity import Quantity, as_quantity
from cardlab.odds.simulation import Simulation
from cardlab.odds.tails import UNKNOWN, Rest, Tail, Unsettled
from cardlab.odds.values import Ways
from cardlab.odds.wording import Text, as_code, function_name
from cardlab.text.refusal import Refusal

_MOST_TRIES_AT_ONCE = 1 << 16


def tries_until(event: Quantity) -> Quantity:
    """How many fresh tries it takes for an event to happen, counting the one that succeeds.

    >>> from cardlab import DIE, E, P, roll
    >>> rolls = tries_until(roll(DIE) == 6)
    >>> E(rolls), P(rolls <= 4)
    (Fraction(6, 1), Fraction(671, 1296))

    Cards go back and are shuffled for each try. To deal on from one shuffle, use `first_of`.
    """
    if not isinstance(event, Quantity) or event._kind not in ("event", "unknown"):
        raise TypeError("tries_until takes an event: cl.tries_until(cl.roll(cl.DIE) == 6).")
    if not sources_of(event):
        raise Refusal(f"{event} is not left to chance, so every try would go the same way.")
    shuffled = ", shuffling for each try" * any(not p.source.replace for p in parts_in([event]))
    awaited = f"({event})" if set(str(event)) & set("=≠<>≤≥") else event
    text = Text(
        f"the number of tries until {awaited}{shuffled}",
        "…" if event._text.code == "…" else f"cl.tries_until({event._text.code})",
    )
    tries = ProcessResult(Tries(event), "steps", text, "number")
    tries._nameless = event._nameless
    return tries


class Tries(Process):
    def __init__(self, event: Quantity) -> None:
        self.event = event
        self._chance: Fraction | None = None

    def tally(self, fields: Sequence[str], inputs: tuple[Any, ...], table: Enumeration) -> Ways:
        if self._chance is None:
            ways = table.inner(self.event)
            if any(isinstance(row[0], Unsettled) for row in ways):
                return {(UNKNOWN,): 1}
            holds([row[0] for row in ways], self.event)
            self._chance = Fraction(ways.get((True,), 0), sum(ways.values()))
        if not (p := self._chance):
            raise Refusal(
                f"The event ({self.event}) cannot happen, so the wait for it would never end. "
                "Wait for one that can happen."
            )
        if p == 1:
            return {(1,): 1}
        last, period, hits, out_of = table.horizon, table.period, p.numerator, p.denominator
        bits = (last + period - 1) * out_of.bit_length()
        table.budget.spend((last + period - 1) * (10 + bits // 1000))
        table.budget.multiply(2 * period, bits, bits)
        tally: Ways = {}
        # Past the horizon, each length of one period stands for all that have its remainder.
        cycle = out_of**period
        ending = cycle - (out_of - hits) ** period  # the ways to end within one period
        ways = out_of ** (last + period - 1)
        for tries in range(1, last + 1):
            tally[tries,] = ways // cycle * ending
            ways = ways // out_of * (out_of - hits)

        def moment(least: int, power: int) -> Fraction:  # what has passed makes no difference
            ends = Fraction(ending, cycle)
            mean = least + period * (1 / ends - 1)
            return mean if power == 1 else mean**2 + period**2 * (1 - ends) / ends**2

        for least in range(last + 1, last + period + 1):
            tally[Tail.of(Rest(least, partial(moment, least), period)),] = ways
            ways = ways // out_of * (out_of - hits)
        return tally

    def simulate(
        self, inputs: Sequence[Column], size: int, simulation: Simulation
    ) -> dict[str, Column]:
        """One long run of tries, which is cut after each success."""
        successes, found, tried = [np.array([-1], np.int64)], 0, 0
        spent = simulation.spent
        while found < size:
            more = min(_MOST_TRIES_AT_ONCE, (size - found) * (tried + 1) // (found + 1) + 64)
            column = simulation.inner(self.event, more)
            happened = true_of(holds(list(column.values), self.event), column.codes)
            successes.append(happened.nonzero()[0].astype(np.int64, copy=False) + tried)
            found, tried = found + len(successes[-1]), tried + more
            # Allowing for bad luck so far, so that only a hopeless wait is refused.
            if not simulation.can_afford((simulation.spent - spent) * size // (found + 20)):
                raise Refusal(
                    f"The event ({self.event}) happened {found} times in {tried:,} tries, so the "
                    "wait is too long to simulate. Lower trials=, or ask cl.E for the exact mean."
                )
        return {"steps": Column(*compacted(np.diff(np.concatenate(successes)[: size + 1])))}


class Repetition(Process):
    """What `repeat` gives: `.end` is the state at the end, and `.steps` is how many it took."""

    def __init__(self, chain: Chain, code: str) -> None:
        self.chain, self._code = chain, code
        self.end: Quantity = ProcessResult(self, "end", Text("the end", f"{code}.end"), "unknown")
        self.steps: Quantity = ProcessResult(
            self, "steps", Text("the number of steps", f"{code}.steps"), "number"
        )

    def has_decimals(self) -> bool:
        return True

    def tally(self, fields: Sequence[str], inputs: tuple[Any, ...], table: Enumeration) -> Ways:
        return self.chain.tally(fields, table)

    def simulate(
        self, inputs: Sequence[Column], size: int, simulation: Simulation
    ) -> dict[str, Column]:
        walkers = simulation.kept_for.setdefault(self, Walkers(self.chain))
        ends, steps = walkers.run(size, simulation)
        return {"end": ends, "steps": steps}

    def _not_a_quantity(self) -> NoReturn:
        raise TypeError("Ask about its .end or its .steps, as in cl.P(walk.end == 0).")

    def __eq__(self, other: object) -> NoReturn:
        self._not_a_quantity()

    __lt__ = __le__ = __gt__ = __ge__ = __eq__
    __hash__ = object.__hash__

    def __repr__(self) -> str:
        return f"<{self._code}: ask about its .end or its .steps>"

    def _repr_html_(self) -> str:
        return state_diagram(self.chain)._repr_html_()


def repeat(
    start: Any,
    step: Callable[[Any], object],
    until: Callable[[Any], object] | None = None,
    *,
    times: int | None = None,
) -> Repetition:
    """Take a step again and again: `until` a state is reached, or so many `times`.

    >>> from cardlab import E, P, die, roll
    >>> bet = die([1, -1])
    >>> walk = repeat(3, lambda money: money + roll(bet), until=lambda money: money in (0, 10))
    >>> P(walk.end == 0), E(walk.steps)
    (Fraction(7, 10), Fraction(21, 1))

    `step` takes a plain state, and rolls or deals afresh. Given both, it stops at the sooner.
    """
    if not callable(step) or not (until is None or callable(until)):
        raise TypeError(
            "repeat takes a start and two functions of the state: "
            "cl.repeat(0, lambda total: total + cl.roll(cl.DIE), until=lambda total: total >= 20)."
        )
    if until is None and times is None:
        raise TypeError("Say when to stop, with until=lambda state: ... or with times=10.")
    if times is not None and (not hasattr(times, "__index__") or times < 0):
        raise Refusal(f"times is a whole number of steps, such as 10, not {times!r}.")
    first = as_quantity(start)
    if sources_of(first):
        raise TypeError(
            "repeat starts from a plain value. For a random start, write "
            "start.then(lambda value: cl.repeat(value, ...).end)."
        )
    chain = Chain(Enumeration([first], None).column(first)[0], step, until, times and int(times))
    stop = [f"until={function_name(until)}"] if until else []
    stop += [] if times is None else [f"times={times}"]
    code = f"cl.repeat({as_code(chain.start)}, {function_name(step)}, {', '.join(stop)})"
    return Repetition(chain, code)
