"""From students' Attempts to marks, wrong answers and sheets. It knows no hand-in and no class.

task = Task("Dice", [Column(key, "exercise", text), ...], [Work("Ann", {key: attempt}, {key: 1})])
write_csv(table_of([task]))
write_workbook({"Marks": table_of([task]), **other_sheets([task])})
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from cardlab.questions.attempt import Attempt
from cardlab.questions.scoring import Grade, Outcome, in_words, score
from cardlab.screens.questions.asking import answer_in
from cardlab.text.numbers import nearest_whole

SheetValue = str | int | float | None
Rows = list[list[SheetValue]]

# What a workbook holds beside the gradebook: the headings of each sheet.
OTHER_SHEETS = {
    "Points": ("Name", "Lesson", "Exercise", "Outcome", "Points"),
    "Wrong answers": ("Lesson", "Exercise", "Question", "Students", "Typed", "Misconception"),
    "Written answers": ("Name", "Lesson", "Question", "Answer"),
    "Experiments": ("Lesson", "Experiment", "Result", "Times"),
}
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
        return sum(each.out_of for each in self.grades if each.outcome != Outcome.UNMARKED)


class WrongAnswer(NamedTuple):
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
    def exercises(self) -> list[str]:
        """A heading for each. A work's further grades count only in its totals."""
        return list(self.labelled)[: len(self.of_kind("exercise"))]

    def wrong_answers(self, column: Column) -> dict[str, list[WrongAnswer]]:
        """By misconception, the commonest first. Those that match none come last, under ""."""
        found: defaultdict[str, dict[WrongAnswer, None]] = defaultdict(dict)
        for work in self.works:
            attempt = work.attempts.get(column.key) or Attempt()
            for event in (each for each in attempt.counted if each.verdict == "wrong"):
                seen = attempt.versions[event.version]
                question = " ".join([seen.text or column.text, *seen.cards])
                for said in event.response.splitlines() or [""]:
                    found[said][WrongAnswer(work.name, question, in_words(event))] = None
        order = sorted(found, key=lambda said: (not said, -len({w.name for w in found[said]})))
        return {said: list(found[said]) for said in order}

    def written(self, column: Column) -> dict[str, list[tuple[str, str]]]:
        """Each name and answer, under the wording that was answered."""
        found: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        for work in self.works:
            attempt = work.attempts.get(column.key) or Attempt()
            if answer := answer_in(attempt).strip():
                seen = attempt.versions[attempt.written[-1].version]
                found[seen.text or column.text].append((work.name, answer))
        return found


def table_of(tasks: Sequence[Task]) -> Rows:
    """A row for each student in each lesson. No two lessons share an exercise's column."""
    headings: list[SheetValue] = ["Name", "Lesson", "Points", "Out of", "Percent"]
    headings += [*(each.capitalize() for each in _COUNTED), "Handed in", "Notes"]
    further = list(dict.fromkeys(key for task in tasks for work in task.works for key in work.more))
    table, before = [headings], 0
    total = sum(len(task.exercises) for task in tasks)
    for task in tasks:
        headings += [f"{task.title}: " * (len(tasks) > 1) + each for each in task.exercises]
        for work in task.works:
            outcomes: list[SheetValue] = [None] * total
            headed = work.grades[: len(task.exercises)]
            outcomes[before : before + len(headed)] = [each.outcome.value for each in headed]
            about = work.when or None, " ".join(work.notes) or None
            more = map(work.more.get, further)
            table.append([work.name, task.title, *_totals(work), *about, *outcomes, *more])
        before += len(task.exercises)
    headings += further
    return table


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
    for task in tasks:
        points += [
            [work.name, task.title, label, grade.outcome.value, grade.points]
            for work in task.works
            for label, grade in zip(task.exercises, work.grades, strict=False)
            if grade.outcome != Outcome.UNMARKED
        ]
        wrong += _wrong_rows(task)
        for column in task.of_kind("ask"):
            for text, answers in task.written(column).items():
                written += [[name, task.title, text, answer] for name, answer in answers]
        for title, counts in task.experiments:
            results += [[task.title, title, label, times] for label, times in counts.items()]
    return {name: rows for name, rows in sheets.items() if len(rows) > 1}


def _wrong_rows(task: Task) -> Iterator[list[SheetValue]]:
    """One for each misconception in each version of a question."""
    for label, column in task.labelled.items():
        for said, answers in task.wrong_answers(column).items():
            by_question: defaultdict[str, list[WrongAnswer]] = defaultdict(list)
            for each in answers:
                by_question[each.question].append(each)
            for question, same in by_question.items():
                typed = "; ".join(text for text, _ in Counter(w.typed for w in same).most_common())
                yield [task.title, label, question, len({w.name for w in same}), typed, said]
