"""The end of a lesson: see what is done, give a name, and get a file or a code."""

import json
from collections.abc import Sequence
from datetime import datetime, timedelta, timezone
from secrets import token_hex
from typing import Any, NamedTuple, Protocol

from cardlab.files.records import named, shaped
from cardlab.questions.scoring import Grade
from cardlab.questions.worth import figure, marks_in_words, out_of
from cardlab.screens.links import to_copy
from cardlab.text.refusal import Refusal
from cardlab.text.wording import visible, well_formed
from cardlab.ui.controls import form, submit, text_box
from cardlab.ui.nodes import Child, Node, button, el
from cardlab.ui.screen import Download, Screen

LONGEST_NAME = 80
_LONG_FOR_A_FORM = 4000  # characters
_ENDS_TEST = "Either button ends your test. You cannot change an answer after that."


class Part(NamedTuple):
    title: str
    status: str
    done: bool
    grades: tuple[Grade, ...] = ()  # of its questions that have marks
    testing: bool = False  # it is a test, which handing in will end


class Parcel(NamedTuple):
    file: Download
    code: str


class PageWork(Protocol):
    def parts(self) -> list[Part]: ...

    def digest(self) -> str:
        """It changes whenever what would be handed in does."""

    def screen_ids(self) -> list[str]:
        """Of the page's questions."""

    def begun(self) -> list[str]:
        """The ids of those that have any work."""

    def pack(self, name: str, work_id: str, time: str) -> Parcel:
        """Ends any test first."""


class _Kept(NamedTuple):
    name: str
    work: str = ""  # the id in the last file or code
    packed_name: str = ""
    packed_digest: str = ""


class _ForAll(NamedTuple):
    """What all-lessons.js asks of each lesson, for a file that holds them all."""

    name: str
    work: str
    changed: dict[str, tuple[int, int]]  # by screen: milliseconds, and minutes ahead of UTC


class HandingIn(Screen):
    """It shows other screens' work, so its host describes it again when any of them changes."""

    def __init__(self, page: PageWork) -> None:
        super().__init__()
        self._page = page
        self._name, self._work_id = "", ""
        self._packed = ("", "")  # the name and the digest in the last file or code
        self._code = ""
        self._for_all: str | None = None  # the answer to a `_ForAll`

    def keep(self) -> Any:
        touched = self._name or any(self._packed)
        return named(_Kept(self._name, self._work_id, *self._packed)) if touched else None

    def restore(self, kept: Any) -> None:
        stored = shaped(_Kept, kept)
        self._name, self._work_id = stored.name, stored.work
        self._packed, self._code = (stored.packed_name, stored.packed_digest), ""

    def _type(self, name: str) -> None:
        self._name = well_formed(name[: 2 * LONGEST_NAME])

    def _pack(self) -> Parcel:
        name = _checked(self._name)
        self._work_id = self._work_id or self.browser.work or token_hex(8)
        time = self.browser.time or datetime.now().astimezone().isoformat(timespec="seconds")
        parcel = self._page.pack(name, self._work_id, time)
        self._packed = name, self._page.digest()
        return parcel

    def _save(self, fields: dict[str, str]) -> Download:
        self._type(fields.get("name", self._name))
        parcel = self._pack()
        self._code = self._code and parcel.code
        return parcel.file

    def _show_code(self) -> None:
        self._code = self._pack().code

    def _answer_for_all(self, text: str) -> None:
        try:
            answer = {"code": self._code_for_all(shaped(_ForAll, json.loads(text)))}
        except Refusal as refusal:
            answer = {"why": str(refusal)}
        self._for_all = json.dumps(answer)

    def _code_for_all(self, asked: _ForAll) -> str:
        """Its time is when the work was last changed, so that what was done on time is not late."""
        if not (begun := self._page.begun()):
            raise Refusal("You have not answered anything in it.")
        if any(part.testing for part in self._page.parts()):
            raise Refusal("Its test is not finished. Finish that first.")
        # Work may be kept under an earlier id, or inside another screen's.
        times = [asked.changed[name] for name in begun if name in asked.changed]
        when, ahead = max(times or asked.changed.values())
        time = datetime.fromtimestamp(when // 1000, timezone(timedelta(minutes=ahead))).isoformat()
        return self._page.pack(_checked(asked.name), self._work_id or asked.work, time).code

    def draw(self) -> Node:
        if not (parts := self._page.parts()):
            return el("p", "There is nothing on this page to hand in.")
        every = el(
            "p.cl-hand-in-all",
            el("button.cl-button", "Hand in all my lessons", type="button"),
            key="all lessons",
            on_visit=self._answer_for_all,
            data_any_turn=True,
            data_needs=json.dumps(self._page.screen_ids()),
            data_answer=self._for_all,
        )
        return el(
            ".cl-exercises.cl-handing-in", _checklist(parts), self._panel(), every, **self._tick()
        )

    def folded(self) -> Node | None:
        """As a part of another screen."""
        if not self._page.parts():
            return None
        summary = el("summary", "Hand in")
        return el("details.cl-exercises.cl-handing-in", summary, self._panel(), key="own hand in")

    @property
    def is_up_to_date(self) -> bool:
        return any(self._packed) and self._packed == (visible(self._name), self._page.digest())

    def _tick(self) -> dict[str, Any]:
        """For its step. Handing in is none of the lesson's tasks, so it is not in `progress`."""
        return {"data_tasks": 1, "data_done": int(self.is_up_to_date)}

    def _panel(self) -> Node:
        current = self.is_up_to_date
        return el(
            ".cl-exercise",
            self._form(),
            el(".cl-marking", any(self._packed) and self._news(current), role="status"),
            current and self._code and _to_copy(self._code),
        )

    def _form(self) -> Node:
        typing = {"key": "name", "on_input": self._type, "data_any_turn": True}
        testing = any(part.testing for part in self._page.parts())
        return form(
            ".cl-exercise-entry",
            "hand in",
            # Enter, after a name, must not end a test.
            (lambda _: None) if testing else self._save,
            text_box("Your full name", "name", value=self._name, maxlength=LONGEST_NAME, **typing),
            testing and el("p.cl-ends-test", el("b", _ENDS_TEST), key="ends test"),
            button("Save my file", lambda: self._save({}), main=True, data_any_turn=True)
            if testing
            else submit("Save my file"),
            button("Show my code", self._show_code, data_any_turn=True),
            el(
                "p.cl-fine",
                "Give your teacher the file or the code, whichever they asked for. "
                "Each holds your answers, with every try and any help that you took.",
            ),
        )

    def _news(self, current: bool) -> Node:
        if not current:
            what = "work" if self._packed[0] == visible(self._name) else "name"
            changed = el("b", f"Your {what} has changed since your last file or code.")
            return el("p.cl-wrong", changed, " Get a new one, and hand that in.")
        if self._code:
            return el("p", el("b", "Your code is ready."), " Paste it where your teacher asked.")
        made = el("b", "Your last file or code is up to date.")
        return el("p", made, " Your teacher does not have it until you send it.")


def _checked(typed: str) -> str:
    if not 0 < len(name := visible(typed)) <= LONGEST_NAME:
        raise Refusal(f"Type your name as your teacher knows it, in up to {LONGEST_NAME} letters.")
    return name


def _checklist(parts: list[Part]) -> Child:
    done = sum(part.done for part in parts)
    rest = "" if done == len(parts) else " You can hand in now, or finish first."
    rows = [
        el(
            "li",
            el("span", "✓" if part.done else "○", aria_hidden=True),
            el("span", part.title),
            el("span.cl-fine", part.status),
            bool(part.grades) and el("span.cl-fine.cl-points", _points(part.grades, each=True)),
            data_finished=part.done,
        )
        for part in parts
    ]
    grades = [each for part in parts for each in part.grades]
    lead = "Apart from the test, you" if any(part.testing for part in parts) else "You"
    return [
        el("p", el("b", f"{done} of {len(parts)} done."), rest),
        el("ul.cl-checklist", rows),
        bool(grades) and el("p", el("b", f"{lead} have {_points(grades)}.")),
    ]


def _points(grades: Sequence[Grade], *, each: bool = False) -> str:
    points = [grade.points for grade in grades if grade.out_of]
    earned = out_of(sum(points), sum(grade.out_of for grade in grades), points)
    earned += f": {' + '.join(figure(p, points) for p in points)}" * (each and len(points) > 1)
    waiting = sum(grade.waiting for grade in grades)
    rest = f"{marks_in_words(waiting)} for your teacher to mark"
    return ", and ".join([earned] * bool(points) + [rest] * bool(waiting))


def _to_copy(code: str) -> Node:
    long = "It is long. If a form cuts off the “:END”, send the file."
    box = to_copy(long * (len(code) > _LONG_FOR_A_FORM), {"Your code": code})
    return el("div", box, key=code[-16:])
