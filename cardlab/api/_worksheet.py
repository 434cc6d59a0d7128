"""A printable worksheet."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from cardlab.api._exercises import listed_exercises
from cardlab.course import LESSONS, exercises_of, full_name, title_of
from cardlab.lessons.hosting import show
from cardlab.questions.problem import Exercise
from cardlab.screens.printing.worksheet import Worksheet


def worksheet(
    problems: str | Exercise | Iterable[Exercise] | None = None,
    *,
    title: str = "",
    seed: int = 1,
) -> Any:
    """A worksheet and its answer key, from what `exercises` takes. With nothing, a menu of lessons.

    `seed` is the version number printed on both.
    """
    if problems is None:
        return show(
            lambda: Worksheet({title_of(n): partial(exercises_of, n) for n in LESSONS}, seed),
            kind="worksheet",
        )
    usual = title_of(full_name(problems)) if isinstance(problems, str) else "Worksheet"
    chosen = listed_exercises(problems, by_place=True)
    return show(
        lambda: Worksheet({title or usual: lambda: chosen}, seed),
        kind="worksheet",
        title=title or usual,
    )
