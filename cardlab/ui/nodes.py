"""The elements that a screen is described with: HTML and SVG tags, and what using them does.

Text in a node always stays text. Only `picture` takes markup, and that is cardlab's own art.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from html import escape
from typing import Any, TypeAlias

Action: TypeAlias = Callable[..., Any]
Child: TypeAlias = "Node | str | int | bool | Iterable[Child] | None"


@dataclass
class Node:
    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    children: list["Node | str"] = field(default_factory=list)
    key: str = ""  # the same from one drawing to the next, for anything that moves or acts
    actions: dict[str, Action] = field(default_factory=dict)  # by the name of the event
    art: str = ""

    def _repr_html_(self) -> str:
        attributes = "".join(f' {name}="{escape(text)}"' for name, text in self.attributes.items())
        inner = [escape(c) if isinstance(c, str) else c._repr_html_() for c in self.children]
        return f"<{self.tag}{attributes}>{self.art}{''.join(inner)}</{self.tag}>"


def el(selector: str, *children: Child, key: str = "", **given: Any) -> Node:
    """An element, such as `el("p.cl-note", "Hello", aria_live="polite")`.

    Children may be nested in lists. Any that is None, False or "" is left out.
    `on_click` and `on_timer` take a function of no arguments. `on_input` and `on_change` are
    given the text, `on_submit` the text of each named field, and `on_file` the file's bytes.
    """
    tag, *classes = selector.split(".")
    node = Node(tag or "div", children=list(_flat(children)), key=key)
    if classes := [name for name in classes if name]:
        node.attributes["class"] = " ".join(classes)
    for word, value in given.items():
        name = word.rstrip("_").replace("_", "-")
        if value is None:
            continue
        if name.startswith("on-"):
            node.actions[name.removeprefix("on-")] = value
        elif name.startswith("aria-") and isinstance(value, bool):
            node.attributes[name] = str(value).lower()
        elif value is not False:
            node.attributes[name] = "" if value is True else str(value)
    return node


def _flat(children: Iterable[Child]) -> Iterator[Node | str]:
    for child in children:
        if child is None or isinstance(child, bool) or child == "":
            continue
        if isinstance(child, Node):
            yield child
        elif isinstance(child, str | int):
            yield str(child)
        else:
            yield from _flat(child)


def button(label: str, action: Action, *, main: bool = False, **given: Any) -> Node:
    """A button. The `main` one stands out."""
    style = "button.cl-button.cl-main" if main else "button.cl-button"
    return el(style, label, **{"key": label, "type": "button", "on_click": action, **given})


def picture(art: str, box: str = "0 0 100 140", style: str = "") -> Node:
    """SVG markup, hidden from screen readers: whatever holds it says what it shows."""
    node = el(f"svg.{style}", viewBox=box, aria_hidden=True)
    node.art = art
    return node


def timer(seconds: float, action: Action, key: str = "timer") -> Node:
    """Something that happens by itself. The browser keeps the time, so no host needs a clock.

    It starts again when the turn or its key changes.
    """
    return el("span", key=key, hidden=True, data_wait=round(seconds * 1000), on_timer=action)
