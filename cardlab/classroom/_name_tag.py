"""The top of a student's page: who they are, their personal code, and the way out."""

from collections.abc import Callable
from functools import partial
from typing import Any

from cardlab.classroom.room import Room
from cardlab.ui.nodes import Child, Node, button, el

_KEY = "own place: "


def is_for_the_tag(message: dict[str, Any]) -> bool:
    """Such a message belongs to no activity, so it is handled at any time."""
    return str(message.get("key")).startswith(_KEY)


class NameTag:
    def __init__(self, room: Room, student: int) -> None:
        self._room, self._student = room, student
        self._open = ""

    def _show(self, panel: str) -> None:
        self._open = panel
        if panel == "code" and not self._room.places.code_of(self._student):
            self._room.places.renew_code(self._student)

    def _leave(self) -> None:
        self._open = ""
        self._room.places.leave(self._student)

    def draw(self) -> Node:
        line = el(
            ".cl-class-name",
            el("p", "You are ", el("b", self._room.students[self._student])),
            self._link("My code", "code"),
            self._link("Not you?", "leave"),
        )
        return el(".cl-place-tag", line, self._open and self._panel(), key="name tag")

    def _link(self, label: str, panel: str) -> Node:
        is_open = self._open == panel
        return el(
            "button.cl-place-link",
            label,
            type="button",
            aria_expanded=is_open,
            key=_KEY + label,
            on_click=partial(self._show, panel),
            data_any_turn=True,
        )

    def _panel(self) -> Node:
        places, close = self._room.places, partial(self._show, "")
        if self._open == "code":
            words: Child = [
                el("p", "Your personal code is"),
                el("p.cl-class-code", code := places.code_of(self._student)),
                el("p", "Write it down, and keep it secret. It gets you back in on any device."),
            ]
            change = _button("Change my code", partial(places.renew_code, self._student), code)
            buttons = [_button("Hide it", close, main=True), change]
        else:
            words = el(
                "p",
                "Leave, so that someone else can use this device? The work is kept. "
                "Getting back in takes the personal code, or the teacher.",
            )
            buttons = [_button("Leave", self._leave, main=True), _button("Stay", close)]
        return el(".cl-place-panel", words, el(".cl-lab-buttons", buttons), role="status")


def _button(label: str, action: Callable[[], None], about: str = "", *, main: bool = False) -> Node:
    return button(label, action, main=main, key=_KEY + label + about, data_any_turn=True)
