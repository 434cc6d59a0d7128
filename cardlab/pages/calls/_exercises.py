"""Checked exercises."""

from collections.abc import Iterable, Sequence
from typing import Any

from cardlab.course import exercises_of, full_name
from cardlab.engine.dealer import fresh_seed
from cardlab.pages.hosting import show
from cardlab.screens.exercises.practice import Exercises
from cardlab.screens.exercises.problem import Exercise
from cardlab.ui.refusal import Refusal


def exercises(
    problems: str | Exercise | Iterable[Exercise], *, seed: int | None = None, predict: bool = False
) -> Any:
    """A lesson's exercises, by its name, or your own, checked as they are answered.

    Each of your own is a `Problem`, or a function that makes one from a `random.Random`.
    Without a `seed`, every reader gets different numbers. With `predict`, the reader gets one
    guess, and then the answer whatever they guessed.
    """
    seed = fresh_seed() if seed is None else seed
    return show(lambda: Exercises(listed_exercises(problems), seed, predict))


def listed_exercises(problems: str | Exercise | Iterable[Exercise]) -> Sequence[Exercise]:
    if isinstance(problems, str):
        return exercises_of(full_name(problems))
    if not (given := list(problems) if isinstance(problems, Iterable) else [problems]):
        raise Refusal("The list is empty. Give at least one cl.Problem(text, answer).")
    return given
