"""The top of a student's page: who they are, their personal code, and the way out."""

from collections.abc import Callable
from functools import partial
from typing import Any

from cardlab.classroom.places import Places
from cardlab.classroom.room import Room
from cardlab.ui.nodes import Child, Node, button, el

_KEY = "own place: "


def is_for_the_tag(message: dict[str, Any]) -> bool:
    """Such a message belongs to no activity, so it is handled at any time."""
    return str(message.get("key")).startswith(_KEY)


def name_tag(room: Room, student: int) -> Node:
    places = room.places
    line = el(
        ".cl-place-line",
        el("p.cl-class-name", "You are ", el("b", room.students[student])),
        _link(places, student, "My code", "code"),
        _link(places, student, "Not you?", "leave"),
    )
    panel = places.panels.get(student) and _panel(places, student)
    return el(".cl-place-tag", line, panel, key="name tag")


def _link(places: Places, student: int, label: str, panel: str) -> Node:
    return el(
        "button.cl-place-link",
        label,
        type="button",
        key=_KEY + label,
        on_click=partial(places.show, student, panel),
        data_any_turn=True,
    )


def _panel(places: Places, student: int) -> Node:
    close = partial(places.show, student, "")
    if places.panels[student] == "code":
        words: Child = [
            el("p", "Your personal code is"),
            el("p.cl-class-code", code := places.code_of(student)),
            el("p", "Write it down, and keep it secret. It gets you back in on any device."),
        ]
        change = _button("Change my code", partial(places.renew_code, student), code)
        buttons = [_button("Hide it", close, main=True), change]
    else:
        words = el(
            "p",
            "Leave, so that someone else can use this device? The work is kept. "
            "Getting back in takes the personal code, or the teacher.",
        )
        leave = _button("Leave", partial(places.leave, student), main=True)
        buttons = [leave, _button("Stay", close)]
    return el(".cl-place-panel", words, el(".cl-lab-buttons", buttons), role="status")


def _button(label: str, action: Callable[[], None], about: str = "", *, main: bool = False) -> Node:
    return button(label, action, main=main, key=_KEY + label + about, data_any_turn=True)
