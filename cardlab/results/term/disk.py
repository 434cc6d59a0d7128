"""A gradebook in its class's file on this computer, whether or not a live class holds the file."""

import json
import secrets
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from cardlab.results import class_file
from cardlab.results.class_file import InUse, look_at, waiting_folder, written_beside
from cardlab.results.store import NotSaved, Store
from cardlab.results.term.class_copy import ClassCopy, OwnHome
from cardlab.text.refusal import Refusal

_PATIENCE = 15  # seconds, for a live class


class _Visit(Store):
    """Opening it mends what a crash has left, and takes in the changes that are waiting."""

    _patience = 0


class OnDisk(OwnHome):
    """The class is made if there is none. `refresh` before changing the book, and `save` after."""

    def __init__(self, path: Path) -> None:
        self.path, self.name = path.absolute(), unquote(path.stem)
        self._seen: object = None  # how the file looked when it was read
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
        self._seen = None  # whatever happens, the book goes back to what the file holds
        self._check_it_is_there()
        left = waiting_folder(self.path) / f"{time.time_ns():020}-{secrets.token_hex(4)}.json"
        try:
            written_beside(json.dumps(changes).encode(), left).replace(left)
            for _ in _tries():
                self._visit()
                if not left.exists():
                    return self.refresh()
        except (OSError, Refusal) as error:
            left.unlink(missing_ok=True)
            raise NotSaved(f"That was not saved. {error}") from None
        raise NotSaved(
            f"That is not saved yet: the program that has “{self.name}” open does not answer. "
            "It will be saved when that one does, or when the class is next opened."
        )

    def _visit(self) -> None:
        with suppress(InUse):
            visit = _Visit(self.path)
            try:
                visit.take_in()  # opening says nothing of a failure
            finally:
                visit.close()

    def _check_it_is_there(self) -> None:
        if not self.path.exists():
            raise class_file.CannotOpen(f"“{self.name}” has been deleted or renamed.")

    def _look(self) -> object:
        return look_at(self.path), sorted(waiting_folder(self.path).glob("*.json"))

    def _is_mid_save(self) -> bool:
        return any(any(look_at(Path(f"{self.path}{end}"))[1:2]) for end in ("-journal", "-wal"))

    def _read(self) -> ClassCopy:
        """It takes no lock. What is the same before and after a moment with no save is whole."""
        for _ in _tries():
            self._check_it_is_there()
            if self._is_mid_save() or any(waiting_folder(self.path).glob("*.json")):
                self._visit()
            with suppress(OSError):  # it may be being replaced
                seen, content = self._look(), self.path.read_bytes()
                if not self._is_mid_save() and content == self.path.read_bytes():
                    copy = ClassCopy(self.path, self.name, content)
                    self._seen = seen
                    return copy
        raise Refusal(f"{self.path} cannot be read: it is in use, or is not yours. Try again.")


def _tries() -> Iterator[None]:
    until = time.monotonic() + _PATIENCE
    while time.monotonic() < until:
        yield
        time.sleep(0.03)
