"""Marks as plain data, and the files that they are saved in. It knows nothing of hand-ins."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardlab.questions.scoring import Grade, Outcome
from cardlab.text.numbers import nearest_whole

SheetValue = str | int | float | None
Rows = list[list[SheetValue]]


class Line(NamedTuple):
    """One student in one lesson. Someone who has handed nothing in has no grades."""

    name: str
    grades: Sequence[Grade] = ()
    when: str = ""
    notes: Sequence[str] = ()

    @property
    def points(self) -> float:
        return sum(each.points for each in self.grades)

    @property
    def out_of(self) -> int:
        return sum(each.outcome != Outcome.UNMARKED for each in self.grades)


class Gradebook(NamedTuple):
    """One lesson's marks."""

    lesson: str
    exercises: Sequence[str]  # a heading for each
    lines: Sequence[Line]


# What a workbook holds beside the gradebook: the headings of each sheet.
OTHER_SHEETS = {
    "Points": ("Name", "Lesson", "Exercise", "Outcome", "Points"),
    "Wrong answers": ("Lesson", "Exercise", "Question", "Students", "Typed", "Misconception"),
    "Written answers": ("Name", "Lesson", "Question", "Answer"),
    "Experiments": ("Lesson", "Experiment", "Result", "Times"),
}
_COUNTED = (Outcome.FIRST, Outcome.LATER, Outcome.HELPED, Outcome.UNSOLVED, Outcome.UNTRIED)


def table_of(books: Sequence[Gradebook]) -> Rows:
    """A row for each student in each lesson. No two lessons share an exercise's column."""
    headings: list[SheetValue] = ["Name", "Lesson", "Points", "Out of", "Percent"]
    headings += [*(each.capitalize() for each in _COUNTED), "Handed in", "Notes"]
    table, before = [headings], 0
    total = sum(len(book.exercises) for book in books)
    for book in books:
        headings += [f"{book.lesson}: " * (len(books) > 1) + each for each in book.exercises]
        for line in book.lines:
            outcomes: list[SheetValue] = [None] * total
            headed = line.grades[: len(book.exercises)]  # the rest count only in the totals
            outcomes[before : before + len(headed)] = [each.outcome.value for each in headed]
            about: list[SheetValue] = [line.when or None, " ".join(line.notes) or None]
            table.append([line.name, book.lesson, *_totals(line), *about, *outcomes])
        before += len(book.exercises)
    return table


def points_rows(book: Gradebook) -> Rows:
    return [
        [line.name, book.lesson, label, grade.outcome.value, grade.points]
        for line in book.lines
        for label, grade in zip(book.exercises, line.grades, strict=False)
        if grade.outcome != Outcome.UNMARKED
    ]


def _totals(line: Line) -> Iterator[SheetValue]:
    """Empty where nothing was marked, so that an average is not pulled down by a false 0."""
    if not line.out_of:
        yield from [None] * (3 + len(_COUNTED))
        return
    counts = Counter(each.outcome for each in line.grades)
    yield from (line.points, line.out_of, nearest_whole(100 * line.points / line.out_of))
    yield from (counts[each] for each in _COUNTED)
