"""A form that a number must be given in, such as a simplest fraction or three figures."""

import re
from decimal import Decimal
from fractions import Fraction
from math import gcd
from typing import NamedTuple

from cardlab.questions.answer_words import in_digits
from cardlab.questions.parse_number import Typed, spellings
from cardlab.text.numbers import figure_unit, half_up, percent, short_of_certain
from cardlab.text.refusal import Refusal
from cardlab.text.wording import counted

_ADVICE = {
    "simplest": "Give a fraction in its simplest form.",
    "decimal": "Give a decimal, with at least two significant figures.",
    "percentage": "Give a percentage, with its % sign and at least two significant figures.",
}
_ROUNDINGS = {"sf": "significant figure", "dp": "decimal place"}
_FRACTION = re.compile(r"(\d+) ?(?:/|in|out of|over) ?(\d+)")


class Form(NamedTuple):
    name: str  # one of `_ADVICE` or of `_ROUNDINGS`
    digits: int = 0  # of a rounding

    @property
    def advice(self) -> str:
        if self.digits:
            return f"Give a decimal, rounded to {counted(self.digits, _ROUNDINGS[self.name])}."
        return _ADVICE[self.name]

    def _unit(self, value: Fraction) -> Fraction:
        """What the last digit of a rounding is worth."""
        if self.name == "dp" or not value:
            return Fraction(1, 10**self.digits)
        return figure_unit(value, self.digits)

    def rounded(self, value: Fraction) -> Fraction:
        return half_up(value / self._unit(value)) * self._unit(value)

    def write(self, value: Fraction) -> str:
        if self.digits:
            value = self.rounded(value)  # 0.9996 to three figures is 1.00
            places = len(str(self._unit(value).denominator)) - 1
            return f"{Decimal(value.numerator) / value.denominator:.{places}f}"
        if self.name == "simplest":
            return str(value)
        return percent(value) if self.name == "percentage" else short_of_certain(value)

    def found_in(self, given: str) -> tuple[str, Typed] | None:
        """The last spelling in an answer that has this form, whatever its value."""
        try:
            found = [each for each in spellings(given).items() if self._fits(*each)]
        except Refusal:
            return None
        return found[-1] if found else None

    def _fits(self, text: str, typed: Typed) -> bool:
        if typed.working:
            return False
        if self.name == "percentage":
            return typed.percentage
        if fraction := _FRACTION.search(re.sub(r"[,']", "", in_digits(text, counting=False))):
            top, bottom = map(int, fraction.groups())
            lowest = gcd(top, bottom) == 1 and bottom > 1 and "." not in text
            return self.name == "simplest" and lowest and not typed.percentage
        if self.name == "simplest":
            return not typed.rounded and typed.value % 1 == 0
        if not self.digits:
            return not typed.percentage
        unit = self._unit(typed.value)
        if unit >= 1 and not typed.rounded:  # the noughts of 12,300 hold places
            return typed.value % unit == 0
        return typed.precision == unit and not (typed.percentage and self.name == "dp")


def form_named(name: object) -> Form:
    plain = re.sub(r"[\s.]", "", str(name).casefold())
    if plain in _ADVICE:
        return Form(plain)
    if rounding := re.fullmatch(r"([1-9])(sf|dp)", plain):
        return Form(rounding[2], int(rounding[1]))
    raise Refusal(
        'form is "simplest", "decimal", "percentage", or a rounding such as "3 s.f." or "2 d.p.", '
        f"not {name!r}."
    )
