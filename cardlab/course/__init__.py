"""The lessons' exercises, in a file named like each lesson's notebook.

A file has `EXERCISES`, easiest first. It may have `CODING`: by name, functions that say what is
wrong with a student's value, or return "".
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any

from cardlab.course.released_exercises import RELEASED_EXERCISES, REPLACED
from cardlab.text.refusal import Refusal
from cardlab.text.wording import unknown

if TYPE_CHECKING:  # the home page lists the lessons, and should not load numpy for that
    from cardlab.questions.exercise_set import ExerciseSet

LESSONS = {
    "probability-1-outcomes": "Outcomes and events",
    "probability-2-long-run": "Chance in the long run",
    "probability-3-counting": "Counting hands",
    "probability-4-conditional": "Conditional probability",
    "probability-5-independence": "Independence",
    "probability-6-expectation": "Expectation and variance",
    "probability-7-sums": "Sums, the bell curve and when to stop",
    "probability-8-distributions": "Binomial, hypergeometric and geometric",
    "probability-9-bayes": "Bayes’ rule",
    "probability-10-evidence": "Decisions and evidence",
    "probability-11-waiting": "Waiting",
    "probability-12-samples": "Samples",
    "probability-13-could-it-be-chance": "Could it be chance?",
    "ordering-1-rankings": "What makes a ranking",
    "ordering-2-circles": "Circles",
    "ordering-3-majority": "Majority and Condorcet’s paradox",
    "ordering-4-partial": "Things that cannot be compared",
    "ordering-5-dice": "Dice that beat in a circle",
}


def title_of(lesson: str) -> str:
    course, number, _ = lesson.split("-", 2)
    return f"{course.capitalize()} {number}: {LESSONS[lesson]}"


def full_name(given: str) -> str:
    """A lesson's name, from the whole of it or from its start: "probability-3"."""
    typed = "-".join(given.casefold().replace("_", " ").split())
    for name in LESSONS:
        if f"{name}-".startswith(f"{typed}-") and typed not in ("probability", "ordering"):
            return name
    raise Refusal(unknown("lesson", given, LESSONS))


def exercises_of(lesson: str, ids: Sequence[str] | None = None) -> ExerciseSet:
    """The lesson's exercises now, or those with these ids, which may have left it since release."""
    from cardlab.questions.exercise_set import ExerciseSet

    module, released = _module(lesson), RELEASED_EXERCISES.get(lesson, [])
    replaced = {new: getattr(module, old) for old, new in REPLACED.get(lesson, {}).items()}
    now = ExerciseSet(module.EXERCISES, lesson, released=released, replaced=replaced)
    if ids is None:
        return now
    known = {
        name: getattr(module, name) for name in (*released, *now.first_ids) if hasattr(module, name)
    }
    known |= dict(zip(now.ids, now, strict=True))
    if not known.keys() >= set(ids):
        raise Refusal("The lesson has changed since these exercises were started.")
    return ExerciseSet([known[name] for name in ids], lesson, released=released)


def coding_checks() -> dict[str, Callable[[Any], str]]:
    each = [getattr(_module(lesson), "CODING", {}) for lesson in LESSONS]
    return {name: check for checks in each for name, check in checks.items()}


def _module(lesson: str) -> ModuleType:
    return import_module(f"{__name__}.{lesson.replace('-', '_')}")
