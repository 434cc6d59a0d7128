"""Adds hand-ins to a gradebook. Their codes are kept too, so that they can be marked again."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from cardlab.files.unpacking import File, Unread
from cardlab.questions.attempt import Attempt
from cardlab.results.class_list import spelling, words_of
from cardlab.results.finding import Found
from cardlab.results.gradebook import Work, scored_by
from cardlab.results.hand_in import read
from cardlab.results.marking._inbox import Inbox, content_of
from cardlab.results.marking._report import Report
from cardlab.results.marking._students import Marked, is_like
from cardlab.results.marking.library import Library, plain_name
from cardlab.results.term import roster
from cardlab.results.term.book import Book
from cardlab.results.term.records import Assignment, Key, Question, Submission
from cardlab.results.term.workings import scheme_of, workings_for
from cardlab.results.term.works import columns_of, put_assignment, put_work
from cardlab.text.ids import digest
from cardlab.text.refusal import Refusal
from cardlab.text.wording import counted, visible

_OTHER_KEY = (
    "Its notebook has changed, so these were marked by a different key from the earlier ones. "
    "To mark them all alike, use “Mark again with today’s notebook” in the gradebook."
)


@dataclass
class Added:
    """What became of some files."""

    new: Counter[str] = field(default_factory=Counter)  # hand-ins, by their assignment's title
    already: int = 0
    unread: list[Unread] = field(default_factory=list)
    notes: list[tuple[str, str]] = field(default_factory=list)  # each after what it is about

    @property
    def summary(self) -> list[str]:
        lines = [f"{title}: {counted(n, 'hand-in')} added." for title, n in self.new.items()]
        were = "was" if self.already == 1 else "were"
        lines += [f"{counted(self.already, 'hand-in')} {were} there already."] * bool(self.already)
        return lines or ["No hand-in was found."]


def add_hand_ins(
    book: Book, files: Iterable[File | Unread], library: Library, *, as_shown: bool = False
) -> Added:
    """With `as_shown`, where the key has changed they keep the marks that students were shown."""
    inbox = Inbox(library)
    inbox.add(files, keep=True)
    if as_shown:
        inbox.keep_every_mark_as_shown()
    added = Added(already=inbox.repeats, unread=list(inbox.unread))
    for report in inbox.reports:
        name, key = _assignment_for(book, report), report.key
        old = book.assignments.get(name)
        if old and key.digest and not old.answer_key:
            added.new[old.title] += mark_again(book, name, library)
        homework = _Homework(book, name, report)
        new = [each for each in _in_order(report) if homework.add(each, as_shown)]
        title = book.assignments[name].title
        added.new += Counter({title: len(new)})
        added.already += len(_in_order(report)) - len(new)
        if new or key.fault:
            said = [*report.warnings, *report.changes.values()]
            said += [_OTHER_KEY] * (key.digest not in ("", book.assignments[name].answer_key))
            added.notes += [(title, each) for each in said]
        added.notes += homework.notes
    return added


def mark_again(book: Book, assignment: str, library: Library) -> int:
    """By today's notebook. The teacher's own marks stay. Gives the number of hand-ins."""
    marked = [
        Marked(Found(name, hand_in), *library.mark(hand_in), {})
        for name, each in book.submissions.items()
        if each.assignment == assignment
        for hand_in in map(read, book.unpack("codes", name))
    ]
    if not (keyed := [each for each in marked if not each.key.fault]):
        raise Refusal(marked[0].key.fault if marked else "It has no hand-ins to mark.")
    old, key = book.assignments[assignment], keyed[-1].key
    homework = _Homework(book, assignment, Report(old.title, key, keyed, (), ()))
    today = {"lesson": key.name, "heading": key.title, "answer_key": key.digest}
    book.assignments[assignment] = old._replace(questions=homework.questions, **today)  # type: ignore[arg-type]
    begun = set()
    for each in marked:
        name = each.found.source
        if name not in begun:
            book.set_attempts(name, {})
            book.set_workings(name, {})
        begun.add(name)
        homework.put(name, book.submissions[name], each, each.attempts)
    return len(keyed)


def _in_order(report: Report) -> list[Marked]:
    """Those whose sender is known come first, since the others may be copies of them."""
    every = (each for student in report.students for each in student.hand_ins)
    return sorted(every, key=lambda e: (not any(e.found.sender), e.time, e.found.source))


def _assignment_for(book: Book, report: Report) -> str:
    """A notebook may be renamed, or be used again for other questions."""
    key, asked = report.key, {each.key[1] for each in report.task.columns}  # type: ignore[index]
    asked |= {each.id for each in report.items.values() if each.kind != "experiment"}
    for name, old in book.assignments.items():
        alike = plain_name(old.lesson) == plain_name(key.name), old.heading == key.title
        overlap = asked & {each.key[1] for each in old.questions} or not (asked and old.questions)
        same_key = old.answer_key == key.digest or not (old.answer_key and key.digest)
        if not old.activity and overlap and (all(alike) or (any(alike) and same_key)):
            return name
    return digest([key.name, key.title, sorted(asked)])


class _Homework:
    """Files one lesson's hand-ins under an assignment."""

    def __init__(self, book: Book, name: str, report: Report) -> None:
        self._book, self._name, self._key = book, name, report.key
        self.notes: list[tuple[str, str]] = []
        self._had = book.assignments[name].questions if name in book.assignments else ()
        columns: dict[Any, Any] = {each.key: each for each in report.task.columns}
        # A set's id changes with any of its exercises, and the teacher's marks are under the old.
        self._gone = {q.key[1]: q.key for q in self._had if q.key not in columns}
        self._kept = {q.key for q in self._had}
        self.questions = tuple(
            Question(
                self._stored(key),
                each.kind,
                each.text,
                each.marks,
                scheme_of(self._key.sample(key)),
            )
            for key, each in columns.items()
        )
        self._works: defaultdict[str, dict[str, None]] = defaultdict(dict)  # each's submissions
        self._senders: defaultdict[str, dict[str, str]] = defaultdict(dict)  # in Moodle, by alias
        for each, submission in book.submissions.items():
            if submission.assignment == name:
                self._index(each)

    def _stored(self, key: Any) -> Key:
        return key if key in self._kept else self._gone.get(key[1], key)

    def _index(self, name: str) -> None:
        submission = self._book.submissions[name]
        self._works[submission.work][name] = None
        if submission.participant:
            self._senders[submission.alias].setdefault(submission.participant, name)

    def add(self, marked: Marked, as_shown: bool) -> bool:
        """Gives whether it is new."""
        book, key, own = self._book, self._key, digest(content_of(marked.found.hand_in))
        new = self._submission(marked, own)
        name = digest([new.assignment, new.alias, new.work])
        if own in new.hand_ins and (key.fault or own not in new.unmarked):
            book.submissions[name] = new
            return False
        questions = tuple(q for q in self.questions if not (key.fault and q.key in self._kept))
        about = Assignment(key.title, key.name, marked.when[:10], questions, heading=key.title)
        put_assignment(book, self._name, about._replace(answer_key=key.digest))
        if own not in new.hand_ins:
            book.pack("codes", name, [*book.unpack("codes", name), marked.code])
        self.put(name, new, marked, marked.attempts | (marked.shown if as_shown else {}))
        self._index(name)
        if new.note:
            self.notes.append((book.students[roster.owner(book, new)].name, new.note))
        return True

    def put(self, name: str, new: Submission, marked: Marked, given: dict[Any, Attempt]) -> None:
        book, own = self._book, digest(content_of(marked.found.hand_in))
        attempts = {self._stored(key): each for key, each in given.items()}
        scored = scored_by(columns_of(book.assignments[self._name]))
        times = {own: (marked.when, Work("", dict(attempts.items()), scored).points)}
        unmarked = [each for each in new.unmarked if each != own] + [own] * bool(marked.key.fault)
        for key, old in book.attempts(name).items():
            if later := attempts.get(key):  # a try that is here keeps its verdict
                events = {n: old.events.get(n, each) for n, each in later.events.items()}
                attempts[key] = Attempt(later.versions, events)
        new = new._replace(hand_ins=new.hand_ins | times, unmarked=tuple(unmarked))
        put_work(book, new, attempts, merge=True)
        workings = book.workings(name)
        for key, attempt in given.items():
            if found := workings_for(attempt, partial(marked.key.problem, key)):
                workings[self._stored(key)] = found | workings.get(self._stored(key), {})
        book.set_workings(name, workings)

    def _submission(self, marked: Marked, own: str) -> Submission:
        """The one that it belongs to, which may be new."""
        book, (source, hand_in, sender) = self._book, marked.found
        typed, (folder, participant) = visible(hand_in.name), marked.found.in_moodle
        same_work = [book.submissions[each] for each in self._works[hand_in.work]]
        # One work may come both through the school's system and by itself.
        if any(sender):
            alike = [e for e in same_work if not (e.sender or marked.stranger)]
        else:
            listed = any(spelling(s.name) == spelling(typed) for s in book.students.values())
            alike = [e for e in same_work if not e.note or (own in e.hand_ins and not listed)]
        old = next((each for each in alike if spelling(each.name) == spelling(typed)), None)
        sent_by = sender.name or sender.account
        old = next((e for e in same_work if sent_by and self._is_from(e, marked)), old)
        if old is None:
            # A participant's number is for one assignment only, and Teams gives just a name.
            account = "" if participant or sender.account == sender.name else sender.account
            names = [typed, *(each.name for each in book.students.values())]
            alias = roster.alias_of_sender(book, _spaced(sender.name, names) or typed, account)
            new = Submission(self._name, alias, typed, hand_in.work)
            old = next((each for each in same_work if each.alias == alias), new)
            if participant and old is new and (others := self._senders[alias]):
                self._tell_apart(new, others.get(participant))
        if own not in old.hand_ins:
            whose = sender.name or book.students[roster.owner(book, old)].name
            odd = any(sender) and not is_like(typed, whose)
            note = f"What they sent has the name “{typed}” in it." if odd else old.note
            old = old._replace(name=typed, source=source, note=note)
        if participant and not old.participant:
            old = old._replace(participant=participant, folder=folder)
        return old._replace(sender=old.sender or sent_by)

    def _is_from(self, submission: Submission, marked: Marked) -> bool:
        sender = marked.found.sender
        return submission.sender == (sender.name or sender.account) and (
            not submission.alias.startswith(roster.ACCOUNT)
        )

    def _tell_apart(self, new: Submission, earlier: str | None) -> None:
        """Two of Moodle's participants are two people, even if they have one name."""
        book = self._book
        student = earlier and roster.owner(book, book.submissions[earlier])
        if student != roster.owner(book, new):
            roster.match_work(book, new, student)


def _spaced(sender: str, names: Sequence[str]) -> str:
    """Canvas runs a name's words together."""
    for name in names if sender.isalnum() else ():
        words = words_of(name)
        if len("".join(words)) == len(sender) and all(each in sender for each in words):
            return name
    return sender
