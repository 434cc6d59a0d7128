"""The operations that join values, and the limits on how long their results may be."""

import operator
from collections.abc import Callable, Iterable
from fractions import Fraction
from math import log10
from typing import Any

from cardlab.odds.values import as_value
from cardlab.text import limits
from cardlab.text.refusal import Refusal

UNDEFINED = object()  # after dividing by zero, which is an error only if the deal counts
ORDERINGS = (operator.lt, operator.le, operator.gt, operator.ge)
COMPARISONS = (operator.eq, operator.ne, *ORDERINGS)
LOGIC = (operator.and_, operator.or_, operator.xor)
_LONG = 1000  # digits: a shorter number costs little more than a small one


def same(value: Any) -> Any:
    return value


def chosen(happens: Any, if_so: Any, if_not: Any) -> Any:
    return UNDEFINED if happens is UNDEFINED else if_so if happens else if_not


def divide(a: Any, b: Any) -> Fraction:
    return Fraction(a) / Fraction(b)


def power(a: Any, b: Any) -> Any:
    if a < 0 and b % 1:
        raise Refusal(f"In some deals this takes a root of {a}. Use abs(...) first.")
    try:
        return as_value(a**b if b >= 0 else Fraction(a) ** b)
    except OverflowError:
        raise Refusal(
            "The limit is about 10**308 for a power that is not whole. Use smaller numbers."
        ) from None


DIVISIONS = (divide, power, operator.floordiv, operator.mod)
SIGNS: dict[Callable[[Any, Any], Any], tuple[str, str]] = {
    operator.eq: ("=", "=="),
    operator.ne: ("≠", "!="),
    operator.lt: ("<", "<"),
    operator.le: ("≤", "<="),
    operator.gt: (">", ">"),
    operator.ge: ("≥", ">="),
    operator.add: ("+", "+"),
    operator.sub: ("−", "-"),
    operator.mul: ("×", "*"),
    divide: ("÷", "/"),
    operator.floordiv: ("//", "//"),
    operator.mod: ("mod", "%"),
    power: ("to the power", "**"),
    operator.and_: ("and", "&"),
    operator.or_: ("or", "|"),
    operator.xor: ("or else", "^"),
}


def length(value: Any) -> float:
    """The logarithm of a whole number, or of the longer half of a fraction. Otherwise 0."""
    if isinstance(value, int):
        return log10(abs(value) or 1)
    if isinstance(value, Fraction):
        return log10(max(abs(value.numerator), value.denominator))
    return 0


def check_products(left: Iterable[Any], right: Iterable[Any]) -> None:
    _check(length(a) + length(b) for a, b in zip(left, right, strict=True))


def check_powers(bases: Iterable[Any], powers: Iterable[Any]) -> None:
    _check(
        length(base) * min(abs(power.numerator), 1e300)
        for base, power in zip(bases, powers, strict=True)
        if isinstance(power, int | Fraction) and power.denominator == 1  # a root is a float
    )


def _check(lengths: Iterable[float]) -> None:
    if long := [each for each in lengths if each > _LONG]:
        limits.DIGITS.check(max(long))
        limits.ALL_DIGITS.check(sum(long))
