"""The gradebook's drop box, and its view for marking a homework again."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from cardlab.files.unpacking import File, Unread, in_bytes
from cardlab.results.finding import pasted
from cardlab.results.marking._ways_in import QUIET, alert, style, ways_in
from cardlab.results.marking.adding import add_hand_ins, mark_again
from cardlab.results.marking.copies import Copies, Copy
from cardlab.results.marking.library import Library
from cardlab.results.term.book import Book
from cardlab.results.term.grid import Grid, Result
from cardlab.text.wording import counted
from cardlab.ui.nodes import Child, button, el, timer
from cardlab.ui.pieces import sheet
from cardlab.ui.screen import Upload

if TYPE_CHECKING:
    from cardlab.results.term.page import Gradebook

_HEADS = "Name", "Now", "Marked again"
_STAYS = "To mark earlier hand-ins by it, open their task and choose “Mark again”."


class DropBox:
    """It is `page.drop_box`. While files are `arriving`, draw nothing slow beside it."""

    def __init__(self, page: Gradebook, notebooks: Sequence[Path]) -> None:
        self._page, self.notebooks = page, notebooks
        self.arriving: list[File | Unread] = []
        self._said: list[Child] = []
        self._given: list[Copy] = []  # the gradebook keeps one once it has marked by it
        self._copies, self._files = Copies(self._take), 0

    def _take(self, copies: list[Copy]) -> None:
        self._given = [*copies, *self._given]

    def library(self) -> Library:
        library = Library(self.notebooks)
        library.add_copies(self._given)
        return library

    def _upload(self, file: Upload) -> None:
        if not self._copies.dropped(file):
            self.arriving += in_bytes(file.name or "A file", file)
        self._files += 1

    def _paste(self, codes: str) -> None:
        if not self._copies.pasted(codes):
            self.arriving += pasted("The pasted text", codes)
        self._add()

    def _add(self) -> None:
        self._copies.settle()
        self._files = 0
        files, self.arriving, self._said = sorted(self.arriving, key=lambda f: f.source), [], []
        added = add_hand_ins(self._page.book, files, self.library())
        more = alert("could not be read", added.unread), alert("to check", added.notes)
        lines = added.summary if files or added.marked_by else [self._copies.said, _STAYS]
        self.save("\n".join(lines), more)

    def save(self, said: str, more: Child = None) -> None:
        """It says what was done only once that is stored."""
        self._page.home.save()
        self._said = [el("p", el("b", said), style="margin-top:.5em;white-space:pre-line"), more]
        self._page.turn += 1

    def timer(self) -> Child:
        return self._files > 0 and timer(QUIET, self._add, f"file {self._files}")

    def draw(self) -> Child:
        size = len(self.arriving)
        said = el("p", f"Marking {counted(size, 'file')}…") if size else self._said
        return el(
            ".cl-grades",
            style(),
            ways_in(self._upload, self._paste, empty=not self._page.book.assignments),
            self._copies.draw(),
            el(".cl-lab-stack", said, role="status", key="added"),
            key="drop box",
        )


class MarkAgain:
    """It tries today's notebook on a copy of the book, and shows whose marks would change."""

    def __init__(self, page: Gradebook, assignment: str) -> None:
        self._page, self._assignment = page, assignment
        self._library = page.drop_box.library()
        before, trial = page.grid, Book(page.book.db, page.book.name)
        self._marked_by = mark_again(trial, assignment, self._library)
        after = Grid(trial, before.today)
        self._title = trial.assignments[assignment].title
        rows = [
            [label, *(_said(each.result(assignment, student)) for each in (before, after))]
            for student, label in before.names.items()
        ]
        self._changes = [row for row in rows if row[1] != row[2]]

    def _agree(self) -> None:
        mark_again(self._page.book, self._assignment, self._library)
        self._page.drop_box.save(f"{self._title}: marked again.")
        self._page.choose("Marks")

    def draw(self) -> Child:
        whose = counted(len(self._changes), "student’s mark", "students’ marks")
        said = f"{whose} would change." if self._changes else "Nobody’s mark would change."
        return [
            el("h2.cl-lab-title", f"Mark “{self._title}” again?"),
            el("p", said, " Your own marks and comments stay. ", self._marked_by),
            bool(self._changes) and sheet("", _HEADS, self._changes, "text-align:left"),
            el(
                ".cl-lab-buttons",
                button("Mark again", self._agree, main=True),
                button("Keep the marks as they are", self._page.back),
            ),
        ]


def _said(result: Result) -> str:
    return f"{result.points:g} of {result.out_of:g}" if result.out_of else "not marked"
