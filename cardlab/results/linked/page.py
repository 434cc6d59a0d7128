"""The page that opens a lesson from its address or a file. ui/static/visit.js is the other half."""

import json
from typing import Any, NamedTuple

from cardlab.files.records import shaped
from cardlab.files.spreadsheets import text_of_file
from cardlab.lessons.plain.prose import MOST_BYTES
from cardlab.lessons.plain.reading import check_upload, lesson_from
from cardlab.results.linked.homework import in_words
from cardlab.results.linked.link import LONGEST_LINK, Linked, read_link
from cardlab.results.linked.screen import LessonScreen, inner_work, style
from cardlab.screens.holding import Holding
from cardlab.screens.links import shelved
from cardlab.text.refusal import Refusal
from cardlab.ui.controls import file_chooser
from cardlab.ui.nodes import Child, Node, button, el
from cardlab.ui.screen import Download, Upload

_SOURCE = "From a link or a file"
_WARNING = "Whoever sent this wrote it, not this site. Never type a password in it."


class _Page(NamedTuple):
    page: str
    title: str
    screens: dict[str, str]


class _Arrival(NamedTuple):
    fragment: str = ""
    wanted: str = ""  # the check of a lesson that was opened here before
    stored: str = ""  # that lesson, if the browser has it
    pages: tuple[_Page, ...] = ()  # the work on every lesson from a link, the latest first


class OpenLesson(Holding):
    inner: LessonScreen | None
    work_query = None

    def __init__(self) -> None:
        super().__init__()
        self._arrival: _Arrival | None = None
        self._about: Child = None
        self._earlier: dict[str, Any] = {}  # answers to the same questions in another link

    def keep(self) -> Any:
        return self.inner and self.inner.keep()

    def restore(self, kept: Any) -> None:
        if self.inner:
            self.inner.restore(kept)

    def progress(self) -> tuple[int, int]:
        return self.inner.progress() if self.inner else (0, 0)

    def handle(self, message: object) -> Download | None:
        if self.inner:
            self.inner.handing_in.browser = self.browser
        return super().handle(message)

    def _arrive(self, text: str) -> None:
        told = self._arrival = shaped(_Arrival, json.loads(text))
        if told.fragment:
            self._open(read_link(told.fragment))
        elif told.stored:
            self._open(shaped(Linked, json.loads(told.stored)))
        elif told.wanted:
            raise Refusal(
                "This browser does not have that lesson. Open its link or its file again, and any "
                "work that you have here will be in it."
            )

    def _upload(self, file: Upload) -> None:
        check_upload(file)
        self._open(Linked(text_of_file(file)))

    def _open(self, linked: Linked) -> None:
        try:
            self.inner = inner = LessonScreen(lesson_from(linked.text, "Lesson"))
        except Refusal as refusal:
            said = "This lesson has a mistake, so it cannot be opened. Tell whoever sent it."
            raise Refusal(f"{said} {str(refusal)[:500]}") from None
        check = linked.check
        self.work_query = f"lesson={check}"
        self._about = [
            linked.due and el("p", el("b", f"Due on {in_words(linked.due)}")),
            el("p.cl-fine", _WARNING),
            shelved("lesson", check, json.dumps(linked._asdict())),
        ]
        pages = self._arrival.pages if self._arrival else ()
        for page in pages:
            if page.title.endswith(inner.lesson.title[:120]) and check not in page.page:
                work = {n: each for text in page.screens.values() for n, each in inner_work(text)}
                self._earlier = self._earlier or {
                    name: each
                    for name, each in work.items()
                    if name in inner.lesson.screens and (each.get("attempts") or each.get("deals"))
                }

    def _offer(self, inner: LessonScreen) -> Child:
        """A stranger can copy a title and ids, so only the student can say that it is the same."""

        def bring() -> None:
            inner.take(self._earlier)
            inner.passed.add("offer")

        said = (
            "You have answers in another lesson with this title. If your teacher sent this one in "
            "its place, you can copy them here."
        )
        buttons = el(
            ".cl-exercise-buttons",
            button("Copy my answers", bring, main=True),
            button("No thanks", lambda: inner.passed.add("offer")),
        )
        is_open = bool(self._earlier) and "offer" not in inner.passed
        return is_open and el(".cl-whole-offer", el("p", said), buttons)

    def draw(self) -> Node:
        if self.inner:
            return self.inner.draw(_SOURCE, self._about, self._offer(self.inner))
        if self._arrival is None:
            asking = {"on_visit": self._arrive, "data_longest": LONGEST_LINK}
            return el("p", "Opening…", key="link", data_wants_lesson=True, **asking)
        drop = el(
            "label.cl-button.cl-whole-drop",
            el("b", "Drop a lesson’s file here, or choose it"),
            el("span.cl-fine", "Its name ends in .md."),
            file_chooser("file", self._upload, MOST_BYTES),
        )
        said = el("p", "If your teacher sent you a link, just open that.")
        return el(".cl-whole", style(), el("h1", "Open a lesson"), said, drop)
