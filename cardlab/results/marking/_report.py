"""All that one lesson's hand-ins say, as plain data for the page and the workbook."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from cardlab.questions.scoring import Outcome, mistakes, score
from cardlab.results.gradebook import OTHER_SHEETS, Gradebook, Line, Rows, points_rows
from cardlab.results.marking._experiments import Pool, pools_of
from cardlab.results.marking._library import UNMARKED, Key, Lesson, Question
from cardlab.results.marking._students import Marked, check_against, students_of
from cardlab.screens.questions.asking import answer_in
from cardlab.text.wording import counted, listed

_CHANGED = "has changed since, or is no longer in the notebook"


class Mistake(NamedTuple):
    misconception: str  # "" for all the wrong answers that match no known slip
    names: list[str]
    typed: list[str]  # the commonest


class Analysis(NamedTuple):
    label: str
    question: Question
    outcomes: Counter[Outcome]
    mistakes: list[Mistake]


class Written(NamedTuple):
    text: str
    choices: tuple[str, ...]
    answers: list[tuple[str, str]]  # each with its student's name
    changed: bool


class Report:
    def __init__(
        self, title: str, lesson: Lesson, hand_ins: Sequence[Marked], class_list: Sequence[str]
    ) -> None:
        self.title, self.lesson = title, lesson
        self.students = students_of(hand_ins)
        self.absent = check_against(class_list, self.students) if class_list else []
        self._questions = dict(lesson.questions)
        for marked in hand_ins if lesson.fault else []:
            for work in marked.found.hand_in.of_kind("exercise", "prediction"):
                question = Question(work.seen.text, work.kind == "prediction")
                self._questions.setdefault(lesson.key_of(work), question)
        self._scored = [key for key, each in self._questions.items() if not each.predict]

    @cached_property
    def gradebook(self) -> Gradebook:
        lines = []
        for student in self.students:
            grades = [score(student.latest.attempts.get(key, UNMARKED)) for key in self._scored]
            left = [n for n, each in enumerate(grades, 1) if each.outcome == Outcome.UNMARKED]
            notes = list(student.notes)
            if self.lesson.fault:
                notes.append("Not marked: the notebook is missing, or failed.")
            elif left:
                notes.append(f"Not marked, as the notebook has changed: exercise {listed(left)}.")
            lines.append(Line(student.name, grades, student.latest.when, notes))
        for name in self.absent:
            guess = listed((f"“{s.name}”" for s in self.students if name in s.may_be), "or")
            lines.append(Line(name, notes=["Not handed in." + f" Perhaps {guess}?" * bool(guess)]))
        return Gradebook(self.title, [self._label(key) for key in self._scored], lines)

    def _label(self, key: Key) -> str:
        if key in self._scored:
            return f"Exercise {self._scored.index(key) + 1}"
        return f"Prediction {[k for k in self._questions if k not in self._scored].index(key) + 1}"

    @cached_property
    def warnings(self) -> list[str]:
        """What could not be marked, and why."""
        if self.lesson.fault:
            return [self.lesson.fault]
        texts: dict[Key, str] = {}
        changed: Counter[Key] = Counter()
        for marked in (student.latest for student in self.students):
            for work in marked.found.hand_in.of_kind("exercise", "prediction"):
                if marked.attempts[key := self.lesson.key_of(work)] is UNMARKED:
                    texts.setdefault(key, work.seen.text)
                    changed[key] += 1
        return [
            f"“{texts[key][:120]}” {_CHANGED}, so it is not marked for {counted(n, 'student')}."
            for key, n in changed.items()
        ] + [f"“{pool.title}”: {pool.left_out}" for pool in self.pools if pool.left_out]

    @cached_property
    def analyses(self) -> list[Analysis]:
        predictions = [key for key in self._questions if key not in self._scored]
        return [self._analysis(key) for key in (*self._scored, *predictions)]

    def _analysis(self, key: Key) -> Analysis:
        outcomes: Counter[Outcome] = Counter()
        names: defaultdict[str, dict[str, None]] = defaultdict(dict)
        typed: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for student in self.students:
            attempt = student.latest.attempts.get(key, UNMARKED)
            outcomes[score(attempt).outcome] += 1
            for said, text in dict.fromkeys((e.response, e.text) for e in mistakes(attempt)):
                names[said][student.name] = None
                typed[said][text] += 1
        found = [
            Mistake(said, list(names[said]), [each for each, _ in typed[said].most_common(4)])
            for said in sorted(names, key=lambda said: (not said, -len(names[said])))
        ]
        return Analysis(self._label(key), self._questions[key], outcomes, found)

    @cached_property
    def written(self) -> list[Written]:
        """Answers to two wordings of a question are kept apart."""
        found: dict[object, Written] = {}
        for student in self.students:
            for ask in student.latest.found.hand_in.of_kind("ask"):
                changed = not self.lesson.fault and ask.id not in self.lesson.others
                fresh = Written(ask.seen.text, ask.seen.choices, [], changed)
                group = found.setdefault((ask.screen, ask.seen.text, ask.seen.choices), fresh)
                if answer := answer_in(ask.attempt).strip():
                    group.answers.append((student.name, answer))
        return list(found.values())

    @cached_property
    def pools(self) -> list[Pool]:
        return pools_of(self.lesson, [each.latest.found.hand_in for each in self.students])


def other_sheets(reports: Sequence[Report]) -> Iterator[tuple[str, Rows]]:
    """What a workbook holds beside the gradebook."""
    sheets: dict[str, Rows] = {name: [list(heads)] for name, heads in OTHER_SHEETS.items()}
    points, wrong, written, results = sheets.values()
    for report in reports:
        title = report.title
        points += points_rows(report.gradebook)
        wrong += [
            [
                title,
                each.label,
                each.question.text,
                len(m.names),
                "; ".join(m.typed),
                m.misconception,
            ]
            for each in report.analyses
            for m in each.mistakes
        ]
        written += [[name, title, w.text, said] for w in report.written for name, said in w.answers]
        results += [[title, p.title, *count] for p in report.pools for count in p.totals.items()]
    yield from sheets.items()
