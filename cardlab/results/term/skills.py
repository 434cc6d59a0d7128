"""What students' work shows of their skills and misconceptions, and what they should practise."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches
from math import inf
from time import monotonic
from typing import NamedTuple

from cardlab.course.bank import SKILLS, selected, stored_as
from cardlab.questions.exercise_set import BuiltIn
from cardlab.questions.kinds.fill_in import LOOK_AGAIN
from cardlab.questions.scoring import Outcome
from cardlab.results.gradebook import Column, Task
from cardlab.results.term.grid import Grid
from cardlab.results.term.records import Question
from cardlab.results.term.works import work_of

_IN_A_SET = 4
_LEAD = re.compile(r"^(\(\w+\) )?(“.*?”: )?")  # the part and the blank that words are about
_VARYING = re.compile(r"“.*?”|[\W\d]+")


class Case(NamedTuple):
    """How one student did on one exercise."""

    student: str
    assignment: str
    question: Question
    points: float
    out_of: float
    exercise: BuiltIn | None


@dataclass
class Topic:
    """A skill, the title of a teacher's own lesson, or a misconception in either."""

    title: str  # Markdown, if it is a misconception
    within: str = ""  # the title of a misconception's skill
    cases: list[Case] = field(default_factory=list)

    @property
    def share(self) -> float:
        return sum(each.points for each in self.cases) / sum(each.out_of for each in self.cases)

    def students(self) -> list[str]:
        """Those who have this misconception, or who earned no more than half on this skill."""
        over_half = defaultdict[str, float](float)
        for each in self.cases:
            over_half[each.student] += each.points - each.out_of / 2
        return [name for name, spare in over_half.items() if self.within or spare <= 0]

    def practice(self) -> list[BuiltIn]:
        """The exercises that lost most, then others of their skill and near their level."""
        lost = defaultdict[BuiltIn, float](float)
        for each in self.cases:
            if each.exercise:
                lost[each.exercise] += 1 - each.points / each.out_of
        if not lost:  # they were the teacher's own
            return []
        worst = max(lost, key=lost.__getitem__)
        best = sorted(
            selected(worst.skill), key=lambda e: (-lost.get(e, 0), abs(e.level - worst.level))
        )
        return sorted(best[:_IN_A_SET], key=lambda each: each.level)


class Topics:
    """From each student's best work. An exercise that was not tried shows nothing."""

    def __init__(self, assignments: Iterable[str], students: Collection[str]) -> None:
        # The latest is read first, and so leads among those that tie.
        self.unread = [(each, student) for each in assignments for student in students]
        self.skills: dict[str, Topic] = {}
        self._mistakes: defaultdict[str, dict[str, Topic]] = defaultdict(dict)  # by skill

    def read(self, grid: Grid, seconds: float = 0.05) -> None:
        """A little at a time, so that a live class is not held up."""
        until = monotonic() + seconds
        while self.unread and monotonic() < until:
            self._add(grid, *self.unread.pop())

    def _add(self, grid: Grid, assignment: str, student: str) -> None:
        book = grid.book
        if not (works := assignment in book.assignments and grid.result(assignment, student).works):
            return
        work, own = work_of(book, works[0]), book.assignments[book.submissions[works[0][0]][0]]
        for question in (each for each in own.questions if each.kind == "exercise"):
            grade, exercise = work.grade(question.key), stored_as(*question.key)
            if not grade.out_of or grade.outcome in (Outcome.UNTRIED, Outcome.UNMARKED):
                continue
            case = Case(student, assignment, question, grade.points, grade.out_of, exercise)
            skill = SKILLS[exercise.skill].title if exercise else own.title
            self.skills.setdefault(skill, Topic(skill)).cases.append(case)
            for said in Task("", (), [work]).wrong_answers(Column(*question[:4])):
                if (said := _LEAD.sub("", said)) and said != LOOK_AGAIN:
                    cases = self._mistake(skill, said).cases
                    cases += [case] * (cases[-1:] != [case])

    def _mistake(self, skill: str, said: str) -> Topic:
        """Each version has its own numbers and nouns, so words that are much alike are one."""
        known, words = self._mistakes[skill], _VARYING.sub(" ", said)
        [words] = [words] if words in known else get_close_matches(words, known, 1, 0.8) or [words]
        return known.setdefault(words, Topic(said, skill))

    def weakest(self) -> list[Topic]:
        return sorted(self.skills.values(), key=lambda each: each.share)

    def misconceptions(self) -> list[Topic]:
        """The most repeated first."""
        every = (each for known in self._mistakes.values() for each in known.values())
        return sorted(every, key=lambda each: -len(each.cases))


def to_practise(grid: Grid, student: str, assignments: Iterable[str]) -> list[Topic]:
    """Up to three skills on which they lost a quarter or more. Each has its `practice()`."""
    topics = Topics(assignments, [student])
    topics.read(grid, inf)
    return [each for each in topics.weakest()[:3] if each.share <= 0.75]
