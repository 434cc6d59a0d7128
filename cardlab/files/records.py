"""Turns stored JSON, which anyone may have changed, back into typed records."""

from functools import cache
from types import UnionType
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

T = TypeVar("T")


def shaped(record: type[T], data: object) -> T:
    """A tuple from a list of its fields, or from `named`. Raises ValueError if it cannot be."""
    result: T = _as(record, data)
    return result


def _as(shape: Any, data: Any) -> Any:
    if type(data) is shape:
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
    if origin in (tuple, list) and isinstance(data, list | tuple):
        if origin is tuple and ... not in parts:
            return tuple(_as(part, each) for part, each in zip(parts, data, strict=True))
        return origin([_as(parts[0], each) for each in data])
    if origin == "record" and isinstance(data, list | tuple):
        return shape(*(_as(part, each) for part, each in zip(parts, data, strict=True)))
    if origin == "record" and isinstance(data, dict):
        shapes = zip(shape._fields, parts, strict=True)
        fields = {name: _as(part, data[name]) for name, part in shapes if name in data}
        if all(name in fields or name in shape._field_defaults for name in shape._fields):
            return shape(**fields)
    raise ValueError(f"Expected {shape}, and found {type(data).__name__}.")


@cache
def _parts(shape: Any) -> tuple[Any, tuple[Any, ...]]:
    if hasattr(shape, "_fields"):
        return "record", tuple(get_type_hints(shape).values())
    return get_origin(shape), get_args(shape)


def named(record: Any, skip: int = 0) -> dict[str, Any]:
    """A flat record's fields by name, but for the first `skip`, and those that have their default.

    Stored in this way, it can gain fields.
    """
    return {
        name: list(value) if type(value) is tuple else value
        for name, value in zip(record._fields[skip:], record[skip:], strict=True)
        if name not in record._field_defaults or value != record._field_defaults[name]
    }
