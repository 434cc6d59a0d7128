"""Whose hand-in is whose: second hand-ins, shared names, and the class list."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from cardlab.results.class_list import lookalikes, spelling, words_of
from cardlab.results.finding import Found
from cardlab.results.hand_in import HandIn
from cardlab.results.marking.library import AnswerKey, Attempts
from cardlab.text.ids import digest
from cardlab.text.wording import listed, visible

_MOST_COMPARED = 200  # names that are not on the class list


@dataclass(eq=False)
class Marked:
    """One hand-in, as one sender sent it."""

    found: Found
    key: AnswerKey
    attempts: Attempts
    shown: Attempts  # as the student's own screen marked them, where today's key does not agree
    code: str = ""  # if it is to be kept
    renamed: str = ""  # by the teacher
    joined: bool = False  # the teacher says that all hand-ins of this name are one student's

    @cached_property
    def digest(self) -> str:
        return digest(content_of(self.found.hand_in))

    @property
    def time(self) -> datetime:
        return datetime.fromisoformat(self.found.hand_in.time)

    @property
    def when(self) -> str:
        """By the student's own clock."""
        return f"{self.time:%Y-%m-%d %H:%M}"

    @property
    def stranger(self) -> str:
        """The sender's name, if it is nothing like the one that was typed."""
        sender, typed = self.found.sender.name, self.renamed or self.found.hand_in.name
        return "" if sender and is_like(typed, sender) else sender


def content_of(hand_in: HandIn) -> list[object]:
    """The same for any two copies of it."""
    items = [
        (item[:2], sorted(item.attempt.versions.values()), [*item.attempt.events.values()])
        for item in hand_in.items
    ]
    return [hand_in[:5], items]


def is_like(typed: str, name: str) -> bool:
    return any(word in "".join(words_of(name)) for word in words_of(typed))


@dataclass
class Student:
    name: str
    hand_ins: list[Marked]  # the oldest first
    number: int = 0  # among those with this name
    namesakes: list[Marked] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    may_be: list[str] = field(default_factory=list)  # on the class list

    @property
    def label(self) -> str:
        return f"{self.name} ({self.number})" if self.namesakes else self.name

    @property
    def works(self) -> dict[str, list[Marked]]:
        """Its hand-ins by their work id."""
        works: defaultdict[str, list[Marked]] = defaultdict(list)
        for each in self.hand_ins:
            works[each.found.hand_in.work].append(each)
        return works


def students_of(hand_ins: Sequence[Marked]) -> list[Student]:
    own = {each.found.hand_in.work for each in hand_ins if each.found.sender.name != each.stranger}
    by_name: defaultdict[str, list[tuple[str, Marked]]] = defaultdict(list)
    for each in sorted(hand_ins, key=lambda each: each.time):
        # Work that has also come from its owner must not join the owner's row.
        copier = each.found.hand_in.work in own and each.stranger
        name = each.renamed or copier or visible(each.found.hand_in.name)
        by_name[spelling(name)].append((name, each))
    students = []
    for _, named in sorted(by_name.items(), key=lambda each: _sorting(each[0])):
        name, namesakes = named[-1][0], [each for _, each in named]
        groups = _people(namesakes)
        for number, group in enumerate(groups, 1):
            student = Student(name, group, number, namesakes * (len(groups) > 1))
            if student.namesakes:
                student.notes.append(
                    f"One of {len(groups)} with this name: different students, or one who started "
                    f"again. This is from {group[-1].found.source}."
                )
            students.append(student)
    _note_senders(students)
    return students


def _sorting(name: str) -> list[list[str]]:
    return [
        [each.zfill(9) if each.isdigit() else each for each in words_of(w)] for w in name.split()
    ]


def _people(namesakes: list[Marked]) -> list[list[Marked]]:
    """Two hand-ins of one name are one student's if they share an account, or else their work."""
    if all(each.joined for each in namesakes):
        return [namesakes]
    found = [each.found for each in namesakes]
    accounts = {each.hand_in.work: each.sender.account for each in found if each.sender.account}
    groups: defaultdict[str, list[Marked]] = defaultdict(list)
    for each in namesakes:
        work = each.found.hand_in.work
        groups[each.found.sender.account or accounts.get(work, work)].append(each)
    return list(groups.values())


def _note_senders(students: list[Student]) -> None:
    by_work: defaultdict[str, list[str]] = defaultdict(list)
    for student in students:
        for work in student.works:
            by_work[work].append(student.label)
    for student in students:
        name = spelling(student.name)
        typed = {each.found.hand_in.name: None for each in student.hand_ins}
        senders = {each.stranger: None for each in student.hand_ins if each.stranger}
        student.notes += [f"Handed in as “{each}”." for each in typed if spelling(each) != name]
        student.notes += [f"Sent in by “{each}”." for each in senders if spelling(each) != name]
        sharing = {label: None for work in student.works for label in by_work[work][:4]}
        if others := [label for label in sharing if label != student.label]:
            student.notes.append(
                f"The same work as {listed(others)}: a corrected name, a shared computer or a copy."
            )


def check_against(class_list: Sequence[str], students: Sequence[Student]) -> list[str]:
    """Notes who is not on the list, and gives those on it who have not handed in."""
    handed = Counter(spelling(each.name) for each in students)
    known, words = set(map(spelling, class_list)), {name: words_of(name) for name in class_list}
    strangers = [each for each in students if spelling(each.name) not in known]
    for student in strangers[:_MOST_COMPARED]:
        sender = student.hand_ins[-1].found.sender.name
        student.may_be = lookalikes(student.name, words) or (
            lookalikes(sender, words) if sender else []
        )
    for student in strangers:
        guess = f" Perhaps {listed(student.may_be, 'or')}?" * bool(student.may_be)
        student.notes.append(f"Not on the class list.{guess}")
    absent = []
    for name in class_list:
        handed[spelling(name)] -= 1
        if handed[spelling(name)] < 0:
            absent.append(name)
    return absent
