"""Something that a whole class does at once."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from cardlab.classroom.store import Json
from cardlab.ui.nodes import Child
from cardlab.ui.screen import Screen


class Progress(NamedTuple):
    finished: bool
    words: str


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
            screen.restore(done["kept"])
        return screen

    def done(self, screen: Screen, before: Json) -> Json:
        return self.results(screen, before) | {"kept": screen.keep()}

    @abstractmethod
    def fresh(self, student: int, done: Json) -> Screen: ...

    @abstractmethod
    def results(self, screen: Any, before: Json) -> Json: ...

    @abstractmethod
    def from_version_1(self, screen: Any, done: Json) -> None:
        """The first release stored each kind of screen in a way of its own."""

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
