"""One lesson's hand-ins as a task in the gradebook, with what the teacher should know of them."""

from collections import Counter, defaultdict
from collections.abc import Container, Hashable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from statistics import mode

from cardlab.questions.scoring import Grade, Outcome, score
from cardlab.results.gradebook import Column, Task, Work, scored_by, union
from cardlab.results.hand_in import Item
from cardlab.results.marking._students import Marked, Student, check_against, students_of
from cardlab.results.marking.library import AnswerKey, Attempts
from cardlab.results.pooling.collection import Collection
from cardlab.text.wording import counted, listed
from cardlab.ui.prose import plain_words


class Report:
    """The questions in `as_shown` keep the marks that students were shown."""

    def __init__(
        self,
        title: str,
        key: AnswerKey,
        hand_ins: Sequence[Marked],
        class_list: Sequence[str],
        as_shown: Container[Hashable],
    ) -> None:
        self.title, self.key, self._as_shown = title, key, as_shown
        self.students = students_of(hand_ins)
        self.absent = check_against(class_list, self.students) if class_list else []
        # By question, one student's item for it.
        self.items: dict[Hashable, Item] = {}
        marks: defaultdict[Hashable, list[int]] = defaultdict(list)
        for item in (item for each in hand_ins for item in each.found.hand_in.items):
            self.items.setdefault(key.key_of(item), item)
            marks[key.key_of(item)].append(item.marks)
        disputed = {name for each in hand_ins for name in each.shown if name in as_shown}
        columns = [*key.columns.values()] + [
            Column(name, item.kind, item.seen.text, mode(marks[name]) * (item.kind == "exercise"))
            for name, item in self.items.items()
            if name not in key.columns and (key.fault or item.kind == "ask" or name in disputed)
        ]
        self._scored = scored_by(columns)
        self._labels = Task(title, columns, ()).exercises
        self._asks = [each.key for each in columns if each.kind == "ask"]
        counted_works, weaker = [], []
        for student in self.students:
            best, *others = self._works(student)
            counted_works.append(best)
            weaker += others
        totals = [(pool.asked.title, pool.totals) for pool in self.pools]
        self.task = Task(title, columns, counted_works + list(map(self._away, self.absent)), totals)
        self.uncounted = Task(title, columns, weaker)

    def _attempts(self, copies: Sequence[Marked], as_shown: Container[Hashable]) -> Attempts:
        return union(
            each.attempts | {name: shown for name, shown in each.shown.items() if name in as_shown}
            for each in copies
        )

    def _work(self, name: str, copies: Sequence[Marked]) -> Work:
        return Work(name, self._attempts(copies, self._as_shown), self._scored, copies[-1].when)

    def _dated(self, works: Iterable[Work]) -> str:
        points = [(each.when, each.points) for each in works][-4:]
        return listed(f"{when} ({n:g} mark{'s' * (n != 1)})" for when, n in points)

    def _works(self, student: Student) -> list[Work]:
        """The one that counts comes first. It has the notes, and all that the student wrote."""
        works = [(self._work(student.label, each), each) for each in student.works.values()]
        if len(works) > 1:
            works.sort(key=lambda each: (each[0].points, each[1][-1].time), reverse=True)
        (best, copies), others = works[0], [work for work, _ in works[1:]]
        notes = best.notes = list(student.notes)
        if len(copies) > 1:
            each = self._dated(self._work("", [copy]) for copy in copies)
            notes.append(f"Handed in {len(copies)} times, and all of it counts: {each}.")
        if others:
            notes.append(
                f"The best of {len(works)} separate works. Not counted: {self._dated(others)}."
            )
            everything = self._attempts(student.hand_ins, ())
            asks = {name: everything[name] for name in self._asks if name in everything}
            best = replace(best, attempts={**best.attempts, **asks})
        # An exercise that was only added since takes nothing from them, and needs no note.
        replaced = any(name not in (*self.key.columns, *self._asks) for name in best.attempts)
        graded = zip(self._labels, self._scored, best.grades, strict=True)
        left = [
            label.removeprefix("Exercise ")
            for label, name, grade in graded
            if grade.outcome == Outcome.UNMARKED and (replaced or name in best.attempts)
        ]
        if self.key.fault:
            notes.append("Not marked: the notebook is missing, or failed.")
        elif left:
            which = "exercise " * left[0].isdecimal() + listed(left)
            notes.append(f"Not marked, as the lesson has changed: {which}.")
        emails = {a: None for each in student.hand_ins if "@" in (a := each.found.sender.account)}
        best.more = {"Email": ", ".join(emails)} if emails else {}
        return [best, *others]

    def _away(self, name: str) -> Work:
        guess = listed((f"“{s.label}”" for s in self.students if name in s.may_be), "or")
        return Work(name, notes=["Not handed in." + f" Perhaps {guess}?" * bool(guess)])

    @cached_property
    def changes(self) -> dict[Hashable, str]:
        """By question, whose marks by today's notebook are not those that they were shown."""
        found: defaultdict[Hashable, list[str]] = defaultdict(list)
        for student in self.students if not self.key.fault else ():
            for copies in student.works.values():
                if names := {name for each in copies for name in each.shown}:
                    shown, today = self._attempts(copies, names), self._attempts(copies, ())
                    for name in (name for name in self.items if name in names):
                        marks = self._marks_of(name)
                        before, after = (_said(score(e[name], marks)) for e in (shown, today))
                        if before != after and self.items[name].kind == "exercise":
                            found[name].append(f"{student.label} from {before} to {after}")
        return {
            name: f"{self._quoted(name)} has changed, and so "
            f"{'would' if name in self._as_shown else 'do'} these marks"
            f"{f', out of {self._marks_of(name)}' * (self._marks_of(name) > 1)}: {listed(whose)}."
            for name, whose in found.items()
        }

    def _marks_of(self, name: Hashable) -> int:
        """Even of a question that has gone, and so has no column."""
        return self._scored.get(name, self.items[name].marks)

    @cached_property
    def warnings(self) -> list[str]:
        """What could not be marked, and why."""
        if self.key.fault:
            return [self.key.fault]
        unmarked = Counter(
            name
            for work in self.task.works
            for name, attempt in work.attempts.items()
            if name not in self.changes
            and any(each.outdated for each in attempt.versions.values())
            and work.grade(name).outcome == Outcome.UNMARKED
        )
        unused = Counter(
            item.seen.text
            for student in self.students
            for item in student.hand_ins[-1].found.hand_in.of_kind("experiment")
            if item.attempt.events and not any(pool.result_in(item) for pool in self.pools)
        )
        return [
            f"{self._quoted(name)} has changed since, or is no longer in the lesson, so it is "
            f"not marked for {counted(n, 'student')}."
            for name, n in unmarked.items()
        ] + [
            f"“{title}”: {counted(n, 'result')} not pooled, as the lesson has changed."
            for title, n in unused.items()
        ]

    def _quoted(self, name: Hashable) -> str:
        return f"“{plain_words(self.items[name].seen.text[:120])}”"

    @cached_property
    def pools(self) -> list[Collection]:
        """Of the experiments that anyone did. Of each student, the deals that went furthest."""
        pools = []
        recipes = {self.key.recipe_of(each): None for each in self.items.values()}
        for asked in (recipe.asked for recipe in recipes if recipe and recipe.asked):
            pools.append(pool := Collection(asked, lambda mark: None))
            pool.take((s.label, each.found.hand_in) for s in self.students for each in s.hand_ins)
        return [pool for pool in pools if pool.results]


def _said(grade: Grade) -> str:
    return grade.outcome if grade.outcome == Outcome.UNMARKED else f"{grade.points:g}"
