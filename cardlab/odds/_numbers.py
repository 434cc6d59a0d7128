"""Exact numbers, and how any value is written."""

from decimal import Decimal
from fractions import Fraction
from math import isfinite
from numbers import Integral, Real
from typing import Any

import numpy as np

_LONGEST_FRACTION = 40  # characters


class Exact(Fraction):
    """A Fraction that also shows its decimal in a notebook, and takes formats such as `:.3f`."""

    __slots__ = ()

    def __format__(self, spec: str) -> str:
        if spec[-1:].lower() in ("e", "f", "g", "%"):
            return format(float(self), spec)
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"Fraction({self.numerator}, {self.denominator})"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(with_decimal(self))


def decimal(number: float | Fraction, figures: int = 4) -> str:
    """A number to a few significant figures, with no exponent unless it is minute."""
    if not isfinite(number) or 0 < abs(float(number)) < 1e-12:
        return f"{float(number):.{figures}g}"
    if abs(float(number)) >= 10**figures:
        return f"{float(number):,.0f}"
    return format(Decimal(f"{float(number):.{figures}g}"), "f")


def percent(share: float | Fraction, figures: int = 3) -> str:
    """A chance as a percentage. One that is not certain is never rounded up to 100%."""
    while share < 1 and decimal(100 * share, figures) == "100" and figures < 15:
        figures += 1
    return f"{decimal(100 * share, figures)}%"


def with_decimal(number: Fraction) -> str:
    """Such as "163/975 ≈ 0.1672", "1/4 = 0.25" or "8"."""
    if number.denominator == 1:
        return str(number)
    rounded = decimal(number)
    return f"{number} {'=' if Fraction(rounded.replace(',', '')) == number else '≈'} {rounded}"


def brief(number: Fraction) -> str:
    """A fraction, or its decimal if the fraction is too long to read."""
    return str(number) if len(str(number)) <= _LONGEST_FRACTION else f"≈ {decimal(number)}"


def exact(value: Any) -> Any:
    """A value as it is counted with: 0.1 is one tenth, and a list is a tuple."""
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, float | Decimal) and isfinite(value):
        value = Fraction(str(value))
        return int(value) if value.denominator == 1 else value
    if isinstance(value, list):
        return tuple(map(exact, value))
    return frozenset(value) if isinstance(value, set) else value


def is_number(value: object) -> bool:
    return isinstance(value, Real)


def shown(value: object) -> str:
    """A value as a label: "yes" for True, "3-2" for a pattern."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple) and value and all(isinstance(n, Integral) for n in value):
        return "-".join(map(str, value))
    if isinstance(value, tuple):
        return f"({', '.join(map(shown, value))})"
    if isinstance(value, Fraction) and 10**4 % value.denominator == 0:
        return decimal(value, 12)
    return str(value)


def in_order(values: Any) -> list[Any]:
    """Sorted if they can be, and otherwise by how they are written."""
    try:
        return sorted(values)
    except TypeError:
        return sorted(values, key=str)
