"""An Attempt, summed up once for the grid, the projector and the marks."""

from itertools import takewhile
from typing import NamedTuple

from cardlab.classroom.progress import GridCell
from cardlab.questions.attempt import Attempt, Event
from cardlab.questions.scoring import Grade, Outcome, mistakes, score
from cardlab.text.wording import counted


class Tries(NamedTuple):
    attempt: Attempt
    grade: Grade
    answers: list[Event]  # with those that were only extra practice
    marked: GridCell

    @classmethod
    def of(cls, attempt: Attempt) -> "Tries":
        if (grade := score(attempt)).outcome == Outcome.UNMARKED:  # they have today's to answer
            grade = Grade(Outcome.UNTRIED)
        answers = [each for each in attempt.counted if each.kind == "try"]
        return cls(attempt, grade, answers, _cell(attempt, grade))

    @property
    def first(self) -> Event | None:
        """Of a prediction only this counts, since they then know the answer."""
        return self.answers[0] if self.answers else None

    def is_right(self, predict: bool) -> bool:
        return bool(self.first and self.first.verdict == "right") if predict else self.grade.solved

    def wrong(self, predict: bool) -> list[Event]:
        return [each for each in self.answers[: 1 if predict else None] if each.verdict == "wrong"]

    def cell(self, predict: bool) -> GridCell:
        return GridCell("done", words="predicted") if predict and self.first else self.marked


def _cell(attempt: Attempt, grade: Grade) -> GridCell:
    before = takewhile(lambda each: each.verdict != "right", attempt.counted)
    kinds, wrong = [each.kind for each in before], len(mistakes(attempt))
    helped = "hint" in kinds or "solution" in kinds
    said = [counted(wrong, "wrong try", "wrong tries")] * bool(wrong)
    if grade.solved:
        return GridCell("right", wrong, helped, ", ".join([grade.outcome, *said]))
    if kinds[-1:] == ["solution"]:
        return GridCell("gave up", wrong, True, ", ".join([*said, "read the solution"]))
    words = ", ".join(said + ["took help"] * helped) or "opened, not tried"
    return GridCell("wrong" if wrong else "seen", wrong, helped, words)
