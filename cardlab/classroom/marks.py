"""A class's marks, in the form that `cl.marks` gives. They come from its file and no notebook."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import replace
from itertools import count
from typing import Literal

from cardlab.classroom.activity import Activity
from cardlab.classroom.questions.exercises import scored_in
from cardlab.classroom.questions.experiment import ClassExperiment
from cardlab.classroom.questions.question import questions_in
from cardlab.classroom.room import Room
from cardlab.files.spreadsheets import for_excel, write_csv, write_workbook
from cardlab.results.gradebook import (
    Column,
    SheetValue,
    Task,
    Work,
    other_sheets,
    scored_by,
    table_of,
)
from cardlab.results.term.book import Book
from cardlab.results.term.live import Session
from cardlab.text.refusal import Refusal
from cardlab.text.wording import listed
from cardlab.ui.screen import Download


def download(room: Room, form: Literal["csv", "xlsx"], only: int = 0) -> Download:
    """One row a student: for the activity with this id, or for all that the class has done."""
    names = dict(sorted(room.students.items(), key=lambda each: each[1].casefold()))
    book = Book(room.store.db, room.store.name)
    marked = [
        _Marked(activity, number, names, book)
        for number, activity in enumerate(room.activities(), 1)
        if only in (0, activity.id)
    ]
    if not (marked and names):
        raise Refusal("There are no marks yet. They begin when students join an activity.")
    table = table_of([marked[0].task if only else _term(marked, names)])
    name = f"{room.store.name} marks" + f" {marked[0].number}" * bool(only)
    if form == "csv":
        return Download(f"{name}.csv", for_excel(write_csv(table)))
    sheets = {each.label: table_of([each.task]) for each in marked if not only}
    sheets |= other_sheets([replace(each.task, title=each.label) for each in marked])
    return Download(f"{name}.xlsx", write_workbook({"Marks": table} | sheets))


class _Marked:
    """One activity. Questions with marks earn points; all else is reported beside them."""

    def __init__(self, activity: Activity, number: int, names: dict[int, str], book: Book) -> None:
        self.activity, self.number, self.label = activity, number, f"{number}. {activity.title}"
        self.work = activity.work
        self._book, self._session = book, Session(book.db, activity.id)
        self.present = self._session.work.keys()
        self._shares = {each: each.within(self.work) for each in questions_in(activity)}
        counts = [each.stored.counts for each in scored_in(activity) for _ in each.plan["ids"]]
        left = [n for n, counted in enumerate(counts, 1) if not counted]
        self._notes = [f"Left out of everyone’s marks: exercise {listed(left)}."] if left else []
        self._taken = [
            *table_of([])[0],
            "Progress",
            *(f"Exercise {n + 1}" for n in range(len(counts))),
        ]
        experiments = [
            (question.title, question.totals(list(share.values())))
            for question, share in self._shares.items()
            if isinstance(question, ClassExperiment)
        ]
        columns = [Column(*each[:4]) for _, each in self._session.questions]
        self._scored = scored_by(columns)
        works = [self._work_of(student, name) for student, name in names.items()]
        self.task = Task(activity.title, columns, works, experiments)

    def games_of(self, student: int) -> Iterable[tuple[str, int]]:
        return self.activity.reported(self.work[student]) if student in self.work else ()

    def _work_of(self, student: int, name: str) -> Work:
        shares = [(each, share.get(student, {})) for each, share in self._shares.items()]
        more: dict[str, SheetValue] = {}
        given = [cell for question, done in shares for cell in question.given(done)]
        if student in self.work and "steps" in self.activity.plan:
            more["Progress"] = self.activity.progress(self.work[student]).words
        for heading, cell in (*given, *self.games_of(student)):
            more[_unused(heading, [*self._taken, *more])] = cell
        if student not in self.present:
            return Work(name, notes=["Took no part."], more=more)
        attempts = self._session.marked(self._book, student).items()
        notes = self._notes + ["Did not sit the test."] * bool(self._session.missed_by(student))
        return Work(name, dict(attempts), self._scored, self.activity.started[:10], notes, more)


def _term(marked: Sequence[_Marked], names: dict[int, str]) -> Task:
    """The totals are of the activities that a student took part in, and a note names the rest."""
    works, headings = [], dict[tuple[int, str], str]()
    for place, (student, name) in enumerate(names.items()):
        own, more = [each.task.works[place] for each in marked], dict[str, SheetValue]()
        for each, work in zip(marked, own, strict=True):
            cells = work.more
            # A lesson's many answers are on its own sheet.
            if any(column.marks for column in each.task.columns):
                points = work.points if work.out_of else None
                cells = {
                    "Points": points,
                    "Out of": work.out_of or None,
                    **dict(each.games_of(student)),
                }
            for heading, cell in cells.items():
                label = each.label + f": {heading}" * (heading != each.activity.title)
                more[headings.setdefault((each.number, heading), label)] = cell
        missed = [each.number for each in marked if student not in each.present]
        notes = [f"Took no part in activity {listed(missed)}."] if missed else []
        total = Work(name, when=max(work.when for work in own), notes=notes, more=more)
        total.grades = [grade for work in own for grade in work.grades]
        works.append(total)
    # Every activity's columns stand together, whoever is first to have one.
    order = [headings[key] for key in sorted(headings, key=lambda key: key[0])]
    works[0].more = dict.fromkeys(order) | dict(works[0].more)
    return Task("The whole term", [], works)


def _unused(heading: str, taken: Container[object]) -> str:
    """A program that reads the file by its headings would keep only one of two alike."""
    copies = (f"{heading} ({n})" if n > 1 else heading for n in count(1))
    return next(each for each in copies if each not in taken)
