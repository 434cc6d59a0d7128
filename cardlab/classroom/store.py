"""A class on disk: one SQLite file in the user's data folder."""

import json
import os
import secrets
import sqlite3
import stat
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from platformdirs import user_data_path

from cardlab.classroom._schema import MIGRATIONS
from cardlab.ui.refusal import Refusal

_CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ"  # no vowels, so it spells nothing, and none look alike
_DEPARTURES_KEPT = 20  # for each student
_SUFFIX = ".sqlite3"
_BROKEN = "it is cut short or damaged"
Json = dict[str, Any]


class CannotOpen(Refusal):
    """A class that cannot be opened. The message says what to do."""


class Damaged(CannotOpen):
    """A file that does not hold a whole class."""


class NotSaved(Refusal):
    """The disk would not take a change. Nothing since the last commit can be relied on."""


class Row(NamedTuple):
    id: int
    started: str
    plan: Json
    revealed: bool
    ended: bool


class Lock(NamedTuple):
    """A student's personal code, if they have asked for one, and the wrong guesses at it."""

    code: str
    wrong: int = 0
    last_wrong: float = 0


def new_code(letters: int) -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(letters))


def folder() -> Path:
    chosen = os.environ.get("CARDLAB_DATA")
    return (Path(chosen) if chosen else user_data_path("cardlab", appauthor=False)) / "classes"


def class_names() -> list[str]:
    return sorted(unquote(path.name.removesuffix(_SUFFIX)) for path in folder().glob(f"*{_SUFFIX}"))


def path_of(name: str) -> Path:
    """Where a class is kept. Its name may be typed again in any letter case."""
    name = next((each for each in class_names() if each.casefold() == name.casefold()), name)
    return folder() / f"{quote(name, safe=' ')}{_SUFFIX}"


def delete(path: Path) -> None:
    for ending in ("", "-wal", "-shm", "-journal"):
        Path(f"{path}{ending}").unlink(missing_ok=True)


class Store:
    """Changes last only once `commit` has returned."""

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()  # the current folder changes while a notebook is read
        self.name = unquote(path.name.removesuffix(_SUFFIX))
        self._failure: NotSaved | None = None
        try:
            path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            if kept := path.exists():
                self._check_the_file()
            self._db = sqlite3.connect(path, timeout=0, check_same_thread=False)
        except (OSError, sqlite3.Error) as error:
            raise self._unwritable(error) from None
        try:
            self._db.execute("PRAGMA locking_mode = EXCLUSIVE")  # two servers must not share it
            self._bring_up_to_date(self._checked_version() if kept else 0)
        except (CannotOpen, sqlite3.Error, json.JSONDecodeError) as error:
            self._db.close()
            if not kept and "locked" not in str(error):
                delete(path)
            raise self._why_not(error) from None

    def _check_the_file(self) -> None:
        """SQLite would take an empty file for a new one, and a read-only one until it writes."""
        if not self.path.stat().st_size:
            raise self._damaged("it is empty")
        for place in (self.path, self.path.parent):
            if not (os.access(place, os.W_OK) and place.stat().st_mode & stat.S_IWUSR):
                raise CannotOpen(
                    f"{place} is read-only, so the class could not save anything. "
                    "Allow writing to it, and try again. Nothing was changed."
                )

    def _checked_version(self) -> int:
        version = int(self._one("PRAGMA user_version"))
        if version > len(MIGRATIONS):
            raise CannotOpen(f'"{self.name}" was saved by a newer cardlab. Upgrade to open it.')
        cut_short = self.path.stat().st_size % self._one("PRAGMA page_size")
        if cut_short or self._one("PRAGMA quick_check") != "ok":
            raise self._damaged(_BROKEN)
        if not version or not self._one("SELECT count(*) FROM class"):
            raise self._damaged(
                "it holds no class. If it is a copy, the class may be in a file beside the "
                f"original, {self.path.name}-wal, which must be copied too"
            )
        for (text,) in self._db.execute(
            "SELECT plan FROM activities UNION ALL SELECT done FROM work"
        ):
            json.loads(text)
        return version

    def _bring_up_to_date(self, version: int) -> None:
        db = self._db
        for setting in (
            "journal_mode = DELETE",  # with a write-ahead log, a copy of the file would lack work
            "journal_size_limit = 0",
            "synchronous = FULL",
            "foreign_keys = ON",
            "secure_delete = ON",
        ):
            db.execute(f"PRAGMA {setting}")
        db.executescript("BEGIN EXCLUSIVE; COMMIT")  # the lock is held from here on
        if due := MIGRATIONS[version:]:
            db.executescript(f"BEGIN; {'; '.join(due)}; PRAGMA user_version = {len(MIGRATIONS)}")
        if not version:
            query = "INSERT INTO class (code, secret, open) VALUES (?, ?, 1)"
            db.execute(query, (new_code(5), secrets.token_urlsafe(24)))
        db.commit()
        self.code, self.secret = db.execute("SELECT code, secret FROM class").fetchone()
        self.id = _hashed(self.secret)[:16]  # tells classes at one address apart, and is no secret

    def _why_not(self, error: Exception) -> CannotOpen:
        if isinstance(error, CannotOpen):
            return error
        kind = getattr(error, "sqlite_errorname", "")
        if kind.startswith("SQLITE_BUSY"):
            return CannotOpen(
                f'"{self.name}" is open already. Stop it there, or give this class another name.'
            )
        if kind in ("SQLITE_NOTADB", "SQLITE_ERROR"):
            return self._damaged("it is not a class file")
        if not kind or kind.startswith("SQLITE_CORRUPT"):
            return self._damaged(_BROKEN)
        return self._unwritable(error)

    def _damaged(self, cause: str) -> Damaged:
        return Damaged(
            f"{self.path} cannot be read: {cause}. It has been left as it is. "
            "Put a backup in its place, or name another class."
        )

    def _unwritable(self, error: Exception) -> CannotOpen:
        return CannotOpen(
            f"Cannot write to {self.path} ({error}). "
            "Make room on the disk, or set CARDLAB_DATA to a folder that you can write to."
        )

    def _one(self, query: str, *values: object) -> Any:
        row = self._db.execute(query, values).fetchone()
        return row and row[0]

    def _change(self, query: str, *values: object) -> int:
        """Returns the id of a new row."""
        try:
            return self._db.execute(query, values).lastrowid or 0
        except sqlite3.OperationalError as error:
            # SQLite may have undone earlier changes too, so the next commit must not succeed.
            self._failure = NotSaved(f"Saving failed: {error}.")
            raise self._failure from None

    def commit(self) -> bool:
        """Returns whether there was anything to save."""
        if self._failure:
            raise self._failure
        changed = self._db.in_transaction
        try:
            self._db.commit()
        except sqlite3.Error as error:
            raise NotSaved(f"Saving failed: {error}.") from None
        return changed

    def roll_back(self) -> None:
        self._failure = None
        self._db.rollback()

    def backup(self) -> bytes:
        return self._db.serialize()

    def close(self) -> None:
        self._db.close()

    @property
    def open_to_join(self) -> bool:
        return bool(self._one("SELECT open FROM class"))

    def set_open_to_join(self, is_open: bool) -> None:
        self._change("UPDATE class SET open = ?", is_open)

    @property
    def names_hidden(self) -> bool:
        return bool(self._one("SELECT names_hidden FROM class"))

    def set_names_hidden(self, hidden: bool) -> None:
        self._change("UPDATE class SET names_hidden = ?", hidden)

    def students(self, *, removed: bool = False) -> dict[int, str]:
        query = "SELECT id, name FROM students WHERE removed = ? ORDER BY id"
        return dict(self._db.execute(query, (removed,)))

    def student_with(self, token: str, *, removed: bool = False) -> int | None:
        query = "SELECT id FROM students WHERE token_hash = ? AND removed = ?"
        student: int | None = self._one(query, _hashed(token), removed)
        return student

    def add_student(self, token: str, name: str) -> int:
        # Someone who was removed joins as someone new, so their old place gives up the token.
        self._free(hashed := _hashed(token))
        return self._change(
            "INSERT INTO students (token_hash, name, joined_after) "
            "SELECT ?, ?, coalesce(max(activity), 0) FROM work",
            hashed,
            name,
        )

    def hand_over(self, student: int, token: str | None, why: str) -> None:
        """Take a place from the browser that holds it, and give it to another or to none."""
        self._change(
            "INSERT OR REPLACE INTO departures SELECT token_hash, id, ? FROM students "
            "WHERE id = ? AND token_hash != id",
            why,
            student,
        )
        self._change(
            "DELETE FROM departures WHERE rowid IN (SELECT rowid FROM departures "
            "WHERE student = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
            student,
            _DEPARTURES_KEPT,
        )
        # A place that no browser holds has its own id there, which is no token's hash.
        self._change("UPDATE students SET token_hash = id WHERE id = ?", student)
        if token is not None:
            self._free(hashed := _hashed(token))
            self._change("UPDATE students SET token_hash = ? WHERE id = ?", hashed, student)

    def _free(self, hashed: str) -> None:
        if (
            holder := self._one("SELECT id FROM students WHERE token_hash = ?", hashed)
        ) is not None:
            self.hand_over(holder, None, "left")

    def departure(self, token: str) -> str:
        """Why this browser last gave up a place, if it has."""
        query = "SELECT why FROM departures WHERE token_hash = ? ORDER BY rowid DESC"
        return str(self._one(query, _hashed(token)) or "")

    def browser_sharers(self) -> list[tuple[int, int]]:
        """Each pair of places that one browser has held, both ways round."""
        return self._db.execute(
            "WITH held AS (SELECT token_hash, student FROM departures "
            "UNION SELECT token_hash, id FROM students) "
            "SELECT DISTINCT a.student, b.student FROM held a JOIN held b USING (token_hash) "
            "WHERE a.student != b.student"
        ).fetchall()

    def joined_after(self, student: int) -> int:
        """The id of the last activity that had been worked on when they joined, or 0."""
        return int(self._one("SELECT joined_after FROM students WHERE id = ?", student) or 0)

    def lock(self, student: int) -> Lock:
        query = "SELECT personal_code, wrong_codes, last_wrong_code FROM students WHERE id = ?"
        return Lock(*self._db.execute(query, (student,)).fetchone())

    def set_lock(self, student: int, lock: Lock) -> None:
        self._change(
            "UPDATE students SET personal_code = ?, wrong_codes = ?, last_wrong_code = ? "
            "WHERE id = ?",
            *lock,
            student,
        )

    def rename(self, student: int, name: str) -> None:
        self._change("UPDATE students SET name = ? WHERE id = ?", name, student)

    def set_removed(self, student: int, removed: bool) -> None:
        self._change("UPDATE students SET removed = ? WHERE id = ?", removed, student)

    def erase_removed(self) -> None:
        self._change("DELETE FROM students WHERE removed")

    def activities(self) -> list[Row]:
        rows = self._db.execute("SELECT * FROM activities ORDER BY id")
        return [Row(n, when, json.loads(plan), bool(r), bool(e)) for n, when, plan, r, e in rows]

    def start(self, plan: Json) -> Row:
        self.set_current(self._change("INSERT INTO activities (plan) VALUES (?)", json.dumps(plan)))
        return self.activities()[-1]

    def reveal(self, activity: int) -> None:
        self._change("UPDATE activities SET revealed = 1 WHERE id = ?", activity)

    def set_current(self, activity: int | None) -> None:
        """Every other activity is ended."""
        self._change("UPDATE activities SET ended = id IS NOT ?", activity)

    def work(self, activity: int) -> dict[int, Json]:
        """What each student in the class has done, in the order that they began."""
        query = (
            "SELECT student, done FROM work JOIN students ON id = student "
            "WHERE activity = ? AND NOT removed ORDER BY work.rowid"
        )
        return {student: json.loads(done) for student, done in self._db.execute(query, (activity,))}

    def done_by(self, student: int, activity: int) -> Json:
        query = "SELECT done FROM work WHERE activity = ? AND student = ?"
        return dict(json.loads(self._one(query, activity, student) or "{}"))

    def keep(self, activity: int, student: int, done: Json) -> None:
        self._change(
            "INSERT INTO work VALUES (?, ?, ?) "
            "ON CONFLICT (activity, student) DO UPDATE SET done = excluded.done",
            activity,
            student,
            json.dumps(done),
        )

    def records(self, activity: int) -> Json:
        """What belongs to an activity and to no one student."""
        query = "SELECT key, value FROM records WHERE activity = ? ORDER BY rowid"
        return {key: json.loads(value) for key, value in self._db.execute(query, (activity,))}

    def record(self, activity: int, key: str, value: object) -> None:
        """None takes the record away."""
        if value is None:
            self._change("DELETE FROM records WHERE activity = ? AND key = ?", activity, key)
            return
        self._change(
            "INSERT INTO records VALUES (?, ?, ?) "
            "ON CONFLICT (activity, key) DO UPDATE SET value = excluded.value",
            activity,
            key,
            json.dumps(value),
        )


def _hashed(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()
