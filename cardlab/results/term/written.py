"""Written answers for the teacher to mark, with like ones together, and comments to use again."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from cardlab.questions.attempt import Attempt
from cardlab.questions.scoring import score
from cardlab.results.class_list import words_of
from cardlab.results.gradebook import NEW_PART, union, written_parts
from cardlab.results.term.book import Book, mark_name
from cardlab.results.term.grid import Grid
from cardlab.results.term.records import Comment, Key, Question, TeachersMark
from cardlab.results.term.works import set_comment, words_digest
from cardlab.text.ids import digest

_MATHS = re.compile(r"[\d=<>+|∩∪]|\b\w['’′](?!\w)")
_BESIDE_MATHS = re.compile(r"[.,;:?\"“”](?!\d)|(?<!\d)!|(?<=[^\W\d])['’-](?=[^\W\d])")
# By work, its Attempts as stored and as read. Reading them all at every key would be slow.
Known = dict[tuple[str, ...], tuple[object, dict[Key, Attempt]]]


class Written(NamedTuple):
    """What one work has for one question, in all of its written parts."""

    student: str
    work: tuple[str, ...]  # its submissions
    question: Question
    seen: str  # the question, with this student's own numbers
    text: str
    most: int
    words: str  # as in a `TeachersMark`

    def mark(self, book: Book) -> TeachersMark:
        marks = (book.marks.get(mark_name(each, self.question.key)) for each in self.work)
        return next((each for each in marks if each is not None), TeachersMark())

    def asked(self, question: str) -> str:
        """The words of a question, without its parts that are not written."""
        stem, *parts = NEW_PART.split(question)
        own = [each for each in parts if f"\n{each.split()[0]} " in f"\n{self.text}"]
        return "\n".join([stem, *(own or parts)])

    def is_waiting(self, book: Book) -> bool:
        mark = self.mark(book)
        return self.most > 0 and (mark.points is None or mark.words not in ("", self.words))


def written_for(grid: Grid, task: str, known: Known) -> Iterator[Written]:
    """Without those who are excused, or have a mark for the whole task. Votes are not words."""
    book = grid.book
    for student in grid.names:
        result = grid.result(task, student)
        if result.remark.excused or result.remark.points is not None:
            continue
        for work in map(tuple, result.works):
            stored = [book.unpack("attempts", each) for each in work]
            if work not in known or known[work][0] != stored:
                known[work] = stored, union(map(book.attempts, work))
            for question in book.assignments[book.submissions[work[0]].assignment].questions:
                attempt = known[work][1].get(question.key, Attempt())
                if found := _words_in(question, attempt):
                    yield Written(student, work, question, *found, words_digest(attempt))


def _words_in(question: Question, attempt: Attempt) -> tuple[str, str, int] | None:
    if not (parts := written_parts(question.kind, attempt)):
        return None
    seen = attempt.versions[next(iter(parts.values()))[0].version]
    if question.kind == "ask" and seen.choices and not question.marks:
        return None
    text = "\n".join(f"({part}) " * bool(part) + words for part, (_, words) in parts.items())
    own = attempt.only({n for n, e in attempt.events.items() if e.kind not in ("mark", "award")})
    return seen.text, text, round(score(own, question.marks).waiting)


def likeness(answer: Written) -> object:
    """The same for answers that differ only in capitals, spacing and punctuation.

    In maths those can matter, as in 1/2 and 1.2, and so can the numbers that a student was given.
    """
    text = unicodedata.normalize("NFC", answer.text).casefold()
    if _MATHS.search(text):
        bare = " ".join(_BESIDE_MATHS.sub("", text).split())
        return re.sub(r"(?<!\d) | (?!\d)", "", bare), answer.seen, answer.most
    return [c for c in text if unicodedata.category(c)[0] not in "PZC"], answer.most


def by_similarity(groups: Iterable[list[Written]]) -> Iterator[list[Written]]:
    """The largest first, and after each the one that has most words in common with it."""
    left = [({*words_of(each[0].text)}, each) for each in sorted(groups, key=len, reverse=True)]
    last: set[str] = set()
    while left:
        shares = [len(words & last) / len(words | last or "-") for words, _ in left]
        last, group = left.pop(shares.index(max(shares)))
        yield group


def _names(book: Book, line: str, student: str) -> bool:
    """By its capital, since a name may also be an ordinary word."""
    proper = " ".join(each for each in re.findall(r"\w+", line) if not each.islower())
    return any(len(w) > 1 for w in {*words_of(proper)} & {*words_of(book.students[student].name)})


def comment_for(book: Book, answers: Sequence[Written], text: str) -> None:
    """A line that names one of these students goes to that student alone."""
    lines = text.split("\n")
    named = [{e.student for e in answers if _names(book, line, e.student)} for line in lines]
    for each in answers:
        own = [line for line, to in zip(lines, named, strict=True) if not to or each.student in to]
        set_comment(book, each.work, each.question, "\n".join(own))


def keep_comments(book: Book, question: str, text: str) -> None:
    """Each line can be used again, unless it names a student."""
    for line in filter(None, map(str.strip, text.split("\n"))):
        if not any(_names(book, line, each) for each in book.students):
            book.comments[digest([question, line])] = Comment(line, question)
