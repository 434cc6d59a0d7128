"""Small drawings that several of a class's pages use."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from cardlab.text.numbers import formatted
from cardlab.text.refusal import Refusal
from cardlab.ui.controls import submit, text_box
from cardlab.ui.nodes import Action, Child, Node, button, el

# For what means the same in every turn, so that a press is never too late.
steady_button = partial(button, data_any_turn=True)


def bare_button(style: str, key: str, action: Action, *content: Child, **given: Any) -> Node:
    """A `steady_button` with a look of its own."""
    given |= {"type": "button", "on_click": action, "data_any_turn": True}
    return el(f"button{style}", content, key=key, **given)


def share_bars(counts: Mapping[str, float], out_of: int | None, *, figures: bool = True) -> Node:
    """A bar for each count, on a track that only `out_of` fills. With None, they are shares."""
    rows = []
    for label, count in counts.items():
        share = count / (out_of or 1)
        bar = el("span.cl-ask-bar", el("span", style=f"width:{share:.1%}"), aria_hidden=True)
        percent = formatted(share, ".0%")
        figure = figures and (percent if out_of is None else f"{count} ({percent})")
        rows.append(el("li", el("span", label, dir="auto"), bar, el("b", figure)))
    return el("ul.cl-ask-votes", rows)


def without_actions(node: Node, reword: Callable[[str], str] = str) -> Node:
    """A copy with no actions, and nothing that would take the keys or the focus of another page."""
    attributes = {
        name: reword(text) if name in ("title", "aria-label") else text
        for name, text in node.attributes.items()
        if name != "data-focus"
    }
    children = [
        reword(child) if isinstance(child, str) else without_actions(child, reword)
        for child in node.children
    ]
    return Node(node.tag, attributes, children, art=node.art)


def inert(node: Node) -> Node:
    """As it is drawn, with nothing that can be used."""
    return Node("div", {"inert": ""}, [without_actions(node)])


def delete_form(summary: str, label: str, key: str, action: Callable[[], None]) -> Node:
    """Folded away. It asks for a word to be typed, since `action` cannot be undone."""

    def confirm(fields: dict[str, str]) -> None:
        if fields.get("word", "").strip().casefold() != "delete":
            raise Refusal("Nothing was deleted. To go ahead, type the word delete.")
        action()

    word = text_box("This cannot be undone. Type the word delete", "word", size=8)
    form = el("form.cl-lab-form", word, submit(label, main=False), key=key, on_submit=confirm)
    return el("details", el("summary", summary), form, key=summary)
