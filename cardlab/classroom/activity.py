"""Something that a whole class does at once."""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from cardlab.classroom.progress import Column, Progress
from cardlab.results.store import Json, Row
from cardlab.ui.nodes import Child
from cardlab.ui.screen import Screen

if TYPE_CHECKING:
    from cardlab.classroom.room import Room

# By the name that a stored plan has. Each is imported when it is first needed.
_KINDS = {
    "experiment": "questions.experiment:ClassExperiment",
    "exercises": "questions.exercises:ClassExercises",
    "practice": "questions.practice:ClassPractice",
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
    parts: Mapping[str, "Activity"] = {}  # the questions in it, by name and in order
    _prefix = ""  # of its records' keys on the disk, if it is a part of another

    def __init__(self, plan: Json) -> None:
        self.plan = plan
        self.id = 0
        self.started = ""
        self.edition = 0  # raised when stored work is changed under students' screens
        self.records: Json = {}  # what belongs to no one student, such as the pace or a table

    def enter(self, room: "Room", row: Row) -> None:
        """Take up what is on the disk: at the start, after a restart and after a failed save."""
        self.room, self.id, self.started = room, row.id, row.started
        self.records = room.store.records(row.id)

    def resume(self) -> None:  # noqa: B027
        """It is on, perhaps again, and its notebook may have been mended since it was begun."""

    def record(self, key: str, value: object) -> None:
        """Keep a record, or with None take it away."""
        self.room.store.record(self.id, self._prefix + key, value)
        if value is None:
            self.records.pop(key, None)
        else:
            self.records[key] = value

    def has_happened(self, key: str) -> bool:
        """Whether there is this record, which holds a time, as of the moment being judged."""
        as_of = self.room.as_of
        return key in self.records and (as_of is None or self.records[key] <= as_of)

    @property
    def revealed(self) -> bool:
        return "revealed" in self.records

    def reveal(self) -> None:
        """The time tells a prediction that is slow to arrive from one that was made too late."""
        if not self.revealed:
            self.record("revealed", time.time())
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

    @cached_property
    def folder(self) -> Path:
        """Where its notebook's pictures are."""
        return (self.room.notebooks / str(self.plan.get("notebook", "none"))).parent

    @property
    def on(self) -> bool:
        return self.room.activity is not None and self.room.activity.id == self.id

    @property
    def work(self) -> dict[int, Json]:
        """What each student who has begun it has done."""
        return self.room.work if self.on else self.room.store.work(self.id)

    def seed(self, *parts: object) -> int:
        """A seed that no student can work out, even from seeing another."""
        return int.from_bytes(self._secret(parts)[:6])

    def long_seed(self, *parts: object) -> int:
        """Of 128 bits. A student who saw a hand could search all the short ones for its deal."""
        return int.from_bytes(self._secret(parts)[:16]) | 1 << 128

    def _secret(self, parts: tuple[object, ...]) -> bytes:
        return sha256("/".join(map(str, (self.plan["seed"], *parts))).encode()).digest()

    def prepare(self, notebooks: Path) -> None:  # noqa: B027
        """The slow part of getting ready, which is done away from the students' messages."""

    @abstractmethod
    def screen(self, student: int, done: Json) -> Screen:
        """A student's screen, as they left it. `done` is empty if they have not begun."""

    def done(self, student: int, screen: Screen, before: Json) -> Json:
        return self.results(screen, before) | {"student": student, "kept": screen.keep()}

    def results(self, screen: Any, before: Json) -> Json:
        """What is stored beside what the screen keeps."""
        return {}

    def recall(self, screen: Any, key: str) -> None:  # noqa: B027
        """Have a screen's next drawing hold this control, which late work was done with."""

    def is_testing(self, student: int) -> bool:
        """Whether they are sitting a test in it."""
        return any(each.is_testing(student) for each in self.parts.values())

    def columns(self) -> list[Column]:
        """For the teacher's grid. They come from the plan, and need no `prepare`."""
        return []

    def controls(self) -> Child:
        """What the teacher steers it with, while it is on."""
        return None

    def board(self) -> Child:
        """What the projector shows, while it is on."""
        return self.summary(list(self.work.values()))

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

    def reported(self, done: Json) -> Iterable[tuple[str, int]]:
        """For the marks: how a student's games went, with a heading for each figure."""
        return ()

    @abstractmethod
    def facts(self, done: Json) -> Iterator[tuple[str, object]]:
        """For the CSV file: each thing that a student did, and its value."""


def activity_for(plan: Json) -> Activity:
    activity: Activity = resolve_name(f"cardlab.classroom.{_KINDS[plan['kind']]}")(plan)
    return activity
