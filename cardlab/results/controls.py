"""The controls that the marks page and the pool page share."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from cardlab.ui.controls import select
from cardlab.ui.nodes import Child, Node, button, el

_MOST_LISTED = 50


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


def file_chooser(key: str, action: Any, largest: int, **more: Any) -> Node:
    given = {"on_file": action, "data_largest": largest, "data_any_turn": True, **more}
    return el("input", type="file", key=key, **given)


def paste_form(name: str, words: str, action: Any, submit: str, *more: Child) -> Node:
    """Its box is never redrawn, so what was pasted stays there to be corrected."""
    box = el("textarea", name=name, rows=4, spellcheck="false", autocomplete="off")
    buttons = el(".cl-lab-buttons", el("button.cl-button.cl-main", submit, type="submit"), more)
    parts = [el("label.cl-pool-field", words, box), buttons]
    return el("form.cl-lab-stack", parts, key=name, on_submit=action, data_any_turn=True)


def pager(size: int, step: int, first: int, turn_to: Callable[[int], object]) -> Child:
    """A menu of a long table's pages."""
    pages = {at: f"{at + 1} to {min(at + step, size)}" for at in range(0, size, step)}
    menu = select(pages, first, turn_to, key="rows", data_any_turn=True)
    return len(pages) > 1 and el("label.cl-pool-field", "Which rows?", menu)


def list_items(items: Sequence[Child]) -> list[Node]:
    """The first of them, and how many more there are."""
    more = [f"And {len(items) - _MOST_LISTED:,} more."] * (len(items) > _MOST_LISTED)
    return [el("li", each) for each in (*items[:_MOST_LISTED], *more)]
