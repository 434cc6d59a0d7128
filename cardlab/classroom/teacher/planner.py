"""Choosing what the class does next. Each kind of activity draws its own set-up."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from cardlab.classroom.games import choices
from cardlab.classroom.lessons.activity import ClassLesson
from cardlab.classroom.menus import Menus
from cardlab.classroom.questions.ask import ClassAsk
from cardlab.classroom.questions.choices import choose_exercises
from cardlab.classroom.questions.experiment import ClassExperiment
from cardlab.classroom.room import Room
from cardlab.results.store import Json
from cardlab.ui.nodes import Child, Node, button, el


class _Offer(NamedTuple):
    title: str
    about: str
    set_up: Callable[[Menus], tuple[Json | None, Child]]  # its plan, once ready, and its menus


_OFFERS = {
    "lesson": _Offer(
        "A whole lesson",
        "A notebook, step by step, at the pace that you set.",
        ClassLesson.choose,
    ),
    "experiment": _Offer(
        "An experiment",
        "Everyone predicts and deals. The deals pool on the projector.",
        ClassExperiment.choose,
    ),
    "question": _Offer(
        "My own experiment",
        "Build a question about cards from menus.",
        ClassExperiment.choose_own,
    ),
    "exercises": _Offer(
        "Exercises or a test",
        "From a lesson or the bank, with different numbers for each student.",
        choose_exercises,
    ),
    "practice": _Offer(
        "Practise their mistakes",
        "Each gets fresh versions of what they got wrong. No mark changes.",
        lambda menus: ({"kind": "practice"}, None),
    ),
    "ask": _Offer(
        "A poll or question",
        "Type it here. Answers show with no names.",
        ClassAsk.choose,
    ),
    "game": _Offer(
        "Play the computer",
        "Each student has a game of their own.",
        choices.choose_against_bots,
    ),
    "tables": _Offer(
        "Play each other",
        "Deal the room into tables, or let them invite each other.",
        choices.choose_tables,
    ),
    "tournament": _Offer(
        "A tournament",
        "Rounds and standings. How much of it was luck?",
        choices.choose_tournament,
    ),
}


class Planner:
    def __init__(self, room: Room, fail: Callable[[Exception], None]) -> None:
        self._room = room
        self._kind = "lesson" if room.shelf.own() else "experiment"
        self.menus = Menus(room, fail)

    def draw(self) -> Node:
        plan, menus = _OFFERS[self._kind].set_up(self.menus)
        label = "Start" if self._room.activity is None else "Start this instead"
        start = None
        if plan is not None and "start" not in self.menus.awaited:
            prepare = partial(self._room.prepared, plan)
            begin = partial(self.menus.begin, "start", prepare, self._room.start)
            start = button(label, begin, main=True, key="start", data_shows=".cl-teach-top")
        working = el("p", bool(self.menus.awaited) and "Getting it ready…", role="status")
        kinds = el(
            ".cl-teach-kinds",
            [self._tile(kind) for kind in _OFFERS],
            role="radiogroup",
            aria_label="What to do",
            key="kind",
            on_change=self._choose,
            data_any_turn=True,
        )
        return el(".cl-lab-stack", kinds, el(".cl-class-menus", menus, start, working))

    def _tile(self, kind: str) -> Child:
        offer = _OFFERS[kind]
        radio = el("input", type="radio", name="kind", value=kind, checked=kind == self._kind)
        return el("label", radio, el("b", offer.title), " ", el("span", offer.about))

    def _choose(self, kind: str) -> None:
        if kind in _OFFERS:
            self._kind = kind
