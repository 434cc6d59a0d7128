"""Exact numbers, and how any value is written."""

import re
import sys
from decimal import Decimal
from fractions import Fraction
from math import floor, isfinite
from numbers import Integral, Rational, Real
from typing import Any, cast

_LONGEST_FRACTION = 40  # characters
_ROUNDING = re.compile(r"(?:\.(\d+))?([efgEFG%])$")  # the end of a format


class Exact(Fraction):
    """A Fraction that also shows its decimal in a notebook, and takes formats such as `:.3f`."""

    __slots__ = ()

    def __format__(self, spec: str) -> str:
        return formatted(self, spec) if _ROUNDING.search(spec) else format(str(self), spec)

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
_EITHER_SIDE = ("add", "sub", "mul", "truediv")
for _name in (*_EITHER_SIDE, *(f"r{name}" for name in _EITHER_SIDE), "pow", "neg", "abs"):
    setattr(Exact, f"__{_name}__", _staying_exact(getattr(Fraction, f"__{_name}__")))


def half_up(number: float | Fraction, places: int = 0) -> Fraction:
    """Rounded as at school: a half goes away from 0, where Python's goes to the even digit."""
    value, scale = _meant(number), Fraction(10) ** places
    return floor(abs(value) * scale + Fraction(1, 2)) * (-1 if value < 0 else 1) / scale


def nearest_whole(number: float | Fraction) -> int:
    return int(half_up(number))


def formatted(number: float | Fraction, spec: str) -> str:
    """As `format` writes it, with halves rounded up.

    >>> formatted(5 / 16, ".1%")
    '31.3%'
    """
    if isfinite(number) and (found := _ROUNDING.search(spec)):
        digits, kind = int(found[1] or 6), found[2].lower()
        if kind in "eg":
            number = _to_figures(number, digits + 1 if kind == "e" else max(digits, 1))
        else:
            number = half_up(number, digits + 2 * (kind == "%"))
    return format(float(number), spec)


def _meant(number: float | Fraction) -> Fraction:
    """Without a float's noise: 100 * 0.145 is 14.5, and not 14.499999999999998."""
    if isinstance(number, Rational):
        return Fraction(int(number.numerator), int(number.denominator))
    return Fraction(f"{number:.15g}" if abs(number) < 1e14 else float(number))


def _to_figures(number: float | Fraction, figures: int) -> Fraction:
    unit = figure_unit(value := _meant(number), figures)
    return half_up(value / unit) * unit if unit else value


def decimal(number: float | Fraction, figures: int = 4) -> str:
    """A number to a few significant figures, with no exponent unless it is minute."""
    if isinstance(number, Fraction) and number and not 1e-300 < abs(number) < 1e300:
        number = _to_figures(number, figures)  # it is beyond a float
        return f"{Decimal(number.numerator) / number.denominator:.{figures}g}"
    if not isfinite(number) or 0 < abs(float(number)) < 1e-12:
        return formatted(number, f".{figures}g")
    if abs(float(number)) >= 10**figures:
        return f"{nearest_whole(number):,}"
    return format(Decimal(formatted(number, f".{figures}g")), "f")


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
    digits, power = f"{Decimal(int(_to_figures(number, 4))):.3e}".split("e+")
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
