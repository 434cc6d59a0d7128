"""Exact numbers, and how any value is written."""

import sys
from decimal import Decimal
from fractions import Fraction
from math import isfinite
from numbers import Integral, Real
from typing import Any, cast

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


def _staying_exact(method: Any) -> Any:
    def calculate(*numbers: Any) -> Any:
        result = method(*numbers)
        return Exact(result) if isinstance(result, Fraction) else result

    return calculate


# So that 1 - P(x) shows its decimal, as P(x) does.
for _name in (
    "add",
    "sub",
    "mul",
    "truediv",
    "radd",
    "rsub",
    "rmul",
    "rtruediv",
    "pow",
    "neg",
    "abs",
):
    setattr(Exact, f"__{_name}__", _staying_exact(getattr(Fraction, f"__{_name}__")))


def decimal(number: float | Fraction, figures: int = 4) -> str:
    """A number to a few significant figures, with no exponent unless it is minute."""
    if isinstance(number, Fraction) and number and not 1e-300 < abs(number) < 1e300:
        return f"{Decimal(number.numerator) / number.denominator:.{figures}g}"  # beyond a float
    if not isfinite(number) or 0 < abs(float(number)) < 1e-12:
        return f"{float(number):.{figures}g}"
    if abs(float(number)) >= 10**figures:
        return f"{round(number):,}"
    return format(Decimal(f"{float(number):.{figures}g}"), "f")


def percent(share: float | Fraction, figures: int = 3) -> str:
    """A chance as a percentage. One that is not certain is never rounded up to 100%."""
    while share < 1 and decimal(100 * share, figures) == "100" and figures < 15:
        figures += 1
    return f"{decimal(100 * share, figures)}%"


def short_of_certain(number: Fraction) -> str:
    """A decimal, with more figures if four would round it up to 1."""
    for figures in range(4, 16):
        if (rounded := decimal(number, figures)) != "1" or number >= 1:
            return rounded
    return "0." + "9" * 15


def figure_unit(number: Fraction, figure: int) -> Fraction:
    """What a significant figure is worth: 1/100 for the second of 0.25."""
    first = (Decimal(number.numerator) / number.denominator).adjusted()
    return Fraction(10) ** (first + 1 - figure) if number else Fraction(0)


def with_decimal(number: Fraction) -> str:
    """Such as "163/975 ≈ 0.1672", "1/4 = 0.25" or "8"."""
    rounded = short_of_certain(number)
    if _too_long(number, 2 * _LONGEST_FRACTION):
        return f"about {rounded}"
    if number.denominator == 1:
        return str(number)
    return f"{number} {'=' if Fraction(rounded.replace(',', '')) == number else '≈'} {rounded}"


def brief(number: Fraction) -> str:
    """A fraction, or its decimal if the fraction is too long to read."""
    return f"≈ {short_of_certain(number)}" if _too_long(number, _LONGEST_FRACTION) else str(number)


def _too_long(number: Fraction, characters: int) -> bool:
    return bool(max(abs(number.numerator), 1) * number.denominator >= 10**characters)


def whole(number: int) -> str:
    """A count, with commas. One too long to read is rounded."""
    if number < 10**30:
        return f"{number:,}"
    digits, power = f"{Decimal(number):.3e}".split("e+")
    return f"about {digits} × 10{raised(int(power))}"


def raised(power: int) -> str:
    return str(power).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))


def exact(value: Any) -> Any:
    """A value as it is counted with: 0.1 is one tenth, and a list is a tuple."""
    if type(value) in (int, bool, str):
        return value
    # Without importing numpy, which a browser would have to fetch before a walk-through.
    if "numpy" in sys.modules and isinstance(value, sys.modules["numpy"].generic):
        value = cast(Any, value).item()
    if isinstance(value, float | Decimal) and isfinite(value):
        written = str(value)
        # Python has already turned 1/3 into 0.333..., which no third would equal.
        simple = len(written) > 15 and Fraction(value).limit_denominator(100_000)
        value = simple if simple and float(simple) == value else Fraction(Decimal(written))
        return int(value) if value.denominator == 1 else value
    if isinstance(value, list) or type(value) is tuple:
        return tuple(map(exact, value))
    return frozenset(value) if isinstance(value, set) else value


def is_number(value: object) -> bool:
    return type(value) is int or isinstance(value, Real)  # the first test is far quicker


def shown(value: object) -> str:
    """A value as a label: "yes" for True, "3-2" for a pattern."""
    if type(value) in (int, str):
        return str(value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple) and value and all(isinstance(n, Integral) for n in value):
        return "-".join(map(str, value))
    if isinstance(value, tuple):
        return f"({', '.join(map(shown, value))})"
    if isinstance(value, frozenset):
        return f"{{{', '.join(map(shown, in_order(value)))}}}"
    if isinstance(value, Fraction) and 10**4 % value.denominator == 0:
        small = abs(value.numerator) < 10**8 and value.denominator > 1
        return str(value.numerator / value.denominator) if small else decimal(value, 12)
    return str(value)


def in_order(values: Any) -> list[Any]:
    """Sorted if they can be, and otherwise by how they are written."""
    try:
        return sorted(values)
    except TypeError:
        return sorted(values, key=str)
