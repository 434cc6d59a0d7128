"""Marks the open page as it is worked, for a school's own system. See docs/scorm.md."""

import json
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Any, NamedTuple, cast

from cardlab.marking.gradebook import Grade, Outcome
from cardlab.marking.scoring import attempt_at
from cardlab.pages import open_page
from cardlab.pages.gathering import Gathering
from cardlab.pages.hand_in_file import ExerciseWork
from cardlab.pages.hosting import show
from cardlab.screens.exercises.exercise_set import ExerciseSet
from cardlab.screens.exercises.practice import Exercises
from cardlab.screens.exercises.problem import Mark, Problem
from cardlab.screens.exercises.record import Step, Version, digest_of
from cardlab.screens.homework.handing_in import LONGEST_NAME, HandingIn
from cardlab.screens.ids import digest, numbered
from cardlab.ui.nodes import Node, el

_RIGHT = "\0"  # stands for a right answer, and cannot be typed
_LOOK_AHEAD = 20  # versions, for one that has not been seen


class Standing(NamedTuple):
    points: float  # those earned if it is `settled`, or else the most that can still be
    settled: bool


def standings() -> dict[str, Standing]:
    """Each scored exercise on the open page, under a short name that outlasts its place."""
    found = list(_scored())
    names = numbered(digest(name)[:4] for name, _ in found)
    return {name: standing for name, (_, standing) in zip(names, found, strict=True)}


def _scored() -> Iterator[tuple[str, Standing]]:
    for each in open_page.questions().values():
        exercises, screen = each.recipe.exercises, cast(Exercises, each.screen)
        if exercises and not screen.predict:
            for place, name in enumerate(exercises.ids):
                tried = tuple(work.record for work in screen.tried(place))
                yield name, _standing(exercises, place, screen.seed, tried)


class _Answerable:
    """A problem that takes `_RIGHT` as its answer."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem

    def __getattr__(self, name: str) -> Any:
        return getattr(self._problem, name)

    def mark(self, typed: str) -> Mark:
        return Mark("right", "") if typed == _RIGHT else self._problem.mark(typed)


@lru_cache(maxsize=256)
def _standing(
    exercises: ExerciseSet, place: int, seed: Any, tried: tuple[Version, ...]
) -> Standing:
    if not tried:
        return Standing(1, settled=False)

    def version(number: int) -> Any:
        return _Answerable(exercises.version(place, seed, number))

    def grade(*versions: Version) -> Grade:
        work = ExerciseWork("", "", "", digest_of(version(0)), seed, False, versions)
        return attempt_at(work, version).grade

    if (now := grade(*tried)).outcome != Outcome.UNSOLVED:
        return Standing(now.points, settled=True)
    # The best that can follow is a right answer, to a new version if there is one.
    seen = {each.digest for each in tried}
    later = range(tried[-1].number + 1, tried[-1].number + 1 + _LOOK_AHEAD)
    number = next((n for n in later if digest_of(version(n)) not in seen), later[0])
    best = grade(*tried, Version(number, digest_of(version(number)), (Step("try", _RIGHT),)))
    return Standing(best.points, settled=not best.points)


class Reporting(HandingIn):
    """Hand in, where the school's system takes the score. The page reads `data-standings`."""

    def __init__(self, name: str) -> None:
        super().__init__(Gathering())
        self._type(name[:LONGEST_NAME])

    def keep(self) -> Any:
        return super().keep() if any(self._packed) else None

    def draw(self) -> Node:
        drawing = super().draw()
        if isinstance(count := drawing.children[0], Node):
            del count.children[1:]  # after "2 of 3 done." comes "You can hand in now"
        return el("div", drawing, data_standings=json.dumps(standings()))

    def _form(self) -> Node:
        scored = (
            "Your score goes to your school’s gradebook as you work. It is at the top of the page."
            if standings()
            else "This lesson has no marked exercises."
        )
        return el(
            "div",
            el("p", el("b", "You do not need to hand anything in."), f" {scored}"),
            el(
                "details",
                el("summary", "If your teacher asks for your answers as well"),
                super()._form(),
                key="by hand",
            ),
        )


def hand_in(name: str) -> Any:
    return show(partial(Reporting, name), kind="hand_in")
