"""Form controls that any screen may use."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

from cardlab.ui.nodes import Action, Child, Node, button, el

T = TypeVar("T")
_MOST_LISTED = 50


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


def wide_menu(
    label: str, key: str, choices: Mapping[T, str], chosen: T, choose: Action, prompt: str = ""
) -> Node:
    """A `select` under its label."""
    menu = select(choices, chosen, choose, prompt=prompt, key=key, data_any_turn=True)
    return el("label.cl-pool-field", label, menu, key=f"{key} menu")


def tabs(style: str, label: str, titles: Mapping[T, str], chosen: T, choose: Action) -> Node:
    buttons = [button(t, partial(choose, n), aria_pressed=n == chosen) for n, t in titles.items()]
    return el(style, buttons, role="group", aria_label=label, key=label)


def form(style: str, key: str, action: Action, *parts: Child, **more: Any) -> Node:
    """It can be sent in any turn, since typing takes longer than a turn may last."""
    return el(f"form{style}", parts, key=key, on_submit=action, data_any_turn=True, **more)


def text_box(label: Child, name: str, **given: Any) -> Node:
    return el("label", label, el("input", type="text", name=name, autocomplete="off", **given))


def tick_box(label: Child, ticked: bool, action: Action, key: str) -> Node:
    inside = el("span", "✓" * ticked, aria_hidden=True), el("span", label)
    given = {"role": "checkbox", "aria_checked": ticked, "on_click": action, "data_any_turn": True}
    return el("button.cl-button.cl-tick", inside, type="button", key=key, **given)


def submit(label: str, *, main: bool = True) -> Node:
    return el("button.cl-button" + ".cl-main" * main, label, type="submit")


class Confirm:
    """A button that asks before it removes something."""

    def __init__(self) -> None:
        self.asking = False

    def _ask(self, asking: bool) -> None:
        self.asking = asking

    def draw(
        self, words: str, no: str, yes: str, remove: Callable[[], None], **more: Any
    ) -> Iterator[Node]:
        def confirmed() -> None:
            self.asking = False
            remove()

        if self.asking:
            yield button(no, partial(self._ask, False), data_focus=True)
            yield button(yes, confirmed, **more)
        else:
            yield button(words, partial(self._ask, True))


def file_chooser(key: str, action: Action, largest: int, **more: Any) -> Node:
    given = {"on_file": action, "data_largest": largest, "data_any_turn": True, **more}
    return el("input", type="file", key=key, **given)


def file_button(label: str, key: str, action: Action, largest: int, **more: Any) -> Node:
    return el("label.cl-button", label, file_chooser(key, action, largest, **more))


def paste_form(name: str, words: str, action: Action, label: str, *more: Child) -> Node:
    """Its box is never redrawn, so what was pasted stays there to be corrected."""
    box = el("textarea", name=name, rows=4, spellcheck="false", autocomplete="off")
    parts = el("label.cl-pool-field", words, box), el(".cl-lab-buttons", submit(label), more)
    return form(".cl-lab-stack", name, action, parts)


def pager(size: int, step: int, first: int, turn_to: Action, what: str = "rows") -> Child:
    """A menu of a long table's pages."""
    pages = {at: f"{at + 1} to {min(at + step, size)}" for at in range(0, size, step)}
    return len(pages) > 1 and wide_menu(f"Which {what}?", what, pages, first, turn_to)


def list_items(items: Sequence[Child]) -> list[Node]:
    """The first of them, and how many more there are."""
    more = [f"And {len(items) - _MOST_LISTED:,} more."] * (len(items) > _MOST_LISTED)
    return [el("li", each) for each in (*items[:_MOST_LISTED], *more)]
