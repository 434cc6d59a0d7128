"""Puts work into a gradebook, and the teacher's own marks on it."""

from collections.abc import Iterable, Mapping, Sequence

from cardlab.questions.attempt import Attempt, Event, Version
from cardlab.questions.scoring import Outcome, written_in
from cardlab.results.gradebook import Column, Work, scored_by, union
from cardlab.results.term.book import Book, mark_name
from cardlab.results.term.records import Assignment, Key, Question, Submission, TeachersMark
from cardlab.text.ids import digest
from cardlab.text.refusal import Refusal

LONGEST_COMMENT = 1000  # characters
_NO_VERSION = Version("", 0, "")


def columns_of(assignment: Assignment) -> list[Column]:
    return [Column(*each[:4]) for each in assignment.questions]


def put_assignment(book: Book, name: str, new: Assignment) -> None:
    """One that is here keeps what the teacher has set, and any question that has since gone."""
    if (old := book.assignments.get(name)) is None:
        book.assignments[name] = new
        return
    had = {each.key: each for each in old.questions}
    # What a question is worth stays as it was, or marks that are stored would change unasked.
    today = {q.key: q._replace(marks=had.get(q.key, q).marks) for q in new.questions}
    questions = (*(had | today).values(),)
    date = min(old.date, new.date)
    book.assignments[name] = old._replace(questions=questions, stamp=new.stamp, date=date)


def name_of_work(submission: Submission) -> str:
    return digest([submission.assignment, submission.alias, submission.work])


def put_work(book: Book, new: Submission, attempts: Mapping[Key, Attempt], *, merge: bool) -> str:
    """Gives its id. To `merge` is to add to the copies that are here, and not to replace them."""
    name = name_of_work(new)
    if merge and (old := book.submissions.get(name)):
        new = new._replace(hand_ins=old.hand_ins | new.hand_ins)
        attempts = union([book.attempts(name), attempts])
    book.submissions[name] = new
    book.set_attempts(name, attempts)
    _total(book, name, attempts)
    return name


def _total(book: Book, name: str, attempts: Mapping[Key, Attempt]) -> None:
    work = _marked(book, [name], attempts)
    waiting = sum(each.waiting for each in work.grades)
    totals = {"points": work.points, "out_of": work.out_of, "waiting": waiting}
    book.submissions[name] = book.submissions[name]._replace(**totals)  # type: ignore[arg-type]


def work_of(book: Book, submissions: Sequence[str]) -> Work:
    """The union of submissions that are one work, with the teacher's marks. It is slow."""
    return _marked(book, submissions, union(map(book.attempts, submissions)))


def _marked(book: Book, submissions: Sequence[str], attempts: Mapping[Key, Attempt]) -> Work:
    first = book.submissions[submissions[0]]
    assignment = book.assignments[first.assignment]
    marked = with_marks(book, submissions, assignment.questions, attempts)
    when = max((when for when, _ in first.hand_ins.values()), default=assignment.date)
    return Work(first.name, dict(marked.items()), scored_by(columns_of(assignment)), when)


def with_marks(
    book: Book, names: Sequence[str], asked: Iterable[Question], attempts: Mapping[Key, Attempt]
) -> dict[Key, Attempt]:
    """With the marks that the teacher has given to the submissions that have these names."""
    marked = dict(attempts)
    for question in asked:
        for name in names:
            if mark := book.marks.get(mark_name(name, question.key)):
                marked |= _with_mark(marked.get(question.key), question, mark)
    return marked


def _with_mark(
    attempt: Attempt | None, question: Question, mark: TeachersMark
) -> dict[Key, Attempt]:
    """The mark is one more event. One for words that have since been changed does not count."""
    attempt = attempt or Attempt()
    if mark.points is None or not question.marks or mark.words not in ("", words_digest(attempt)):
        return {}
    share = mark.points / question.marks
    kind, text = ("award", f"{share}") if mark.words else ("mark", f"{share} {Outcome.AWARDED}")
    events = {**attempt.events, f"the teacher's {kind}": Event(kind, _NO_VERSION.key, text)}
    return {question.key: Attempt(attempt.showing(_NO_VERSION).versions, events)}


def words_digest(attempt: Attempt) -> str:
    parts = {part: text for part, (_, text) in written_in(attempt).items()}
    return digest([parts, [each.text.strip() for each in attempt.written]])


def comment_on(book: Book, submissions: Sequence[str], question: Question) -> str:
    marks = (book.marks.get(mark_name(each, question.key)) for each in submissions)
    return next((each.comment for each in marks if each and each.comment), "")


def set_comment(book: Book, submissions: Sequence[str], question: Question, text: str) -> None:
    for name in (mark_name(each, question.key) for each in submissions):
        book.marks[name] = book.marks.get(name, TeachersMark())._replace(comment=text)


def give_mark(
    book: Book,
    submissions: Sequence[str],
    question: Question,
    points: float | None,
    *,
    for_words: bool = False,
) -> None:
    """On one work: for the whole question, or `for_words`. With no `points`, take it back.

    Taking back one for the whole brings back any that the words had. Any comment stays.
    """
    if points is not None and not 0 <= points <= question.marks:
        raise Refusal(f"Give a mark from 0 to {question.marks}.")
    copies = {name: book.attempts(name) for name in submissions}
    words = words_digest(union(copies.values()).get(question.key, Attempt())) if for_words else ""
    for name, attempts in copies.items():
        old = book.marks.get(key := mark_name(name, question.key), TeachersMark())
        covered = (old.points, old.words) if old.words else (old.covered_points, old.covered_words)
        if for_words:
            new = TeachersMark(points, words, old.comment)
        elif points is None:
            new = TeachersMark(*covered, old.comment)
        else:
            new = TeachersMark(points, "", old.comment, *covered)
        book.marks[key] = new
        if new.points is None and not new.comment:
            del book.marks[key]
        _total(book, name, attempts)
