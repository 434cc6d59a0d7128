"""Marks one student's tries at one exercise. docs/marks.md gives the scheme and its reasons."""

from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from cardlab.questions.problem import Problem
from cardlab.questions.record import MOST_VERSIONS, MOST_WRONG_TRIES, Version, digest_of

_POINTS = (1, 0.5, 0.25)  # by the number of wrong tries and hints before the right answer


class Outcome(StrEnum):
    FIRST = "right first time"
    LATER = "right later"
    HELPED = "right after help"
    UNSOLVED = "not solved"
    UNTRIED = "not tried"
    UNMARKED = "not marked"  # the question has changed, or its notebook is missing


class Grade(NamedTuple):
    outcome: Outcome
    points: float = 0  # out of 1


class Wrong(NamedTuple):
    typed: str
    misconception: str  # "" unless the exercise lists this slip


class Attempt(NamedTuple):
    grade: Grade
    wrong: tuple[Wrong, ...] = ()


UNMARKED = Attempt(Grade(Outcome.UNMARKED))


def attempt_at(
    first: str, versions: Sequence[Version], version: Callable[[int], Problem]
) -> Attempt:
    """From a hand-in, which has the digest of the `first` version and those that were tried.

    `version` makes this student's version, by its number, from the teacher's notebook.
    """
    listed = versions[: 2 * MOST_VERSIONS]
    problems = {number: version(number) for number in {0, *(each.number for each in listed)}}
    digests = [(0, first), *((each.number, each.digest) for each in listed)]
    if any(digest_of(problems[number]) != digest for number, digest in digests):
        return UNMARKED
    return attempt_in(listed, problems)


def attempt_in(
    listed: Sequence[Version], problems: Mapping[int, Problem], *, then_right: str = ""
) -> Attempt:
    """`problems` has each version that is listed, by its number.

    With `then_right`, it is as if the version with that digest were answered rightly next.
    """
    wrong: list[Wrong] = []
    hinted, asked, unlisted = False, False, 0
    given_away: set[str] = set()  # versions whose solution has been read
    narrowed: set[str] = set()  # versions with a choice ruled out

    def right_on(digest: str) -> Attempt:
        grade = grade_of_right(
            len(wrong) + unlisted,
            hinted=hinted,
            asked=asked,
            shown_how=bool(given_away),
            spoilt=digest in given_away | narrowed,
        )
        return Attempt(grade, tuple(wrong))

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
                return right_on(each.digest)
            else:  # an unclear answer is listed only if it counted, as a prediction does
                wrong.append(Wrong(step.typed, mark.response * (mark.verdict == "wrong")))
                if problem.choices:
                    narrowed.add(each.digest)
    if then_right:
        return right_on(then_right)
    tried = wrong or hinted or given_away
    return Attempt(Grade(Outcome.UNSOLVED if tried else Outcome.UNTRIED), tuple(wrong))


def grade_of_right(
    wrong: int, *, hinted: bool, asked: bool, shown_how: bool, spoilt: bool
) -> Grade:
    """From what came before it. A `spoilt` question had its answer shown, or a choice ruled out."""
    stumbles = max(wrong + (asked or shown_how), 2 * shown_how)
    late = Outcome.LATER if stumbles else Outcome.FIRST
    earned = stumbles < len(_POINTS) and not spoilt
    return Grade(
        Outcome.HELPED if hinted or shown_how else late, _POINTS[stumbles] if earned else 0
    )
