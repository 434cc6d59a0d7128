"""Whose hand-in is whose: second hand-ins, shared names, and the class list."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import islice

from cardlab.questions.attempt import Attempt
from cardlab.questions.scoring import score
from cardlab.results.marking._finding import Found
from cardlab.results.marking._library import Key
from cardlab.results.marking._names import Lookalikes, spelling, words_of
from cardlab.text.names import visible
from cardlab.text.wording import listed

_MOST_COMPARED = 200  # names that are not on the class list


@dataclass(eq=False)
class Marked:
    found: Found
    attempts: dict[Key, Attempt]
    renamed: str = ""  # by the teacher
    joined: bool = False  # the teacher says that all hand-ins of this name are one student's

    @property
    def name(self) -> str:
        return self.renamed or visible(self.found.hand_in.name)

    @property
    def time(self) -> datetime:
        return datetime.fromisoformat(self.found.hand_in.time)

    @property
    def when(self) -> str:
        """By the student's own clock."""
        return f"{self.time:%Y-%m-%d %H:%M}"


@dataclass
class Student:
    name: str
    hand_ins: list[Marked]  # the oldest first
    notes: list[str] = field(default_factory=list)
    namesakes: list[Marked] = field(default_factory=list)
    may_be: list[str] = field(default_factory=list)  # on the class list

    @property
    def latest(self) -> Marked:
        return self.hand_ins[-1]


def students_of(hand_ins: Sequence[Marked]) -> list[Student]:
    by_name: defaultdict[str, list[Marked]] = defaultdict(list)
    for each in sorted(hand_ins, key=lambda each: each.time):
        by_name[spelling(each.name)].append(each)
    students = []
    for _, namesakes in sorted(by_name.items(), key=lambda each: _sorting(each[0])):
        groups = _people(namesakes)
        for number, group in enumerate(groups, 1):
            student = Student(group[-1].name, group)
            if len(groups) > 1:
                student.name += f" ({number})"
                student.namesakes = namesakes
                student.notes.append(
                    f"One of {len(groups)} with this name: different students, or one who started "
                    f"again. This is from {student.latest.found.source}."
                )
            student.notes += _history(student)
            students.append(student)
    _note_shared_work(students)
    return students


def _sorting(name: str) -> list[list[str]]:
    return [
        [each.zfill(9) if each.isdigit() else each for each in words_of(w)] for w in name.split()
    ]


def _people(namesakes: list[Marked]) -> list[list[Marked]]:
    """Two hand-ins of one name are one student's if they share an account, or else their work."""
    if all(each.joined for each in namesakes):
        return [namesakes]
    accounts = {
        found.hand_in.work: found.sender.account
        for found in (each.found for each in namesakes)
        if found.sender.account
    }
    groups: defaultdict[str, list[Marked]] = defaultdict(list)
    for each in namesakes:
        work = each.found.hand_in.work
        groups[each.found.sender.account or accounts.get(work, work)].append(each)
    return list(groups.values())


def _history(student: Student) -> list[str]:
    *earlier, latest = student.hand_ins
    notes = []
    if earlier:
        old = listed(f"{each.when} ({_points(each)})" for each in earlier[-3:])
        notes.append(f"Replaces the hand-in{'s' * (len(earlier) > 1)} of {old}.")
    if latest.renamed:
        notes.append(f"Handed in as “{latest.found.hand_in.name}”.")
    sender = latest.found.sender.name
    if sender and not any(word in "".join(words_of(sender)) for word in words_of(latest.name)):
        notes.append(f"Sent in by “{sender}”.")
    return notes


def _points(marked: Marked) -> str:
    points = sum(score(each).points for each in marked.attempts.values())
    return f"{points:g} point{'s' * (points != 1)}"


def _note_shared_work(students: list[Student]) -> None:
    by_work: defaultdict[str, list[Student]] = defaultdict(list)
    for student in students:
        by_work[student.latest.found.hand_in.work].append(student)
    for sharing in by_work.values():
        for student in sharing if len(sharing) > 1 else []:
            others = listed(islice((each.name for each in sharing if each is not student), 3))
            student.notes.append(
                f"The same work as {others}: a corrected name, a shared computer or a copy."
            )


def check_against(class_list: Sequence[str], students: Sequence[Student]) -> list[str]:
    """Notes who is not on the list, and gives those on it who have not handed in."""
    handed = Counter(spelling(each.latest.name) for each in students)
    known, lookalikes = set(map(spelling, class_list)), Lookalikes(class_list)
    strangers = [each for each in students if spelling(each.latest.name) not in known]
    for student in strangers[:_MOST_COMPARED]:
        sender = student.latest.found.sender.name
        student.may_be = lookalikes(student.latest.name) or (lookalikes(sender) if sender else [])
    for student in strangers:
        guess = f" Perhaps {listed(student.may_be, 'or')}?" * bool(student.may_be)
        student.notes.append(f"Not on the class list.{guess}")
    absent = []
    for name in class_list:
        handed[spelling(name)] -= 1
        if handed[spelling(name)] < 0:
            absent.append(name)
    return absent
