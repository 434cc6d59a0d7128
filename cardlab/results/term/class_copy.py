"""A class's file in memory. It needs no disk, so a browser can hold one."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path
from weakref import finalize

from cardlab.results.class_file import CannotOpen, ClassFile, Damaged, file_name
from cardlab.results.migrations.class_tables import MIGRATIONS
from cardlab.results.term.book import Book, Changes, apply, erases
from cardlab.results.term.live import read_live
from cardlab.ui.screen import Download

LARGEST_FILE = 200_000_000  # bytes, of one that is opened on a page
_PARTS = "SELECT m.type, m.name, c.name FROM sqlite_master m LEFT JOIN pragma_table_info(m.name) c"


class ClassCopy(ClassFile):
    """Checked and brought up to date, as a file is. With no `content`, it is a new class."""

    def __init__(self, path: Path, name: str, content: bytes | None = None) -> None:
        self.path, self.name = path, name
        self._db = sqlite3.connect(":memory:", check_same_thread=False)  # a kernel has several
        finalize(self, self._db.close)
        try:
            if content is not None:
                if not content.startswith(b"SQLite format 3\0"):
                    raise Damaged(path, "it is not a class file")
                # In memory there is no write-ahead log, which these two bytes may ask for.
                logged = content[18:20] != b"\1\1"
                self._db.deserialize(content[:18] + b"\1\1" + content[20:] if logged else content)
            self._bring_up_to_date(self._checked_version(len(content)) if content else 0)
            with closing(sqlite3.connect(":memory:")) as usual:
                usual.executescript("; ".join(MIGRATIONS))
                if set(self._db.execute(_PARTS)) != set(usual.execute(_PARTS)):
                    raise Damaged(path, "it is not a class file")
        except (CannotOpen, sqlite3.Error, json.JSONDecodeError) as error:
            raise self._why_not(error) from None

    def apply(self, changes: Changes) -> None:
        with self._db:
            apply(changes, lambda query, *values: self._db.execute(query, values))
        if erases(changes):
            self._db.execute("VACUUM")  # as in `Store.commit`


class OwnHome:
    """A Home that is a copy in memory."""

    def __init__(self, copy: ClassCopy) -> None:
        self.copy, self.book = copy, Book(copy.db, copy.name)
        self._read_live()
        self.changes: Changes = []  # that have been made to the copy
        self.is_downloaded = False  # as it is now

    def save(self) -> None:
        if changes := self.book.take_changes():
            self.copy.apply(changes)
            self.changes += changes
            self.is_downloaded = False

    def use(self, copy: ClassCopy) -> None:
        self.copy = copy
        self.book.read(copy.db)
        self._read_live()

    def _read_live(self) -> None:
        """Any reader can work these changes out, so they are no reason to save."""
        read_live(self.book)
        self._from_live = self.book.take_changes()
        self.copy.apply(self._from_live)

    def back_up(self) -> Download:
        self.is_downloaded = True
        return Download(file_name(self.book.name), self.copy.backup())
