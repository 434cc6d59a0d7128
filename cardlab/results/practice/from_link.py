"""Practice that a teacher sets by a link: fresh exercises from the bank, and Hand in."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from functools import partial
from typing import Any
from urllib.parse import parse_qsl, urlencode

from cardlab.course.bank import SKILLS, everything
from cardlab.engine.dealer import fresh_seed
from cardlab.lessons.hosting import Recipe
from cardlab.lessons.lesson import Lesson
from cardlab.lessons.open_page import Open
from cardlab.questions.exercise_set import ExerciseSet
from cardlab.results.packing import Gathering
from cardlab.screens.questions.exercises import Exercises
from cardlab.screens.questions.handing_in import HandingIn
from cardlab.text.refusal import Refusal
from cardlab.ui.nodes import Node, el
from cardlab.ui.screen import Browser

SET = "set="  # how a link's query starts. A hand-in has that query in place of a notebook's name.
_SCREEN, _MOST = "set-practice", 12


def query_for(ids: Iterable[str], day: str) -> str:
    """With its `day`, the same exercises can be set again as new work."""
    return urlencode({"set": ".".join(ids), "on": day})


def lesson_from(query: str) -> Lesson:
    """What a link sets, for the student's page and for the marker."""
    asked = dict(parse_qsl(query))
    ids = asked.get("set", "").split(".")
    with suppress(KeyError, ValueError):
        day, chosen = date.fromisoformat(asked["on"]), [everything()[name] for name in ids]
        if len(chosen) <= _MOST:
            exercises = ExerciseSet(chosen)
            make = partial(Exercises, exercises)
            recipe = Recipe(make, "exercises", _SCREEN, takes_seed=True, exercises=exercises)
            title = f"Practice: {SKILLS[chosen[0].skill].title}, {day.day} {day:%b}"
            return Lesson(query_for(ids, str(day)), (), {}, title, screens={_SCREEN: recipe})
    raise Refusal("This link is cut short, or is for a newer site. Ask your teacher for it again.")


class SetPractice(Gathering):
    def __init__(self, query: str) -> None:
        super().__init__()
        self._lesson = lesson_from(query)
        recipe = self._lesson.screens[_SCREEN]
        self.exercises = Exercises(recipe.exercises or (), fresh_seed())
        self.exercises.offers_practice = False
        self._open, self._handing_in = Open(recipe, self.exercises), HandingIn(self)

    def _questions(self) -> dict[str, Open]:
        return {_SCREEN: self._open}

    def _about(self) -> tuple[str, str, str, tuple[str, ...]]:
        return self._lesson.title, self._lesson.name, "Practice", ()

    def keep(self) -> Any:
        return self.exercises.keep() | {"hand in": self._handing_in.keep()}

    def restore(self, kept: Any) -> None:
        self.exercises.restore(kept)
        if kept.get("hand in"):
            self._handing_in.restore(kept["hand in"])

    def told(self, browser: Browser) -> None:
        self._handing_in.browser = browser

    def draw(self) -> Node:
        said = el("p.cl-practice-news", f"{self._lesson.title}. Your teacher has set this.")
        hand_in = [el("h2", "Hand in"), self._handing_in.draw()]
        return el(".cl-practice", said, self.exercises.draw(), hand_in)
