"""What a gradebook stores. Each record is JSON, under its kind and its id, in one table.

Ids are random or are digests, so changes that two programs make can be applied in any order.
"""

from typing import NamedTuple

Key = tuple[str, str]  # of a question: the id of its screen, and its own


class Student(NamedTuple):
    name: str
    email: str = ""
    number: str = ""  # their id in the school's system
    section: str = ""
    listed: bool = False  # on the class list. Otherwise they have a row only while they have work.
    nickname: bool = False  # the name is one that was chosen in a live class, and proves nothing


class Alias(NamedTuple):
    """A spelling, an account or a place in a live class, and whose work comes under it."""

    label: str
    student: str
    unmatched: str  # the student that it had before the teacher matched it
    removed: bool = False  # a place, from its class: its work is kept, and left out of everything

    @property
    def is_matched(self) -> bool:
        return self.student != self.unmatched


class Question(NamedTuple):
    key: Key
    kind: str  # as in a `Column`
    text: str
    marks: int = 0
    scheme: str = ""  # the solution to what is written, for whoever marks it


class Assignment(NamedTuple):
    """A homework or a live activity."""

    title: str
    lesson: str  # its notebook's name, by which homework fills the gap of a missed live lesson
    date: str  # as YYYY-MM-DD: when it was run, or first handed in
    questions: tuple[Question, ...] = ()
    activity: int = 0  # its id, if it was live
    stamp: str = ""  # of that activity's stored work, when it was last read
    due: str = ""
    counts: bool = True
    catch_up: bool | None = None  # it only fills gaps. With None, who handed it in decides.
    given_back: bool = False  # students may see their feedback in a live class
    heading: str = ""  # of a homework's notebook
    answer_key: str = ""  # a digest of the one that marked a homework, or "" if none has


class Submission(NamedTuple):
    """All the copies of one work that came under one name. Its Attempts are a record apart."""

    assignment: str
    alias: str
    name: str  # as it was typed
    work: str  # its work id
    source: str = ""  # the file that it last came in
    sender: str = ""  # their name by the school's system
    hand_ins: dict[str, tuple[str, float | int]] = {}  # noqa: RUF012 (by digest: when, and points)
    participant: str = ""  # Moodle's number for them, which is for one of its assignments only
    folder: str = ""  # theirs in Moodle's download, as "NAME_7_assignsubmission_file"
    with_others: bool = False  # that folder had other lessons too, so may be for one of those
    note: str = ""  # for the teacher alone, since it may name another student
    unmarked: tuple[str, ...] = ()  # the `hand_ins` whose notebook was missing
    # Worked out whenever its Attempts or their marks change, so that a grid need read neither.
    points: float | int = 0
    out_of: float | int = 0
    waiting: float | int = 0


class TeachersMark(NamedTuple):
    """On one question of a submission."""

    points: float | int | None = None
    words: str = ""  # a digest of the written answer that it is for, or "" if it is for the whole
    comment: str = ""
    # The `points` and `words` of a mark for words, while one for the whole stands in its place.
    covered_points: float | int | None = None
    covered_words: str = ""


class Remark(NamedTuple):
    """On one student's whole assignment."""

    excused: bool = False
    comment: str = ""
    points: float | int | None = None  # in place of what their work earned, or with no work


class Comment(NamedTuple):
    """One that the teacher can use again."""

    text: str
    question: str = ""  # the name of the one that it was first written for


class Setting(NamedTuple):
    text: str = ""
