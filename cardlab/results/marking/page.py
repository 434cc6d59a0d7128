"""The teacher's page: drop hand-ins on it, read the marks, and download them."""

import os
from collections.abc import Hashable, Iterable, Iterator
from functools import partial
from itertools import compress
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

from cardlab.files import spreadsheets
from cardlab.files.unpacking import in_bytes, in_path
from cardlab.results.class_list import LARGEST_LIST, read_class_list
from cardlab.results.finding import pasted
from cardlab.results.marking import _views as views
from cardlab.results.marking._inbox import Inbox
from cardlab.results.marking._report import Report
from cardlab.results.marking._students import Marked, Student
from cardlab.results.marking._ways_in import QUIET, alert, style, ways_in
from cardlab.results.marking.copies import Copies
from cardlab.results.marking.library import Library
from cardlab.text.refusal import Refusal
from cardlab.text.wording import counted
from cardlab.ui.controls import (
    Confirm,
    file_button,
    list_items,
    pager,
    paste_form,
    tabs,
    wide_menu,
)
from cardlab.ui.nodes import Child, Node, button, el, timer
from cardlab.ui.optional import optional
from cardlab.ui.screen import Download, Screen, Upload

Source: TypeAlias = str | PathLike[str]
Sources: TypeAlias = Source | Iterable[Source] | None
_VIEWS = ("Students", "Exercises", "Written answers", "Experiments")


class MarksPage(Screen):
    keeps_apart = True

    def __init__(
        self,
        sources: Sources = (),
        notebooks: Sources = (),
        class_list: Sources = None,
        as_shown: bool = False,
    ) -> None:
        super().__init__()
        library = Library(paths_in(notebooks))
        self._inbox, skip = Inbox(library), set(library.named)
        self._lesson, self._view, self._start = "", _VIEWS[0], 0
        self._arriving = self._pastes = 0
        self._copies = Copies(self._inbox.add_copies)
        self._clearing, self._kept = Confirm(), None
        if isinstance(class_list, str | PathLike) and "\n" not in str(class_list):
            skip.add(path := whole_path(class_list))
            self._inbox.given_list = read_class_list(class_list_in(path))
        elif names := "\n".join(map(str, _each(class_list))):
            self._inbox.given_list = read_class_list(names)
        sources = _each(sources)
        library.distrusted = {whole_path(each) for each in sources if not _is_code(each)}
        for source in sources:
            if _is_code(source):
                self._inbox.add(pasted("The pasted text", str(source)))
            elif os.path.exists(whole_path(source)):  # noqa: PTH110 (it allows a name that is too long)
                self._inbox.add(in_path(whole_path(source), skip))
            else:
                raise Refusal(f"There is no file or folder called {str(source)[:200]}.")
        if as_shown:
            self._inbox.keep_every_mark_as_shown()

    def keep(self) -> Any:
        if not self._arriving:  # or each of 300 files would send all those before it
            self._kept = self._inbox.keep()
        return self._kept

    def restore(self, kept: Any) -> None:
        self._inbox.restore(kept)

    @property
    def problems(self) -> list[str]:
        """What could not be read or marked, and why."""
        return [f"{source}: {reason}" for source, reason in self._inbox.problems]

    @property
    def rows(self) -> list[dict[str, Any]]:
        """The gradebook: for each student in each lesson, its cells by their headings."""
        headings, *rows = self._inbox.table()
        return [dict(zip(map(str, headings), row, strict=True)) for row in rows]

    def to_csv(self, path: Source | None = None) -> str:
        """The gradebook as CSV, which is also written to `path` if one is given."""
        return spreadsheets.write_csv(self._inbox.table(), path)

    def to_excel(self, path: Source) -> None:
        """Write a workbook: the gradebook, wrong answers, written answers and experiments."""
        whole_path(path).write_bytes(self._inbox.workbook())

    def to_pandas(self) -> Any:
        """The gradebook as a pandas DataFrame."""
        headings, *rows = self._inbox.table()
        return optional("pandas").DataFrame(rows, columns=headings)

    # What a click or a file does.

    def _upload(self, file: Upload) -> None:
        self._arriving += 1
        if not self._copies.dropped(file):
            self._inbox.add(in_bytes(file.name or "A file", file), keep=True)

    def _arrived(self) -> None:
        self._arriving = 0
        self._copies.settle()

    def _paste(self, codes: str) -> None:
        if self._copies.pasted(codes):
            return
        self._pastes += 1
        self._inbox.add(pasted(f"Paste {self._pastes}", codes), keep=True)

    def _set_class(self, content: bytes | str) -> None:
        self._inbox.class_list = read_class_list(content) if content else []
        self._inbox.changed()

    def _set(self, **state: object) -> None:
        vars(self).update({f"_{name}": value for name, value in state.items()})

    def _decide(self, hand_ins: list[Marked], **decision: Any) -> None:
        for each in hand_ins:
            vars(each).update(decision)
        self._inbox.changed()
        self.turn += 1

    def _choose_marks(self, question: Hashable) -> None:
        self._inbox.as_shown ^= {question}
        self._decide([])

    # What it shows.

    def draw(self) -> Node:
        return el(
            ".cl-lab.cl-grades",
            style(),
            self._ways_in(),
            self._copies.draw(),
            el(".cl-lab-stack", self._status(), role="status", key="status"),
            # Files that are dropped together come one by one, and are drawn once.
            timer(QUIET, self._arrived, f"file {self._arriving}")
            if self._arriving
            else self._marks(),
        )

    def _ways_in(self) -> Node:
        names = paste_form(
            "names",
            "One name on each line, to see who has not handed in.",
            lambda fields: self._set_class(fields.get("names", "").strip()),
            "Use these names",
            file_button("Upload a list", "class list", self._set_class, LARGEST_LIST),
        )
        size = len(self._inbox.class_list or self._inbox.given_list)
        listed = f"Class list: {counted(size, 'name')}" if size else "Add a class list"
        more = el("details", el("summary", listed), names, key="list")
        return ways_in(self._upload, self._paste, more, empty=not self._inbox)

    def _status(self) -> Iterator[Child]:
        inbox = self._inbox
        if self._arriving:
            yield el("p", f"Marking… {counted(len(inbox), 'hand-in')} so far.")
            return
        if inbox.repeats:
            yield el(
                "p.cl-fine", f"{counted(inbox.repeats, 'exact copy', 'exact copies')} ignored."
            )
        yield self._copies.said and el("p.cl-fine", self._copies.said)
        yield alert("could not be read", list(inbox.unread))

    def _marks(self) -> Iterator[Child]:
        reports = {each.title: each for each in self._inbox.reports}
        if report := reports.get(self._lesson) or next(iter(reports.values()), None):
            yield el(".cl-lab-stack.cl-grades-lesson", self._report(report, reports), key="report")
        if reports or self._inbox.unread or self._inbox.class_list:
            words = "Clear this page", "Keep them", "Remove every hand-in and name"
            clear = self._clearing.draw(*words, self._inbox.clear, data_forgets=True)
            yield el(".cl-lab-buttons", clear, key="leaving")

    def _report(self, report: Report, reports: dict[str, Report]) -> Iterator[Child]:
        if len(reports) > 1:
            titles = {title: f"{title} · {len(each.students)}" for title, each in reports.items()}
            label = f"These are from {len(reports)} lessons"
            yield wide_menu(
                label, "lesson", titles, report.title, lambda t: self._set(lesson=t, start=0)
            )
        downloads = el(
            ".cl-lab-buttons",
            button(
                "Download workbook",
                lambda: Download("marks.xlsx", self._inbox.workbook()),
                main=True,
            ),
            button(
                "Download CSV", lambda: Download("marks.csv", spreadsheets.for_excel(self.to_csv()))
            ),
        )
        yield el(".cl-grades-head", el("h2.cl-lab-title", report.title), downloads)
        yield report.key.said and el("p.cl-grades-copy", report.key.said)
        if report.warnings:
            yield el(".cl-grades-alert", el("ul", list_items(report.warnings)))
        for question, said in report.changes.items():
            kept = question in self._inbox.as_shown
            words = "Mark by the latest version" if kept else "Keep the marks that they were shown"
            choose = button(words, partial(self._choose_marks, question), key=f"choose {question}")
            yield el(".cl-grades-change", el("p", said), choose)
        yield views.summary(report, listed=bool(self._inbox.class_list or self._inbox.given_list))
        has = (True, report.task.labelled, report.task.written, report.pools)
        offered = {name: name for name in compress(_VIEWS, has)}
        view = self._view if self._view in offered else _VIEWS[0]
        yield tabs(".cl-lab-buttons", "What to show", offered, view, lambda n: self._set(view=n))
        if view == "Students":
            yield from self._students(report)
        else:
            draw = (views.exercises, views.written, views.experiments)[_VIEWS.index(view) - 1]
            yield el(".cl-lab-stack", draw(report), key=view)

    def _students(self, report: Report) -> Iterator[Child]:
        size, step = len(report.students), views.MOST_ROWS
        start = self._start if self._start < size else 0
        yield pager(size, step, start, lambda first: self._set(start=first))
        yield views.students(report, start, self._decisions)

    def _decisions(self, student: Student) -> Iterator[Child]:
        """Only the teacher can say that two names, or two pieces of work, are one student's."""

        def offer(words: str, hand_ins: list[Marked], **decision: Any) -> Node:
            action = partial(self._decide, hand_ins, **decision)
            return button(words, action, key=f"{words} {student.label}")

        if student.namesakes:
            yield offer("One student: count the best", student.namesakes, joined=True)
        for name in student.may_be:
            yield offer(f"This is {name}", student.hand_ins, renamed=name)
        if student.hand_ins[-1].joined:
            yield offer("Separate again", student.hand_ins, joined=False)
        elif any(each.renamed for each in student.hand_ins):
            yield offer("Undo the name", student.hand_ins, renamed="")


def paths_in(given: Sources) -> list[Path]:
    return [whole_path(each) for each in _each(given)]


def _each(given: Sources) -> list[Source]:
    return [given] if isinstance(given, str | PathLike) else list(given or ())


def whole_path(given: Source) -> Path:
    return Path(os.path.normpath(Path(given).expanduser().absolute()))


def class_list_in(path: Path) -> bytes:
    if not path.is_file():
        raise Refusal(f"There is no file {path}. Give the class list’s file.")
    with path.open("rb") as file:
        return file.read(LARGEST_LIST + 1)


def _is_code(source: Source) -> bool:
    return isinstance(source, str) and ("\n" in source or "CARDLAB-HAND-IN-" in source)
