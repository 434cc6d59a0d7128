"""A running class's gradebook. It is used only in another thread, and from a copy of the class.

Uses take turns. The room stores what one has changed before the next begins.
"""

import sqlite3
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from cardlab.classroom._feedback import Feedback, offers_in
from cardlab.results.store import Store
from cardlab.results.term.book import Book, Changes
from cardlab.results.term.live import read_live, read_places

if TYPE_CHECKING:
    from cardlab.classroom.room import Room

_LOOK_SECONDS = 1  # between looks for what other programs have left
_REST_SECONDS = 5  # before students' further work is read


class Snapshot(NamedTuple):
    """A class as it is at one moment, for another thread or process to open."""

    path: Path
    name: str
    id: str
    content: bytes

    @classmethod
    def of(cls, store: Store) -> "Snapshot":
        return cls(store.path, store.name, store.id, store.db.serialize())


class Copy(Store):
    """A class in memory, in which no activity is on."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.path, self.name, self.id, content = snapshot
        self._db = sqlite3.connect(":memory:", check_same_thread=False)
        self._db.deserialize(content)
        self._db.execute("PRAGMA foreign_keys = ON")
        self.set_current(None)

    def _change(self, query: str, *values: object) -> int:
        return self._db.execute(query, values).lastrowid or 0


def _unread(snapshot: Snapshot) -> Changes:
    read_live(book := Book(Copy(snapshot).db, snapshot.name))
    return book.take_changes()


class ClassBook:
    book: Book  # for the other thread, as is the copy that it is read from
    copy: Copy

    def __init__(self, room: "Room") -> None:
        self._room, self.feedback = room, Feedback(room)
        self.watchers: set[Callable[[], None]] = set()  # told when the book has changed
        self._uses: deque[tuple[Callable[[], Any], Callable[[Any], None]]] = deque()
        self._unsaved: Changes = []
        self._busy, self._look_at, self._rest_until = False, 0.0, 0.0
        self._edition = self._writes = 0  # the book's and the store's, when last in step
        self._shape: object = None  # of the room, when it was copied
        if room.store.db.execute("SELECT 1 FROM gradebook").fetchone():
            self._catch_up()  # some students may have feedback

    # The other thread. This is the gradebook's Home.

    def save(self) -> None:
        """No page hears of it until the room has stored it."""
        self.copy.apply(changes := self.book.take_changes())
        self.copy.db.commit()  # or a snapshot of it would lack them
        self._unsaved += changes

    def _do(self, snapshot: Snapshot | None, read: Changes, work: Callable[[], Any]) -> Any:
        if snapshot is not None:
            self.copy = Copy(snapshot)
            self.copy.apply(read)
            self._unsaved += read
            if hasattr(self, "book"):
                self.book.read(self.copy.db)
            else:
                self.book = Book(self.copy.db, self.copy.name)
            read_live(self.book)
            self.save()
            self._rest_until = time.monotonic() + _REST_SECONDS
        return work(), offers_in(self.book)

    # The room's thread.

    def use(self, work: Callable[[], Any], then: Callable[[Any], None]) -> None:
        """`then` is given what `work` returns, or the error that it raises."""
        self._uses.append((work, then))

    def _catch_up(self) -> None:
        self.copy_again()
        self._uses.appendleft((lambda: None, lambda _: None))

    def copy_again(self) -> None:
        self._shape = None

    def erase_removed(self) -> None:
        """From the class and from its gradebook, in one save."""
        store = self._room.store
        store.erase_removed()
        if (book := Book(store.db, store.name)).aliases:
            read_places(book)
            store.apply(book.take_changes())
        if book.aliases or self._busy:
            self._catch_up()

    def carry_on(self) -> None:
        """To be called after each commit."""
        room, now = self._room, time.monotonic()
        if self._busy:
            return
        if looking := now >= self._look_at:
            self._look_at = now + _LOOK_SECONDS
            if changes := room.store.take_in():
                self._follow(changes)
                self._catch_up()
        shape, writes = (room.shape, len(room.students)), room.store.db.total_changes
        behind = shape != self._shape or (writes != self._writes and now >= self._rest_until)
        if looking and behind and self.watchers and not self._uses:
            self._catch_up()
        if self._uses:
            self._busy, (work, then) = True, self._uses.popleft()
            if behind:
                self._shape, self._writes = shape, writes
            snapshot = Snapshot.of(room.store) if behind else None

            def begin(read: Changes | Exception) -> None:
                known = [] if isinstance(read, Exception) else read
                room.slowly(partial(self._do, snapshot, known, work), partial(self._done, then))

            if snapshot and not hasattr(self, "book"):  # a whole term may be unread
                room.slowly(partial(_unread, snapshot), begin, apart=True)
            else:
                begin([])

    def _done(self, then: Callable[[Any], None], found: Any) -> None:
        store, changes, self._unsaved, self._busy = self._room.store, self._unsaved, [], False
        if isinstance(found, Exception):
            self.copy_again()
            return then(found)
        self.feedback.offer(found[1])
        then(found[0])
        if self._edition != self.book.edition:
            self._edition = self.book.edition
            for watcher in self.watchers:
                watcher()
        before = store.db.total_changes
        store.apply(changes)
        self._writes += store.db.total_changes - before
        return self._follow(changes)

    def _follow(self, changes: Changes) -> None:
        for kind, name, _ in changes:
            if kind == "place":
                self._room.remove(int(name))
