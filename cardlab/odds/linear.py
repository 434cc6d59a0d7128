"""A quantity as a sum of parts. Their expected values add, however they depend on each other."""

import operator
from collections import defaultdict
from fractions import Fraction
from typing import Any

from cardlab.odds.quantity import Constant, Operation, Quantity, divide, same, walk
from cardlab.text.numbers import is_number


def terms_of(quantity: Quantity) -> dict[Quantity, Any]:
    """Each part that is not itself a sum, with the number that multiplies it."""
    multiples: dict[Quantity, Any] = defaultdict(int, {quantity: 1})
    for each in reversed(walk([quantity])):  # so each has its whole multiple before it is split
        if each in multiples and (parts := _parts(each)):
            times = multiples.pop(each)
            for part, share in parts:
                multiples[part] += times * share
    return dict(reversed(multiples.items()))


def _parts(quantity: Quantity) -> list[tuple[Quantity, Any]]:
    if not isinstance(quantity, Operation) or quantity._caveat:
        return []
    how, a, b = quantity._function, quantity._inputs[0], quantity._inputs[-1]
    if how is same:
        return [(a, 1)]
    if how is operator.add or how is operator.sub:
        return [(a, 1), (b, 1 if how is operator.add else -1)]
    if how is operator.mul and _number(a) is not None:
        return [(b, _number(a))]
    if how is operator.mul and _number(b) is not None:
        return [(a, _number(b))]
    return [(a, 1 / Fraction(_number(b)))] if how is divide and _number(b) else []


def _number(quantity: Quantity) -> Any:
    value = quantity.value if isinstance(quantity, Constant) else None
    return value if is_number(value) and not isinstance(value, float) else None
