"""What a student sees once they have joined: whatever the class is doing."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from cardlab.classroom.activity import Activity
from cardlab.classroom.pieces import bare_button, steady_button, without_actions
from cardlab.classroom.places import Places
from cardlab.classroom.room import Room
from cardlab.files.pictures import pictures_from
from cardlab.ui.nodes import Child, Node, el, reused
from cardlab.ui.screen import Download, Screen

_TURNS_AN_ACTIVITY = 1_000_000
_PAGES_REMEMBERED = 20
_TAG = "own place: "


class Reply(NamedTuple):
    file: Download | None = None
    notice: str = ""  # what became of work that the student could not see arrive
    held: bool = False  # by a pause: the page keeps the message, and sends it again


class StudentSession(Screen):
    """One student's place, shared by all of their pages. It can act only as that student."""

    def __init__(self, room: Room, student: int, ended: Activity | None = None) -> None:
        """With `ended`, it stays at that activity, to take work that arrives late."""
        super().__init__()
        self._room, self._student, self._ended = room, student, ended
        self._activity: Activity | None = None
        self._edition = 0
        self._screen: Screen | None = None
        self._done: dict[str, Any] = {}
        self._late: dict[tuple[int, int], StudentSession] = {}
        self._drawn: Node | None = None
        self._links = _links(room.places, student)

    def take(self, message: dict[str, Any], page: str, number: int) -> Reply:
        """Act on a message, in the activity that it was meant for."""
        if is_for_the_tag(message):
            self.handle(message)
            return Reply()
        room, turn = self._room, message.get("turn")
        meant = turn // _TURNS_AN_ACTIVITY if isinstance(turn, int) else 0
        if room.activity and room.activity.id == meant:
            if room.activity.paused:
                return Reply(held=message.get("event") != "timer")
            return self._act(message, page, number)
        if not meant or message.get("event") == "timer":
            return Reply()
        if (activity := room.ready(meant)) is None:
            return Reply(notice="Your work did not count: that activity cannot be carried on.")
        if (key := (meant, room.shape)) not in self._late:
            self._late = {key: StudentSession(room, self._student, activity)}
        if self._activity is activity:  # it has only just ended, and this copy is about to go stale
            self._activity = None
        desk = self._late[key]
        outcome = desk._act(message, page, number)
        desk.describe()  # which the next message is judged by
        return outcome

    def _act(self, message: dict[str, Any], page: str, number: int) -> Reply:
        """Unless it has been acted on already. What it did is kept."""
        if self._is_behind:
            self.describe()
        screen, activity, heard = self._screen, self._activity, self._done.get("heard", {})
        assert screen is not None
        assert activity is not None
        if number <= heard.get(page, 0):
            return Reply()
        unseen = self._ended is not None or message.get("waited") is True
        lost = f"Some of your work for “{activity.title}” did not count."
        if not (self._offers(message) or self._offered_at(message.get("made"), message)):
            # Unless the teacher has closed it, their own earlier click has taken its place.
            missed = message.get("event") == "submit" and self.is_current(message)
            missed = missed or (unseen and self._offered_at(0, message))
            return Reply(notice=f"{lost} It had been closed by then." * missed)
        if message.get("event") != "timer":
            self._room.active[self._student] = time.time()
        file = self.handle(message)
        notice = f"{lost} {self.problem}" if unseen and self.problem else ""
        done = activity.done(self._student, screen, self._done) | {"turn": screen.turn}
        if any(self._done.get(name) != value for name, value in done.items()):
            others = [each for each in heard.items() if each[0] != page]
            self._done = done | {"heard": dict([*others[1 - _PAGES_REMEMBERED :], (page, number)])}
            self._room.keep(activity, self._student, self._done)
            if self._ended and not notice:
                notice = f"Your work for “{activity.title}” arrived late, and has been counted."
        return Reply(file, notice)

    def _offers(self, message: dict[str, Any]) -> bool:
        node = self._offered.get(str(message.get("key")))
        return node is not None and (self.is_current(message) or "data-any-turn" in node.attributes)

    def _offered_at(self, time_made: object, message: dict[str, Any]) -> bool:
        """Work counts if it was on offer when it was done, wherever the class has gone since."""
        if message.get("event") == "timer":
            return False
        assert self._activity is not None
        self._room.as_of = time_made if isinstance(time_made, int | float) else time.time()
        try:
            self._activity.recall(self._screen, str(message.get("key")))
            self.describe()
        finally:
            self._room.as_of = None
        return self._offers(message)

    @property
    def _is_behind(self) -> bool:
        activity = self._ended or self._room.activity
        return activity is not self._activity or bool(
            activity and activity.edition != self._edition
        )

    def _follow(self) -> None:
        if self._is_behind:
            activity = self._ended or self._room.activity
            self._activity, self._screen, self.problem = activity, None, ""
            if activity is not None:
                self._edition = activity.edition
                self._done = self._room.store.done_by(self._student, activity.id)
                self._screen = activity.screen(self._student, self._done)
                self._screen.turn = self._done.get("turn", self._screen.turn)

    def draw(self) -> Node:
        self._drawn = None
        self._follow()
        name = _name_tag(self._room, self._student, self._links)
        if self._screen is None or self._activity is None:
            self.turn = 0
            waiting = el("p", "You are in. Your teacher will start something soon.", role="status")
            self._drawn = el("div", waiting)
            return el(".cl-class", name, el("h1", self._room.store.name), waiting)
        self.turn = self._activity.id * _TURNS_AN_ACTIVITY + self._screen.turn
        with pictures_from(self._activity.folder):
            self._drawn = self._screen.draw()
        paused = self._activity.paused
        return el(
            ".cl-class",
            name,
            _heading(self._activity.title),
            # It stays on the page under a pause, so that half-typed text is still there after it.
            el("div", self._drawn, key=f"activity {self._activity.id}", inert=paused),
            el(".cl-class-pause", paused and _pause_notice(), role="status", key="pause"),
            key=f"student {self._student}",  # so that a shared browser keeps their drafts apart
        )

    def likeness(self) -> Node:
        """What was last drawn, for someone else to look at. Nothing in it can be used."""
        problem = self.problem and el("p.cl-problem", self.problem)
        return el("div", problem, self._drawn and without_actions(self._drawn), inert=True)


def _pause_notice() -> Node:
    return el(
        "div",
        el(".cl-class-pause-sign", aria_hidden=True),
        el("h2", "Your teacher has paused the class"),
        el("p", "Look up. Your work will be here when the class carries on."),
    )


def is_for_the_tag(message: dict[str, Any]) -> bool:
    """Such a message belongs to no activity, so it is handled at any time."""
    return str(message.get("key")).startswith(_TAG)


@reused
def _heading(title: str) -> Node:
    return el("h1.cl-unseen", title)


@reused
def _you_are(name: str) -> Node:
    return el("p.cl-class-name", "You are ", el("b", name))


def _links(places: Places, student: int) -> list[Node]:
    return [
        bare_button(".cl-place-link", _TAG + label, partial(places.show, student, panel), label)
        for label, panel in (("My code", "code"), ("Not you?", "leave"))
    ]


def _name_tag(room: Room, student: int, links: list[Node]) -> Node:
    """The top of their page: who they are, their personal code, and the way out."""
    places, name = room.places, _you_are(room.students[student])
    opened = places.panels.get(student) in ("code", "leave") and _panel(places, student)
    line, feedback = el(".cl-place-line", name, links), room.gradebook.feedback.draw(student, _TAG)
    return el(".cl-place-tag", line, opened, feedback, key="name tag")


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
    return steady_button(label, action, main=main, key=_TAG + label + about)
