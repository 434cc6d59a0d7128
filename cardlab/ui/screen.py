"""How any screen talks to a browser: a description goes out, and messages come back."""

from abc import ABC, abstractmethod
from base64 import b64decode
from collections import Counter
from hashlib import blake2b
from typing import Any, NamedTuple

from cardlab.ui.nodes import Action, Node, el


class Download(NamedTuple):
    """Returned by an action, to hand the user a file."""

    name: str
    text: str


class Screen(ABC):
    """Something to look at and use. A host sends `describe()` and passes replies to `handle()`."""

    def __init__(self) -> None:
        # Raised whenever the choices on offer change. A message from an earlier turn is
        # ignored, so a click that arrives twice or late does nothing.
        self.turn = 0
        self.problem = ""
        self._offered: dict[str, Node] = {}

    @abstractmethod
    def draw(self) -> Node: ...

    def describe(self) -> dict[str, Any]:
        """All that the browser is told, as JSON can hold it."""
        try:
            drawing = self.draw()
        except Exception as error:  # it may be a user's own game, and a widget would say nothing
            self.fail(error)
            drawing = None
        problem = self.problem and el("p.cl-problem", self.problem, role="alert", key="problem")
        writer = _Writer()
        root = writer.write(el("div", problem, drawing and el("div", drawing, key="drawing")))
        self._offered = writer.offered
        return {"turn": self.turn, "root": root, "art": writer.art}

    def handle(self, message: object) -> Download | None:
        """Do what a message asks, if the last description offered it."""
        if not isinstance(message, dict):
            return None
        node, event = self._offered.get(str(message.get("key"))), str(message.get("event"))
        if node is None or event not in node.actions:
            return None
        if not self.is_current(message) and "data-any-turn" not in node.attributes:
            return None
        if event != "timer":  # an error stays until the user has seen it and moved on
            self.problem = ""
        try:
            result = _call(node.actions[event], event, message.get("value"))
        except Exception as error:
            self.fail(error)
            return None
        return result if isinstance(result, Download) else None

    def is_current(self, message: object) -> bool:
        return isinstance(message, dict) and message.get("turn") == self.turn

    def fail(self, error: Exception) -> None:
        """Show an error. A ValueError is taken to be worded for the user already."""
        if isinstance(error, ValueError):
            self.problem = str(error)
        else:
            self.problem = f"Something went wrong. {type(error).__name__}: {error}"


def _call(action: Action, event: str, value: object) -> object:
    if event in ("click", "timer"):
        return action()
    if event == "submit":
        fields = value if isinstance(value, dict) else {}
        return action({str(name): str(text) for name, text in fields.items()})
    return action(b64decode(str(value)) if event == "file" else str(value))


class _Writer:
    """Turns nodes into plain data, noting the actions and sending each picture once."""

    def __init__(self) -> None:
        self.offered: dict[str, Node] = {}
        self.art: dict[str, str] = {}
        self._keys: Counter[str] = Counter()

    def write(self, node: Node) -> dict[str, Any]:
        data: dict[str, Any] = {"tag": node.tag}
        if node.attributes:
            data["attributes"] = node.attributes
        if key := node.key or (node.tag if node.actions else ""):
            self._keys[key] += 1
            data["key"] = key if self._keys[key] == 1 else f"{key}#{self._keys[key]}"
        if node.actions:
            data["on"] = list(node.actions)
            self.offered[data["key"]] = node
        if node.art:
            data["art"] = blake2b(node.art.encode(), digest_size=6).hexdigest()
            self.art[data["art"]] = node.art
        if node.children:
            data["children"] = [c if isinstance(c, str) else self.write(c) for c in node.children]
        return data
