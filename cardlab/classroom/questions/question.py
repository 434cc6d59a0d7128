"""What the kinds of question share: each runs alone, or as one part of a lesson."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from difflib import get_close_matches
from typing import NamedTuple

from cardlab.classroom.activity import Activity
from cardlab.lessons.hosting import Recipe
from cardlab.questions.scoring import Grade
from cardlab.results.gradebook import SheetValue
from cardlab.results.store import Json
from cardlab.results.term.live import Part, part_of
from cardlab.text.refusal import Refusal
from cardlab.ui.nodes import Child, button, el

ONLY = "1"  # the key of a question's column, where it has just one
KINDS = ("experiment", "exercises", "ask")
CHANGED = "A question that was set is not in its notebook any more."
_ALIKE = 0.75  # how much of its wording a mended question has kept


class Change(NamedTuple):
    """What marking one student's question by today's notebook would do."""

    student: int
    place: int
    before: Grade
    after: Grade


class QuestionActivity(Activity):
    """A part's records are among its parent's, and its work is in `done["parts"][name]`."""

    _parent: Activity | None = None
    name = ""  # within its parent
    changes: Sequence[Change] = ()  # that wait for the teacher to choose
    _compared = False  # its stored work, with today's notebook
    _worth_today: Sequence[int] = ()  # each question's marks there. The plan's are what count.

    @abstractmethod
    def take(self, recipe: Recipe) -> None:
        """Get ready to ask what a notebook asks, and put in the plan all that results need.

        If the plan is of another question, this raises a `Refusal` and changes nothing.
        """

    def take_from(self, recipes: Mapping[str, Recipe], name: str) -> str:
        """Take the one with this id, or else whichever is that one mended. Gives its id today."""
        for each in [name] if name in recipes else recipes:
            if recipes[each].kind == self.plan["kind"]:
                with suppress(Refusal):
                    self.take(recipes[each])
                    return each
        raise Refusal(CHANGED)

    @abstractmethod
    def given(self, done: Json) -> Iterator[tuple[str, SheetValue]]:
        """Its columns beside the points in the marks, even for a student who has done nothing."""

    @property
    def is_a_guess(self) -> bool:
        """Whether, in a cell tagged "predict", it closes once the teacher uncovers the answer."""
        return bool(self.plan.get("predict"))

    @property
    def texts(self) -> list[str]:
        return [self.title]

    @property
    def stored(self) -> Part:
        return Part(self.name, self.plan, self.records)

    def enter_within(self, parent: Activity, name: str) -> None:
        """To be called whenever the parent is entered."""
        self._parent, self.name, self._prefix = parent, name, f"part {name}/"
        self.room, self.id, self.started = parent.room, parent.id, parent.started
        self.records = part_of(name, self.plan, parent.records).records

    @property
    def work(self) -> dict[int, Json]:
        return self.within(super().work)

    def within(self, work: dict[int, Json]) -> dict[int, Json]:
        """This question's share of the work on a whole activity."""
        if self._parent is None:
            return work
        shares = {student: self.stored.share_of(done) for student, done in work.items()}
        return {student: share for student, share in shares.items() if share}

    def rewrite(self, shares: Mapping[int, Json]) -> None:
        """Change students' work on this question. Their screens are then made again."""
        whole, work = self._parent or self, super().work
        for student, share in shares.items():
            done = work[student]
            change = {"parts": done["parts"] | {self.name: share}} if self._parent else share
            self.room.keep(whole, student, done | change)
        whole.edition += 1
        self.room.shape += 1

    # A notebook that has changed under stored work.

    def resume(self) -> None:
        """Marking everyone again is slow, and the notebook is read only once."""
        if self._compared or not self._worth_today:
            return
        self._compared, settled = True, set(self.records.get("marks kept", ()))
        if self._worth_today in (self.stored.marks, self.records.get("worth refused")):
            self._worth_today = self.stored.marks
        else:
            settled = set()
        found = (each for each in self._differences() if each.before != each.after)
        self.changes = [each for each in found if self._name_of(each) not in settled]
        if not self.changes and self._worth_today != self.stored.marks:
            self.mark_again()

    def _differences(self) -> Iterable[Change]:
        return ()

    def _name_of(self, change: Change) -> str:
        _, name = self.stored.questions[change.place].key
        return f"{change.student} {name} {change.after.outcome}"

    def _reweigh(self) -> None:
        """Make it worth what its notebook says."""

    def mark_again(self) -> None:
        whole, self.changes = self._parent or self, ()
        self._reweigh()
        self.room.store.set_plan(whole.id, whole.plan)
        self.rewrite({})

    def keep_marks(self) -> None:
        names = map(self._name_of, self.changes)
        self.record("marks kept", [*self.records.get("marks kept", ()), *names])
        if self._worth_today != self.stored.marks:
            self.record("worth refused", self._worth_today)
        self.changes = ()

    def controls(self) -> Child:
        """The teacher's page has the button for a question that is alone."""
        if self._parent is None or not self.reveals:
            return None
        label = "✓ Shown to the class" if self.revealed else self.reveals
        key, done = f"reveal {self.name}", self.revealed
        return el("div", button(label, self.reveal, main=not done, key=key, aria_disabled=done))


def questions_in(activity: Activity) -> list[QuestionActivity]:
    """Itself if it is one, or else its parts, in order."""
    return [
        each for each in (activity, *activity.parts.values()) if isinstance(each, QuestionActivity)
    ]


def mended(wording: str, today: Iterable[str]) -> str | None:
    """Which of today's wordings is this one, as it was or with a slip put right."""
    return next(iter(get_close_matches(wording, list(today), 1, _ALIKE)), None)
