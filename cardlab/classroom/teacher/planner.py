"""Choosing what the class does next. Each kind of activity draws its own set-up."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pkgutil import resolve_name
from typing import Any, NamedTuple

from cardlab.classroom.menus import Menus
from cardlab.classroom.room import Job, Room
from cardlab.classroom.store import Json
from cardlab.classroom.teacher import _set_ups
from cardlab.ui.nodes import Child, Node, button, el


class _Offer(NamedTuple):
    title: str
    about: str
    set_up: str  # the function that draws its menus and gives its plan


_OFFERS = {
    "lesson": _Offer(
        "A whole lesson",
        "A notebook, step by step, at the pace that you set.",
        "lessons.activity:ClassLesson.choose",
    ),
    "experiment": _Offer(
        "An experiment",
        "Everyone predicts and deals. The deals pool on the projector.",
        "questions.experiment:ClassExperiment.choose",
    ),
    "question": _Offer(
        "An experiment of my own",
        "Build a question about cards from menus.",
        "questions.experiment:ClassExperiment.choose_own",
    ),
    "exercises": _Offer(
        "Exercises",
        "Marked at once, with different numbers for each student.",
        "questions.exercises:ClassExercises.choose",
    ),
    "ask": _Offer(
        "A quick poll or question",
        "Type it here. Answers show with no names.",
        "questions.ask:ClassAsk.choose",
    ),
    "game": _Offer(
        "Play the computer",
        "Each student has a game of their own.",
        "games.against_bots:ClassGame.choose",
    ),
    "tables": _Offer(
        "Play each other",
        "Deal the room into tables, or let them invite each other.",
        "games.tables:ClassTables.choose",
    ),
    "tournament": _Offer(
        "A tournament",
        "Rounds and standings. How much of it was luck?",
        "tournament.activity:ClassTournament.choose",
    ),
}


def _set_up(kind: str) -> Any:
    with suppress(ImportError, AttributeError):
        return resolve_name(f"cardlab.classroom.{_OFFERS[kind].set_up}")
    return getattr(_set_ups, kind, None)


class Planner:
    def __init__(self, room: Room, fail: Callable[[Exception], None]) -> None:
        self._room, self._fail = room, fail
        self._set_ups = {kind: found for kind in _OFFERS if (found := _set_up(kind))}
        self._kind = "experiment"
        self._menus = Menus(room, fail)
        self.starting = False

    @property
    def turn(self) -> int:
        return self._menus.turn

    def draw(self) -> Node:
        plan, menus = self._set_ups[self._kind](self._menus)
        label = "Start" if self._room.activity is None else "Start this instead"
        ready = plan is not None and not self.starting
        start = ready and button(label, partial(self._start, plan), main=True, key="start")
        working = el(
            "p", (self.starting or self._menus.busy) and "Getting it ready…", role="status"
        )
        kinds = el(
            ".cl-teach-kinds",
            [self._tile(kind) for kind in self._set_ups],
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
        if kind in self._set_ups:
            self._kind = kind

    def _start(self, plan: Json) -> None:
        def finish(activity: Any) -> None:
            self.starting = False
            if isinstance(activity, Exception):
                self._fail(activity)
            else:
                self._room.start(activity)

        self.starting = True
        self._room.jobs.append(Job(partial(self._room.prepared, plan), finish))
