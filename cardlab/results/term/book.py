"""Reads a gradebook's records from a class's file, and collects the changes to them."""

import json
import sqlite3
import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterator, Mapping, MutableMapping
from typing import Any, Generic, TypeVar

from cardlab.files.records import named, shaped
from cardlab.questions.attempt import Attempt
from cardlab.results.term.records import (
    Alias,
    Assignment,
    Comment,
    Key,
    Remark,
    Setting,
    Student,
    Submission,
    TeachersMark,
)
from cardlab.text.refusal import Refusal

T = TypeVar("T")
# Each is a kind, an id and JSON. With None, the record is deleted. The kind "place" has no record:
# it deletes a live class's student, with all their work.
Changes = list[tuple[str, str, str | None]]
# By question, and by the key of each version that went wrong: its answer and working, as Markdown.
Workings = dict[Key, dict[str, str]]
_RESTED_ON = "student", "alias", "assignment", "submission"


class Records(MutableMapping[str, T], Generic[T]):
    """Those of one kind, by id."""

    def __init__(self, book: "Book", kind: str, shape: type[T]) -> None:
        self._book, self._kind, self._shape = book, kind, shape
        self._all: dict[str, T] = {}
        self._by_text: dict[str, T] = {}  # so that reading again is quick

    def read(self) -> bool:
        """Returns whether any has changed."""
        query = "SELECT id, value FROM gradebook WHERE kind = ? ORDER BY rowid"
        rows, known = self._book.db.execute(query, (self._kind,)).fetchall(), self._by_text
        self._by_text = {t: known.get(t) or shaped(self._shape, json.loads(t)) for _, t in rows}
        before, self._all = self._all, {name: self._by_text[text] for name, text in rows}
        return before != self._all

    def __getitem__(self, name: str) -> T:
        return self._all[name]

    def __contains__(self, name: object) -> bool:
        return name in self._all

    def __setitem__(self, name: str, record: T) -> None:
        if self._all.get(name) != record:
            self._all[name] = record
            self._book.change(self._kind, name, json.dumps(named(record)))

    def __delitem__(self, name: str) -> None:
        del self._all[name]
        self._book.change(self._kind, name, None)

    def __iter__(self) -> Iterator[str]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)


class Book:
    """It never writes to `db`. Whoever keeps the file gives `take_changes()` to `apply`."""

    def __init__(self, db: sqlite3.Connection, name: str) -> None:
        self.name = name
        self.edition = 0  # raised by each change
        self.students = Records(self, "student", Student)
        self.aliases = Records(self, "alias", Alias)
        self.assignments = Records(self, "assignment", Assignment)
        self.submissions = Records(self, "submission", Submission)
        self.marks = Records(self, "mark", TeachersMark)  # see `mark_name`
        self.remarks = Records(self, "remark", Remark)  # by "ASSIGNMENT STUDENT"
        self.comments = Records(self, "comment", Comment)
        self.settings = Records(self, "setting", Setting)
        self.read(db)

    def read(self, db: sqlite3.Connection) -> None:
        """Become what `db` holds. Changes that have not been taken are dropped."""
        self.db = db
        self._unsaved: dict[tuple[str, str], str | None] = {}
        try:
            self.edition += sum(r.read() for r in vars(self).values() if isinstance(r, Records))
        except (ValueError, TypeError) as error:
            said = f"The gradebook of “{self.name}” is damaged. Open a backup of it."
            raise Refusal(said) from error

    def change(self, kind: str, name: str, text: str | None) -> None:
        self._unsaved[kind, name] = text
        self.edition += 1

    def take_changes(self) -> Changes:
        changes = [(*key, text) for key, text in self._unsaved.items()]
        self._unsaved = {}
        return changes

    def attempts(self, submission: str) -> dict[Key, Attempt]:
        """As they were marked when they came, and without the teacher's own marks."""
        stored = self.unpack("attempts", submission)
        return {(screen, name): Attempt.from_json(each) for screen, name, each in stored}

    def set_attempts(self, submission: str, attempts: Mapping[Key, Attempt]) -> None:
        self.pack("attempts", submission, [[*k, each.to_json()] for k, each in attempts.items()])

    def workings(self, submission: str) -> Workings:
        return {(s, name): each for s, name, each in self.unpack("workings", submission)}

    def set_workings(self, submission: str, workings: Workings) -> None:
        self.pack("workings", submission, [[*key, each] for key, each in workings.items()])

    def unpack(self, kind: str, submission: str) -> list[Any]:
        """One of its long records, which are read only when they are wanted."""
        query = "SELECT value FROM gradebook WHERE kind = ? AND id = ?"
        if (kind, submission) in self._unsaved:
            text = self._unsaved[kind, submission]
        else:
            [text] = self.db.execute(query, (kind, submission)).fetchone() or [None]
        return json.loads(zlib.decompress(b64decode(json.loads(text)))) if text else []

    def pack(self, kind: str, submission: str, stored: list[Any]) -> None:
        packed = b64encode(zlib.compress(json.dumps(stored).encode())).decode()
        self.change(kind, submission, json.dumps(packed))

    def delete_submission(self, submission: str) -> None:
        del self.submissions[submission]
        for kind in ("attempts", "workings", "codes"):
            self.change(kind, submission, None)
        for name in [each for each in self.marks if each.startswith(f"{submission} ")]:
            del self.marks[name]

    def delete_assignment(self, assignment: str) -> None:
        for name in [n for n, each in self.submissions.items() if each.assignment == assignment]:
            self.delete_submission(name)
        for name in [each for each in self.remarks if each.startswith(f"{assignment} ")]:
            del self.remarks[name]
        self.change("copies", assignment, None)
        if self.assignments.pop(assignment).activity:  # or it would be read from the class again
            self.settings[f"deleted {assignment}"] = Setting()


def mark_name(submission: str, question: Key) -> str:
    return " ".join([submission, *question])


def erases(changes: Changes) -> bool:
    """Whether they delete someone, of whom no copy may then be left."""
    return any(kind in ("student", "place") and text is None for kind, _, text in changes)


def ids_in(db: sqlite3.Connection) -> set[str]:
    """Of all that other records rest on."""
    own = f"SELECT kind || ' ' || id FROM gradebook WHERE kind IN {_RESTED_ON}"
    return {name for (name,) in db.execute(f"{own} UNION ALL SELECT 'place ' || id FROM students")}


def upsets(changes: Changes, then: set[str], now: set[str]) -> bool:
    """Whether what they may rest on has gone, or something new may rest on what they delete."""
    deletes = any(kind in _RESTED_ON and text is None for kind, _, text in changes)
    return not now >= then or (deletes and now != then)


def apply(changes: Changes, execute: Callable[..., Any]) -> None:
    """`execute` takes a statement, and then its values."""
    for kind, name, text in changes:
        if kind == "place":
            execute("DELETE FROM students WHERE id = ?", int(name))
        elif text is None:
            execute("DELETE FROM gradebook WHERE kind = ? AND id = ?", kind, name)
        else:
            execute(
                "INSERT INTO gradebook VALUES (?, ?, ?) "
                "ON CONFLICT (kind, id) DO UPDATE SET value = excluded.value",
                kind,
                name,
                text,
            )
