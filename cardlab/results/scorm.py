"""Marks the open page as it is worked, for a school's own system. See docs/scorm.md."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from cardlab.lessons import open_page
from cardlab.lessons.hosting import Recipe
from cardlab.questions.attempt import Attempt, Version
from cardlab.questions.scoring import Grade, Outcome, if_right, overridden, score
from cardlab.screens.questions.exercises import Exercises
from cardlab.screens.questions.handing_in import LONGEST_NAME, HandingIn
from cardlab.text.ids import numbered
from cardlab.ui.nodes import Node, el
from cardlab.ui.screen import Screen

_LOOK_AHEAD = 20  # versions, for one that has not been seen


class Standing(NamedTuple):
    points: float  # those earned if it is `settled`, or else the most that can still be
    settled: bool


class School:
    """A host's setting: the student's name, and the standings that their school has for a page."""

    def __init__(self, name: str, marks: Mapping[str, tuple[float, bool]]) -> None:
        self._name, self._marks = name, marks

    def open_screen(self, recipe: Recipe) -> tuple[str, Screen]:
        if recipe.kind == "hand_in":
            recipe = replace(recipe, make=partial(Reporting, self._name))
        opened = open_page.open_screen(recipe)
        for name, (screen, place) in _scored().items():
            if held := self._marks.get(name):
                screen.elsewhere[place] = partial(_agreeing, Standing(*held), screen, place)
        return opened

    def standings(self) -> dict[str, Standing]:
        """Each scored exercise that is open, under a short name that outlasts its place."""
        return {name: _standing(s, at, s.attempt(at)) for name, (s, at) in _scored().items()}


def _scored() -> dict[str, tuple[Exercises, int]]:
    screens = [each.screen for each in open_page.questions().values()]
    sets = [each for each in screens if isinstance(each, Exercises) and not each.predict]
    found = [(each, place) for each in sets for place in range(len(each.exercises))]
    return dict(zip(numbered(s.exercises.short_ids[at] for s, at in found), found, strict=True))


def _standing(screen: Exercises, place: int, attempt: Attempt) -> Standing:
    if not attempt.counted:
        return Standing(1, settled=False)
    if (now := score(attempt)).solved:
        return Standing(now.points, settled=True)
    # The best that can follow is a right answer, to a new version if there is one.
    seen = {each.digest for each in attempt.versions.values()}
    last = attempt.versions[attempt.counted[-1].version]
    ahead = _LOOK_AHEAD if callable(screen.exercises[place]) else 0
    numbers = range(last.number + 1, last.number + 1 + ahead)
    later = (screen._version(place, last.seed, number)[1] for number in numbers)
    unseen = next((each for each in later if each.digest not in seen), last)
    best = if_right(attempt, unseen).points
    return Standing(best, settled=not best)


def _agreeing(held: Standing, screen: Exercises, place: int, own: Attempt, on: Version) -> Attempt:
    """Makes up for tries that did not reach this device, so that it scores as the school has it."""
    here = _standing(screen, place, own)
    if not here.settled and here.points > held.points:
        own = own.then("elsewhere", on, f"{held.points:g}")
    if held.settled and score(own).points != held.points:
        outcome = Outcome.FIRST if held.points == 1 else Outcome.LATER
        own = overridden(own, on, Grade(outcome, held.points))
    return own


class Reporting(HandingIn):
    """Hand in, where the school's system takes the score."""

    def __init__(self, name: str) -> None:
        from cardlab.results.packing import Gathering  # it loads numpy, which can come late

        super().__init__(Gathering())
        self._type(name[:LONGEST_NAME])

    def keep(self) -> Any:
        return super().keep() if any(self._packed) else None

    def draw(self) -> Node:
        drawing = super().draw()
        if isinstance(count := drawing.children[0], Node):
            del count.children[1:]  # after "2 of 3 done." comes "You can hand in now"
        return drawing

    def _tick(self) -> dict[str, Any]:
        return {}

    def _form(self) -> Node:
        scored = (
            "Your score goes to your school’s gradebook as you work. It is at the top of the page."
            if _scored()
            else "This lesson has no marked exercises."
        )
        return el(
            "div",
            el("p", el("b", "You do not need to hand anything in."), f" {scored}"),
            el(
                "details",
                el("summary", "If your teacher asks for your answers as well"),
                super()._form(),
                el("p.cl-fine", "Use the device that you worked on. Another may lack some."),
                key="by hand",
            ),
        )
