"""Something that a whole class does at once."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from cardlab.classroom.store import Json
from cardlab.ui.nodes import Child
from cardlab.ui.screen import Screen


class Progress(NamedTuple):
    finished: bool
    words: str


class Activity(ABC):
    """Its `plan`, and what each student has `done`, are plain data that is stored.

    Results are read from that data alone, so they outlast any change to a lesson or a screen.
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

    @abstractmethod
    def screen(self, student: int, done: Json) -> Screen:
        """A student's screen, as they left it. `done` is empty if they have not begun."""

    @abstractmethod
    def done(self, screen: Screen) -> Json: ...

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
