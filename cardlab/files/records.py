"""Turns stored JSON, which anyone may have changed, back into typed records."""

from functools import cache
from types import UnionType
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

T = TypeVar("T")


def shaped(record: type[T], data: object) -> T:
    """A NamedTuple from the list that JSON made of it. Raises ValueError if it does not fit."""
    result: T = _as(record, data)
    return result


def _as(shape: Any, data: Any) -> Any:
    if type(data) is shape and shape in (str, int, bool):
        if shape is str:
            data.encode()  # JSON can spell half a character, which no file or page can hold
        return data
    origin, parts = _parts(shape)
    if origin is Literal and data in parts:
        return data
    if origin is UnionType and type(data) in parts:
        return _as(type(data), data)
    if origin is dict and isinstance(data, dict):
        return {_as(parts[0], key): _as(parts[1], value) for key, value in data.items()}
    if origin is tuple and isinstance(data, list | tuple):
        return tuple(_as(parts[0], each) for each in data)
    if origin == "record" and isinstance(data, list | tuple):
        return shape(*(_as(part, each) for part, each in zip(parts, data, strict=True)))
    raise ValueError(f"Expected {shape}, and found {type(data).__name__}.")


@cache
def _parts(shape: Any) -> tuple[Any, tuple[Any, ...]]:
    if hasattr(shape, "_fields"):
        return "record", tuple(get_type_hints(shape).values())
    return get_origin(shape), get_args(shape)


def plain(record: Any) -> Any:
    """The other way: a record as JSON would give it back."""
    if isinstance(record, dict):
        return {key: plain(value) for key, value in record.items()}
    return [plain(each) for each in record] if isinstance(record, list | tuple) else record
