"""The form that a student joins with, or gets back into their place with."""

from functools import partial

from cardlab.classroom import _nicknames as nicknames
from cardlab.classroom._limits import LONGEST_NAME, MOST_WRONG_CODES
from cardlab.classroom.places import Request
from cardlab.classroom.room import Room
from cardlab.text.refusal import Refusal
from cardlab.ui.controls import submit, text_box
from cardlab.ui.nodes import Node, button, el
from cardlab.ui.screen import Screen

REMOVED = "Your teacher has removed you from the class."
_SIGNED_OUT = {
    "left": "You have left. Your work is kept.",
    "code": "You are signed out here, because your personal code was used on another device. "
    "If that was not you, get back in and change your code.",
    "teacher": "You are signed out here, because your teacher moved your place to another device. "
    "If that was not you, tell your teacher.",
}
_plain_box = partial(text_box, spellcheck="false")


class JoinForm(Screen):
    def __init__(self, room: Room, token: str, code: str = "") -> None:
        super().__init__()
        self._room, self._token, self._code = room, token, code[:12]
        self._wrong_codes = 0
        self._wanted: int | None = None  # the place whose nickname was typed
        self._news = ""
        self.student: int | None = None
        if room.store.student_with(token, removed=True) is not None:
            self.problem = REMOVED
        elif why := room.store.departure(token):
            self._news, self._code = _SIGNED_OUT[why], room.store.code

    def _join(self, fields: dict[str, str]) -> None:
        room, name = self._room, fields.get("name", "")
        if self._wrong_codes >= MOST_WRONG_CODES:
            raise Refusal("That is too many wrong codes. Check the board, and reload this page.")
        if not room.places.is_the_class_code(fields.get("code", "")):
            self._wrong_codes += 1
            raise Refusal("That is not this class’s code. It is the five letters on the board.")
        self._code, self._news = room.store.code, ""
        self._wanted = nicknames.owner(name, room.students)
        if self._wanted is None:
            self.student = room.join(self._token, name)

    def _use_code(self, student: int, fields: dict[str, str]) -> None:
        if student in self._room.students:
            self._room.places.enter_with_code(student, self._token, fields.get("personal", ""))
            self.student = student

    def _start_again(self) -> None:
        self._wanted = None
        self._room.places.withdraw(self._token)

    def draw(self) -> Node:
        if request := self._room.places.request_of(self._token):
            return self._asking(request)
        if self._wanted is not None and self._wanted in self._room.students:
            return self._two_ways(self._wanted)
        code = _plain_box("Class code", "code", value=self._code, autocapitalize="characters")
        name = _plain_box("Your nickname", "name", maxlength=LONGEST_NAME)
        code.key, name.key = "code", "name"  # so that what was typed outlasts the news above
        return el(
            "form.cl-class-join",
            el("h1", "Join the class"),
            self._news and el("p.cl-place-news", self._news, role="status", key="news"),
            [code, name, submit("Join")],
            el("p.cl-fine", "Been here before? Type the same nickname to get your place back."),
            el("p.cl-fine", "Your teacher sees your nickname. In games, so do your classmates."),
            key="join",
            on_submit=self._join,
        )

    def _two_ways(self, student: int) -> Node:
        room, words = self._room, "Or type your personal code"
        box = _plain_box(words, "personal", autocapitalize="characters", maxlength=20)
        fields = box, submit("Get back in", main=False)
        come_back = partial(self._use_code, student)
        return el(
            ".cl-class-join",
            el("h1", "Is that you?"),
            el("p", "Someone here is called ", _name(room, student), " already."),
            button("That’s me: ask my teacher", partial(room.places.ask, student, self._token)),
            el("form.cl-place-form", fields, key="come back", on_submit=come_back),
            button("Not me: choose another nickname", self._start_again),
            key="two ways",
        )

    def _asking(self, request: Request) -> Node:
        name = _name(self._room, request.student)
        if request.refused:
            heading, back = "Not let in", "Start again"
            words = [el("p", "Your teacher did not let this device in as ", name, ".")]
        else:
            heading, back = "Show your teacher", "Cancel"
            words = [
                el("p.cl-place-number", request.number),
                el("p", "When your teacher has checked this number, you will be ", name, " again."),
            ]
        return el(
            ".cl-class-join",
            el("h1", heading),
            el(".cl-place-form", words, role="status"),
            button(back, self._start_again),
            key="asking",
        )


def _name(room: Room, student: int) -> Node:
    return el("b", el("bdi", room.students[student]))
