"""What a gradebook keeps of an exercise's key, for when its notebook is not at hand."""

from collections.abc import Callable

from cardlab.questions.attempt import Attempt, Version
from cardlab.questions.problem import Problem, parts_of
from cardlab.questions.scoring import score


def workings_for(attempt: Attempt, make: Callable[[Version], Problem | None]) -> dict[str, str]:
    """By version, as Markdown, unless it earned all that it could without the teacher."""
    grade = score(attempt)
    problems = {k: make(v) for k, v in attempt.versions.items() if grade.points < grade.out_of}
    return {key: _working(problem) for key, problem in problems.items() if problem}


def _working(problem: Problem) -> str:
    lines = []
    for name, part in parts_of(problem).items():
        if not (kind := part._kind).written_share:  # its scheme is for whoever marks it
            lead = f"**({name})** " * bool(name)
            lines += [f"{lead}The answer is {kind.in_words(kind.right)}.", str(part.solution or "")]
    return "\n".join(filter(None, [*lines, str((problem.parts and problem.solution) or "")]))


def scheme_of(problem: Problem | None) -> str:
    """The solution to each part that is written, as Markdown."""
    return "\n".join(
        f"**({name})** " * bool(name) + str(part.solution)
        for name, part in (parts_of(problem) if problem else {}).items()
        if part._kind.written_share and part.solution
    )
