"""The editor's screen. editor.js keeps its drafts in the browser, and makes pictures small."""

import json
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from cardlab.files.names import hyphenated
from cardlab.files.spreadsheets import text_of_file
from cardlab.lessons.contents import OPEN_PAGE
from cardlab.lessons.plain.parsing import Block, is_yes, parse, step_lines
from cardlab.lessons.plain.prose import MOST_BYTES, RASTER
from cardlab.lessons.plain.question import folded
from cardlab.lessons.plain.reading import MOST_CHARACTERS, check_upload, faults, lesson_from
from cardlab.lessons.plain.saving import as_notebook
from cardlab.questions.exercise_set import BuiltIn
from cardlab.results.editor.draft import Draft
from cardlab.results.editor.forms import Forms, press, said
from cardlab.results.linked.homework import site_box, site_of, students_page, trouble_with
from cardlab.results.linked.link import LONGEST_LINK, LONGEST_TO_SEND, Linked, link_to, read_link
from cardlab.results.linked.screen import LessonScreen
from cardlab.screens.assets import own_script, own_style
from cardlab.screens.holding import Holding
from cardlab.screens.links import asking_for_page, kept_for_marking, to_copy
from cardlab.screens.printing.papers import answers
from cardlab.screens.questions.exercises import Exercises
from cardlab.text.ids import digest
from cardlab.text.refusal import Refusal
from cardlab.ui.controls import file_button, form, submit, text_box
from cardlab.ui.nodes import Child, Node, el, timer
from cardlab.ui.qr import LONGEST_TO_SCAN, qr_code
from cardlab.ui.screen import Download, Upload

_HERE = Path(__file__).parent
_EXAMPLES = {
    "1-lesson": ("A first lesson", "Predict, roll two dice, count, and explain."),
    "2-homework": ("Homework", "A tree and a Venn diagram, with parts."),
    "3-test": ("A short test", "Questions from the bank, and a written answer."),
    "": ("An empty page", "Add what you like from a menu."),
}
_KEPT = {
    "saving": "Saving…",
    "yes": "Kept in this browser only. For a copy elsewhere, save it as a file.",
    "no": "Not kept: this browser’s storage is full or blocked. Save it as a file.",
}
_AFTERWARDS = (
    "Students can also open the file, from the home page. The gradebook in this browser marks "
    "their hand-ins; in another, give it the link too. Set homework can add a due date."
)
_PAUSE = 0.7  # seconds without a key, before the lesson is checked


class _Preview(LessonScreen):
    place = 0  # among the step's screens, of the one to scroll to

    def follow(self, text: str, line: int) -> None:
        """Shows what is on this line of its text, with the locks above it open."""
        pieces = parse(text).pieces
        steps = [each for each in step_lines(pieces) if each <= line] or [0]
        self.step = min(len(steps), len(self.steps)) - 1
        blocks = [b for b in pieces if isinstance(b, Block) and b.line <= line]
        locks = sum(is_yes(each.get("predict")) for each in blocks if each.end < line)
        self.passed |= {each.name for each in self._gates[:locks]}
        self.place = sum(steps[-1] <= each.line and each.end < line for each in blocks)
        asked = [each for each in blocks if each.name == "question"]
        sets = [f"plain-{digest(folded(each.get('test') or each.get('set')))}" for each in asked]
        if asked and line <= asked[-1].end and sets[-1] in self._hosted:  # it is one of a set
            self.step = next(n for n, step in enumerate(self.steps) if sets[-1] in step.screens)
            self.place = self.steps[self.step].screens.index(sets[-1])
            [screen] = self._sets(sets[-1:])
            own = [n for n, each in enumerate(screen.exercises) if not isinstance(each, BuiltIn)]
            screen.open(own[sets.count(sets[-1]) - 1])

    def _go(self, number: int, *, read: bool = False) -> None:
        self.place = 0
        super()._go(number, read=read)

    def renumbered(self, seed: int) -> "_Preview":
        new = _Preview(self.lesson, seed, self.step)
        new.passed, new.place, names = self.passed, self.place, self.steps[self.step].screens
        for old, screen in zip(self._sets(names), new._sets(names), strict=True):
            screen.open(old.place)
        return new

    def _sets(self, names: list[str]) -> list[Exercises]:
        return [s for name in names if isinstance(s := self._hosted[name].screen, Exercises)]

    def key(self) -> Child:
        problems = [s.current(s.place).problem for s in self._sets(self.steps[self.step].screens)]
        rows = [el("div", answers(each, scheme=False)) for each in problems]
        title = el("summary", "Right answers, which only you see")
        return bool(rows) and el("details.cl-key", title, rows, open=True)


class Editor(Holding):
    inner: _Preview | None
    is_private = True

    def __init__(self) -> None:
        super().__init__()
        self._forms: Forms | None = None
        self._site: str | None = None  # the address of the site that opens a link
        self._opened = self._line = 0
        self._seed, self._narrow = 1, "Write"
        self._checked: str | None = None  # the text that the faults are of
        self._shown = self._sent = self._copy = ""  # in the student's view; offered; last given out
        self._view: Child = None
        self._is_typing = self._has_typed = False  # in this message, and since the last check

    def _open(self, text: str) -> None:
        self._forms, self._opened = Forms(Draft(text), self._typed), self._opened + 1
        self.inner, self._checked, self._shown, self._sent = None, None, "", ""

    def _example(self, name: str) -> None:
        file = _HERE / "examples" / f"{name}.md"
        self._open(file.read_text(encoding="utf-8") if name else "# My lesson")
        if self._forms:
            self._forms.go(self._forms.draft.pieces[2 if name else 0])

    def _upload(self, file: Upload) -> None:
        check_upload(file)
        try:
            text = text_of_file(file)
        except Refusal:
            text = ""
        if not text.strip() or "\0" in text:
            raise Refusal(f"{file.name} has no text in it. Choose a lesson’s .md file.")
        self._bring_in(text)

    def _bring_in(self, text: str) -> None:
        if len(RASTER.sub("", text)) > 2 * MOST_CHARACTERS:
            raise Refusal(f"That is too long. A lesson has up to {MOST_CHARACTERS:,} characters.")
        self._reopen(text)

    def _reopen(self, text: str) -> None:
        self._open(text)
        if self._forms:  # students may have it already
            self._forms.draft.give_ids()

    def _typed(self) -> None:
        self._is_typing = self._has_typed = True

    def handle(self, message: object) -> Download | None:
        self._is_typing, forms = False, self._forms
        before = forms and (forms.focus, self._line)
        download = super().handle(message)
        if forms and before != (forms.focus, self._line) and forms.draft.whole == self._shown:
            self._follow(forms)
        return download

    def _follow(self, forms: Forms) -> None:
        draft, line = forms.draft, self._line
        if draft.pieces and not draft.as_text:
            line = next(n for n, piece, _ in draft.lines() if piece is draft.pieces[forms.at])
        if self.inner:
            self.inner.follow(draft.text, line)

    def _check(self, forms: Forms) -> bool:
        """Whether it has no mistake. If it has one, the last good view stays."""
        if (text := forms.draft.whole) != self._checked:
            self._checked, self._has_typed = text, False
            forms.place(faults(text) if forms.draft.pieces else [])
        is_good = bool(text) and not any(fault.stops for fault, *_ in forms.found)
        if is_good and text != self._shown:
            self.inner, self._shown = _Preview(lesson_from(text), self._seed), text
            self._follow(forms)
        return is_good

    def _recut(self, forms: Forms, as_text: bool | None = None, again: bool = False) -> None:
        """Changes between forms and text, or with None, undoes."""
        draft = forms.draft
        draft.undo(again) if as_text is None else draft.show(draft.text, as_text)
        forms.found, self._checked = [], None
        forms.at = min(forms.at, max(len(draft.pieces) - 1, 0))

    def _other_numbers(self) -> None:
        self._seed += 1
        self.inner = self.inner and self.inner.renumbered(self._seed)

    def _add_picture(self, forms: Forms, address: str) -> None:
        if not RASTER.fullmatch(address):
            raise Refusal("That is not a picture that can be read. Choose a PNG or a JPEG file.")
        forms.add(forms.draft.shortened(f"![]({address})"))

    def _good(self, forms: Forms) -> str:
        if not self._check(forms):
            self._narrow, forms.is_finished = "Write", True
            raise Refusal("Mend the mistakes first. They are listed below.")
        forms.draft.give_ids()
        return forms.draft.whole

    def _send(self, forms: Forms) -> None:
        self._sent = self._copy = self._good(forms)

    def _save(self, forms: Forms, notebook: bool = False) -> Download:
        title = re.search(r"(?m)^# (.*)", forms.draft.text)
        name = hyphenated(title[1] if title else "")[:60] or "lesson"
        if notebook:
            return Download(f"{name}.ipynb", as_notebook(self._good(forms)))
        if self._check(forms):  # a file can be sent too
            self._copy = self._good(forms)
        return Download(f"{name}.md", f"{forms.draft.whole}\n")

    def _sending(self, forms: Forms) -> Iterator[Child]:
        link = link_to(page := students_page(self._site or ""), self._sent)
        yield el("h2", "Send to students", tabindex=-1, data_focus="show")
        if page and len(link) <= LONGEST_LINK:
            yield to_copy("The whole lesson is in this link. Nothing is uploaded.", {"Link": link})
        yield (trouble := trouble_with(page)) and el("p.cl-fault", trouble)
        yield site_box(self._site, partial(setattr, self, "_site"))
        if len(link) > LONGEST_TO_SEND:
            yield el("p.cl-fault", "This lesson is too long for a link in an email. Send its file.")
        elif page and len(link) <= LONGEST_TO_SCAN:
            yield qr_code(link, "A QR code that opens the lesson", ".cl-editor-qr")
        yield el("p", _AFTERWARDS)
        file = press("Save the file to send", partial(self._save, forms))
        yield el(".cl-lab-buttons", file, press("Close", partial(setattr, self, "_sent", "")))

    def _start(self) -> Iterator[Child]:
        tiles = [
            el("button", el("b", title), about, key=title, type="button", on_click=open_)
            for name, (title, about) in _EXAMPLES.items()
            if (open_ := partial(self._example, name))
        ]
        yield [el("h2", "Start from"), el(".cl-starts", tiles)]
        yield el("div", key="drafts", data_drafts=True, on_visit=self._reopen, data_any_turn=True)
        chooser = file_button("Open a .md file", "file", self._upload, MOST_BYTES)
        box = text_box("Or paste a lesson’s link, to change it ", "link", size=30)
        yield [el("h2", "Open"), el("div", chooser)]
        parts = box, " ", submit("Open the link", main=False)
        yield form("", "link", lambda sent: self._bring_in(read_link(sent["link"]).text), parts)

    def _mistakes(self, forms: Forms) -> Node:
        rows = [
            el(
                "button.cl-fault",
                forms.draft.as_text and f"Line {fault.line}. ",
                said(fault),
                key=f"fault {number}",
                type="button",
                on_click=partial(forms.go, piece, None if field.key == "fence" else field),
                data_any_turn=True,
                data_stops=fault.stops,
                data_goes=f"field-{field.id}",
                data_line=forms.draft.as_text and fault.line,
            )
            for number, (fault, piece, field) in enumerate(forms.faults[:20])
            if piece in forms.draft.pieces and field in piece.fields
        ]
        return el(".cl-faults", rows, key="faults", aria_live="polite")

    def _editing(self, forms: Forms) -> Iterator[Child]:
        draft, text, recut = forms.draft, forms.draft.whole, partial(self._recut, forms)
        if not self._is_typing:  # a key changes nothing there until the pause
            self._view = [self.inner.draw(), self.inner.key()] if self.inner else None
        yield text != self._checked and timer(
            _PAUSE * self._has_typed, partial(self._check, forms), f"check {digest(draft.text)}"
        )
        yield el(
            ".cl-lesson-screen.cl-lab-stack",
            el(
                ".cl-lab-buttons",
                press("← My lessons", partial(setattr, self, "_forms", None), data_leaves=True),
                press("Save as a file", partial(self._save, forms)),
                press("Save as a notebook", partial(self._save, forms, True)),
                press("Send to students", partial(self._send, forms), main=True),
            ),
            el(
                "p.cl-fine",
                [el("span", words, data_when=state) for state, words in _KEPT.items()],
                key=f"draft {self._opened}",
                data_draft=draft.text,
                data_is_changed=bool(draft.past or draft.future) or text == self._copy,
            ),
            el("span", hidden=True, data_pictures=json.dumps(draft.pictures)),
            self._sent == text != "" and el("section.cl-lab-stack", self._sending(forms)),
            key="top",
        )
        tabs = [
            press(tab, partial(setattr, self, "_narrow", tab), aria_pressed=tab == self._narrow)
            for tab in ("Write", "Student’s view")
        ]
        tools = [
            press("Forms", partial(recut, False), aria_pressed=not draft.as_text),
            press("Text", partial(recut, True), aria_pressed=draft.as_text),
            press("Undo", recut, aria_disabled=not draft.past),
            press("Redo", partial(recut, None, True), aria_disabled=not draft.future),
        ]
        adds = {"on_visit": partial(self._add_picture, forms), "data_any_turn": True}
        chooser = el("input.cl-shrinks", type="file", accept="image/*", key="picture", **adds)
        writing = el(
            "section.cl-lesson-screen.cl-writing",
            el(".cl-lab-buttons.cl-tools", tools),
            forms.draw(el("label.cl-button", "Add a picture", chooser)),
            self._mistakes(forms),
            key="writing",
            aria_label="Write",
            on_visit=lambda line: setattr(self, "_line", int(line)),
            data_any_turn=True,
        )
        is_old = self._checked is not None and self._checked != self._shown
        waits = "the mistakes are mended" if forms.faults else "the block is filled in"
        other = press("Other numbers", self._other_numbers)
        viewing = el(
            "section.cl-viewing",
            el(".cl-lab-buttons", el("h2", "Student’s view"), other),
            is_old and el("p.cl-fine", f"This catches up once {waits}."),
            self._view,
            aria_label="Student’s view",
            data_follows=self.inner and f"{self.inner.step} {self.inner.place}",
        )
        yield el(".cl-lab-buttons.cl-narrow", tabs)
        yield el(".cl-panes", writing, viewing, key="panes", data_showing=self._narrow)

    def draw(self) -> Node:
        def told(page: str) -> None:
            self._site = self._site or site_of(page)

        return el(
            ".cl-editor.cl-lab-stack",
            own_style(_HERE / "editor.css"),
            own_script(_HERE / "editor.js"),
            self._site is None and asking_for_page(OPEN_PAGE, told),
            self._copy and kept_for_marking(Linked(self._copy).check, self._copy),
            self._editing(self._forms) if self._forms else self._start(),
            key=f"editor {bool(self._forms)}",
        )
