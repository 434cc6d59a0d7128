"""The questions in a notebook, as the parts of a lesson."""

from cardlab.classroom.questions.ask import ClassAsk
from cardlab.classroom.questions.exercises import ClassExercises
from cardlab.classroom.questions.experiment import ClassExperiment
from cardlab.classroom.questions.question import QuestionActivity
from cardlab.lessons.hosting import Recipe
from cardlab.results.store import Json

_KINDS: dict[str, type[QuestionActivity]] = {
    "experiment": ClassExperiment,
    "exercises": ClassExercises,
    "ask": ClassAsk,
}


def part_for(
    recipe: Recipe, seed: str | int, deals: int = 20, begun: Json | None = None
) -> QuestionActivity | None:
    """Ready to use, which may be slow. None for a screen that asks nothing.

    `begun` is its stored plan, if it is being carried on.
    """
    if recipe.kind not in _KINDS:
        return None
    plan: Json = {"kind": recipe.kind, "seed": seed}
    if begun and "ids" in begun:
        plan["ids"] = begun["ids"]
    part = part_from(plan | {"deals": deals} if recipe.asked else plan)
    part.take(recipe)
    return part


def part_from(plan: Json) -> QuestionActivity:
    """For its results only."""
    return _KINDS[plan["kind"]](plan)
