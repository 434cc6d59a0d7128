"""Asking before something that cannot be undone."""

from collections.abc import Callable

from cardlab.text.refusal import Refusal
from cardlab.ui.nodes import Node, el


def for_good(summary: str, label: str, key: str, action: Callable[[], None]) -> Node:
    def confirm(fields: dict[str, str]) -> None:
        if fields.get("word", "").strip().casefold() != "delete":
            raise Refusal("Nothing was deleted. To go ahead, type the word delete.")
        action()

    word = el("input", type="text", name="word", autocomplete="off", size=8)
    form = el(
        "form.cl-lab-form",
        el("label", "This cannot be undone. Type the word delete", word),
        el("button.cl-button", label, type="submit"),
        key=key,
        on_submit=confirm,
    )
    return el("details", el("summary", summary), form, key=summary)
