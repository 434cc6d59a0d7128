"""A gradebook as one grid of students by assignments. It reads no Attempt unless it must."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from cardlab.results.class_list import spelling, words_of
from cardlab.results.term.book import Book
from cardlab.results.term.records import Assignment, Remark, Student
from cardlab.results.term.roster import owner, present
from cardlab.results.term.works import work_of

_NO_REMARK = Remark()


class Status(StrEnum):
    MARKED = "marked"
    LATE = "late"
    MISSING = "missing"
    EXCUSED = "excused"
    NOT_DUE = "not due yet"


class Result(NamedTuple):
    """One student's in one assignment."""

    status: Status
    points: float = 0
    out_of: float = 0  # 0 unless there is a mark that stands
    waiting: float = 0  # for the teacher to mark
    works: Sequence[Sequence[str]] = ()  # each as its submissions. The first is what counts.
    from_home: bool = False  # homework has filled the gap of a missed live lesson
    remark: Remark = _NO_REMARK
    unmarked: bool = False  # a hand-in is waiting for its notebook


class Grid:
    """It is of the book as it was when this was made. `today` is YYYY-MM-DD."""

    def __init__(self, book: Book, today: str) -> None:
        self.book, self.today, self.edition = book, today, book.edition
        # By assignment and student, and then by work id.
        self._work: defaultdict[str, dict[str, dict[str, list[str]]]] = defaultdict(dict)
        for name, each in book.submissions.items():
            if book.aliases[each.alias].removed:
                continue
            works = self._work[each.assignment].setdefault(owner(book, each), {})
            works.setdefault(each.work, []).append(name)
        with_work = {student for each in self._work.values() for student in each}
        self.names = _labels(_with_rows(book, with_work))  # by student, in order
        self._earlier_rows = defaultdict(list)  # a remark may have been made before a match
        for alias in book.aliases.values():
            if alias.unmatched not in self.names:
                self._earlier_rows[alias.student].append(alias.unmatched)
        order = sorted(book.assignments, key=lambda n: (book.assignments[n].date, n))
        self._at_home, self._live = (defaultdict[str, list[str]](list) for _ in range(2))
        for name in order:
            task = book.assignments[name]
            (self._live if task.activity else self._at_home)[task.lesson].append(name)
        self.catch_ups = set(filter(self._is_catch_up, order))
        self.assignments = [each for each in order if each not in self.catch_ups]
        self._results: dict[tuple[str, str], Result] = {}

    def _is_catch_up(self, name: str) -> bool:
        """Homework on a lesson that was run live, unless most who were there did it too."""
        if (home := self.book.assignments[name]).activity:
            return False
        live = self._live[home.lesson]
        there = {student for each in live for student in self._work[each]}
        usual = 2 * len(there & self._work[name].keys()) <= len(there)
        return bool(live and home.lesson) and (usual if home.catch_up is None else home.catch_up)

    def result(self, assignment: str, student: str) -> Result:
        if (known := self._results.get((assignment, student))) is None:
            known = self._results[assignment, student] = self._result(assignment, student)
        return known

    def _result(self, name: str, student: str) -> Result:
        assignment, remark = self.book.assignments[name], self._remark(name, student)
        own = list(self._work[name].get(student, {}).values())
        works = own + self._filling(assignment, student, bool(own))
        if len(works) > 1:
            works.sort(key=lambda work: -self._totals(work)[0])
        if remark.excused:
            return Result(Status.EXCUSED, works=works, remark=remark)
        if not works and remark.points is None:
            not_due = assignment.due >= self.today
            return Result(Status.NOT_DUE if not_due else Status.MISSING, remark=remark)
        best = works[0] if works else []
        points, out_of, waiting = self._totals(best) if best else (0, 0, 0)
        unmarked = any(self.book.submissions[each].unmarked for each in best)
        if remark.points is not None:
            out_of = out_of + waiting or sum(each.marks for each in assignment.questions)
            points, waiting, unmarked = remark.points, 0, False
        status = (
            Status.LATE if assignment.due and self._day(best) > assignment.due else Status.MARKED
        )
        from_home = bool(best) and best not in own
        return Result(status, points, out_of, waiting, works, from_home, remark, unmarked)

    def _remark(self, assignment: str, student: str) -> Remark:
        for row in (student, *self._earlier_rows.get(student, ())):
            if (name := f"{assignment} {row}") in self.book.remarks:
                return self.book.remarks[name]
        return _NO_REMARK

    def _filling(self, live: Assignment, student: str, was_there: bool) -> list[list[str]]:
        """Their homework on a lesson that was run live."""
        homework = self._at_home[live.lesson] if live.activity and live.lesson else ()
        fills = [each for each in homework if not was_there or each in self.catch_ups]
        return [work for each in fills for work in self._work[each].get(student, {}).values()]

    def _totals(self, work: Sequence[str]) -> tuple[float, float, float]:
        if len(work) == 1:
            only = self.book.submissions[work[0]]
            return only.points, only.out_of, only.waiting
        union = work_of(self.book, work)  # one work has come under two names
        return union.points, union.out_of, sum(each.waiting for each in union.grades)

    def _day(self, work: Sequence[str]) -> str:
        """Of the first hand-in that had its best points, by the student's own clock."""
        times = [each for name in work for each in self.book.submissions[name].hand_ins.values()]
        when, _ = min(times, key=lambda each: (-each[1], each[0]), default=("", 0))
        return when[:10]

    def begun(self) -> list[str]:
        """The assignments in which anyone has work."""
        return [a for a in self.assignments if any(self.result(a, s).works for s in self.names)]

    def total(self, student: str) -> tuple[float, float, int]:
        """Over what counts: their points, what those are out of, and how many are missing."""
        counted = [each for each in self.assignments if self.book.assignments[each].counts]
        results = [self.result(each, student) for each in counted]
        # Homework that fills a gap may be an assignment of its own too, and counts only once.
        once = [
            each
            for each in results
            if not each.from_home
            or self.book.submissions[each.works[0][0]].assignment not in counted
        ]
        points, out_of = sum(r.points for r in once), sum(r.out_of for r in once)
        return round(points, 2), out_of, sum(each.status == Status.MISSING for each in results)


def _with_rows(book: Book, with_work: set[str]) -> dict[str, Student]:
    """By name, with those on the class list first."""

    def place(row: tuple[str, Student]) -> tuple[bool, list[str]]:
        words = [word for each in row[1].name.split() for word in words_of(each)]
        return not row[1].listed, [each.zfill(9) if each.isdigit() else each for each in words]

    here, rows = present(book), sorted(book.students.items(), key=place)
    return {n: s for n, s in rows if n in here and (n in with_work or s.listed or s.nickname)}


def _labels(students: dict[str, Student]) -> dict[str, str]:
    """No two are alike."""
    everyone = Counter(spelling(each.name) for each in students.values())
    listed = Counter(spelling(each.name) for each in students.values() if each.listed)
    seen, labels = Counter[str](), dict[str, str]()
    for name, student in students.items():
        seen[same := spelling(student.name)] += 1
        is_shared = (listed if student.listed else everyone)[same] > 1
        label = f"{student.name} ({student.email or student.number or seen[same]})"
        if label in labels.values():  # twins may share an email
            label = f"{student.name} ({seen[same]})"
        labels[name] = label if is_shared else student.name
    return labels
