"""Values in their two forms: as they are counted with, and as someone's function is given them."""

from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import fields
from fractions import Fraction
from functools import cache
from numbers import Real
from typing import Any, Literal, TypeAlias

from cardlab.cards import Card
from cardlab.cards.card import PlainCard
from cardlab.cards.plain import CardName, Ratio, Whole, Word, plain_value
from cardlab.odds._decimals import OURS, ExactDecimal, ExactWhole
from cardlab.text.numbers import exact

Kind: TypeAlias = Literal["event", "number", "text", "other", "unknown"]
Ways = dict[Any, int]  # how many deals give each value, or each row of values
SIMPLE = frozenset([int, bool, str, Word, CardName, Whole, type(None)])  # the same in both forms
COLLECTIONS = (tuple, list, set, frozenset)


def kind_of(values: Iterable[Any]) -> Kind:
    kinds = set(map(kind_of_type, set(map(type, values))))
    return kinds.pop() if len(kinds) == 1 else "unknown"


@cache
def kind_of_type(kind: type) -> Kind:
    if issubclass(kind, bool):
        return "event"
    return "number" if issubclass(kind, Real) else "text" if issubclass(kind, str) else "other"


def chances_of(ways: Ways) -> dict[Any, Fraction]:
    total = sum(ways.values())
    return {value: Fraction(number, total) for value, number in ways.items()}


def as_value(value: Any) -> Any:
    """A value as it is counted with: 0.1 is one tenth, a list a tuple, and a marble its word."""
    if (kind := type(value)) in SIMPLE or kind is Fraction:
        return value
    if kind in OURS:
        return value.numerator if value.denominator == 1 else value._value
    if isinstance(value, COLLECTIONS):
        return _rebuilt(value, as_value)
    if isinstance(value, Card):
        return as_value(plain_value(value)) if kind is PlainCard else value
    return _with_fields(value, as_value) if _is_record(value) else exact(value)


def for_function(value: Any, decimal: type[ExactDecimal], wholes_too: bool) -> Any:
    """A value whose fractions mix exactly with floats, as its `wholes_too` may."""
    if (kind := type(value)) is Fraction:
        return decimal(value)
    if kind is int or kind is Whole:
        return ExactWhole(value) if wholes_too else value
    if kind in SIMPLE:
        return value
    if isinstance(value, COLLECTIONS) or _is_record(value):
        rebuilt = _rebuilt if isinstance(value, COLLECTIONS) else _with_fields
        return rebuilt(value, lambda each: for_function(each, decimal, wholes_too))
    if Fraction not in kind.__mro__:
        return value
    number = decimal(value)
    if kind is Ratio:
        number._given_as = value._card
    return number


def _rebuilt(values: Any, change: Callable[[Any], Any]) -> Any:
    if isinstance(values, set | frozenset):
        return frozenset(map(change, values))
    if type(values) is tuple or isinstance(values, list):
        return tuple(map(change, values))
    return values._make(map(change, values)) if hasattr(values, "_make") else values


def _is_record(value: object) -> bool:
    """Whether it is someone's own frozen dataclass, which may be a state."""
    kind = type(value)
    hashable = hasattr(kind, "__dataclass_fields__") and vars(kind).get("__hash__") is not None
    return hashable and not kind.__module__.startswith("cardlab.")


def _with_fields(record: Any, change: Callable[[Any], Any]) -> Any:
    changed = record
    for field in fields(record):
        old = getattr(record, field.name)
        if not isinstance(old, list | set) and (new := change(old)) is not old:
            changed = copy(record) if changed is record else changed
            object.__setattr__(changed, field.name, new)
    return changed


def holds_quantities(value: object) -> bool:
    """Whether it is something random, or has something random in it."""
    if type(value) in SIMPLE or type(value) in OURS:
        return False
    if isinstance(value, COLLECTIONS):
        return not SIMPLE.issuperset(map(type, value)) and any(map(holds_quantities, value))
    if isinstance(value, dict):
        return holds_quantities(tuple(value.items()))
    if _is_record(value):
        return holds_quantities([getattr(value, field.name) for field in fields(value)])  # type: ignore[arg-type]
    return hasattr(type(value), "_inputs") or hasattr(type(value), "_not_a_quantity")
