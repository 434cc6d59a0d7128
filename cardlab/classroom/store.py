"""A class on disk: one SQLite file in the user's data folder."""

import json
import os
import secrets
import sqlite3
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from platformdirs import user_data_path

from cardlab.ui.refusal import Refusal

# Entry n takes a file from version n to version n + 1. A released entry is never changed.
MIGRATIONS = (
    """
    CREATE TABLE class (code TEXT NOT NULL, secret TEXT NOT NULL, open INTEGER NOT NULL);
    CREATE TABLE students (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        token_hash TEXT NOT NULL UNIQUE,
        name TEXT NOT NULL
    );
    CREATE TABLE activities (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        started TEXT NOT NULL DEFAULT (datetime('now', 'localtime')),
        plan TEXT NOT NULL,
        revealed INTEGER NOT NULL DEFAULT 0,
        ended INTEGER NOT NULL DEFAULT 0
    );
    CREATE TABLE work (
        activity INTEGER NOT NULL REFERENCES activities ON DELETE CASCADE,
        student INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
        done TEXT NOT NULL,
        UNIQUE (activity, student)
    );
    """,
)
_CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ"  # no vowels, so it spells nothing, and none look alike
_SUFFIX = ".sqlite3"
Json = dict[str, Any]


class CannotOpen(Refusal):
    """A class that cannot be opened. The message says what to do."""


class Row(NamedTuple):
    id: int
    started: str
    plan: Json
    revealed: bool
    ended: bool


def folder() -> Path:
    chosen = os.environ.get("CARDLAB_DATA")
    return (Path(chosen) if chosen else user_data_path("cardlab", appauthor=False)) / "classes"


def class_names() -> list[str]:
    return sorted(unquote(path.name.removesuffix(_SUFFIX)) for path in folder().glob(f"*{_SUFFIX}"))


def path_of(name: str) -> Path:
    """Where a class is kept. Its name may be typed again in any letter case."""
    name = next((each for each in class_names() if each.casefold() == name.casefold()), name)
    return folder() / f"{quote(name, safe=' ')}{_SUFFIX}"


class Store:
    """Changes last only once `commit` has returned."""

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()  # the current folder changes while a notebook is read
        self.name = unquote(path.name.removesuffix(_SUFFIX))
        try:
            path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            self._db = sqlite3.connect(path, timeout=0, check_same_thread=False)
        except (OSError, sqlite3.Error) as error:
            raise CannotOpen(
                f"Cannot write to {path} ({error}). "
                "Set CARDLAB_DATA to a folder that you can write to."
            ) from None
        try:
            self._prepare()
        except (CannotOpen, sqlite3.Error) as error:
            self._db.close()
            raise CannotOpen(self._why_not(error)) from None

    def _prepare(self) -> None:
        db = self._db
        db.execute("PRAGMA locking_mode = EXCLUSIVE")  # two servers must not share a class
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if version > len(MIGRATIONS):
            raise CannotOpen(f'"{self.name}" was saved by a newer cardlab. Upgrade to open it.')
        for setting in (
            "journal_mode = WAL",
            "synchronous = FULL",
            "foreign_keys = ON",
            "secure_delete = ON",
        ):
            db.execute(f"PRAGMA {setting}")
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            db.executescript(f"BEGIN; {script}; PRAGMA user_version = {number}; COMMIT;")
        code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(5))
        db.execute(
            "INSERT INTO class SELECT ?, ?, 1 WHERE NOT EXISTS (SELECT * FROM class)",
            (code, secrets.token_urlsafe(24)),
        )
        db.commit()
        self.code, self.secret = db.execute("SELECT code, secret FROM class").fetchone()

    def _why_not(self, error: Exception) -> str:
        if isinstance(error, CannotOpen):
            return str(error)
        if "locked" in str(error):
            return f'"{self.name}" is open already. Stop it there, or give this class another name.'
        return f"{self.path} cannot be read ({error}). Move it away, or name another class."

    def commit(self) -> None:
        self._db.commit()

    def roll_back(self) -> None:
        self._db.rollback()

    def close(self) -> None:
        self._db.close()

    def delete(self) -> None:
        self.close()
        for ending in ("", "-wal", "-shm", "-journal"):
            Path(f"{self.path}{ending}").unlink(missing_ok=True)

    @property
    def open_to_join(self) -> bool:
        return bool(self._db.execute("SELECT open FROM class").fetchone()[0])

    def set_open_to_join(self, is_open: bool) -> None:
        self._db.execute("UPDATE class SET open = ?", (is_open,))

    def students(self) -> dict[int, str]:
        return dict(self._db.execute("SELECT id, name FROM students ORDER BY id"))

    def student_with(self, token: str) -> int | None:
        query = "SELECT id FROM students WHERE token_hash = ?"
        row = self._db.execute(query, (_hashed(token),)).fetchone()
        return row and int(row[0])

    def add_student(self, token: str, name: str) -> int:
        query = "INSERT INTO students (token_hash, name) VALUES (?, ?)"
        return int(self._db.execute(query, (_hashed(token), name)).lastrowid or 0)

    def rename(self, student: int, name: str) -> None:
        self._db.execute("UPDATE students SET name = ? WHERE id = ?", (name, student))

    def remove(self, student: int) -> None:
        self._db.execute("DELETE FROM students WHERE id = ?", (student,))

    def activities(self) -> list[Row]:
        rows = self._db.execute("SELECT * FROM activities ORDER BY id")
        return [Row(n, when, json.loads(plan), bool(r), bool(e)) for n, when, plan, r, e in rows]

    def start(self, plan: Json) -> Row:
        self.end_activity()
        self._db.execute("INSERT INTO activities (plan) VALUES (?)", (json.dumps(plan),))
        return self.activities()[-1]

    def reveal(self, activity: int) -> None:
        self._db.execute("UPDATE activities SET revealed = 1 WHERE id = ?", (activity,))

    def end_activity(self) -> None:
        self._db.execute("UPDATE activities SET ended = 1")

    def work(self, activity: int) -> dict[int, Json]:
        """What each student has done, in the order that they began."""
        query = "SELECT student, done FROM work WHERE activity = ? ORDER BY rowid"
        return {student: json.loads(done) for student, done in self._db.execute(query, (activity,))}

    def keep(self, activity: int, student: int, done: Json) -> None:
        self._db.execute(
            "INSERT INTO work VALUES (?, ?, ?) "
            "ON CONFLICT (activity, student) DO UPDATE SET done = excluded.done",
            (activity, student, json.dumps(done)),
        )


def _hashed(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()
