"""Calling a function that may roll or deal: a `then`, or the step of a `repeat`.

It may return a set with a quantity in it. Python fills that set before the quantity has a value,
so the function is right only if it does no more than hand the set back.
"""

from itertools import islice, product
from typing import Any

from cardlab.odds._calls import NOT_IN_SETS, Call
from cardlab.odds._decimals import ExactDecimal
from cardlab.odds.counting import count
from cardlab.odds.functions import Function, alike
from cardlab.odds.groups import TooLarge
from cardlab.odds.measures import Measure
from cardlab.odds.quantity import Collected, Constant, Quantity, as_quantity, next_number, walk
from cardlab.odds.simulation import Simulation
from cardlab.odds.tails import EndlessError, Unsettled
from cardlab.odds.values import COLLECTIONS, as_value, for_function

_MOST_MADE_AT_ONCE = 2_000  # branches: beyond this, each is made when it is first needed
_SAMPLE = 100  # deals
_ALL_REPLAYED = 4  # calls
_MOST_REPLAYS = 40  # of one call


class StepFunction(Function):
    """A function from a value to a quantity."""

    _may_roll = True
    _with_sets = 0  # calls

    def _returned(self, result: Any) -> Quantity:
        return as_quantity(result)

    def follow(self, value: Any) -> tuple[Quantity, list[Quantity]]:
        """What it gives, and the parts of it that were made elsewhere and keep their outcomes."""
        before = next_number()
        quantity = self(value)
        return quantity, _made_before(before, quantity)

    def agree(self, a: Any, b: Any) -> bool:
        return alike(_outline(a, {}), _outline(b, {}))

    def _check_sets(self, call: Call, values: tuple[Any, ...], result: Any) -> None:
        hashed = list({id(each): each for each in call.hashed}.values())
        if not set(map(id, call.in_sets)).issuperset(map(id, hashed)):
            raise TypeError(NOT_IN_SETS)
        number = self._with_sets + 1
        looked_up = len(call.hashed) > len(call.in_sets)
        if looked_up or (self.checked and (number <= _ALL_REPLAYED or number.bit_count() == 1)):
            self._replay(hashed, values, result)
        self._with_sets = number

    def _replay(self, hashed: list[Quantity], values: tuple[Any, ...], result: Quantity) -> None:
        """Calls it as if those quantities had their values already, which must change nothing."""
        held = _members(values)
        choices = [sorted(values_of(q)[0], key=lambda v: v not in held) for q in hashed]
        for chosen in islice(product(*choices), _MOST_REPLAYS):
            call = Call(None, True, pretended=for_function(chosen, ExactDecimal, False))
            again = self._run(call, values, ExactDecimal)
            expected = _outline(result, dict(zip(map(id, hashed), chosen, strict=True)))
            if not alike(expected, _outline(again, call.values)):
                raise TypeError(NOT_IN_SETS)


def values_of(quantity: Quantity) -> tuple[list[Any], bool]:
    """The values that it can take, or failing that a sample, and whether they are all there."""
    try:
        values = [row[0] for row in count([quantity])]
        if len(values) <= _MOST_MADE_AT_ONCE and not any(isinstance(v, Unsettled) for v in values):
            return values, True
    except (TooLarge, EndlessError):
        pass
    column = Simulation(quantity, None, 0, _SAMPLE).inner(quantity, _SAMPLE)
    return [column.values[code] for code in dict.fromkeys(column.codes.tolist())], False


def _members(value: Any) -> set[Any]:
    return {value}.union(*map(_members, value)) if isinstance(value, COLLECTIONS) else {value}


def _outline(quantity: Quantity, known: dict[int, Any]) -> Any:
    """Its value, as far as that is known, and otherwise how it is made."""
    found: dict[int, Any] = {}
    for each in walk([quantity]):
        inputs = [found[id(source)] for source in each._inputs]
        if id(each) in known or isinstance(each, Constant):
            outline = as_value(known[id(each)] if id(each) in known else vars(each)["value"])
        elif isinstance(each, Collected):
            outline = each._function(*inputs)
        elif isinstance(each, Measure):
            outline = (type(each), each._part.size, *each._keys, *each._part.source.deck.copies)
        else:
            outline = each._kind, hash(tuple(inputs))  # flat, as a long sum is too deep to compare
        found[id(each)] = outline
    return found[id(quantity)]


def _made_before(number: int, quantity: Quantity) -> list[Quantity]:
    """The parts of a quantity that were settled before a function was called to make it."""
    found: list[Quantity] = []
    seen, stack = {id(quantity)}, [quantity]
    while stack:
        each = stack.pop()
        if isinstance(each, Constant):
            continue
        if (each._part.source.number if isinstance(each, Measure) else each._number) < number:
            found.append(each)
            continue
        for source in each._inputs:
            if id(source) not in seen:
                seen.add(id(source))
                stack.append(source)
    return found
