"""The teacher's menus for choosing what the class does next."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from cardlab.classroom.room import Job, Room
from cardlab.classroom.store import Json
from cardlab.course import LESSONS, title_of
from cardlab.games import GAMES
from cardlab.pages.menus import experiment_pages
from cardlab.pages.reader import experiments_in
from cardlab.screens.explorers.question_builder import QuestionBuilder
from cardlab.ui.controls import select
from cardlab.ui.nodes import Child, Node, button, el

_KINDS = {
    "experiment": "A lesson’s experiment",
    "question": "A question of my own",
    "game": "A game",
    "exercises": "A lesson’s exercises",
}
_DEALS = {str(number): str(number) for number in (10, 20, 50, 100)}
_SHARING = {"no": "A different deal for each student", "yes": "The same deal for everyone"}


class Planner:
    def __init__(self, room: Room, fail: Callable[[Exception], None]) -> None:
        self._room, self._fail = room, fail
        self._chosen: dict[str, str] = {}
        self._questions: dict[str, dict[str, str]] = {}  # for each notebook, titles by id
        self._reading: set[str] = set()
        self._builder: QuestionBuilder | None = None
        self.starting = False

    @property
    def turn(self) -> int:
        return self._builder.turn if self._builder else 0

    def draw(self) -> Node:
        kind, menu = self._menu("kind", "What to do", _KINDS)
        plan, menus = getattr(self, f"_{kind}")()
        ready = plan is not None and not self.starting
        waiting = self.starting or (plan is None and bool(self._reading))
        label = "Start" if self._room.activity is None else "Start this instead"
        start = button(label, partial(self._start, plan), main=True, key="start") if ready else None
        working = el("p", waiting and "Getting it ready…", role="status")
        below = self._builder.draw() if kind == "question" and self._builder else None
        return el(".cl-lab-stack", el(".cl-class-menus", menu, menus, start, working), below)

    def _menu(self, name: str, label: str, choices: Mapping[str, str]) -> tuple[str, Node]:
        chosen = self._chosen[name] if self._chosen.get(name) in choices else next(iter(choices))
        choose = partial(self._chosen.__setitem__, name)
        menu = select(choices, chosen, choose, key=name, data_any_turn=True)
        return chosen, el("label", label, menu, key=f"{name} {list(choices.values())[-1]}")

    def _experiment(self) -> tuple[Json | None, Child]:
        sources = experiment_pages(self._room.notebooks)
        notebook, lessons = self._menu("notebook", "From", sources)
        if notebook not in self._questions:
            self._read(notebook)
        if not (titles := self._questions[notebook]):
            none = notebook not in self._reading and el("p", "That has no experiment to start.")
            return None, [lessons, none]
        chosen, questions = self._menu("id", "Question", titles)
        deals, each = self._menu("deals", "Deals for each student", _DEALS)
        plan = {"kind": "experiment", "notebook": notebook, "id": chosen, "deals": int(deals)}
        return plan, [lessons, questions, each]

    def _read(self, notebook: str) -> None:
        def finish(found: Any) -> None:
            self._reading.discard(notebook)
            if isinstance(found, Exception):
                self._fail(found)
            else:
                self._questions[notebook] = {name: asked.title for name, asked in found.items()}

        self._questions[notebook] = {}
        self._reading.add(notebook)
        path = self._room.notebooks / f"{notebook}.ipynb"
        self._room.jobs.append(Job(partial(experiments_in, path), finish))

    def _question(self) -> tuple[Json, Child]:
        self._builder = self._builder or QuestionBuilder()
        deals, each = self._menu("deals", "Deals for each student", _DEALS)
        return {"kind": "experiment", "choices": self._builder.choices, "deals": int(deals)}, each

    def _game(self) -> tuple[Json, Child]:
        name, games = self._menu("game", "Game", {name: g.title for name, g in GAMES.items()})
        options, menus = {}, []
        for option, offer in GAMES[name].offers.items():
            # One round comes first: a lesson is short.
            choices = offer.choices[::-1] if option == "rounds" else offer.choices
            offered = {str(choice): offer.show(choice) for choice in choices}
            options[option], menu = self._menu(f"{name} {option}", offer.label, offered)
            menus.append(menu)
        same, sharing = self._menu("same", "Deals", _SHARING)
        plan = {"kind": "game", "game": name, "options": options, "same": same == "yes"}
        return plan, [games, menus, sharing]

    def _exercises(self) -> tuple[Json, Child]:
        lesson, lessons = self._menu("lesson", "Lesson", {name: title_of(name) for name in LESSONS})
        return {"kind": "exercises", "lesson": lesson}, lessons

    def _start(self, plan: Json) -> None:
        def finish(activity: Any) -> None:
            self.starting = False
            if isinstance(activity, Exception):
                self._fail(activity)
            else:
                self._room.start(activity)

        self.starting = True
        self._room.jobs.append(Job(partial(self._room.prepared, plan), finish))
