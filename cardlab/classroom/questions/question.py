"""What the kinds of question share: each runs alone, or as one part of a lesson."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from difflib import get_close_matches

from cardlab.classroom.activity import Activity
from cardlab.lessons.hosting import Recipe
from cardlab.results.gradebook import SheetValue
from cardlab.results.store import Json
from cardlab.results.term.live import Part, part_of
from cardlab.text.refusal import Refusal
from cardlab.ui.nodes import Child, button, el

ONLY = "1"  # the key of a question's column, where it has just one
KINDS = ("experiment", "exercises", "ask")
CHANGED = "A question that was set is not in its notebook any more."
_ALIKE = 0.75  # how much of its wording a mended question has kept


class QuestionActivity(Activity):
    """A part's records are among its parent's, and its work is in `done["parts"][name]`."""

    _parent: Activity | None = None
    name = ""  # within its parent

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
