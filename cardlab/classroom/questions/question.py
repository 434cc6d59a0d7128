"""What the kinds of question share: each runs alone, or as one part of a lesson."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping

from cardlab.classroom.activity import Activity
from cardlab.lessons.hosting import Recipe
from cardlab.results.gradebook import SheetValue
from cardlab.results.store import Json
from cardlab.ui.nodes import Child, button, el

ONLY = "1"  # the key of a question's column, where it has just one
Unscored = Iterator[tuple[str, Mapping[int, SheetValue]]]


class QuestionActivity(Activity):
    """A part's records are among its parent's, and its work is in `done["parts"][name]`."""

    _parent: Activity | None = None
    name = ""  # within its parent

    @abstractmethod
    def take(self, recipe: Recipe) -> None:
        """Get ready to ask what a notebook asks, and put in the plan all that results need."""

    @abstractmethod
    def unscored(self, work: dict[int, Json]) -> Unscored:
        """Its columns beside the points in the marks: a heading, and what each student has."""

    @property
    def is_a_guess(self) -> bool:
        """Whether, in a cell tagged "predict", it closes once the teacher uncovers the answer."""
        return bool(self.plan.get("predict"))

    def enter_within(self, parent: Activity, name: str) -> None:
        """To be called whenever the parent is entered."""
        self._parent, self.name = parent, name
        self.room, self.id, self.started = parent.room, parent.id, parent.started
        self.records = {
            key.removeprefix(self._prefix): value
            for key, value in parent.records.items()
            if key.startswith(self._prefix)
        }
        self.revealed = "revealed" in self.records

    @property
    def _prefix(self) -> str:
        return f"part {self.name}/"

    def record(self, key: str, value: object) -> None:
        if self._parent is None:
            super().record(key, value)
            return
        self._parent.record(self._prefix + key, value)
        if value is None:
            self.records.pop(key, None)
        else:
            self.records[key] = value

    @property
    def on(self) -> bool:
        return self.room.activity is not None and self.room.activity.id == self.id

    @property
    def work(self) -> dict[int, Json]:
        """What each student who has begun it has done."""
        return self.within(self.room.work if self.on else self.room.store.work(self.id))

    def within(self, work: dict[int, Json]) -> dict[int, Json]:
        """This question's share of the work on a whole activity."""
        if self._parent is None:
            return work
        shares = {student: done.get("parts", {}).get(self.name) for student, done in work.items()}
        return {student: share for student, share in shares.items() if share}

    def controls(self, name_of: Callable[[int], str]) -> Child:
        """The teacher's page has the button for a question that is alone."""
        if self._parent is None or not self.reveals:
            return None
        label = "✓ Shown to the class" if self.revealed else self.reveals
        key, done = f"reveal {self.name}", self.revealed
        return el("div", button(label, self.reveal, main=not done, key=key, aria_disabled=done))

    def board(self, name_of: Callable[[int], str]) -> Child:
        return self.summary(list(self.work.values()))
