"""The teacher's page. Only a page that has shown the secret is ever given this screen."""

import time
from collections.abc import Sequence
from functools import partial
from typing import Any, Literal

from cardlab.classroom.activity import Activity
from cardlab.classroom.questions.ask import quick_question
from cardlab.classroom.room import Room
from cardlab.classroom.teacher._attention import Student, as_it_is, looking_back
from cardlab.classroom.teacher._grid import Pager, grid, needs
from cardlab.classroom.teacher._records import Records, changed_keys
from cardlab.classroom.teacher._roster import Roster, requests
from cardlab.classroom.teacher._watching import panel
from cardlab.classroom.teacher.planner import Planner
from cardlab.text.ids import digest
from cardlab.ui.nodes import Action, Child, Node, button, el, timer
from cardlab.ui.screen import Screen

_LOOK_AGAIN_SECONDS = 15  # going idle sends no message


class Teacher(Screen):
    def __init__(self, room: Room) -> None:
        super().__init__()
        self._room = room
        self._planner = Planner(room, self.fail)
        self._roster, self._records, self._pager = (
            Roster(room),
            Records(room, self),
            Pager("grid page"),
        )
        self._latest = room.activity  # it stays on the page once it has ended
        self._on = room.activity
        self._watched: int | None = None
        self._looks = 0

    def _watch(self, student: int | None) -> None:
        self._watched = student

    def _look_again(self) -> None:
        self._looks += 1

    def _follow(self) -> None:
        room = self._room
        if room.activity is not self._on:
            self._on, self._latest = room.activity, room.activity or self._latest
            room.active.update(dict.fromkeys(room.students, time.time()))  # nobody starts idle
        # A click meant for one activity must not land on the next.
        number, builder = room.activity.id if room.activity else 0, self._planner.menus.builder
        self.turn = number * 1_000_000 + (builder.turn if builder else 0)

    # A button stays where it is once pressed, so that no other slides under the pointer.

    def draw(self) -> Node:
        self._follow()
        room = self._room
        students = as_it_is(room)
        planner = _section("Start an activity", self._planner.draw(), "planner")
        if self._latest is None:
            here = grid(students, [], self._pager, self._watch, self._watched)
            first = [planner, _section("Who is here", here, "here")]
        else:
            first = [self._current(self._latest, students), planner]
        return el(
            ".cl-class.cl-teach",
            room.trouble and el("p.cl-class-trouble", room.trouble, role="alert", key="trouble"),
            el(".cl-teach-top"),
            room.store.news and _news(room.store.news, partial(setattr, room.store, "news", "")),
            room.stopped and _news(room.stopped, partial(setattr, room, "stopped", "")),
            room.activity is not None and changed_keys(room.activity),
            self._bar(students),
            el(
                ".cl-teach-over",
                el(".cl-teach-requests", requests(room)),
                panel(room, students, self._watched, self._watch),
                key="over",
            ),
            first,
            _section("Students", self._roster.draw(students), "students"),
            _section("Marks and records", self._records.draw(), "records"),
            bool(room.activity)
            and timer(_LOOK_AGAIN_SECONDS, self._look_again, f"look {self._looks}"),
        )

    def _bar(self, students: Sequence[Student]) -> Node:
        room, activity, hidden = self._room, self._room.activity, self._room.names_hidden
        paused = activity is not None and activity.paused
        finished = sum(each.progress.finished for each in students)
        return el(
            "header.cl-teach-bar",
            el(
                "div",
                el("h1", room.store.name),
                el("p", f"{len(students)} joined", bool(activity) and f", {finished} finished"),
            ),
            el(
                "p.cl-teach-address",
                ["Students go to ", el("b", room.address)],
                [" and type ", el("b.cl-class-code", room.store.code)],
            ),
            el(
                ".cl-teach-switches",
                _button(
                    "Paused: carry on" if paused else "Pause everyone",
                    activity is not None and partial(activity.pause, not paused),
                    key="pause",
                    data_lit=paused,
                ),
                _button(
                    "Show names" if hidden else "Hide names",
                    partial(room.hide_names, not hidden),
                    key="hide names",
                    data_lit=hidden,
                    data_any_turn=True,
                ),
                el("a.cl-button", "Open the projector’s page", href="projector", target="_blank"),
            ),
            key="bar",
        )

    def _current(self, activity: Activity, students: Sequence[Student]) -> Node:
        room, on = self._room, activity is self._room.activity
        work = room.work if on else room.store.work(activity.id)
        hidden = on and not activity.revealed
        heading = el(
            ".cl-teach-now",
            el("h2", "Now: " if on else "Ended: ", activity.title),
            el(
                ".cl-lab-buttons",
                activity.reveals
                and _button(activity.reveals, hidden and activity.reveal, main=True),
                _button("End this activity", on and room.end),
                el("a.cl-button", "Start another", href="#planner"),
            ),
        )
        body: Child
        if on:
            body = [
                needs(students, self._watch),
                el(".cl-teach-controls", activity.controls(), key=f"steer {activity.id}"),
                grid(students, activity.columns(), self._pager, self._watch, self._watched),
                quick_question(room),
            ]
        else:
            body = [
                el("div", button("Reopen it", partial(room.reopen, activity.id), main=True)),
                grid(looking_back(activity, work), activity.columns(), self._pager),
            ]
        return el("section", heading, body, self._records.results(activity, work), key="current")


def _news(words: str, dismiss: Action) -> Node:
    seen = button("OK", dismiss, key=f"seen {digest(words)}", data_any_turn=True)
    return el(".cl-class-news", el("p", words, role="alert"), seen, key=digest(words))


def _section(heading: str, content: Child, key: str) -> Node:
    return el("section", el("h2", heading), content, key=key, id=key)


def _button(
    label: str, action: Action | Literal[False], *, main: bool = False, **given: Any
) -> Node:
    """With no action, it keeps its place and does nothing."""
    if action:
        return button(label, action, main=main, **given)
    return el("button.cl-button", label, **{"key": label, **given}, aria_disabled=True)
