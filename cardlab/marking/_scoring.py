"""Marks one student's tries at one exercise. docs/marks.md gives the scheme and its reasons."""

from collections.abc import Callable
from typing import NamedTuple

from cardlab.marking.gradebook import Grade, Outcome
from cardlab.pages.hand_in_file import ExerciseWork
from cardlab.screens.exercises.problem import Problem
from cardlab.screens.exercises.record import MOST_VERSIONS, MOST_WRONG_TRIES, digest_of

_POINTS = (1, 0.5, 0.25)  # by the number of wrong tries and hints before the right answer


class Wrong(NamedTuple):
    typed: str
    misconception: str  # "" unless the exercise lists this slip


class Attempt(NamedTuple):
    grade: Grade
    wrong: tuple[Wrong, ...] = ()


UNMARKED = Attempt(Grade(Outcome.UNMARKED))


def attempt_at(work: ExerciseWork, version: Callable[[int], Problem]) -> Attempt:
    """`version` makes this student's version, by its number, from the teacher's notebook."""
    listed = work.versions[: 2 * MOST_VERSIONS]
    problems = {number: version(number) for number in {0, *(each.number for each in listed)}}
    digests = [(0, work.digest), *((each.number, each.digest) for each in listed)]
    if any(digest_of(problems[number]) != digest for number, digest in digests):
        return UNMARKED
    wrong: list[Wrong] = []
    hinted, asked, unlisted = False, False, 0
    given_away: set[str] = set()  # versions whose solution has been read
    narrowed: set[str] = set()  # versions with a choice ruled out
    for each in listed:
        problem = problems[each.number]
        unlisted += each.unlisted
        for step in each.steps[: 2 * MOST_WRONG_TRIES]:
            if step.kind == "hint":
                hinted = True
                asked |= len(wrong) < 2  # after two wrong tries it comes unasked, and costs no more
            elif step.kind == "solution":
                given_away.add(each.digest)
            elif (mark := problem.mark(step.typed)).verdict == "right":
                stumbles = max(
                    len(wrong) + unlisted + (asked or bool(given_away)), 2 * bool(given_away)
                )
                earned = stumbles < len(_POINTS) and each.digest not in given_away | narrowed
                late = Outcome.LATER if stumbles else Outcome.FIRST
                outcome = Outcome.HELPED if hinted or given_away else late
                return Attempt(Grade(outcome, _POINTS[stumbles] if earned else 0), tuple(wrong))
            else:  # an unclear answer is listed only if it counted, as a prediction does
                wrong.append(Wrong(step.typed, mark.response * (mark.verdict == "wrong")))
                if problem.choices:
                    narrowed.add(each.digest)
    tried = wrong or hinted or given_away
    return Attempt(Grade(Outcome.UNSOLVED if tried else Outcome.UNTRIED), tuple(wrong))
