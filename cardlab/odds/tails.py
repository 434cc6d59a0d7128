"""The end of an endless wait, which is carried through a count as one value.

A count lists a wait's first few lengths, as far as its *horizon*. All the longer ones are a `Tail`.
That can be added to, scaled, averaged, and compared with any number short of the horizon. So
nothing is cut off: a comparison that needs more lengths has the count start again with more.
So does a remainder, with a *period*: there is then a `Tail` for each remainder of the length.
"""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import isfinite
from typing import Any

from cardlab.odds.arithmetic import COMPARISONS, UNDEFINED, chosen, divide, same
from cardlab.odds.quantity import Operation
from cardlab.text.numbers import is_number, shown


class LookFurtherError(Exception):
    def __init__(self, steps: int, period: int = 1) -> None:
        self.steps, self.period = steps, period


class EndlessError(Exception):
    """The question needs every length of a wait, one by one."""


class Unsettled:
    """A value that is not one number. Such as `UNKNOWN`, it matters only if its deal counts."""


UNKNOWN = Unsettled()


@dataclass(frozen=True, eq=False)
class Rest:
    """The length of one wait, given that it passed the horizon. Different ones are independent."""

    least: int
    moment: Callable[[int], Fraction]  # the mean of its first or second power
    period: int = 0  # it is `least` plus a multiple of this. 0 if no remainder can be known.


@dataclass(frozen=True)
class Tail(Unsettled):
    """A number, plus multiples of some long waits."""

    base: Any
    multiples: frozenset[tuple[Rest, Any]]

    @classmethod
    def of(cls, rest: Rest) -> "Tail":
        return cls(0, frozenset([(rest, 1)]))

    @property
    def nearest(self) -> Any:
        """Its value if every wait ends as soon as it can."""
        return self.base + sum(rest.least * times for rest, times in self.multiples)

    @property
    def direction(self) -> int:
        """1 if it grows without end, -1 if it falls, and 0 if it can do either."""
        rising = {times > 0 for _, times in self.multiples}
        return (True in rising) - (False in rising)

    def moment(self, power: int) -> Any:
        mean = self.base + sum(rest.moment(1) * times for rest, times in self.multiples)
        if power == 1:
            return mean
        spreads = ((rest.moment(2) - rest.moment(1) ** 2) * n * n for rest, n in self.multiples)
        return mean * mean + sum(spreads)


@dataclass(frozen=True)
class MoreThan:
    """The last entry in the distribution of an endless wait."""

    number: Any

    def __lt__(self, other: object) -> bool:
        return False

    def __gt__(self, other: object) -> bool:
        return True

    def __repr__(self) -> str:
        return f"more than {shown(self.number)}"


def evaluate(operation: Operation, columns: Sequence[Sequence[Any]]) -> list[Any]:
    """An operation's value for each row of inputs, some of which may be unsettled."""
    rows = list(zip(*columns, strict=True))
    open_ended = [any(isinstance(value, Unsettled) for value in row) for row in rows]
    plain = [row for row, endless in zip(rows, open_ended, strict=True) if not endless]
    values = iter(operation._evaluate(list(zip(*plain, strict=True))) if plain else ())
    return [
        _applied(operation._function, row) if endless else next(values)
        for row, endless in zip(rows, open_ended, strict=True)
    ]


def _applied(how: Callable[..., Any], row: tuple[Any, ...]) -> Any:
    if how is same:
        return row[0]
    if how is chosen:
        return UNKNOWN if isinstance(row[0], Unsettled) else chosen(*row)
    for logic, decisive in ((operator.and_, False), (operator.or_, True)):
        if how is logic and any(value is decisive for value in row):
            return decisive
    if any(value is UNDEFINED for value in row):
        return UNDEFINED
    if not all(isinstance(value, Tail) or is_number(value) for value in row):
        return UNKNOWN
    if isinstance(listed := getattr(how, "__self__", None), frozenset):  # from isin
        sides = [_side(row[0], each) for each in sorted(filter(is_number, listed), reverse=True)]
        return False if all(sides) else UNKNOWN
    if how is abs:
        side = _side(row[0], 0)
        return _times(row[0], side) if side else UNKNOWN
    return _of_two(how, *row) if len(row) == 2 else UNKNOWN


def _of_two(how: Callable[..., Any], a: Any, b: Any) -> Any:
    if how is operator.add or how is operator.sub:
        return _plus(a, b if how is operator.add else _times(b, -1))
    if how is operator.mul and (is_number(a) or is_number(b)):
        return _times(a, b) if is_number(b) else _times(b, a)
    if how is divide and is_number(b):
        return _times(a, 1 / Fraction(b)) if b else UNDEFINED
    if how is operator.mod and is_number(b):
        return _remainder(a, b) if b else UNDEFINED
    if how not in (*COMPARISONS, max, min):
        return UNKNOWN
    gap = _plus(a, _times(b, -1))
    if isinstance(gap, Tail) and not (gap := _side(gap, 0)):
        return UNKNOWN
    if how in COMPARISONS:
        return how(gap, 0)
    return a if how(gap, 0) == gap else b


def _remainder(tail: Tail, divisor: Any) -> Any:
    for rest, times in tail.multiples:
        if not rest.period or float in (type(times), type(divisor)):
            return UNKNOWN
        if rest.period % (needed := Fraction(times, divisor).denominator):
            raise LookFurtherError(0, needed)
    return tail.nearest % divisor


def _side(tail: Tail, number: Any) -> int:
    """1 if it is sure to be above the number, -1 if below, and 0 if no horizon would settle it."""
    short = (number - tail.nearest) * tail.direction
    if not tail.direction or (isinstance(short, float) and not isfinite(short)):
        return 0
    if short >= 0:
        raise LookFurtherError(short // min(abs(times) for _, times in tail.multiples) + 1)
    return tail.direction


def _times(value: Any, number: Any) -> Any:
    if not isinstance(value, Tail):
        return value * number
    multiples = frozenset((rest, times * number) for rest, times in value.multiples)
    return Tail(value.base * number, multiples) if number else 0


def _plus(a: Any, b: Any) -> Any:
    base = 0
    multiples: dict[Rest, Any] = {}
    for value in (a, b):
        base += value.base if isinstance(value, Tail) else value
        for rest, times in value.multiples if isinstance(value, Tail) else ():
            multiples[rest] = multiples.get(rest, 0) + times
    left = frozenset(each for each in multiples.items() if each[1])
    return Tail(base, left) if left else base
