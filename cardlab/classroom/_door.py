"""The form that a student joins with."""

import re
from typing import Any

from cardlab.classroom._limits import LONGEST_NAME, MOST_WRONG_CODES
from cardlab.classroom.room import Room
from cardlab.ui.nodes import Node, el
from cardlab.ui.refusal import Refusal
from cardlab.ui.screen import Screen

REMOVED = "Your teacher has removed you from the class."


class Door(Screen):
    def __init__(self, room: Room, token: str, code: str = "") -> None:
        super().__init__()
        self._room, self._token, self._code = room, token, code[:12]
        self._wrong_codes = 0
        self.student: int | None = None
        if room.store.student_with(token, removed=True) is not None:
            self.problem = REMOVED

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


def name_tag(room: Room, student: int) -> Node:
    """At the top of a student's page."""
    return el("p.cl-class-name", "You are ", el("b", room.students[student]))
