"""Something that a whole class does at once."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from hashlib import sha256
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from cardlab.classroom.progress import Column, Progress
from cardlab.results.migrations.kept_work import upgraded
from cardlab.results.store import Json, Row
from cardlab.ui.nodes import Child
from cardlab.ui.screen import Screen

if TYPE_CHECKING:
    from cardlab.classroom.room import Room

# By the name that a stored plan has. Each is imported when it is first needed.
_KINDS = {
    "experiment": "questions.experiment:ClassExperiment",
    "exercises": "questions.exercises:ClassExercises",
    "ask": "questions.ask:ClassAsk",
    "game": "games.against_bots:ClassGame",
    "tables": "games.tables:ClassTables",
    "tournament": "tournament.activity:ClassTournament",
    "lesson": "lessons.activity:ClassLesson",
}


class Activity(ABC):
    """Its `plan`, and what each student has `done`, are plain data that is stored.

    `done` has the results, and what the screen keeps. Results are read without the screen, so
    they outlast any change to a lesson. None of it is for a student's device: it holds seeds.
    """

    reveals = ""  # the teacher's button for showing the answer, if there is one

    def __init__(self, plan: Json) -> None:
        self.plan = plan
        self.id = 0
        self.started = ""
        self.revealed = False
        self.records: Json = {}  # what belongs to no one student, such as the pace or a table

    def enter(self, room: "Room", row: Row) -> None:
        """Take up what is on the disk: at the start, after a restart and after a failed save."""
        self.room, self.id, self.started, self.revealed = room, row.id, row.started, row.revealed
        self.records = room.store.records(row.id)

    def record(self, key: str, value: object) -> None:
        """Keep a record, or with None take it away."""
        self.room.store.record(self.id, key, value)
        if value is None:
            self.records.pop(key, None)
        else:
            self.records[key] = value

    def has_happened(self, key: str) -> bool:
        """Whether there is this record, which holds a time, as of the moment being judged."""
        as_of = self.room.as_of
        return key in self.records and (as_of is None or self.records[key] <= as_of)

    def reveal(self) -> None:
        """The time tells a prediction that is slow to arrive from one that was made too late."""
        if not self.revealed:
            self.record("revealed", time.time())
        self.revealed = True
        self.room.shape += 1

    @property
    def paused(self) -> bool:
        return "paused" in self.records

    def pause(self, paused: bool) -> None:
        """Cover every student's screen, or uncover it. A pause makes nobody idle."""
        if paused == self.paused:
            return
        self.record("paused", paused or None)
        self.room.active.update(dict.fromkeys(self.room.students, time.time()))
        self.room.shape += 1

    @property
    def title(self) -> str:
        return str(self.plan["title"])

    def seed(self, *parts: object) -> int:
        """A seed that no student can work out, even from seeing another."""
        text = "/".join(map(str, (self.plan["seed"], *parts)))
        return int.from_bytes(sha256(text.encode()).digest()[:6])

    def prepare(self, notebooks: Path) -> None:  # noqa: B027
        """The slow part of getting ready, which is done away from the students' messages."""

    def screen(self, student: int, done: Json) -> Screen:
        """A student's screen, as they left it. `done` is empty if they have not begun."""
        screen = self.fresh(student, done)
        if done and "kept" not in done:
            self.from_version_1(screen, done)
        elif done and done["kept"] is not None:
            screen.restore(upgraded(self.plan["kind"], done["kept"]))
        return screen

    def done(self, screen: Screen, before: Json) -> Json:
        return self.results(screen, before) | {"kept": screen.keep()}

    @abstractmethod
    def fresh(self, student: int, done: Json) -> Screen: ...

    @abstractmethod
    def results(self, screen: Any, before: Json) -> Json: ...

    def recall(self, screen: Any, key: str) -> None:  # noqa: B027
        """Have a screen's next drawing hold this control, which late work was done with."""

    def from_version_1(self, screen: Any, done: Json) -> None:  # noqa: B027
        """The first release stored each kind of screen in a way of its own."""

    def columns(self) -> list[Column]:
        """For the teacher's grid. They come from the plan, and need no `prepare`."""
        return []

    def controls(self, name_of: Callable[[int], str]) -> Child:
        """What the teacher steers it with, while it is on."""
        return None

    def board(self, name_of: Callable[[int], str]) -> Child:
        """What the projector shows, while it is on."""
        return self.summary(list(self.room.work.values()))

    @abstractmethod
    def progress(self, done: Json) -> Progress: ...

    @abstractmethod
    def summary(self, everyone: Sequence[Json]) -> Child:
        """For the projector: no names, and no answer until it is revealed."""

    def total(self, everyone: Sequence[Json]) -> str:
        """A line for the list and the CSV file, where the students' own could be misread."""
        return ""

    def private_summary(self, everyone: Sequence[Json]) -> Child:
        """What only the teacher sees."""
        return None

    @abstractmethod
    def facts(self, done: Json) -> Iterator[tuple[str, object]]:
        """For the CSV file: each thing that a student did, and its value."""


def activity_for(plan: Json) -> Activity:
    activity: Activity = resolve_name(f"cardlab.classroom.{_KINDS[plan['kind']]}")(plan)
    return activity
