"""The gradebook's page in a running class. Only a page that has shown the secret is given it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from cardlab.classroom.activity import Activity
from cardlab.classroom.book import ClassBook, Copy, Snapshot
from cardlab.classroom.downloads import Downloader
from cardlab.classroom.lessons.shelf import file_of
from cardlab.classroom.pieces import steady_button
from cardlab.classroom.room import Room
from cardlab.results.store import Json
from cardlab.results.term.book import Book
from cardlab.results.term.grid import Grid
from cardlab.results.term.page import Gradebook
from cardlab.ui.nodes import Node, el
from cardlab.ui.screen import Download, Screen


class BookPage(Screen):
    """It passes messages to a `Gradebook` in the other thread, and shows what that last drew."""

    def __init__(self, room: Room) -> None:
        super().__init__()
        self._room = room
        self._described: Json | None = None
        self._edition = 0  # of the book, when it was described
        self._starting: list[Activity] = []
        self._downloader = Downloader(room, self, self._downloaded)
        room.gradebook.watchers.add(self._look_again)
        self.begin()

    def begin(self) -> None:
        """From what is on the disk."""
        self._inner: Gradebook | None = None
        self._room.gradebook.copy_again()
        self.take({})

    def close(self) -> None:
        self._room.gradebook.watchers.discard(self._look_again)

    def _look_again(self) -> None:
        if self._edition != self._room.gradebook.book.edition:
            self.take({})

    def take(self, message: Json, answer: Callable[[], None] = lambda: None) -> None:
        if self._room.names_hidden:
            self.handle(message)
            message = {}
        self._room.gradebook.use(partial(self._act, message), partial(self._acted, answer))

    def _act(self, message: Json) -> Json | None:
        room = self._room
        if (inner := self._inner) is None:
            own = [file_of(room.notebooks, name) for name in room.shelf.own()]
            inner = self._inner = _Titled(room.gradebook, [each for each in own if each.exists()])
            inner.start_practice, inner.downloader = self._start_practice, self._downloader
        inner.handle(message)
        value = message.get("value")
        if isinstance(value, dict) and value.get("more") is True:  # of a file
            return self._described
        self._edition = inner.book.edition
        return inner.describe()

    def _start_practice(self, title: str, ids: list[str]) -> None:
        plan = {"kind": "exercises", "bank": ids, "title": title}
        self._starting.append(self._room.prepared(plan))

    def _downloaded(self) -> None:
        if self._inner:
            self._inner.problem, self.problem = self.problem, ""
        self.take({})

    def _acted(self, answer: Callable[[], None], found: Any) -> None:
        if isinstance(found, Exception):
            self.fail(found)
            found = None
        self._described = found
        self._room.sending.append((self, ""))
        answer()
        while self._starting:
            self._room.start(self._starting.pop())

    def describe(self) -> Json:
        return (not self._room.names_hidden and self._described) or super().describe()

    def draw(self) -> Node:
        show = steady_button("Show names", partial(self._room.hide_names, False))
        hidden = el("p", "Names are hidden, so the gradebook is too."), el("div", show)
        opening = not self.problem and el("p", "Opening it…", role="status")
        said = hidden if self._room.names_hidden else opening
        return el(".cl-class", _heading(self._room.store.name), said)


class _Titled(Gradebook):
    home: ClassBook
    downloader: Downloader

    def download(self, make: Callable[[Grid], Download]) -> None:
        self.downloader.start(partial(_made, make, Snapshot.of(self.home.copy), self.grid.today))

    def draw(self) -> Node:
        return el("div", _heading(self.book.name), self.downloader.draw(), super().draw())


def _made(make: Callable[[Grid], Download], snapshot: Snapshot, today: str) -> Download:
    return make(Grid(Book(Copy(snapshot).db, snapshot.name), today))


def _heading(name: str) -> Node:
    return el("h1.cl-teach-book", el("bdi", name), ": gradebook")
