"""The gradebook's drop box, and its view for marking a homework again."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from cardlab.files.unpacking import File, Unread, in_bytes
from cardlab.results.finding import pasted
from cardlab.results.marking._ways_in import QUIET, alert, style, ways_in
from cardlab.results.marking.adding import Added, add_hand_ins, mark_again
from cardlab.results.marking.library import Library
from cardlab.results.term.book import Book
from cardlab.results.term.grid import Grid, Result
from cardlab.text.wording import counted
from cardlab.ui.nodes import Child, button, el, timer
from cardlab.ui.pieces import sheet
from cardlab.ui.screen import Upload

if TYPE_CHECKING:
    from cardlab.results.term.page import Gradebook


class DropBox:
    """It is `page.drop_box`. While files are `arriving`, draw nothing slow beside it."""

    def __init__(self, page: Gradebook, notebooks: Sequence[Path]) -> None:
        self._page, self.notebooks = page, notebooks
        self.arriving: list[File | Unread] = []
        self._added: Added | None = None

    def _upload(self, file: Upload) -> None:
        self._added = None
        self.arriving += in_bytes(file.name or "A file", file)

    def _paste(self, codes: str) -> None:
        self.arriving += pasted("The pasted text", codes)
        self._add()

    def _add(self) -> None:
        files, self.arriving, self._added = sorted(self.arriving, key=lambda f: f.source), [], None
        added = add_hand_ins(self._page.book, files, Library(self.notebooks))
        self._page.home.save()  # first, so that nothing is called added unless it is
        self._added = added
        self._page.turn += 1

    def timer(self) -> Child:
        return bool(self.arriving) and timer(QUIET, self._add, f"file {len(self.arriving)}")

    def draw(self) -> Child:
        said: list[Child] = []
        if self.arriving:
            said = [el("p", f"Marking {counted(len(self.arriving), 'file')}…")]
        elif added := self._added:
            said = [el("p", " ".join(added.summary)), alert("could not be read", added.unread)]
            said.append(alert("to check", added.notes))
        return el(
            ".cl-grades",
            style(),
            ways_in(self._upload, self._paste, empty=not self._page.book.assignments),
            el(".cl-lab-stack", said, role="status", key="added"),
            key="drop box",
        )


class MarkAgain:
    """It tries today's notebook on a copy of the book, and shows whose marks would change."""

    def __init__(self, page: Gradebook, assignment: str) -> None:
        self._page, self._assignment = page, assignment
        self._library = Library(page.drop_box.notebooks)
        before, trial = page.grid, Book(page.book.db, page.book.name)
        mark_again(trial, assignment, self._library)
        after = Grid(trial, before.today)
        self._title = trial.assignments[assignment].title
        rows = [
            [label, *(_said(each.result(assignment, student)) for each in (before, after))]
            for student, label in before.names.items()
        ]
        self._changes = [row for row in rows if row[1] != row[2]]

    def _agree(self) -> None:
        mark_again(self._page.book, self._assignment, self._library)
        self._page.back()

    def draw(self) -> Child:
        whose = counted(len(self._changes), "student’s mark", "students’ marks")
        said = f"{whose} would change." if self._changes else "Nobody’s mark would change."
        return [
            el("h2.cl-lab-title", f"Mark “{self._title}” again?"),
            el("p", said, " Your own marks and comments stay."),
            bool(self._changes) and sheet("", ["Name", "Now", "Marked again"], self._changes),
            el(
                ".cl-lab-buttons",
                button("Mark again", self._agree, main=True),
                button("Keep the marks as they are", self._page.back),
            ),
        ]


def _said(result: Result) -> str:
    return f"{result.points:g} of {result.out_of:g}" if result.out_of else "not marked"
