"""A lesson on the projector: one step, with the class's results in place of its questions."""

from collections.abc import Iterator
from functools import partial

from cardlab.classroom.lessons.pace import PacedLesson
from cardlab.classroom.lessons.steps import prose_of
from cardlab.classroom.pieces import inert
from cardlab.classroom.questions.exercises import ClassExercises
from cardlab.classroom.questions.question import QuestionActivity
from cardlab.lessons.steps import Block
from cardlab.screens.hosted import Hosted
from cardlab.screens.questions.question import asked
from cardlab.ui.nodes import Child, Node, el
from cardlab.ui.screen import Followed, Screen

_PLAYED = {
    "play": "Play {} on your own screen.",
    "puzzle": "Solve the puzzle on your own screen.",
    "tutorial": "Learn {} on your own screen.",
}
_TRIED = "Try it on your own screen."  # in place of a screen that the wall has no room for


class Board:
    """The whole room reads it, so a cover comes off only when the teacher takes it off."""

    def __init__(self, activity: PacedLesson) -> None:
        self._activity, self._lesson = activity, activity.lesson
        self._stills: dict[str, Node] = {}

    def draw(self) -> Node:
        activity, number = self._activity, self._activity.projected
        step = self._lesson.steps[number]
        results = [
            el(
                "div",
                el("h3", part.title),
                _asked(part),
                part.board(),
                key=f"results {name}",
                data_optional=name not in step.screens and not activity.gates_in_the_way(),
            )
            for name in activity.projected_screens()
            if (part := activity.parts.get(name))
        ]
        words = [] if results and "results only" in activity.records else list(self._words())
        where = f"Step {number + 1} of {len(self._lesson.steps)}"
        if not words and activity.is_uncovered(step.cover):
            where += f": {step.title}"
        return el(
            ".cl-lesson-board",
            len(self._lesson.steps) > 1 and el("p.cl-lesson-where", where),
            bool(words) and el(".cl-lesson-step", words, key="words"),
            bool(results) and el(".cl-lesson-results", results, key="results"),
            key=f"step {number}",
            data_both=bool(words and results),
        )

    def _words(self) -> Iterator[Node]:
        activity = self._activity
        for block in self._lesson.steps[activity.projected].blocks:
            if activity.is_uncovered(block.cover) and block.screen not in activity.parts:
                yield self._shown(block)
        if activity.gates_in_the_way():
            yield el(".cl-lesson-lock", el("p", "There is more here, after the predictions."))

    def _shown(self, block: Block) -> Node:
        if not (name := block.screen):
            return prose_of(block)
        recipe = self._lesson.recipes[name]
        if recipe.kind in _PLAYED:
            return el("p.cl-lesson-yours", _PLAYED[recipe.kind].format(recipe.title or "it"))
        if working := self._activity.working(name):
            uncovering, shown, turn_to = working
            return uncovering.drawn(shown, turn_to, name)
        if recipe.follows:  # it changes as the class plays
            screen = recipe(0)
            everyones = partial(self._activity.kept_by_everyone, recipe.follows)
            screen.followed = Followed(None, everyones)
            return _picture_of(name, screen)
        if name not in self._stills:
            still = _picture_of(name, recipe(0))
            if name not in self._lesson.passive:
                still = el("div", still, el("p.cl-lesson-yours", _TRIED), data_optional=True)
            self._stills[name] = still
        return self._stills[name]


def _picture_of(name: str, screen: Screen) -> Node:
    return inert(Hosted(name, screen, lambda: None).draw())


def _asked(part: QuestionActivity) -> Child:
    """A lone exercise is worth reading together, unless each student has their own numbers."""
    if not isinstance(part, ClassExercises) or len(part.exercises) > 1:
        return None
    return not callable(part.exercises[0]) and asked(part.exercises.version(0, 0))
