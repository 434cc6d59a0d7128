"""A gradebook in its class's file on this computer, whether or not a live class holds the file."""

import json
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from cardlab.results import class_file
from cardlab.results.class_file import InUse, look_at, path_of, waiting_folder, written_beside
from cardlab.results.store import STALE, WAS, NotSaved, Store
from cardlab.results.term.book import Changes, ids_in, upsets
from cardlab.results.term.class_copy import ClassCopy, OwnHome
from cardlab.text.refusal import Refusal
from cardlab.ui.nodes import Child, button, el

_PATIENCE = 15  # seconds, for a live class
_LONG = "attempts", "workings", "codes", "copies"  # too long to read at each save
_CLASH = "That was not saved: the class has just been changed. Do it again."
_DROPPED = (
    "Some changes that waited for a busy class were not saved, because it had been changed since. "
    "Check your last marks, and add your last hand-ins again."
)


class _Basis(NamedTuple):
    """What changes are checked against."""

    records: dict[tuple[str, str], str]  # by kind and id
    ids: set[str]

    @classmethod
    def of(cls, copy: ClassCopy) -> "_Basis":
        rows = copy.db.execute(f"SELECT * FROM gradebook WHERE kind NOT IN {_LONG}")
        return cls({(kind, name): text for kind, name, text in rows}, ids_in(copy.db))


class _Visit(Store):
    """Opening it mends what a crash has left, and takes in the changes that are waiting."""

    _patience = 0


class OnDisk(OwnHome):
    """The class is made if there is none. `refresh` before changing the book, and `save` after."""

    def __init__(self, path: Path) -> None:
        self.path, self.name = path.absolute(), unquote(path.stem)
        self._seen: object = None  # how the file looked when it was read
        self._stored: _Basis  # as the file had them, before its live lessons were read
        if not path.exists():
            self._visit()
        super().__init__(self._read())

    def refresh(self) -> None:
        """See what other programs have saved."""
        if self._look() != self._seen:
            self.use(self._read())

    def save(self) -> None:
        """It returns only when the changes are in the file."""
        if not (changes := self.book.take_changes()):
            return None
        then = _Basis.of(self.copy)
        for _ in _tries():
            try:
                self._check_for_a_clash(changes, then)
            finally:
                self._seen = None  # whatever happens, the book goes back to what the file holds
            if self._send(changes):
                return self.refresh()
        raise NotSaved(_CLASH)

    def _send(self, changes: Changes) -> bool:
        """Gives False if they clashed with what was changed while they waited to be taken in."""
        left = waiting_folder(self.path) / f"{time.time_ns():020}-{secrets.token_hex(4)}.json"
        try:
            self._leave(self._from_live + changes, left)
            for _ in _tries():
                self._visit()
                if not left.exists():
                    is_stale = left.with_suffix(STALE).exists()
                    left.with_suffix(STALE).unlink(missing_ok=True)
                    return not is_stale
            self._leave(changes, left)  # the class will have read its own lessons by then
        except (OSError, Refusal) as error:
            left.unlink(missing_ok=True)
            raise NotSaved(f"That was not saved. {error}") from None
        raise NotSaved(
            f"That is not saved yet: the program that has “{self.name}” open does not answer. "
            "It will be saved when that one does, or when the class is next opened, unless it "
            "clashes with a later change. The gradebook’s page then says so."
        )

    def _leave(self, changes: Changes, file: Path) -> None:
        records, ids = self._stored
        was = [(WAS + k, n, records.get((k, n))) for k, n, _ in changes if k not in _LONG]
        sent = [(WAS, "", json.dumps([*ids])), *was, *changes]
        written_beside(json.dumps(sent).encode(), file).replace(file)

    def _check_for_a_clash(self, changes: Changes, then: _Basis) -> None:
        """Since the book was read, another program may have changed what these rest on."""
        self.refresh()
        now = _Basis.of(self.copy)
        edited = any(then.records.get(each[:2]) != now.records.get(each[:2]) for each in changes)
        if edited or upsets(changes, then.ids, now.ids):
            raise NotSaved(_CLASH)

    def _visit(self) -> None:
        with suppress(InUse):
            visit = _Visit(self.path)
            try:
                visit.take_in()  # opening says nothing of a failure
            finally:
                visit.close()

    def _look(self) -> object:
        """Each save changes the file's header, even within one tick of the disk's clock."""
        with suppress(OSError), self.path.open("rb") as file:
            waiting = sorted(waiting_folder(self.path).glob("*.json"))
            return look_at(self.path), file.read(100), waiting
        return ()

    def _is_mid_save(self) -> bool:
        """A journal starts with zeros until the file is written to. SQLite leaves such a one."""
        with suppress(OSError), Path(f"{self.path}-journal").open("rb") as journal:
            if any(journal.read(1)):
                return True
        return any(look_at(Path(f"{self.path}-wal"))[1:2])

    def _read(self) -> ClassCopy:
        """It takes no lock. What is the same before and after a moment with no save is whole."""
        for _ in _tries():
            if not self.path.exists():
                raise Refusal(f"“{self.name}” has been deleted or renamed.")
            if self._is_mid_save() or any(waiting_folder(self.path).glob("*.json")):
                self._visit()
            with suppress(OSError):  # it may be being replaced
                seen, content = self._look(), self.path.read_bytes()
                if not self._is_mid_save() and content == self.path.read_bytes():
                    copy = ClassCopy(self.path, self.name, content)
                    self._seen, self._stored = seen, _Basis.of(copy)
                    return copy
        raise Refusal(f"{self.path} cannot be read: it is in use, or is not yours. Try again.")


class InFolder:
    """The classes on this computer. Each one's key is its name."""

    is_ready, pause = True, 4.0
    _home: OnDisk | None = None

    def names(self) -> dict[str, str]:
        return {name: name for name in class_file.class_names()}

    def add(self, home: OwnHome) -> str:
        with _explained():
            class_file.put_in_place(home.copy.backup(), path_of(home.book.name))
        return home.book.name

    def open(self, key: str) -> OnDisk:
        if not (path := path_of(key)).exists():  # or it would be made again
            raise Refusal(f"“{key}” has been deleted or renamed.")
        if self._home is None or self._home.name != key:
            self._home = OnDisk(path)
        self._home.refresh()
        return self._home

    def rename(self, key: str, name: str) -> None:
        self.open(key)  # which leaves no journal or change waiting, unless a class holds it
        with _explained():
            class_file.rename(path_of(key), name)

    def delete(self, key: str) -> None:
        class_file.check_unused(path_of(key))
        self._home = None
        with _explained():
            class_file.delete(path_of(key))

    def draw(self, key: str) -> Child:
        said = "Each change is saved on this computer." if key else f"Kept in {class_file.folder()}"
        # A sender that is still waiting clears its own at once.
        before = f"{time.time_ns() - (_PATIENCE + 1) * 10**9:020}"
        stale = waiting_folder(path_of(key)).glob(f"*{STALE}") if key else ()
        if dropped := next((each for each in stale if each.name < before), None):
            seen = button("I have checked", lambda: dropped.unlink(missing_ok=True))
            return el(".cl-classes-row", el("p", _DROPPED, role="alert"), seen, data_warns=True)
        return el("p.cl-fine", said)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(f"Cannot change {error.filename or 'the file'}: {error.strerror}.") from None


def _tries() -> Iterator[None]:
    until = time.monotonic() + _PATIENCE
    yield
    while time.monotonic() < until:
        time.sleep(0.03)
        yield
