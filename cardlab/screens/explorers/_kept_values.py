"""The results of deals as JSON can hold them, so that they come back equal to fresh ones."""

from collections.abc import Mapping
from fractions import Fraction
from numbers import Integral
from typing import Any

from cardlab.odds.arithmetic import UNDEFINED
from cardlab.text.numbers import shown

_EXACT = 2**53  # a browser would round a larger number


class UnknownValue(LookupError):
    """A card or a Python object that this question is not known to give."""


def written(value: Any) -> Any:
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, Integral):
        return int(value) if abs(int(value)) < _EXACT else {"whole": hex(value)}
    if isinstance(value, Fraction):
        return {"fraction": [written(value.numerator), written(value.denominator)]}
    if isinstance(value, float):
        return {"float": str(float(value))}
    if isinstance(value, tuple):
        return [written(each) for each in value]
    return {"undefined": None} if value is UNDEFINED else {"shown": shown(value)}


def read(kept: Any, known: Mapping[str, Any]) -> Any:
    """`known` has any other values, by how they are shown."""
    match kept:
        case None | bool() | str() | int():
            return kept
        case list():
            return tuple(read(each, known) for each in kept)
        case {"whole": str(digits)}:
            return int(digits, 16)
        case {"fraction": [top, bottom]}:
            return Fraction(read(top, known), read(bottom, known))
        case {"float": str(text)}:
            return float(text)
        case {"undefined": None}:
            return UNDEFINED
        case {"shown": str(label)}:
            if label not in known:
                raise UnknownValue(label)
            return known[label]
    raise ValueError("Kept work is damaged: this is no result of a deal.")
