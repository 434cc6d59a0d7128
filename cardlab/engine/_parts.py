"""What may be registered with a game. The classes live higher up, so each is known by a member."""

import re
from inspect import signature
from typing import Any, Literal, TypeAlias

Part: TypeAlias = Literal["layout", "walkthrough", "casual", "tips", "expert"]

_WANTED = {
    "layout": "a class that extends cl.Layout, with no brackets after its name",
    "walkthrough": "a cl.Walkthrough(...)",
    "casual": "a function that takes a view, or a view and rng, and returns a move",
    "tips": "a list of sentences",
    "expert": "a class that extends cl.Coach, with no brackets after its name",
}


def is_address(part: object) -> bool:
    return isinstance(part, str) and bool(re.fullmatch(r"[\w.]+:[\w.]+", part))


def checked(name: Part, part: Any) -> Any:
    is_class = isinstance(part, type)
    match name:
        case "layout":
            fits = is_class and hasattr(part, "style_sheet")
        case "expert":
            fits = is_class and hasattr(part, "playout")
        case "walkthrough":
            fits = not is_class and hasattr(part, "steps")
        case "casual":
            fits = callable(part) and not is_class and (_takes(part, 1) or _takes(part, 2))
        case "tips":
            fits = isinstance(part, list | tuple) and all(isinstance(tip, str) for tip in part)
    if not fits:
        raise TypeError(f'{name}= takes {_WANTED[name]}, or its "module:name". It got {part!r}.')
    return part


def _takes(function: Any, arguments: int) -> bool:
    try:
        signature(function).bind(*range(arguments))
    except TypeError:
        return False
    return True
