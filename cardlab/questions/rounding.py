"""Whether a typed number is some exact value, rounded."""

from fractions import Fraction

from cardlab.questions.parse_number import Typed
from cardlab.text.numbers import figure_unit

_FLOAT_NOISE = Fraction(1, 10**13)


def is_exactly(typed: Typed, value: Fraction) -> bool:
    """Equal, but for the last digits that a calculator or Python shows of an endless decimal."""
    endless = typed.value.denominator > 10**9 or value.denominator > 10**9
    if not endless:
        return typed.value == value
    return abs(typed.value - value) <= min(abs(value), abs(1 - value)) * _FLOAT_NOISE


def rounds_to(typed: Typed, value: Fraction) -> bool:
    """Right as far as it goes, however few its figures."""
    return abs(typed.value - value) <= _unit(typed) / 2


def is_cut_from(typed: Typed, value: Fraction) -> bool:
    """Cut short, as 0.66 is from 2/3."""
    return typed.value * value > 0 and 0 < abs(value) - abs(typed.value) < typed.precision


def has_enough_figures(typed: Typed, value: Fraction) -> bool:
    """Two or more. 0.2 will do for 0.20003, as the next three are noughts."""
    noughts_follow = abs(typed.value - value) <= figure_unit(value, 4) / 2
    return abs(typed.value) >= 10 * _unit(typed) or noughts_follow


def is_near(typed: Typed, value: Fraction) -> bool:
    """As close as someone gets who rounds midway."""
    return abs(typed.value - value) < min(abs(value) / 50, figure_unit(value, 2))


def _unit(typed: Typed) -> Fraction:
    """What the last figure is worth. The noughts that end 1,200 may only be holding places."""
    if typed.rounded or typed.working or typed.value % 1:
        return typed.precision
    unit = Fraction(1)
    while typed.value % (10 * unit) == 0 and abs(typed.value) >= 100 * unit:
        unit *= 10
    return unit
