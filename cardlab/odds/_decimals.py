"""Exact numbers that mix with Python's decimals, for someone's own function to work with.

One tenth equals `0.1` and finds it in a set, and adding `0.2` to it gives exactly three tenths.
"""

import operator
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any, Self

from cardlab.cards import Card
from cardlab.odds._calls import current_call
from cardlab.text.numbers import exact


class _Number:
    """It has a card's attributes, as it may have come from a bag."""

    _value: Any  # as it is counted with
    _card: Card

    def __getattr__(self, word: str) -> Any:
        if word.startswith("_"):
            raise AttributeError(word)
        return self if word == "number" else getattr(self._card, word)

    def is_integer(self) -> bool:
        return bool(self._value.denominator == 1)

    def __divmod__(self: Any, other: Any) -> Any:
        return self // other, self % other

    def __rdivmod__(self: Any, other: Any) -> Any:
        return other // self, other % self


class ExactDecimal(_Number, Fraction):
    """A fraction that reads a float as it was written, and hashes and prints as that float."""

    _given_as: Card | None = None

    def __new__(cls, value: Any = 0, denominator: int | None = None) -> Self:
        if type(value) is not Fraction or denominator is not None:
            value = Fraction(value, denominator)
        self: Any = object.__new__(cls)  # Fraction's own way would treble the cost of a sum
        self._value, (self._numerator, self._denominator) = value, value.as_integer_ratio()
        return self  # type: ignore[no-any-return]

    @property
    def _literal(self) -> Any:
        """The float that spells it, if there is one."""
        spelt = abs(self._value) < 1e300 and Fraction(str(float(self))) == self._value
        return float(self) if spelt else self._value

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """So that `isinstance(x, float)` is as true as it is of the literal."""
        return type(self._literal)

    @property
    def _card(self) -> Card:  # type: ignore[override]
        return self._given_as or Card(str(self._literal), number=self._literal)

    def __hash__(self) -> int:  # type: ignore[override]
        if self.denominator == 1 or abs(self.numerator) > 10**300:
            return hash(self._value)
        if self.denominator.bit_count() > 1 and (call := current_call.get()):
            call.hashed_a_decimal = True
        return hash(self.numerator / self.denominator)

    def __eq__(self, other: object) -> Any:
        equal = _equals(self, other)
        if equal is True and type(other) not in OURS and (call := current_call.get()):
            call.matches += 1
        return equal

    def __round__(self, digits: int | None = None) -> Any:
        return round(self._value) if digits is None else type(self)(round(self._value, digits))

    def __str__(self) -> str:
        if self._given_as:
            return self._given_as.name
        return str(self.numerator if self.denominator == 1 else self._literal)

    __repr__ = __str__

    def __format__(self, spec: str) -> str:
        return format(float(self), spec) if spec else str(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._value,)

    def __copy__(self, memo: object = None) -> Self:
        return self

    __deepcopy__ = __copy__


class ExactRatio(ExactDecimal):
    """The same, but found in a set of Fractions. No one hash finds both 0.1 and Fraction(1, 10)."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(self._value)


class ExactWhole(_Number, int):
    """A whole number among decimals, such as the 1 that a walk in tenths passes through."""

    _value = property(int)

    @property
    def _card(self) -> Card:  # type: ignore[override]
        return Card(str(self), number=int(self))


OURS = frozenset([ExactDecimal, ExactRatio, ExactWhole])


@lru_cache(maxsize=1024, typed=True)
def _as_written(number: Any) -> Any:
    """The number that was meant. One that Python worked out, such as pi, stays a float."""
    value = exact(number)
    rounded = len(str(number)) > 15 and getattr(value, "denominator", 1) > 100_000
    return number if rounded and isinstance(number, float) else value


def _method(how: Callable[..., Any], reflected: bool = False) -> Callable[..., Any]:
    def method(self: Any, other: Any, *modulus: int) -> Any:
        value, kind = self._value, type(other)
        if kind in OURS:
            other = other._value
        elif kind is not int and kind is not Fraction:
            if not isinstance(other, float | int | Fraction | Decimal):
                return NotImplemented
            if isinstance(other := _as_written(other), float):
                value = float(value)
        result = how(other, value) if reflected else how(value, other, *modulus)
        if type(result) is Fraction:
            return (ExactRatio if ExactRatio in (type(self), kind) else ExactDecimal)(result)
        return ExactWhole(result) if type(result) is int else result

    return method


def _sign(how: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda self: type(self)(how(self._value))


def _divide(a: Any, b: Any) -> Any:
    return Fraction(a, b) if isinstance(a, int) and isinstance(b, int) else a / b


_equals = _method(operator.eq)
_ARITHMETIC: dict[str, Callable[..., Any]] = {"truediv": _divide, "pow": pow}
_ARITHMETIC |= {name: getattr(operator, name) for name in ("add", "sub", "mul", "floordiv", "mod")}
for _name, _how in _ARITHMETIC.items():
    setattr(_Number, f"__{_name}__", _method(_how))
    setattr(_Number, f"__r{_name}__", _method(_how, reflected=True))
for _name in ("neg", "pos", "abs"):
    setattr(_Number, f"__{_name}__", _sign(getattr(operator, _name)))
for _name in ("lt", "le", "gt", "ge"):
    setattr(ExactDecimal, f"__{_name}__", _method(getattr(operator, _name)))
