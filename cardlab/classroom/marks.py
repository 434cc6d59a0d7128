"""A class's marks, in the form that `cl.marks` gives. They come from its file and no notebook."""

from collections.abc import Container, Mapping, Sequence
from functools import cached_property
from itertools import count
from typing import Literal, cast

from cardlab.classroom.activity import Activity
from cardlab.classroom.questions.ask import ClassAsk
from cardlab.classroom.questions.exercises import ClassExercises
from cardlab.classroom.questions.experiment import ClassExperiment
from cardlab.classroom.questions.question import QuestionActivity
from cardlab.classroom.room import Room
from cardlab.files.spreadsheets import write_csv, write_workbook
from cardlab.questions.scoring import Grade, Outcome
from cardlab.results.gradebook import (
    OTHER_SHEETS,
    Gradebook,
    Line,
    Rows,
    SheetValue,
    points_rows,
    table_of,
)
from cardlab.text.refusal import Refusal
from cardlab.text.wording import listed
from cardlab.ui.screen import Download

Columns = dict[str, Mapping[int, SheetValue]]  # by heading, and then by student
_ABSENT = ("Took no part.",)


def download(room: Room, form: Literal["csv", "xlsx"], only: Activity | None = None) -> Download:
    """One row a student: for one activity, or for all that the class has done."""
    on = [room.activity] if room.activity else []
    activities = sorted([*room.earlier(), *on], key=lambda each: each.id)
    names = dict(sorted(room.students.items(), key=lambda each: each[1].casefold()))
    marked = [
        _Marked(activity, number, names)
        for number, activity in enumerate(activities, 1)
        if only is None or activity.id == only.id
    ]
    if not (marked and names):
        raise Refusal("There are no marks yet. They begin when students join an activity.")
    table = marked[0].table() if only else _term(marked, names)
    name = f"{room.store.name} marks" + f" {marked[0].number}" * bool(only)
    if form == "csv":
        # Without the byte-order mark, Excel misreads every accented name.
        return Download(f"{name}.csv", f"\ufeff{write_csv(table)}")
    sheets = {"Marks": table} | {each.label: each.table() for each in marked if not only}
    others = zip(*(each.other_sheets() for each in marked), strict=True)
    for (title, headings), shares in zip(OTHER_SHEETS.items(), others, strict=True):
        if rows := [row for share in shares for row in share]:
            sheets[title] = [list(headings), *rows]
    return Download(f"{name}.xlsx", write_workbook(sheets))


class _Marked:
    """One activity. Only exercises earn points; all else is reported beside them."""

    def __init__(self, activity: Activity, number: int, names: dict[int, str]) -> None:
        self.activity, self.number, self._names = activity, number, names
        self.label = f"{number}. {activity.title}"
        self.work = activity.room.store.work(activity.id)
        self._shares = [(each, each.within(self.work)) for each in _questions_in(activity)]
        self.book = self._gradebook()

    def _gradebook(self) -> Gradebook:
        # A step that the class never came to must not count against anybody.
        scored = [
            (question, share, bool(share) or question is self.activity)
            for question, share in self._shares
            if isinstance(question, ClassExercises) and not question.predict
        ]
        reached = [opened for question, _, opened in scored for _ in question.texts]
        left = [n for n, opened in enumerate(reached, 1) if not opened]
        notes = [f"Not marked, as nobody began them: exercise {listed(left)}."] if left else []
        lines, day = [], self.activity.started[:10]
        for student, name in self._names.items():
            grades = [
                grade if opened else Grade(Outcome.UNMARKED)
                for question, share, opened in scored
                for grade in question.grades(share.get(student, {}))
            ]
            took_part = self.took_part(student)
            lines.append(Line(name, grades, day, notes) if took_part else Line(name, notes=_ABSENT))
        headings = [f"Exercise {n}" for n in range(1, len(reached) + 1)]
        return Gradebook(self.activity.title, headings, lines)

    def took_part(self, student: int) -> bool:
        return student in self.work or student in self._results

    @cached_property
    def _results(self) -> Mapping[int, Mapping[str, SheetValue]]:
        if marks := getattr(self.activity, "marks", None):
            return cast(Mapping[int, Mapping[str, SheetValue]], marks())
        if isinstance(self.activity, QuestionActivity):
            return {}
        return {
            s: {"Progress": self.activity.progress(done).words} for s, done in self.work.items()
        }

    @cached_property
    def columns(self) -> Columns:
        """What is not scored: games, answers, votes and deals."""
        headings = dict.fromkeys(heading for row in self._results.values() for heading in row)
        columns: Columns = {
            heading: {student: row.get(heading) for student, row in self._results.items()}
            for heading in headings
        }
        for question, share in self._shares:
            for heading, cells in question.unscored(share):
                columns[_unused(heading, columns)] = cells
        return columns

    def table(self) -> Rows:
        return _widened(table_of([self.book]), self.columns, self._names)

    def other_sheets(self) -> tuple[Rows, Rows, Rows, Rows]:
        """The rows that it adds to each of `OTHER_SHEETS`."""
        label, mistakes, written, results = self.label, Rows(), Rows(), Rows()
        numbers = {"Exercise": count(1), "Prediction": count(1)}
        for question, share in self._shares:
            if isinstance(question, ClassExercises):
                kind = "Prediction" if question.predict else "Exercise"
                headings = [f"{kind} {next(numbers[kind])}" for _ in question.texts]
                mistakes += [
                    [label, headings[at], question.texts[at], students, "; ".join(typed), said]
                    for at, said, students, typed in question.slips(list(share.values()))
                ]
            elif isinstance(question, ClassAsk):
                written += [
                    [name, label, question.title, answer]
                    for student, name in self._names.items()
                    if (answer := question.answer_in(share.get(student, {})))
                ]
            elif isinstance(question, ClassExperiment):
                totals = question.totals(list(share.values()))
                results += [[label, question.title, *each] for each in totals.items()]
        return points_rows(self.book._replace(lesson=label)), mistakes, written, results


def _questions_in(activity: Activity) -> list[QuestionActivity]:
    return (
        [activity]
        if isinstance(activity, QuestionActivity)
        else getattr(activity, "questions", list)()
    )


def _term(marked: Sequence[_Marked], names: dict[int, str]) -> Rows:
    """The totals are of the activities that a student took part in, and a note names the rest."""
    lines = []
    for place, (student, name) in enumerate(names.items()):
        own = [each.book.lines[place] for each in marked]
        missed = [each.number for each in marked if not each.took_part(student)]
        notes = [f"Took no part in activity {listed(missed)}."] if missed else []
        grades = [grade for line in own for grade in line.grades]
        lines.append(Line(name, grades, max(line.when for line in own), notes))
    columns: Columns = {}
    for each in marked:
        if each.book.exercises:
            scored = {s: one for s, one in zip(names, each.book.lines, strict=True) if one.out_of}
            columns[f"{each.label}: Points"] = {s: line.points for s, line in scored.items()}
            columns[f"{each.label}: Out of"] = {s: line.out_of for s, line in scored.items()}
        # A lesson's many answers would bury its points. They are on its own sheet.
        if not each.book.exercises:
            for heading, cells in each.columns.items():
                alone = heading == each.activity.title
                columns[each.label if alone else f"{each.label}: {heading}"] = cells
    return _widened(table_of([Gradebook("The whole term", [], lines)]), columns, names)


def _unused(heading: str, taken: Container[object]) -> str:
    """A program that reads the file by its headings would keep only one of two alike."""
    copies = (f"{heading} ({n})" if n > 1 else heading for n in count(1))
    return next(each for each in copies if each not in taken)


def _widened(table: Rows, columns: Columns, names: dict[int, str]) -> Rows:
    headings, *rows = table
    for heading in columns:
        headings.append(_unused(heading, headings))
    return [
        headings,
        *(
            [*row, *(cells.get(student) for cells in columns.values())]
            for student, row in zip(names, rows, strict=True)
        ),
    ]
