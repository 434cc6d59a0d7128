"""The elements that a screen is described with: HTML and SVG tags, and what using them does.

Text in a node always stays text. Only `picture` takes markup, and that is cardlab's own art.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache, wraps
from html import escape
from typing import Any, TypeAlias

Action: TypeAlias = Callable[..., Any]
Child: TypeAlias = "Node | str | int | bool | Iterable[Child] | None"

_MOST_REUSED = 4096  # by each function: a class has hundreds of tables


@dataclass(slots=True)
class Node:
    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    children: list["Node | str"] = field(default_factory=list)
    key: str = ""  # the same from one drawing to the next, for anything that moves or acts
    actions: dict[str, Action] = field(default_factory=dict)  # by the name of the event
    art: str = ""
    is_fixed: bool = field(default=False, compare=False)  # see `fixed`
    written: Any = field(default=None, compare=False, repr=False)  # as a screen described it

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
    tag, classes = _tag_and_classes(selector)
    attributes, actions = {"class": classes} if classes else {}, {}
    for word, value in given.items():
        if value is None:
            continue
        kind, name = _kind_and_name(word)
        if kind == "on":
            actions[name] = value
        elif value is not True and value is not False:
            attributes[name] = str(value)
        elif kind == "aria":
            attributes[name] = "true" if value else "false"
        elif value:
            attributes[name] = ""
    return Node(tag, attributes, _flat(children, []), key, actions)


@lru_cache(1024)
def _tag_and_classes(selector: str) -> tuple[str, str]:
    tag, *classes = selector.split(".")
    return tag or "div", " ".join(filter(None, classes))


@lru_cache(1024)
def _kind_and_name(word: str) -> tuple[str, str]:
    """`on_click` is ("on", "click"), and `aria_label` is ("aria", "aria-label")."""
    name = word.rstrip("_").replace("_", "-")
    kind, dash, rest = name.partition("-")
    return kind if dash else "", rest if dash and kind == "on" else name


def _flat(children: Iterable[Child], flat: list[Node | str]) -> list[Node | str]:
    for child in children:
        if isinstance(child, Node):
            flat.append(child)
        elif isinstance(child, str):
            if child:
                flat.append(str(child))
        elif child is None or child is False or child is True:
            continue
        elif isinstance(child, int):
            flat.append(str(child))
        else:
            _flat(child, flat)
    return flat


def fixed(node: Node) -> Node:
    """Promise that nothing in a node will change, so that it need be described only once.

    That is worth it for a node that is kept and drawn again. If anything in it has a key or an
    action, it is described each time as usual.
    """
    inner = [child for child in node.children if isinstance(child, Node)]
    if not (node.is_fixed or node.key or node.actions):
        node.is_fixed = all(fixed(child).is_fixed for child in inner)
    return node


def reused(draw: Callable[..., Node]) -> Callable[..., Node]:
    """For a function that draws from its arguments alone: its latest drawings are kept, `fixed`.

    They are shared, so they must have no actions, and nothing may change them.
    """

    @lru_cache(_MOST_REUSED)
    def kept(*given: Any) -> Node:
        return fixed(draw(*given))

    @wraps(draw)
    def drawn(*given: Any) -> Node:
        try:
            return kept(*given)
        except TypeError:  # a user's layout may give a node or a list in place of text
            return draw(*given)

    return drawn


def loosened(node: Node) -> Node:
    """A node that may be changed: this one, or a copy if it is `fixed`."""
    return copied(node) if node.is_fixed else node


def copied(node: Node) -> Node:
    """A node that looks the same and shares its children, with no key or actions."""
    return Node(node.tag, node.attributes.copy(), node.children.copy(), "", {}, node.art)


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
