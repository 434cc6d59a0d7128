"""Checks on a question's answers, which the exact and the simulated routes share."""

import warnings
from collections.abc import Container, Iterable
from inspect import stack
from typing import Any

from cardlab.odds.arithmetic import UNDEFINED
from cardlab.odds.quantity import Quantity
from cardlab.text.numbers import is_number
from cardlab.text.refusal import Refusal


class ImpossibleCondition(Refusal):
    """No deal meets a question's condition."""


def check_random(*events: object) -> None:
    """Refuses an event that Python settled before any deal, such as `str(coin) == "H"`."""
    for event in events:
        if isinstance(event, bool):
            raise Refusal(
                f"Python worked this out as {event} before anything was dealt. `is`, str(x) and "
                "f-strings look at the quantity, and not at its value. Write x == y, or put that "
                'part in a function: cl.combine(lambda a, b: f"{a}{b}", x, y) == "HT".'
            )


def defined(values: Iterable[Any], quantity: Quantity) -> None:
    if quantity._may_be_undefined and any(value is UNDEFINED for value in values):
        raise Refusal(
            f"In some deals, {quantity._text.code} divides by zero. "
            "Leave those deals out, as in given=(divisor != 0)."
        )


def holds(values: list[Any], event: Quantity) -> list[bool]:
    """The values of something that must be an event."""
    defined(values, event)
    if event._kind != "event" and not all(isinstance(value, bool) for value in values):
        code = event._text.bracketed.code
        example = next(value for value in values if not isinstance(value, bool))
        raise TypeError(
            f"{event._text.code} is not an event, because it is not true or false. Compare it "
            f"with something, as in {code} == {example!r}, or ask for cl.distribution({code})."
        )
    return values


def warn_if_cut_short(values: Container[Any], quantity: Quantity) -> None:
    if quantity._caveat and 0 in values:
        ours = [frame.frame.f_globals.get("__package__") == __package__ for frame in stack(0)]
        warnings.warn(quantity._caveat, stacklevel=ours.index(False) + 1)


def numbers(values: Iterable[Any], quantity: Quantity) -> None:
    if not all(map(is_number, values)):
        raise TypeError(
            f"{quantity._text.code} is not a number, so it has no average. "
            "Look at its distribution, or compare it with something to make an event."
        )
