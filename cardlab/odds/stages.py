"""Experiments in stages, where what happens next depends on what has happened."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from cardlab.odds._steps import StepFunction, values_of
from cardlab.odds.arithmetic import UNDEFINED, chosen
from cardlab.odds.columns import Column, code_type, joined
from cardlab.odds.counting import Enumeration
from cardlab.odds.dice import Die, as_chance, is_fraction
from cardlab.odds.measures import Part, Source
from cardlab.odds.one_card import RandomCard
from cardlab.odds.process import Process, ProcessResult
from cardlab.odds.quantity import Operation, Quantity, as_event, as_quantity, has_decimals
from cardlab.odds.simulation import Simulation
from cardlab.odds.tails import UNKNOWN, Unsettled
from cardlab.odds.values import Kind, Ways
from cardlab.odds.wording import Text, function_name, told_apart
from cardlab.text.numbers import shown
from cardlab.text.refusal import Refusal

_CALL = 150  # what calling someone's function costs, in steps of a count


def chance(probability: float | Fraction | Quantity) -> Quantity:
    """An event of its own, which happens with this chance.

    >>> from cardlab import P
    >>> P(chance(0.3) & chance(0.5))
    Fraction(3, 20)
    """
    if isinstance(probability, Quantity):
        return then(probability, chance)
    p = as_chance(probability)
    sides = Die("chance", [True, False], [p.numerator, p.denominator - p.numerator])
    sides.decimals &= not is_fraction(probability)
    written = shown(p)
    text = Text(f"something with chance {written} happens", f"cl.chance({written})")
    event = RandomCard(Part(Source(sides, (1,), ("the chance",), True), 0))
    event._text, event._nameless = text, True
    return event


def where(event: Quantity, if_so: object, if_not: object) -> Quantity:
    """One thing if the event happens, and another if it does not.

    >>> from cardlab import P
    >>> ill = chance(0.004)
    >>> positive = where(ill, chance(0.99), chance(0.005))
    >>> P(ill, given=positive)
    Fraction(66, 149)
    """
    _, a, b = inputs = as_event(event), as_quantity(if_so), as_quantity(if_not)
    code = f"cl.where({', '.join(each._text.code for each in inputs)})"
    text = Text("({1} if {0}, and otherwise {2})".format(*told_apart(inputs)), code)
    either = Operation(chosen, inputs, text, _kind([a, b]))
    either._nameless = True
    return either


def then(first: Quantity, function: Callable[[Any], object]) -> Quantity:
    if not callable(function):
        raise TypeError(
            "then takes a function of the outcome so far: "
            'd.then(lambda n: cl.roll(cl.COIN, n).count("H")).'
        )
    stage = NextStage(first, function)
    made = stage.made_first
    words = {str(each) for each in made}
    if words == {str(first)}:
        words = {str(first).replace("the ", "the next ", 1)}
    code = first._text.bracketed.code
    alike = len(words) == 1 and len(made) > 1
    text = Text(
        words.pop() if alike else f"what follows {first}",
        f"{code}.then({function_name(function)})" if len(code) < 200 else "…",
    )
    outcome = ProcessResult(stage, "value", text, _kind(made) if stage.complete else "unknown")
    outcome._nameless = not alike or made[0]._nameless
    outcome._may_be_undefined = not stage.complete or any(
        each._may_be_undefined for each in (first, *made)
    )
    return outcome


def _kind(quantities: list[Quantity]) -> Kind:
    kinds = {each._kind for each in quantities}
    return kinds.pop() if len(kinds) == 1 else "unknown"


class NextStage(Process):
    """Its inputs are the first stage, and all that any branch uses from outside."""

    def __init__(self, first: Quantity, function: Callable[[Any], object]) -> None:
        self.first, self._function = first, StepFunction(function, has_decimals([first]))
        values, self.complete = values_of(first)
        self.branches = {v: self._function.follow(v) for v in values if v is not UNDEFINED}
        self.made_first = [quantity for quantity, _ in self.branches.values()]
        outside = [each for _, taken in self.branches.values() for each in taken]
        self.inputs = tuple(dict.fromkeys([first, *outside]))
        self._places = {each: place for place, each in enumerate(self.inputs)}
        self._tallies: dict[tuple[Any, ...], Ways] = {}

    def has_decimals(self) -> bool:
        return has_decimals(self.made_first)

    def branch(self, value: Any) -> tuple[Quantity, list[Quantity]]:
        if value not in self.branches:
            quantity, outside = self._function.follow(value)
            if any(each not in self._places for each in outside):
                raise Refusal(
                    f"{self.first} has too many values for then to follow what its function takes "
                    "from outside. Make that part inside the function, or join the two with "
                    "cl.combine(lambda a, b: (a, b), first, other).then(...)."
                )
            self.branches[value] = quantity, outside
        return self.branches[value]

    def tally(self, fields: Sequence[str], inputs: tuple[Any, ...], table: Enumeration) -> Ways:
        if (value := inputs[0]) is UNDEFINED or isinstance(value, Unsettled):
            return {(value if value is UNDEFINED else UNKNOWN,): 1}
        table.budget.spend(1 if value in self.branches else _CALL)
        quantity, outside = self.branch(value)
        fixed = {each: inputs[self._places[each]] for each in outside}
        if (key := (value, table.horizon, table.period, *fixed.values())) not in self._tallies:
            self._tallies[key] = table.inner(quantity, fixed)
        return self._tallies[key]

    def simulate(
        self, inputs: Sequence[Column], size: int, simulation: Simulation
    ) -> dict[str, Column]:
        first = inputs[0]
        order = first.codes.argsort(kind="stable")
        ends = np.bincount(first.codes.astype(np.intp)).cumsum().tolist()
        found = []
        for value, start, end in zip(first.values, [0, *ends], ends, strict=False):
            if start < end and value is UNDEFINED:
                found.append(Column(np.zeros(end - start, np.uint8), [UNDEFINED]))
            elif start < end:
                quantity, outside = self.branch(value)
                fixed = {each: inputs[self._places[each]].at(order[start:end]) for each in outside}
                found.append(simulation.inner(quantity, end - start, fixed))
        in_order = joined(found)
        codes = np.empty(size, code_type(len(in_order.values)))
        codes[order] = in_order.codes
        return {"value": Column(codes, in_order.values)}
