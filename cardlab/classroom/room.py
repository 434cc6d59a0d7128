"""A class in session: who is in it, what they are doing, and what they have done."""

import secrets
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from cardlab.classroom._activity import Activity
from cardlab.classroom._exercise_sets import ClassExercises
from cardlab.classroom._experiments import ClassExperiment
from cardlab.classroom._games import ClassGame
from cardlab.classroom._limits import LONGEST_NAME, MOST_STUDENTS
from cardlab.classroom.store import Json, Row, Store
from cardlab.ui.refusal import Refusal
from cardlab.ui.spreadsheets import write_csv
from cardlab.ui.wording import quoted

_KINDS: dict[str, type[Activity]] = {
    "experiment": ClassExperiment,
    "game": ClassGame,
    "exercises": ClassExercises,
}


class Job(NamedTuple):
    """Slow work for another thread. `then` gets its result back in the room's own thread."""

    work: Callable[[], Any]
    then: Callable[[Any], None]


class Room:
    """Used from one thread at a time. A change is kept only once the store is committed."""

    def __init__(self, store: Store, notebooks: Path, address: str) -> None:
        self.store, self.notebooks, self.address = store, notebooks.absolute(), address
        self.jobs: list[Job] = []
        self.online: set[int] = set()
        self.deleted = False
        self.shape = 0  # raised by a change that every student's page must follow
        self.load()

    def load(self) -> None:
        """Take everything from the store: at the start, and after a change could not be saved."""
        self.students = self.store.students()
        self.activity: Activity | None = None
        self.work: dict[int, Json] = {}
        self.shape += 1
        rows = self.store.activities()
        if rows and not rows[-1].ended:
            # If a newer cardlab cannot carry it on, its results are still there to be read.
            with suppress(ValueError, LookupError, OSError):
                activity = _from(rows[-1])
                activity.prepare(self.notebooks)
                self.activity, self.work = activity, self.store.work(activity.id)

    # Students.

    def join(self, token: str, name: str) -> int:
        if (student := self.store.student_with(token)) is not None:
            return student
        if not self.store.open_to_join:
            raise Refusal("This class is closed to new students. Ask your teacher to open it.")
        if len(self.students) >= MOST_STUDENTS:
            raise Refusal(
                f"This class is full: it has {MOST_STUDENTS} students. Tell your teacher."
            )
        name = self._checked(name)
        student = self.store.add_student(token, name)
        self.students[student] = name
        return student

    def rename(self, student: int, name: str) -> None:
        self.students[student] = name = self._checked(name, student)
        self.store.rename(student, name)
        self.shape += 1

    def remove(self, student: int) -> None:
        self.store.remove(student)
        self.students.pop(student, None)
        self.work.pop(student, None)
        self.shape += 1

    def _checked(self, typed: str, owner: int | None = None) -> str:
        # Control characters could hide a name, or turn the text around it backwards.
        visible = (
            c for c in typed if c.isspace() or unicodedata.category(c) not in ("Cc", "Cf", "Cs")
        )
        name = " ".join(unicodedata.normalize("NFC", "".join(visible)).split())
        if not 0 < len(name) <= LONGEST_NAME:
            raise Refusal(f"Type a nickname of 1 to {LONGEST_NAME} characters.")
        if any(name.casefold() == n.casefold() for s, n in self.students.items() if s != owner):
            raise Refusal(f"Someone here is called {quoted(name)} already. Add a letter or two.")
        return name

    def keep(self, student: int, done: Json) -> None:
        assert self.activity is not None
        self.store.keep(self.activity.id, student, done)
        self.work[student] = done

    # Activities.

    def prepared(self, plan: Json) -> Activity:
        """An activity that is ready to start. This is slow, and changes nothing in the room."""
        activity = _KINDS[plan["kind"]]({**plan, "seed": secrets.token_hex(16)})
        activity.prepare(self.notebooks)
        return activity

    def start(self, activity: Activity) -> None:
        row = self.store.start(activity.plan)
        activity.id, activity.started = row.id, row.started
        self.activity, self.work = activity, {}
        self.shape += 1

    def reveal(self) -> None:
        if self.activity:
            self.store.reveal(self.activity.id)
            self.activity.revealed = True
            self.shape += 1

    def end(self) -> None:
        self.store.end_activity()
        self.activity, self.work = None, {}
        self.shape += 1

    def earlier(self) -> list[Activity]:
        """Every activity but the one that is on, for its results only."""
        on = self.activity and self.activity.id
        return [_from(row) for row in self.store.activities() if row.id != on]

    def as_csv(self) -> str:
        rows: list[tuple[object, ...]] = [
            ("activity", "started", "title", "student", "item", "value")
        ]
        rows += [(None, None, "The class", name, "joined", 1) for name in self.students.values()]
        for number, activity in enumerate(map(_from, self.store.activities()), 1):
            for student, done in self.store.work(activity.id).items():
                about = number, activity.started, activity.title, self.students[student]
                rows += [(*about, *fact) for fact in activity.facts(done)]
        return write_csv(rows)


def _from(row: Row) -> Activity:
    activity = _KINDS[row.plan["kind"]](row.plan)
    activity.id, activity.started, activity.revealed = row.id, row.started, row.revealed
    return activity
