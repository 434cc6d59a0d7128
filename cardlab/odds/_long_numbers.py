"""Refusing arithmetic whose results would be too long, before any of it is done."""

from collections.abc import Iterable
from fractions import Fraction
from math import log10
from typing import Any

from cardlab.text import limits

_LONG = 1000  # digits: a shorter number costs little more than a small one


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
