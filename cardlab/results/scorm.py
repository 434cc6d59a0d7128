"""Marks the open page as it is worked, for a school's own system. See docs/scorm.md."""

import json
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from cardlab.lessons import open_page
from cardlab.lessons.hosting import show
from cardlab.questions.scoring import as_seen, if_right, score
from cardlab.results.packing import Gathering
from cardlab.screens.questions.exercises import Exercises
from cardlab.screens.questions.handing_in import LONGEST_NAME, HandingIn
from cardlab.text.ids import digest, numbered
from cardlab.ui.nodes import Node, el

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
        if isinstance(screen := each.screen, Exercises) and not screen.predict:
            for place, name in enumerate(screen.exercises.first_ids):
                yield name, _standing(screen, place)


def _standing(screen: Exercises, place: int) -> Standing:
    attempt = screen.attempt(place)
    if not attempt.counted:
        return Standing(1, settled=False)
    if (now := score(attempt)).solved:
        return Standing(now.points, settled=True)
    # The best that can follow is a right answer, to a new version if there is one.
    seen, last = {each.digest for each in attempt.versions.values()}, screen.current(place).version
    numbers = range(last.number, last.number + _LOOK_AHEAD + 1)
    later = (as_seen(screen.exercises.version(place, last.seed, n), last.seed, n) for n in numbers)
    best = if_right(attempt, last).points
    if callable(screen.exercises[place]):
        unseen = next((each for each in later if each.digest not in seen), last)
        best = max(best, if_right(attempt, unseen).points)
    return Standing(best, settled=not best)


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

    def _tick(self) -> dict[str, Any]:
        return {}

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
