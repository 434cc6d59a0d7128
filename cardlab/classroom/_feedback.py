"""A student's own feedback on their page, once the teacher has said whose their place is."""

from collections import defaultdict
from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from cardlab.classroom.activity import activity_for
from cardlab.classroom.pieces import steady_button
from cardlab.course.bank import stored_as
from cardlab.questions.exercise_set import ExerciseSet
from cardlab.results.term import roster
from cardlab.results.term.book import Book
from cardlab.results.term.feedback import draw_feedback, feedback_of, style
from cardlab.results.term.grid import Grid
from cardlab.results.term.live import Session
from cardlab.ui.controls import select
from cardlab.ui.nodes import Child, Node, el
from cardlab.ui.screen import log

if TYPE_CHECKING:
    from cardlab.classroom.room import Room

_PANEL = "feedback"  # a panel closes when its place goes to another device


class Offer(NamedTuple):
    whose: tuple[str, ...]  # the student, and each alias that decides which work is theirs
    titles: dict[str, str]  # of the assignments that have been given back, the latest first


def offers_in(book: Book) -> dict[int, Offer]:
    """By place."""
    every = sorted(book.assignments.items(), key=lambda each: (each[1].date, each[0]), reverse=True)
    titles, aliases = {n: each.title for n, each in every if each.given_back}, defaultdict(list)
    for name, alias in book.aliases.items():
        aliases[alias.student].append(name)
        if name.startswith(roster.WORK):  # it takes a work from whoever has the name
            aliases[alias.unmatched].append(f"not {name}")
    return {
        int(name.removeprefix(roster.PLACE)): Offer((each.student, *aliases[each.student]), titles)
        for name, each in book.aliases.items()
        if titles and name.startswith(roster.PLACE) and not book.students[each.student].nickname
    }


class Feedback:
    def __init__(self, room: "Room") -> None:
        self._room, self._offers = room, dict[int, Offer]()
        self._open: dict[int, tuple[str, Node]] = {}  # by place: an assignment, and its drawing
        self._asked: set[int] = set()  # each place has one turn at a time

    def offer(self, offers: dict[int, Offer]) -> None:
        before, self._offers = self._offers, offers
        for place in (each for each in {*before, *offers} if before.get(each) != offers.get(each)):
            self._room.behind.add(place)
            if (shown := self._open.get(place)) and not (
                place in offers
                and offers[place].whose == before[place].whose
                and shown[0] in offers[place].titles
            ):
                del self._open[place]

    def _ask(self, place: int, task: str = "") -> None:
        if place in self._offers and place not in self._asked:
            titles, book = self._offers[place].titles, self._room.gradebook
            task = task if task in titles else next(iter(titles))
            self._asked.add(place)
            self._open[place] = task, el("p", "Getting it ready…", role="status")
            self._room.places.show(place, _PANEL)
            on = self._room.activity
            to_answer = on.id if on and not on.plan.get("test") else 0
            book.use(
                lambda: _drawn(book.book, place, task, to_answer, self._room.notebooks),
                partial(self._show, place, task),
            )

    def _show(self, place: int, task: str, drawn: Node | Exception) -> None:
        self._asked.discard(place)
        if isinstance(drawn, Exception):  # its words are not for a student
            log.error("Feedback could not be made.", exc_info=drawn)
            drawn = el("p", "That could not be opened. Tell your teacher.")
        if place in self._open:
            self._open[place] = task, drawn
            self._room.behind.add(place)

    def draw(self, place: int, key: str) -> Child:
        """There is none during a test, since it has worked answers."""
        on, ask = self._room.activity, partial(self._ask, place)
        if place not in self._offers or (on and on.is_testing(place)):
            return None
        if place not in self._open or self._room.places.panels.get(place) != _PANEL:
            return el("div", steady_button("My feedback", ask, key=key + _PANEL))
        (task, drawn), titles = self._open[place], self._offers[place].titles
        menu = select(titles, task, ask, key=f"{key}task", data_any_turn=True)
        close = steady_button(
            "Close my feedback", partial(self._open.pop, place, None), key=key + _PANEL
        )
        tasks = len(titles) > 1 and el(".cl-class-menus", el("label", "Task", menu))
        return el(".cl-lab-stack.cl-place-feedback", el("div", close), tasks, drawn)


def _drawn(book: Book, place: int, task: str, to_answer: int, notebooks: Path) -> Node:
    """`to_answer` is the activity, if any, in which they can still earn marks."""
    student, *aliases = offers_in(book)[place].whose
    if number := book.assignments[task].activity:
        places = [n.removeprefix(roster.PLACE) for n in aliases if n.startswith(roster.PLACE)]
        if not any(map(Session(book.db, number).shows, map(int, places))):
            return el("p", "Your teacher has not shown you your marks for this test.")
        if number == to_answer:
            marks = draw_feedback(Grid(book, str(date.today())), student, [task], short=True)
            return el("div", style(), marks, el("p", "The answers come when this activity ends."))
        return feedback_of(book, student, [task], _sets_in(Session(book.db, number), notebooks))
    return feedback_of(book, student, [task])


def _sets_in(session: Session, notebooks: Path) -> list[ExerciseSet]:
    """For the working of a teacher's own exercises, if their notebook is as it was."""
    if all(each.kind == "ask" or stored_as(*each.key) for _, each in session.counted):
        return []
    activity = activity_for(session.plan)
    with suppress(ValueError, LookupError, OSError):
        activity.prepare(notebooks)
    parts = (activity, *activity.parts.values())
    return [own for each in parts if (own := getattr(each, "exercises", None))]
