"""The gradebook's screen, which is the same in every host. Each of its views is a module here."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import cache
from pathlib import Path
from typing import Protocol

from cardlab.course.bank import stored_as
from cardlab.questions.exercise_set import ExerciseSet
from cardlab.results.marking.adding import copies_in
from cardlab.results.marking.book_views import DropBox
from cardlab.results.marking.library import Library
from cardlab.results.term.book import Book
from cardlab.results.term.grid import Grid
from cardlab.results.term.records import Assignment
from cardlab.results.term.views.download import Downloads
from cardlab.results.term.views.give_back import GiveBack
from cardlab.results.term.views.marks import Marks
from cardlab.results.term.views.students import Students
from cardlab.results.term.views.teach_again import TeachAgain
from cardlab.results.term.views.words import MarkWords
from cardlab.screens.assets import own_style
from cardlab.ui.controls import tabs
from cardlab.ui.nodes import Child, Node, button, el
from cardlab.ui.screen import Download, Screen

_SHEETS = sorted(Path(__file__).parent.rglob("*.css"))


class Home(Protocol):
    """Where a class's file is kept: in a live class, on this computer's disk, or in the browser."""

    @property
    def book(self) -> Book:
        """As it is now, with whatever another program has added."""

    def save(self) -> None:
        """Stores the book's changes, or raises a `Refusal`."""


class View(Protocol):
    def draw(self) -> Child: ...


class Gradebook(Screen):
    is_private = True

    def __init__(self, home: Home, notebooks: Sequence[Path] = ()) -> None:
        """`notebooks` are the teacher's own lessons, or folders of them, to mark hand-ins by."""
        super().__init__()
        self.home, self.drop_box = home, DropBox(self, notebooks)
        self._library = cache(lambda: Library(notebooks))
        # A live class sets it. It is given a title, and ids in the bank.
        self.start_practice: Callable[[str, list[str]], None] | None = None
        self._grid: Grid | None = None
        self._tabs: dict[str, Callable[[Gradebook], View]] = {
            "Marks": Marks,
            "Students": Students,
            "Mark words": MarkWords,
            "Teach again": TeachAgain,
            "Give back": GiveBack,
            "Download": Downloads,
        }
        self._tab, self._views = "Marks", list[View]([Marks(self)])
        self._first = el("div")  # the tab's own view, as it was last drawn

    @property
    def book(self) -> Book:
        return self.home.book

    @property
    def grid(self) -> Grid:
        book, today, old = self.book, self.browser.time[:10] or str(date.today()), self._grid
        if old is None or (old.book, old.edition, old.today) != (book, book.edition, today):
            old = self._grid = Grid(book, today)
        return old

    def sets_of(self, task: Assignment) -> Sequence[ExerciseSet]:
        """The exercises in its notebook, which is run only if some are not in the bank."""
        own = any(each.kind != "ask" and not stored_as(*each.key) for each in task.questions)
        self._library().add_copies(copies_in(self.book) if own else [])
        return self._library().exercises_in(task.heading, task.lesson) if own else ()

    def download(self, make: Callable[[Grid], Download]) -> Download | None:
        """A live class pickles `make`, for another process."""
        return make(self.grid)

    def choose(self, tab: str) -> None:
        self._tab, self._views = tab, [self._tabs[tab](self)]
        self.turn += 1

    def open(self, view: View) -> None:
        """In place of the one that is showing, which `back` returns to."""
        self._views.append(view)
        self.turn += 1

    def back(self) -> None:
        del self._views[max(1, len(self._views) - 1) :]
        self.turn += 1

    def handle(self, message: object) -> Download | None:
        download = super().handle(message)
        try:
            self.home.save()
        except Exception as error:
            self.fail(error)
        return download

    def draw(self) -> Node:
        *under, top = self._views
        drawn = el(".cl-lab-stack", top.draw(), key=f"view {len(self._views)}")
        self._first = self._first if under else drawn
        back = button("← Back", self.back, data_focus="show")
        # The grid waits behind what it opens, so that going back sends only what has changed.
        kept = not under or self._tab == "Marks"
        return el(
            ".cl-lab.cl-book",
            style(),
            tabs(
                ".cl-lab-buttons",
                "What to show",
                {t: t for t in self._tabs},
                self._tab,
                self.choose,
            ),
            kept and el("div", self._first, hidden=bool(under), key=self._tab),
            bool(under) and [el("div", back, key=f"back {len(under)}"), drawn],
            self.drop_box.timer(),
        )


def style() -> Node:
    return own_style(*_SHEETS)
