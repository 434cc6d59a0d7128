"""Marks the open page as it is worked, for a school's own system. See docs/scorm.md."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from cardlab.lessons import open_page
from cardlab.lessons.hosting import Recipe
from cardlab.questions.attempt import Attempt, Version
from cardlab.questions.problem import in_pieces
from cardlab.questions.scoring import (
    Grade,
    Outcome,
    as_a_try,
    has_ended,
    if_right,
    overridden,
    score,
    without_marks,
)
from cardlab.screens.questions.asking import Asking
from cardlab.screens.questions.exercises import Exercises
from cardlab.screens.questions.handing_in import LONGEST_NAME, HandingIn
from cardlab.text.ids import numbered
from cardlab.ui.nodes import Node, el
from cardlab.ui.screen import Screen

_LOOK_AHEAD = 20  # versions, for one that has not been seen


class Standing(NamedTuple):
    """In shares of what an exercise can earn without a teacher."""

    points: float  # those earned if it is `settled`, or else the most that can still be
    settled: bool
    earned: float = 0  # so far, until it is settled


class School:
    """A host's setting: the student's name, and the standings that their school has for a page."""

    def __init__(
        self, name: str, marks: Mapping[str, Sequence[Any]], released: bool = False
    ) -> None:
        self._name, self._marks, self._released = name, marks, released
        self._known: dict[str, tuple[Attempt, Standing]] = {}  # they are asked for at every key

    def open_screen(self, recipe: Recipe) -> tuple[str, Screen]:
        if recipe.kind == "hand_in":
            recipe = replace(recipe, make=partial(Reporting, self._name))
        opened = open_page.open_screen(recipe)
        if self._released and isinstance(opened[1], Exercises):
            opened[1].keep_to_release()
        for name, (screen, place) in _scored().items():
            if held := self._marks.get(name):
                screen.elsewhere[place] = _Agreeing(Standing(*held), screen, place)
        return opened

    def standings(self) -> dict[str, Standing]:
        """Each scored exercise that is open, under a short name that outlasts its place."""
        for name, (screen, place) in (scored := _scored()).items():
            attempt = screen.attempt(place)
            if name not in self._known or self._known[name][0] is not attempt:
                self._known[name] = attempt, _standing(screen, place, attempt)
        return {name: self._known[name][1] for name in scored}


def _sets() -> list[Exercises]:
    screens = [each.screen for each in open_page.questions().values()]
    return [each for each in screens if isinstance(each, Exercises) and not each.predict]


def _scored() -> dict[str, tuple[Exercises, int]]:
    found = [(s, at) for s in _sets() for at, share in enumerate(s.exercises.checked) if share]
    return dict(zip(numbered(s.exercises.short_ids[at] for s, at in found), found, strict=True))


def _earned(screen: Exercises, place: int, attempt: Attempt) -> float:
    return round(score(attempt, 10_000).points / 10_000 / screen.exercises.checked[place], 4)


def _standing(screen: Exercises, place: int, attempt: Attempt) -> Standing:
    if not attempt.counted or (screen.test and not has_ended(attempt)):
        return Standing(1, settled=False)
    earned = _earned(screen, place, attempt)
    if screen.test or score(attempt).solved:
        return Standing(earned, settled=True)
    # The best that can follow is a right answer, to a new version if there is one.
    seen = {each.digest for each in attempt.versions.values()}
    last = attempt.versions[attempt.counted[-1].version]
    ahead = _LOOK_AHEAD if callable(screen.exercises[place]) else 0
    numbers = range(last.number + 1, last.number + 1 + ahead)
    later = (screen._version(place, last.seed, number)[1] for number in numbers)
    unseen = next((each for each in later if each.digest not in seen), last)

    def if_all_right(before: Attempt, on: Version) -> float:
        problem = screen._version(place, on.seed, on.number)[0]
        right = as_a_try(problem.mark(problem._kind.right))
        return _earned(screen, place, without_marks(before).then("try", on, "", *right))

    if in_pieces(screen._version(place, last.seed, last.number)[0]):
        best = max(
            if_all_right(attempt, last), if_all_right(attempt.then("solution", last), unseen)
        )
    else:
        best = if_right(attempt, unseen).points
    return Standing(best, False, earned) if best > earned else Standing(earned, settled=True)


class _Agreeing:
    """Makes up for tries that did not reach this device, so that it scores as the school has it."""

    def __init__(self, held: Standing, screen: Exercises, place: int) -> None:
        self._held, self._screen, self._place = held, screen, place
        self._last = Attempt(), Attempt()  # each drawing asks several times

    def __call__(self, own: Attempt, on: Version) -> Attempt:
        if self._last[0] is not own or (not own.events and on.key not in self._last[1].versions):
            self._last = own, self._agreeing(without_marks(own), on)
        return self._last[1]

    def _agreeing(self, own: Attempt, on: Version) -> Attempt:
        held, screen, place = self._held, self._screen, self._place
        here = _standing(screen, place, own)
        ends = screen.test and held.settled and not here.settled
        if ends or (not here.settled and here.points > held.points):
            own = own.then("elsewhere", on, f"{held.points:g}")
        own = own.then("end", on) if ends else own
        earned, checked = _earned(screen, place, own), screen.exercises.checked[place]
        if held.settled and earned != held.points:
            short = Outcome.UNSOLVED if screen.test else Outcome.LATER
            outcome = Outcome.FIRST if held.points == 1 else short
            return overridden(own, on, Grade(outcome, held.points * checked))
        if earned < held.earned:
            return overridden(own, on, Grade(score(own).outcome, held.earned * checked))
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
        asks = [each.screen for each in open_page.questions().values()]
        written = any(isinstance(each, Asking) and each.marks for each in asks)
        written |= any(min(each.exercises.checked) < 1 for each in _sets())
        lead = (
            "Written answers are left out of your score. To have them marked, hand in below."
            if written
            else "You do not need to hand anything in."
        )
        testing = any(each.testing for each in _sets())
        return el(
            "div",
            el("p", el("b", lead), f" {scored}"),
            testing and el("p", "A test is scored only once you press Finish the test."),
            el(
                "details",
                el("summary", "If your teacher asks for your answers as well"),
                super()._form(),
                el("p.cl-fine", "Use the device that you worked on. Another may lack some."),
                key="by hand",
            ),
        )
