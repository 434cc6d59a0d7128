"""What a student sees: a form to join with, and then whatever the class is doing."""

import re
from typing import Any

from cardlab.classroom._activity import Activity
from cardlab.classroom._limits import LONGEST_NAME, MOST_WRONG_CODES
from cardlab.classroom.room import Room
from cardlab.ui.nodes import Node, el
from cardlab.ui.refusal import Refusal
from cardlab.ui.screen import Download, Screen

_TURNS_AN_ACTIVITY = 1_000_000
_PAGES_REMEMBERED = 4


class Door(Screen):
    def __init__(self, room: Room, token: str, code: str, removed: bool = False) -> None:
        super().__init__()
        self._room, self._token, self._code = room, token, code[:12]
        self._wrong_codes = 0
        self.student: int | None = None
        if removed:
            self.problem = "Your teacher has removed you from the class."

    def _join(self, fields: dict[str, str]) -> None:
        if self._wrong_codes >= MOST_WRONG_CODES:
            raise Refusal("That is too many wrong codes. Check the board, and reload this page.")
        if re.sub(r"[\s-]", "", fields.get("code", "")).upper() != self._room.store.code:
            self._wrong_codes += 1
            raise Refusal("That is not this class’s code. It is the five letters on the board.")
        self.student = self._room.join(self._token, fields.get("name", ""))

    def draw(self) -> Node:
        plain: dict[str, Any] = {"type": "text", "autocomplete": "off", "spellcheck": "false"}
        code = el("input", name="code", value=self._code, autocapitalize="characters", **plain)
        name = el("input", name="name", maxlength=LONGEST_NAME, **plain)
        return el(
            "form.cl-class-join",
            el("h1", "Join the class"),
            el("label", "Class code", code),
            el("label", "Your nickname", name),
            el("button.cl-button.cl-main", "Join", type="submit"),
            el("p.cl-fine", "Only your teacher sees your nickname. The board shows no names."),
            key="join",
            on_submit=self._join,
        )


class Desk(Screen):
    """One student's place, shared by all of their pages. It can act only as that student."""

    def __init__(self, room: Room, student: int) -> None:
        super().__init__()
        self._room, self._student = room, student
        self._activity: Activity | None = None
        self._screen: Screen | None = None
        self._heard: dict[str, int] = {}  # for each page, its last message that changed anything

    def take(self, message: dict[str, Any], page: str, number: int) -> Download | None:
        """Act on a message, unless it has been acted on already, and keep what it did."""
        screen, activity = self._screen, self._activity
        if screen is None or activity is not self._room.activity or activity is None:
            return None
        same_activity = (
            isinstance(turn := message.get("turn"), int)
            and turn // _TURNS_AN_ACTIVITY == activity.id
        )
        if not same_activity or number <= self._heard.get(page, 0):
            return None
        reply = self.handle(message)
        done = activity.done(screen) | {"turn": screen.turn}
        kept = self._room.work.get(self._student, {})
        if any(kept.get(name) != value for name, value in done.items()):
            others = [each for each in self._heard.items() if each[0] != page]
            self._heard = dict([*others[1 - _PAGES_REMEMBERED :], (page, number)])
            self._room.keep(self._student, done | {"heard": self._heard})
        return reply

    def _follow(self) -> None:
        if (activity := self._room.activity) is not self._activity:
            self._activity, self._screen, self.problem = activity, None, ""
            if activity is not None:
                done = self._room.work.get(self._student, {})
                self._screen = activity.screen(self._student, done)
                self._screen.turn = done.get("turn", self._screen.turn)
                self._heard = done.get("heard", {})

    def draw(self) -> Node:
        self._follow()
        name = el("p.cl-class-name", "You are ", el("b", self._room.students[self._student]))
        if self._screen is None or self._activity is None:
            self.turn = 0
            waiting = el("p", "You are in. Your teacher will start something soon.", role="status")
            return el(".cl-class", name, el("h1", self._room.store.name), waiting)
        self.turn = self._activity.id * _TURNS_AN_ACTIVITY + self._screen.turn
        heading = el("h1.cl-unseen", self._activity.title)
        return el(
            ".cl-class",
            name,
            heading,
            el("div", self._screen.draw(), key=f"activity {self._activity.id}"),
        )
