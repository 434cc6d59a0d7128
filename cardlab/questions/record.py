"""What a student did on an exercise. Kept work and hand-ins store these, field by field."""

from typing import Literal, NamedTuple

from cardlab.questions.problem import Problem
from cardlab.text.ids import digest

MOST_WRONG_TRIES = 20  # that are listed for one version
MOST_VERSIONS = 10  # that are listed for one exercise


class Step(NamedTuple):
    """An unclear answer is no try. The hint that comes unasked after two wrong tries is a hint."""

    kind: Literal["try", "hint", "solution"]
    typed: str = ""


class Version(NamedTuple):
    number: int  # for `ExerciseSet.version`
    digest: str
    steps: tuple[Step, ...] = ()  # in order
    unlisted: int = 0  # wrong tries after the last one that is listed


def digest_of(problem: Problem) -> str:
    """Of what the student sees. With the answer in it, trying answers would find the right one."""
    return digest([problem.text, [*problem.choices], [card.label for card in problem.cards]])
