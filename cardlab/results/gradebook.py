"""From students' Attempts to marks, wrong answers and sheets. It knows no hand-in and no class.

task = Task("Dice", [Column(key, "exercise", text), ...], [Work("Ann", {key: attempt}, {key: 1})])
write_csv(table_of([task]))
write_workbook({"Marks": table_of([task]), **other_sheets([task])})
"""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeVar

from cardlab.questions.attempt import Attempt, Event, Version
from cardlab.questions.kinds.kind import rounded
from cardlab.questions.scoring import (
    Grade,
    Outcome,
    answers_to,
    in_words,
    score,
    spelt_out,
    written_in,
)
from cardlab.screens.questions.asking import answer_in
from cardlab.text.numbers import nearest_whole
from cardlab.ui.prose import plain_words

K = TypeVar("K", bound=Hashable)
SheetValue = str | int | float | None
Rows = list[list[SheetValue]]

# What a workbook holds beside the gradebook: the headings of each sheet.
OTHER_SHEETS = {
    "Points": ("Name", "Lesson", "Exercise", "Outcome", "Points"),
    "Wrong answers": ("Lesson", "Exercise", "Question", "Students", "Typed", "Misconception"),
    "Written answers": ("Name", "Lesson", "Question", "Answer"),
    "Experiments": ("Lesson", "Experiment", "Result", "Times"),
}
NEW_PART = re.compile(r"\n(?=\(\w+\) )")  # in a version's text
_COUNTED = (Outcome.FIRST, Outcome.LATER, Outcome.HELPED, Outcome.UNSOLVED, Outcome.UNTRIED)


class Column(NamedTuple):
    """One question of a task."""

    key: Hashable  # of its Attempt in each `Work`
    kind: str  # "exercise", "prediction" or "ask"
    text: str  # of one version
    marks: int = 0  # if it is scored, as every exercise is


def scored_by(columns: Sequence[Column]) -> dict[Hashable, int]:
    """The marks of each question that has any: the exercises in order, and then written ones."""
    ordered = sorted(columns, key=lambda each: each.kind != "exercise")
    return {each.key: each.marks for each in ordered if each.marks}


@dataclass
class Work:
    """What one student did in one task.

    A question with an empty Attempt is "not tried". One with none is "not marked", and is left out
    of the student's "out of". Someone who took no part has no Attempts at all.
    """

    name: str
    attempts: Mapping[Hashable, Attempt] = field(default_factory=dict)
    scored: Mapping[Hashable, int] = field(default_factory=dict)  # from `scored_by`
    when: str = ""
    notes: Sequence[str] = ()
    more: Mapping[str, SheetValue] = field(default_factory=dict)  # further cells, by their headings

    def grade(self, key: Hashable) -> Grade:
        if key not in self.attempts:
            return Grade(Outcome.UNMARKED)
        return score(self.attempts[key], self.scored.get(key, 1))

    @cached_property
    def grades(self) -> list[Grade]:
        return list(map(self.grade, self.scored))

    @property
    def points(self) -> float:
        return round(sum(each.points for each in self.grades), 2)

    @property
    def out_of(self) -> float:
        """Without what is not marked, or is waiting for the teacher."""
        return rounded(sum(e.out_of for e in self.grades if e.outcome != Outcome.UNMARKED))


class Answer(NamedTuple):
    name: str
    question: str  # as this student saw it
    typed: str


@dataclass
class Task:
    """A lesson or an activity, and everyone's work in it."""

    title: str
    columns: Sequence[Column]
    works: Sequence[Work]
    experiments: Sequence[tuple[str, Mapping[str, int]]] = ()  # each title, and the pooled counts

    def of_kind(self, kind: str) -> list[Column]:
        return [each for each in self.columns if each.kind == kind]

    @cached_property
    def labelled(self) -> dict[str, Column]:
        """The exercises and then the predictions, each kind numbered from 1."""
        return {
            f"{kind.capitalize()} {number}": column
            for kind in ("exercise", "prediction")
            for number, column in enumerate(self.of_kind(kind), 1)
        }

    @cached_property
    def scored(self) -> dict[str, Column]:
        """By heading, in the order of a work's grades. Any further grades count only in totals."""
        asks = enumerate((each for each in self.of_kind("ask") if each.marks), 1)
        exercises = {label: c for label, c in self.labelled.items() if c.kind == "exercise"}
        return exercises | {f"Written {number}": column for number, column in asks}

    @property
    def exercises(self) -> list[str]:
        return list(self.scored)

    @cached_property
    def is_weighted(self) -> bool:
        """Whether there is more to say than one point, and one outcome, for each exercise."""
        grades = (grade for work in self.works for grade in work.grades)
        uneven = any(each.out_of != 1 or each.words != each.outcome for each in grades)
        return uneven or any(each.marks > 1 for each in self.columns)

    def wrong_answers(self, column: Column) -> dict[str, list[Answer]]:
        """By misconception, the commonest first. Those that match none come last, under ""."""
        found: defaultdict[str, dict[Answer, None]] = defaultdict(dict)
        for work in self.works:
            attempt = work.attempts.get(column.key) or Attempt()
            for event in (each for each in attempt.counted if each.verdict == "wrong"):
                seen = attempt.versions[event.version]
                for part, said, typed in _slips(event):
                    found[said][Answer(work.name, _asked(column, seen, part), typed)] = None
        order = sorted(found, key=lambda said: (not said, -len({w.name for w in found[said]})))
        return {said: list(found[said]) for said in order}

    @cached_property
    def written(self) -> list[tuple[str, Column, list[Answer]]]:
        """Each written question, part or poll. One with marks has a heading, and any other ""."""
        found: list[tuple[str, Column, list[Answer]]] = []
        labels = {column.key: label for label, column in self.scored.items()}
        for column in (each for each in self.columns if each.kind != "prediction"):
            parts: defaultdict[str, list[Answer]] = defaultdict(list)
            for work in self.works:
                attempt = work.attempts.get(column.key) or Attempt()
                for part, (event, text) in written_parts(column.kind, attempt).items():
                    question = _asked(column, attempt.versions[event.version], part)
                    parts[part].append(Answer(work.name, question, text))
            for part in sorted(parts) or [""] * (column.kind == "ask"):
                label = labels.get(column.key, "") + f" ({part})" * bool(part)
                found.append((label, column, parts[part]))
        return found


def union(copies: Iterable[Mapping[K, Attempt]]) -> dict[K, Attempt]:
    """Of copies of one work, whatever their order and their clocks."""
    both: dict[K, Attempt] = {}
    for key, attempt in (pair for each in copies for pair in each.items()):
        both[key] = both[key].merged(attempt) if key in both else attempt
    return both


def written_parts(kind: str, attempt: Attempt) -> dict[str, tuple[Event, str]]:
    """By part, the words that stand in a question of this kind, after the event that has them."""
    if kind == "ask" and (answer := answer_in(attempt).strip()):
        return {"": (attempt.written[-1], answer)}
    return written_in(attempt)


def _asked(column: Column, seen: Version, part: str) -> str:
    """The question as a student saw it. With a `part`, the other parts are left out."""
    stem, *parts = NEW_PART.split(seen.text or column.text)
    own = [each for each in parts if not part or each.startswith(f"({part}) ")]
    return " ".join(["\n".join([stem, *own]), *seen.cards])


def _slips(event: Event) -> Iterator[tuple[str, str, str]]:
    """For each thing that was said of a wrong try: its part, what was said, and what was given."""
    missed = answers_to(event, (each for each in event.pieces if each.miss))
    for part, given in (missed or {"": in_words(event)}).items():
        lead, listed = f"({part}) " * bool(part), set[str]()
        for said in [e for e in event.response.splitlines() if e.startswith(lead)] or [""]:
            typed = given
            if isinstance(given, dict):  # of its wrong blanks, those that the words are about
                blanks = [name for name in given if f"“{name}”" in said] or given
                blanks = [name for name in blanks if name not in listed]  # under its first reason
                if not blanks:
                    continue
                listed.update(blanks)
                typed = "; ".join(f"{name}: {given[name]}" for name in blanks)
            yield part, said, lead + spelt_out(typed)


def table_of(tasks: Sequence[Task]) -> Rows:
    """A row for each student in each lesson. No two lessons share an exercise's column."""
    headings: list[SheetValue] = ["Name", "Lesson", "Points", "Out of", "Percent"]
    headings += [*(each.capitalize() for each in _COUNTED), "Handed in", "Notes"]
    rows: list[tuple[list[SheetValue], dict[str, SheetValue]]] = []
    before, total = 0, sum(len(task.exercises) for task in tasks)
    for task in tasks:
        prefix = f"{task.title}: " * (len(tasks) > 1)
        headings += [prefix + each for each in task.exercises]
        for work in task.works:
            outcomes: list[SheetValue] = [None] * total
            headed = work.grades[: len(task.exercises)]
            outcomes[before : before + len(headed)] = [str(each.words) for each in headed]
            about = work.when or None, " ".join(work.notes) or None
            more = {**_points(task, work, prefix), **work.more}
            rows.append(([work.name, task.title, *_totals(work), *about, *outcomes], more))
        before += len(task.exercises)
    further = list(dict.fromkeys(heading for _, more in rows for heading in more))
    return [[*headings, *further], *([*row, *map(more.get, further)] for row, more in rows)]


def _points(task: Task, work: Work, prefix: str) -> dict[str, SheetValue]:
    """The further cells of a task that `is_weighted`."""
    if not (task.is_weighted and work.grades):
        return {}
    cells: dict[str, SheetValue] = {
        "Points to be marked": rounded(sum(e.waiting for e in work.grades))
    }
    for (label, column), grade in zip(task.scored.items(), work.grades, strict=False):
        is_marked = grade.out_of and grade.outcome != Outcome.UNMARKED
        cells[f"{prefix}{label}, out of {column.marks}"] = (
            rounded(grade.points) if is_marked else None
        )
    return cells


def _totals(work: Work) -> Iterator[SheetValue]:
    """Empty where nothing was marked, so that an average is not pulled down by a false 0."""
    if not work.out_of:
        yield from [None] * (3 + len(_COUNTED))
        return
    counts = Counter(each.outcome for each in work.grades)
    yield from (work.points, work.out_of, nearest_whole(100 * work.points / work.out_of))
    yield from (counts[each] for each in _COUNTED)


def other_sheets(tasks: Sequence[Task]) -> dict[str, Rows]:
    """Those of `OTHER_SHEETS` that have anything in them."""
    sheets: dict[str, Rows] = {name: [list(heads)] for name, heads in OTHER_SHEETS.items()}
    points, wrong, written, results = sheets.values()
    weighted = any(task.is_weighted for task in tasks)
    points[0] += ["Out of", "To be marked"] * weighted
    written[0] += ["To be marked as"] * weighted
    for task in tasks:
        points += [
            [work.name, task.title, label, str(grade.words), *grade[1 : 4 if weighted else 2]]
            for work in task.works
            for label, grade in zip(task.exercises, work.grades, strict=False)
            if grade.outcome != Outcome.UNMARKED
        ]
        wrong += _wrong_rows(task)
        written += [
            [name, task.title, plain_words(question), typed, *[label or None] * weighted]
            for label, _, answers in task.written
            for name, question, typed in answers
        ]
        for title, counts in task.experiments:
            results += [[task.title, title, label, times] for label, times in counts.items()]
    return {name: rows for name, rows in sheets.items() if len(rows) > 1}


def _wrong_rows(task: Task) -> Iterator[list[SheetValue]]:
    """One for each misconception in each version of a question."""
    for label, column in task.labelled.items():
        for said, answers in task.wrong_answers(column).items():
            by_question: defaultdict[str, list[Answer]] = defaultdict(list)
            for each in answers:
                by_question[each.question].append(each)
            for question, same in by_question.items():
                typed = "; ".join(text for text, _ in Counter(w.typed for w in same).most_common())
                students = len({each.name for each in same})
                yield [task.title, label, plain_words(question), students, typed, plain_words(said)]
