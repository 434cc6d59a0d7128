"""Read and change what a class's file holds."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, NamedTuple

from cardlab.files.records import shaped
from cardlab.results.class_file import CannotOpen, ClassFile, delete_copies, hashed, waiting_folder
from cardlab.results.term.book import Changes, apply, erases, ids_in, upsets
from cardlab.text.refusal import Refusal

# Before a kind, WAS gives a record as the sender read it, and by itself what `ids_in` gave. If the
# changes clash with any since, none of them is made, and an empty file that ends in STALE says so.
WAS, STALE = "was ", ".stale"
_DEPARTURES_KEPT = 20  # for each student
_as_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
Json = dict[str, Any]
Switch = Literal["open", "names_hidden"]  # the class is "open" while more students may join


class NotSaved(Refusal):
    """The disk would not take a change. Nothing since the last commit can be relied on."""


class Row(NamedTuple):
    id: int
    started: str
    plan: Json
    ended: bool


class Lock(NamedTuple):
    """A student's personal code, if they have asked for one, and the wrong guesses at it."""

    code: str
    wrong: int = 0
    last_wrong: float = 0


class Store(ClassFile):
    """Changes last only once `commit` has returned."""

    _failure: NotSaved | None = None
    news = ""  # for the teacher: that something else changed the file, and what was done about it
    _erasing = False  # someone is deleted by the changes since the last commit

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._taken: set[Path] = set()  # Windows may be slow to let a file be removed
        try:
            self.take_in()
        except NotSaved:  # a class opens even on a full disk
            self.roll_back()

    def apply(self, changes: Changes) -> None:
        """To the gradebook."""
        apply(changes, self._change)
        self._erasing |= erases(changes)

    def take_in(self) -> Changes:
        """Apply and commit what other programs have left beside the file. Call it every second.

        Gives those changes, which are most often none. A `Book` must then be `read` again.
        """
        taken: Changes = []
        for file in sorted(waiting_folder(self.path).glob("*.json")):
            if file not in self._taken:
                try:
                    changes = shaped(Changes, json.loads(file.read_bytes()))
                except (OSError, ValueError):
                    continue  # it stays, so nobody is told that it is saved
                was = {(k.removeprefix(WAS), n): text for k, n, text in changes if WAS in k}
                changes = [each for each in changes if WAS not in each[0]]
                if self._is_stale(was, changes):
                    try:
                        file.with_suffix(STALE).touch()
                    except OSError:
                        continue
                else:
                    self.apply(changes)
                    self.commit()
                    taken += changes
                self._taken.add(file)
            with suppress(OSError):
                file.unlink()
        return taken

    def _is_stale(self, was: dict[tuple[str, str], str | None], changes: Changes) -> bool:
        ids = {*json.loads(was.pop(("", ""), None) or "[]")}
        new = {(kind, name): text for kind, name, text in changes}
        edited = any(self._stored(*key) not in (text, new.get(key)) for key, text in was.items())
        return edited or upsets(changes, ids, ids_in(self._db))

    def _stored(self, kind: str, name: str) -> str | None:
        query = "SELECT value FROM gradebook WHERE kind = ? AND id = ?"
        return next((text for (text,) in self._db.execute(query, (kind, name))), None)

    def _change(self, query: str, *values: object) -> int:
        """Returns the id of a new row."""
        try:
            if not self._db.in_transaction:
                self._commit()  # SQLite would refuse to write to a file that has been taken away
                for statement in self._beginning():
                    self._db.execute(statement)
            return self._db.execute(query, values).lastrowid or 0
        except NotSaved as error:
            self._failure = error
            raise
        except sqlite3.OperationalError as error:
            # SQLite may have undone earlier changes too, so the next commit must not succeed.
            self._failure = NotSaved(f"Saving failed: {error}.")
            raise self._failure from None

    def commit(self) -> bool:
        """Returns whether there was anything to save."""
        changed = self._commit()
        if self._erasing:
            self._erasing = False
            delete_copies(self.path)
            # SQLite blanks what it deletes, but not the copies that it left in moving rows about.
            with suppress(sqlite3.OperationalError):  # the disk may have no room for it
                self._written(lambda: self._db.execute("VACUUM").close())
        return changed

    def _commit(self) -> bool:
        if self._failure:
            raise self._failure
        changed = self._db.in_transaction
        try:
            if self._look() == self._stamp and (not changed or self._written(self._db.commit)):
                return changed
            aside = self._save_again()
        except (OSError, sqlite3.Error, CannotOpen) as error:
            raise NotSaved(f"Saving failed: {error}.") from None
        self.news = (
            f"Something {'replaced' if aside else 'removed'} the class’s file while it was open, "
            "as a sync tool may. The whole class has been saved again, and nothing is lost."
        ) + f" The other file is now {aside}" * bool(aside)
        return True

    def _written(self, write: Callable[[], None]) -> bool:
        """Returns whether it is still the same file that has the class's name."""
        try:
            write()
        finally:
            if same := (now := self._look())[:1] == self._stamp[:1]:
                self._stamp = now
        return same

    def roll_back(self) -> None:
        self._failure, self._erasing = None, False
        if self._db.in_transaction and self._look() == self._stamp:
            self._written(self._db.rollback)
        self._db.rollback()

    def is_on(self, switch: Switch) -> bool:
        return bool(self._one(f"SELECT {switch} FROM class"))

    def switch(self, switch: Switch, on: bool) -> None:
        self._change(f"UPDATE class SET {switch} = ?", on)

    def students(self, *, removed: bool = False) -> dict[int, str]:
        query = "SELECT id, name FROM students WHERE removed = ? ORDER BY id"
        return dict(self._db.execute(query, (removed,)))

    def student_with(self, token: str, *, removed: bool = False) -> int | None:
        query = "SELECT id FROM students WHERE token_hash = ? AND removed = ?"
        student: int | None = self._one(query, hashed(token), removed)
        return student

    def add_student(self, token: str, name: str) -> int:
        # Someone who was removed joins as someone new, so their old place gives up the token.
        self._free(digest := hashed(token))
        return self._change(
            "INSERT INTO students (token_hash, name, joined_after) "
            "SELECT ?, ?, coalesce(max(activity), 0) FROM work",
            digest,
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
            self._free(digest := hashed(token))
            self._change("UPDATE students SET token_hash = ? WHERE id = ?", digest, student)

    def _free(self, digest: str) -> None:
        if (
            holder := self._one("SELECT id FROM students WHERE token_hash = ?", digest)
        ) is not None:
            self.hand_over(holder, None, "left")

    def departure(self, token: str) -> str:
        """Why this browser last gave up a place, if it has."""
        query = "SELECT why FROM departures WHERE token_hash = ? ORDER BY rowid DESC"
        return str(self._one(query, hashed(token)) or "")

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
        self._erasing = True

    def activities(self) -> list[Row]:
        return self._rows("ORDER BY id")

    def activity(self, number: int) -> Row:
        return self._rows("WHERE id = ?", number)[0]

    def _rows(self, which: str, *values: object) -> list[Row]:
        rows = self._db.execute(f"SELECT id, started, plan, ended FROM activities {which}", values)
        return [Row(n, when, json.loads(plan), bool(ended)) for n, when, plan, ended in rows]

    def start(self, plan: Json) -> Row:
        self.set_current(self._change("INSERT INTO activities (plan) VALUES (?)", json.dumps(plan)))
        return self.activities()[-1]

    def set_plan(self, activity: int, plan: Json) -> None:
        query, text = "SELECT plan FROM activities WHERE id = ?", json.dumps(plan)
        if self._one(query, activity) != text:  # so that a class opens even on a full disk
            self._change("UPDATE activities SET plan = ? WHERE id = ?", text, activity)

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
            _as_json(done),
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
