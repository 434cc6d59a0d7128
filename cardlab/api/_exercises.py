"""Checked exercises."""

from collections.abc import Iterable
from typing import Any

from cardlab.course import exercises_of, full_name
from cardlab.engine.dealer import fresh_seed
from cardlab.lessons.hosting import show
from cardlab.questions.exercise_set import ExerciseSet
from cardlab.questions.problem import Exercise
from cardlab.results.migrations.ids import BUILT_IN_IDS, is_built_in
from cardlab.screens.questions.exercises import Exercises
from cardlab.text.refusal import Refusal


def exercises(
    problems: str | Exercise | Iterable[Exercise],
    *,
    seed: int | None = None,
    predict: bool = False,
    id: str | None = None,
) -> Any:
    """A lesson's exercises, by its name, or your own, checked as they are answered.

    Each of your own is a `Problem`, or a function that makes one from a `random.Random`.
    Without a `seed`, every reader gets different numbers. With `predict`, the reader gets one
    guess, and then the answer whatever they guessed. An `id` names the set in stored results.
    """
    # A seed that was written for a list with no id has always gone by place.
    chosen = listed_exercises(problems, by_place=seed is not None and id is None)
    if id and is_built_in(id):
        id, *ids = BUILT_IN_IDS[id]
        chosen = ExerciseSet(chosen, id, by_place=seed is not None, ids=ids)
    fixed = seed is not None

    def make(seed: int | None = seed) -> Exercises:
        return Exercises(chosen, fresh_seed() if seed is None else seed, predict, fixed)

    return show(make, kind="exercises", id=id, takes_seed=not fixed, exercises=chosen)


def listed_exercises(
    problems: str | Exercise | Iterable[Exercise], *, by_place: bool
) -> ExerciseSet:
    if isinstance(problems, str):
        return exercises_of(full_name(problems))
    if not (given := list(problems) if isinstance(problems, Iterable) else [problems]):
        raise Refusal("The list is empty. Give at least one cl.Problem(text, answer).")
    return ExerciseSet(given, by_place=by_place)
