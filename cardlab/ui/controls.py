"""Form controls that any screen may use."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from cardlab.ui.nodes import Node, el

T = TypeVar("T")


def select(
    choices: Mapping[T, str],
    chosen: T | None = None,
    choose: Callable[[T], object] | None = None,
    *,
    prompt: str = "",
    **given: Any,
) -> Node:
    """A menu of values, each with its words. `choose` is only ever given one of those values.

    A `prompt` stands in it until something is chosen. In a form, give a `name` and no `choose`.
    """
    values = {str(value): value for value in choices}
    current = "" if chosen is None else str(chosen)

    def change(text: str) -> object:
        return choose(values[text]) if choose and text in values else None

    options = [
        el("option", choices[value], value=text, selected=text == current)
        for text, value in values.items()
    ]
    first = prompt and el("option", prompt, value="", disabled=True, selected=not current)
    return el("select", first, options, value=current, on_change=choose and change, **given)
