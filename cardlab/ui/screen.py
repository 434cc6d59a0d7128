"""How any screen talks to a browser: a description goes out, and messages come back."""

import logging
from abc import ABC, abstractmethod
from base64 import b64decode, b64encode
from collections.abc import Callable, Sequence
from functools import lru_cache
from hashlib import blake2b
from pkgutil import resolve_name
from typing import Any, NamedTuple

from cardlab.text.refusal import Refusal
from cardlab.ui.nodes import Action, Node, el

log = logging.getLogger("cardlab")
# A message may stand inside these. It would break up a label, a sentence or a row of a table.
_BLOCKS = ("div", "form", "section", "details", "fieldset")


class Download(NamedTuple):
    """Returned by an action, to hand the user a file."""

    name: str
    text: str | bytes

    def as_json(self) -> dict[str, str]:
        if isinstance(self.text, bytes):
            return {"name": self.name, "base64": b64encode(self.text).decode()}
        return {"name": self.name, "text": self.text}


class Upload(bytes):
    """Given to an `on_file` action: a file's bytes, with its `name`."""

    name = ""


class Followed(NamedTuple):
    """What another screen on the page has kept: the reader's own, and in a class everyone's."""

    own: Callable[[], Any] | None = lambda: None
    everyones: Callable[[], list[Any]] | None = None


class Browser(NamedTuple):
    """What a browser said of itself with its last message. It may say nothing."""

    time: str = ""  # by its own clock: ISO 8601, with its offset from UTC
    work: str = ""  # the id of the work that it keeps


class Screen(ABC):
    """Something to look at and use. A host sends `describe()` and passes replies to `handle()`."""

    # The ids of its questions. Its own id may change with any one of them, and these find its work.
    parts: Sequence[str] = ()
    followed = Followed()  # a host sets it, for a screen that shows another's work
    # Whether it keeps other people's work. A browser has room for that apart from the user's own.
    keeps_apart = False
    # The query that its page takes, to have work of its own. While it is None, nothing is kept.
    work_query: str | None = ""
    is_private = False  # no notebook or browser may store what it shows, or what is typed in it
    browser = Browser()  # a host sets it

    def __init__(self) -> None:
        # Raised whenever the choices on offer change. A message from an earlier turn is
        # ignored, so a click that arrives twice or late does nothing.
        self.turn = 0
        self.problem = ""
        self._used = ""  # the key of the control that `problem` is about
        self._offered: dict[str, Node] = {}
        self._receipt: dict[str, float] = {}  # tells the browser that its typing has arrived
        self._pieces = bytearray()  # of a large file, so far

    @abstractmethod
    def draw(self) -> Node: ...

    def keep(self) -> Any:
        """The user's work, as JSON can hold it, or None while there is nothing to keep.

        A seed is worth keeping before any work is done, if the user may have read its question.
        """
        return None

    def restore(self, kept: Any) -> None:  # noqa: B027
        """Carry on from what `keep` gave. If it cannot be used, raise, and change nothing."""

    def progress(self) -> tuple[int, int]:
        """How many of this screen's tasks are done, and how many it has."""
        return 0, 0

    def describe(self) -> dict[str, Any]:
        """All that the browser is told, as JSON can hold it."""
        try:
            drawing = self.draw()
        except Exception as error:  # it may be a user's own game, and a widget would say nothing
            self.fail(error)
            drawing = None
        problem = el("p.cl-problem", self.problem, role="alert", key="problem")
        writer = _Writer(problem if self.problem else None, beside=self._used)
        body = [writer.write(el("div", drawing, key="drawing"))] if drawing else []
        if writer.unplaced:  # no control caused it, or that one has gone
            body.insert(0, writer.write(problem))
        root: dict[str, Any] = {"tag": "div", "children": body}
        if self.is_private:
            root["attributes"] = {"data-private": ""}
        self._offered = writer.offered
        return {"turn": self.turn, "root": root, "art": writer.art, **self._receipt}

    def handle(self, message: object) -> Download | None:
        """Do what a message asks, if the last description offered it."""
        if not isinstance(message, dict):
            return None
        node, event = self._offered.get(str(message.get("key"))), str(message.get("event"))
        if node is None or event not in node.actions:
            return None
        if not self.is_current(message) and "data-any-turn" not in node.attributes:
            return None
        if isinstance(receipt := message.get("receipt"), float) and 0 <= receipt < 1:
            self._receipt = {"receipt": receipt}
        if event not in (
            "timer",
            "classes",
        ):  # an error stays until the user has moved on
            self.problem, self._used = "", str(message["key"])
        try:
            value = message.get("value")
            if event == "file":
                result = self._receive(node, value)
            else:
                result = _call(node.actions[event], event, value)
        except Exception as error:
            self.fail(error)
            if event == "timer":
                self._used = ""
            return None
        return result if isinstance(result, Download) else None

    def _receive(self, chooser: Node, value: object) -> object:
        """A large file comes in pieces, and the action is called with the whole."""
        sent = value if isinstance(value, dict) else {"content": value}
        start, content, self._pieces = sent.get("start", 0), self._pieces, bytearray()
        if not start:
            content.clear()
        if start != len(content) or start > int(chooser.attributes.get("data-largest", 0)):
            raise Refusal("That file did not arrive whole. Choose it again.")
        piece = sent.get("content")
        content += piece if isinstance(piece, bytes) else b64decode(str(piece))
        if sent.get("more"):
            self._pieces = content
            return None
        upload = Upload(content)
        upload.name = str(sent.get("name", ""))
        return chooser.actions["file"](upload)

    def _ipython_display_(self) -> None:
        """As a cell's last value, it shows itself."""
        resolve_name("cardlab.hosts.jupyter.notebook:display_screen")(self)

    def is_current(self, message: object) -> bool:
        return isinstance(message, dict) and message.get("turn") == self.turn

    def fail(self, error: Exception) -> None:
        """Show a refusal as it is worded. Any other error is a bug, so its traceback is logged."""
        if isinstance(error, Refusal):
            self.problem = str(error)
        else:
            log.error("%s failed.", type(self).__name__, exc_info=error)
            self.problem = (
                f"Something went wrong, and it is not your mistake. {type(error).__name__}: {error}"
            )


def _call(action: Action, event: str, value: object) -> object:
    if event in ("click", "timer"):
        return action()
    if event == "submit":
        fields = value if isinstance(value, dict) else {}
        return action({str(name): str(text) for name, text in fields.items()})
    return action(str(value))


@lru_cache(512)
def _name_of(art: str) -> str:
    return blake2b(art.encode(), digest_size=6).hexdigest()


class _Writer:
    """Turns nodes into plain data, noting the actions and sending each picture once."""

    def __init__(self, problem: Node | None, beside: str) -> None:
        """`problem` is written just after the control whose key is `beside`."""
        self.unplaced, self._beside, self._passed = problem, beside, False
        self.offered: dict[str, Node] = {}
        self.art: dict[str, str] = {}
        self._keys: dict[str, int] = {}  # how often each has been used

    def write(self, node: Node) -> dict[str, Any]:
        data: dict[str, Any] = {"tag": node.tag}
        if node.attributes:
            data["attributes"] = node.attributes
        if key := node.key or (node.tag if node.actions else ""):
            uses = self._keys[key] = self._keys.get(key, 0) + 1
            data["key"] = key if uses == 1 else f"{key}#{uses}"
            if node.actions:
                data["on"] = list(node.actions)
                self.offered[data["key"]] = node
        if node.art:
            data["art"] = _name_of(node.art)
            self.art[data["art"]] = node.art
        if node.children:
            children: list[Any] = []
            data["children"] = children
            for child in node.children:
                if isinstance(child, str):
                    children.append(child)
                elif child.is_fixed:
                    written, art = child.written or _written_once(child)
                    children.append(written)
                    if art:
                        self.art.update(art)
                else:
                    children.append(self.write(child))
                if self._passed:
                    self._place_problem(node, children)
        if self.unplaced and data.get("key") == self._beside:
            self._passed = True
            self._place_problem(node, data.setdefault("children", []))
        return data

    def _place_problem(self, parent: Node, children: list[Any]) -> None:
        if self.unplaced and parent.tag in _BLOCKS:
            problem, self.unplaced, self._passed = self.unplaced, None, False
            children.append(self.write(problem))


def _written_once(node: Node) -> tuple[dict[str, Any], dict[str, str]]:
    writer = _Writer(None, beside="")
    node.written = written = writer.write(node), writer.art
    return written
