"""Set homework: a choice and a due date become one link, and a QR code."""

import json
from collections.abc import Iterator, Mapping
from datetime import date, timedelta
from functools import partial

from cardlab.course.browsing.chooser import Chooser
from cardlab.files.records import named
from cardlab.files.spreadsheets import text_of_file
from cardlab.lessons.contents import OPEN_PAGE
from cardlab.lessons.plain.prose import MOST_BYTES
from cardlab.lessons.plain.reading import lesson_from
from cardlab.results.linked import homework
from cardlab.results.linked.homework import Homework, in_words, students_page, trouble_with
from cardlab.results.linked.link import LONGEST_TO_SEND, Linked
from cardlab.screens.links import (
    asking_for_page,
    asking_for_shelf,
    kept_for_marking,
    shelved,
    to_copy,
)
from cardlab.text.ids import digest
from cardlab.text.refusal import Refusal
from cardlab.ui.controls import (
    file_button,
    form,
    select,
    submit,
    tabs,
    text_box,
    tick_box,
)
from cardlab.ui.nodes import Child, Node, button, el
from cardlab.ui.pieces import print_button
from cardlab.ui.qr import LONGEST_TO_SCAN, qr_code, qr_picture
from cardlab.ui.screen import Download, Screen, Upload

_KINDS = {"lessons": "Lessons", "bank": "Exercises from the bank", "own": "A lesson that you wrote"}
_MODES = {"practice": "Practice, with hints", "test": "A test, with no hints"}
_BACK = (
    "Drop what comes back on the gradebook, which gives it this due date. To do that in another "
    "browser, first paste this link there, under “Paste codes”."
)


class SetHomework(Screen):
    def __init__(self, lessons: Mapping[str, str]) -> None:
        """`lessons` has the titles of those that this site has, by their paths."""
        super().__init__()
        self._lessons, self._chooser, self._ticked = lessons, Chooser(), set[str]()
        self._kind, self._own = "lessons" if lessons else "bank", ""
        self._here: str | None = None
        self._site: str | None = None  # as the teacher typed it
        self._drafts: list[str] | None = None
        self._earlier: list[Homework] | None = None  # the latest first
        self._changed: dict[Homework, bool] = {}  # whether the browser is to keep each
        self._shown: Homework | None = None
        self._sent = ""  # the last lesson of their own that they set

    def _set(self, name: str, value: object) -> None:
        setattr(self, name, value)

    def _take_earlier(self, texts: list[str]) -> None:
        self._earlier = Homework.from_shelf(texts)

    def _upload(self, file: Upload) -> None:
        lesson_from(text := text_of_file(file))
        self._drafts, self._own = [text, *(self._drafts or ())], text

    @property
    def _address(self) -> str:
        if self._site is not None:
            return self._site
        pages = [*(each.page for each in self._earlier or ()), self._here or ""]
        page = next((each for each in pages if not homework.only_here(each)), pages[-1])
        return homework.site_of(page)

    def _make(self, fields: dict[str, str]) -> None:
        if not (page := students_page(self._address)):
            raise Refusal(trouble_with(page))
        try:
            due = date.fromisoformat(fields.get("due", ""))
        except ValueError:
            raise Refusal("Choose the due date from the calendar.") from None
        if due < date.today():
            raise Refusal(f"{in_words(str(due))} has passed. Choose a later date.")
        title, group = (" ".join(fields.get(n, "").split())[:80] for n in ("title", "class"))
        title = title or f"Homework for {due.day} {due:%B}"
        if self._kind == "lessons" and self._ticked:
            ticked = {path: name for path, name in self._lessons.items() if path in self._ticked}
            text = homework.lessons_text(title, ticked, page)
        elif self._kind == "bank" and (ids := self._chooser.ticked):
            text = homework.exercises_text(title, ids, test=fields.get("mode") == "test")
        elif not (text := self._own if self._kind == "own" else ""):
            raise Refusal("First choose what to set, above.")
        self._keep(made := Homework(lesson_from(text).title, text, str(due), group, page), True)
        self._shown, self._sent = made, text if self._kind == "own" else ""

    def _keep(self, one: Homework, wanted: bool) -> None:
        self._earlier = [one] * wanted + [each for each in self._earlier or () if each != one]
        self._changed[one] = wanted

    def draw(self) -> Node:
        stored = [
            shelved("homework", digest(each), json.dumps(named(each)) * wanted)
            for each, wanted in self._changed.items()
        ]
        return el(
            ".cl-set",
            self._here is None and asking_for_page(OPEN_PAGE, partial(self._set, "_here")),
            self._earlier is None and asking_for_shelf("homework", self._take_earlier),
            self._sent and kept_for_marking(Linked(self._sent).check, self._sent),
            el("div", stored, hidden=True, key="stored"),
            self._shown and el(".cl-lab-stack", self._result(self._shown), key="result"),
            # Hidden, and not removed, so that the bank's open skills stay open.
            el("div", el(".cl-lab-stack", self._choosing()), hidden=bool(self._shown), key="all"),
        )

    def _choosing(self) -> Iterator[Child]:
        kinds = {k: words for k, words in _KINDS.items() if self._lessons or k != "lessons"}
        yield el("h2", "1. Choose what to set")
        yield tabs(".cl-pick-bar", "What to set", kinds, self._kind, partial(self._set, "_kind"))
        ticks = (
            tick_box(name, p in self._ticked, partial(self._set, "_ticked", self._ticked ^ {p}), p)
            for p, name in self._lessons.items()
        )
        if self._kind == "bank":
            yield self._chooser.draw()
        else:
            yield el(".cl-set-ticks", ticks if self._kind == "lessons" else self._own_lessons())
        yield el("h2", "2. Say when it is due")
        week, modes = date.today() + timedelta(7), select(_MODES, "practice", name="mode")
        site = homework.site_box(self._address, partial(self._set, "_site"))
        trouble = trouble_with(students_page(self._address)) * bool(self._here or self._site)
        yield form(
            ".cl-set-form",
            "make",
            self._make,
            el("label", "Due date", el("input", type="date", name="due", value=week, key="due")),
            self._kind != "own" and text_box("Title (optional)", "title", key="title"),
            text_box("Class (optional)", "class", key="class"),
            self._kind == "bank" and el("label", "Set it as", modes),
            el("div", site, el("p.cl-set-note", trouble, role="status"), key="where"),
            el("div", submit("Make the link"), key="go"),
        )
        rows = [
            el(
                "li.cl-bank-row",
                el("span", el("b", each.title), " ", each.group, f" · due {in_words(each.due)}"),
                button("Show", partial(self._set, "_shown", each), key=f"show {digest(each)}"),
                button("Forget", partial(self._keep, each, False), key=f"forget {digest(each)}"),
            )
            for each in self._earlier or ()
        ]
        yield bool(rows) and [el("h2", "Set from this browser"), el("ul.cl-lab-stack", rows)]

    def _own_lessons(self) -> Iterator[Child]:
        yield self._drafts is None and asking_for_shelf("draft", partial(self._set, "_drafts"))
        for text in dict.fromkeys(self._drafts or ()):
            title = text.strip().partition("\n")[0].lstrip("# ")[:80]
            yield tick_box(title, text == self._own, partial(self._set, "_own", text), digest(text))
        yield self._drafts == [] and el("p", "Lessons that you write in the editor appear here.")
        yield file_button(
            "Choose a lesson’s file", "file", self._upload, MOST_BYTES, accept=".md,.txt"
        )

    def _result(self, one: Homework) -> Iterator[Child]:
        link = one.link
        can_scan = len(link) <= LONGEST_TO_SCAN
        back = button("← Set other homework", partial(self._set, "_shown", None), data_focus=True)
        yield el(".cl-lab-buttons", back)
        yield (trouble := trouble_with(one.page)) and el("p.cl-set-note", trouble)
        yield el(
            ".cl-set-poster",
            el("h2", one.title),
            el("p", one.group and f"{one.group}. ", f"Due on {in_words(one.due)}"),
            can_scan and qr_code(link, "A QR code that opens this homework"),
        )
        if len(link) > LONGEST_TO_SEND:
            said = "It is too long for a link. Send its file and the due date, with this address."
            file = button("Download its file", lambda: Download("lesson.md", one.text), main=True)
            yield to_copy(said, {"Address": one.page}), el(".cl-lab-buttons", file)
            return
        yield to_copy("It is too long for a QR code." * (not can_scan), {"Link": link})
        yield el(
            ".cl-lab-buttons",
            el("a.cl-button", "Open it as a student", href=link, target="_blank"),
            can_scan and print_button("Print the QR code", ".cl-set-poster"),
            can_scan and button("Download the QR code", partial(qr_picture, link, "homework.png")),
        )
        yield el("p", _BACK)
