"""One student's Attempt at one exercise, summed up once for the grid, the projector and marks."""

from itertools import takewhile
from typing import NamedTuple

from cardlab.classroom.progress import TO_MARK, GridCell
from cardlab.questions.attempt import Attempt, Event
from cardlab.questions.scoring import Grade, Outcome, has_ended, mistakes, score, written_in
from cardlab.questions.worth import figure, out_of
from cardlab.text.wording import counted


class Tries(NamedTuple):
    attempt: Attempt
    grade: Grade
    first: Event | None  # of a prediction only this counts, since they then know the answer
    right: bool
    wrong: list[Event]  # with those that were only extra practice
    cell: GridCell

    @classmethod
    def of(cls, attempt: Attempt, marks: int = 1, predict: bool = False) -> "Tries":
        if (grade := score(attempt, marks)).outcome == Outcome.UNMARKED:
            grade = Grade(Outcome.UNTRIED, 0, marks)  # they have today's to answer
        answers = [each for each in attempt.counted if each.kind == "try"][: 1 if predict else None]
        first = answers[0] if answers else None
        right = any(each.verdict == "right" for each in answers) if predict else grade.solved
        wrong = [each for each in answers if each.verdict == "wrong"]
        cell = GridCell("done", words="predicted") if predict and first else _cell(attempt, grade)
        return cls(attempt, grade, first, right, wrong, cell)

    @property
    def written(self) -> str:
        """What waits for the teacher to mark it."""
        parts = written_in(self.attempt).items() if self.grade.waiting else ()
        return "\n".join(f"({part}) " * bool(part) + words for part, (_, words) in parts)


def points_of(grades: list[Grade]) -> str:
    """Such as "3½ of 9 points, 2 to mark"."""
    most, waiting = sum(each.out_of for each in grades), sum(each.waiting for each in grades)
    said = [out_of(sum(each.points for each in grades), most)] * bool(most)
    return ", ".join(said + [f"{figure(waiting)} to mark"] * bool(waiting))


def _cell(attempt: Attempt, grade: Grade) -> GridCell:
    """Its sign is its points, unless it is a plain exercise that is right or wrong."""
    if grade.outcome == Outcome.UNTRIED:
        return GridCell("seen", words="opened, not tried")
    if not grade.out_of:
        return GridCell("done", words=f"written, {grade.outcome}", sign=TO_MARK)
    test = has_ended(attempt)
    cell = _in_a_test(grade) if test else _in_practice(attempt, grade)
    if not (test or grade.waiting or (grade.points and (grade.out_of > 1 or not grade.solved))):
        return cell
    sign = figure(round(grade.points, 2 if grade.points % 0.25 == 0 else 1))
    words = f"{cell.words}: {points_of([grade])}"
    return cell._replace(words=words, sign=sign + TO_MARK * bool(grade.waiting))


def _in_a_test(grade: Grade) -> GridCell:
    """It has no wrong tries, since nobody is stuck who has not been told that they are wrong."""
    if grade.points >= grade.out_of:
        return GridCell("right", words="right")
    return GridCell("part" if grade.points else "wrong", words=grade.words)


def _in_practice(attempt: Attempt, grade: Grade) -> GridCell:
    before = takewhile(lambda each: each.verdict != "right", attempt.counted)
    kinds, wrong = [each.kind for each in before], len(mistakes(attempt))
    helped = "hint" in kinds or "solution" in kinds
    said = [counted(wrong, "wrong try", "wrong tries")] * bool(wrong)
    if grade.solved:
        return GridCell("right", wrong, helped, ", ".join([grade.outcome, *said]))
    if kinds[-1:] == ["solution"]:
        return GridCell("gave up", wrong, True, ", ".join([*said, "read the solution"]))
    words = ", ".join(said + ["took help"] * helped) or "right so far"
    return GridCell("wrong" if wrong else "seen", wrong, helped, words)
