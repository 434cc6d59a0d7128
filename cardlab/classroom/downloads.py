"""A teacher's downloads, each made and encoded in another process, from a copy of the class."""

import json
from collections.abc import Callable
from functools import partial

from cardlab.classroom.room import Room
from cardlab.text.refusal import Refusal
from cardlab.ui.nodes import Node, el
from cardlab.ui.screen import Download, Screen


class Downloader:
    """One at a time, for one page. `then` is called when each has been made, or has failed."""

    def __init__(self, room: Room, page: Screen, then: Callable[[], None] = lambda: None) -> None:
        self._room, self._page, self._then, self._making = room, page, then, False

    def start(self, make: Callable[[], Download]) -> None:
        if self._making:
            raise Refusal("Your last download is still being made. Press again when it has come.")
        self._making = True
        self._room.slowly(partial(encoded, make), self._made, apart=True)

    def _made(self, file: str | Exception) -> None:
        self._making, self._page.problem = False, ""
        if isinstance(file, Exception):
            self._page.fail(file)
        else:
            self._room.sending.append((self._page, file))
        self._then()

    def draw(self) -> Node:
        return el("p", self._making and "Making your download…", role="status")


def encoded(make: Callable[[], Download]) -> str:
    return json.dumps(make().as_json())
