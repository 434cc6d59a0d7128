"""A lesson's screens, drawn inside one screen: in a live class, or from a link."""

from collections.abc import Callable
from functools import partial
from typing import Any

from cardlab.text.refusal import Refusal
from cardlab.ui.nodes import Node, el
from cardlab.ui.screen import Download, Screen

Json = dict[str, Any]


class Hosted:
    """One of several screens on a step. It is used by `describe` and `handle`, as by any host."""

    def __init__(self, name: str, screen: Screen, used: Callable[[], None]) -> None:
        """`used` is called after each thing that is done on it."""
        self.name, self.screen, self._used = name, screen, used
        self._first_turn = screen.describe()["turn"]

    @property
    def turns(self) -> int:
        return int(self.screen.turn - self._first_turn)

    @property
    def revealed(self) -> bool:
        return _is_revealed(self.screen.describe()["root"])

    def draw(self) -> Node:
        description = self.screen.describe()
        node = self._node(description["root"], description)
        return el(".cl-lesson-screen", node, key=f"screen {self.name}", tabindex=-1)

    def _node(self, data: Json, description: Json) -> Node:
        children = [
            child if isinstance(child, str) else self._node(child, description)
            for child in data.get("children", ())
        ]
        node = Node(data["tag"], data.get("attributes", {}), children)
        if "key" in data:  # two screens on a step may have the same keys
            node.key = f"{self.name}/{data['key']}"
        if "art" in data:
            node.art = description["art"][data["art"]]
        for event in data.get("on", ()):
            if event != "file":
                message = {"turn": description["turn"], "key": data["key"], "event": event}
                node.actions[event] = partial(self._tell, message)
        return node

    def _tell(self, message: Json, value: Any = None) -> Download | None:
        screen = self.screen
        file = screen.handle(message | {"value": value})
        self._used()
        if problem := screen.problem:  # it is for the whole page to show
            screen.problem = ""
            raise Refusal(problem)
        return file


class Hosting(Screen):
    """Its turn moves on with those of the screens in `_hosted`."""

    def __init__(self) -> None:
        self._hosted: dict[str, Hosted] = {}
        super().__init__()

    @property
    def turn(self) -> int:
        return self._own_turns + sum(each.turns for each in self._hosted.values())

    @turn.setter
    def turn(self, turn: int) -> None:
        self._own_turns = turn - sum(each.turns for each in self._hosted.values())


def _is_revealed(data: Json | str) -> bool:
    if isinstance(data, str):
        return False
    here = "data-revealed" in data.get("attributes", ())
    return here or any(map(_is_revealed, data.get("children", ())))
