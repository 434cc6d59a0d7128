"""Adds hand-ins to a gradebook. Their codes are kept too, so that they can be marked again."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import partial
from typing import Any

from cardlab.files.unpacking import File, Unread
from cardlab.questions.attempt import Attempt
from cardlab.results.class_list import spelling, words_of
from cardlab.results.finding import Found
from cardlab.results.gradebook import Work, scored_by
from cardlab.results.hand_in import read
from cardlab.results.linked.homework import in_words
from cardlab.results.linked.link import LINKED
from cardlab.results.marking._inbox import Inbox, collecting_seldom
from cardlab.results.marking._report import Report
from cardlab.results.marking._students import Marked, is_like
from cardlab.results.marking.copies import DRAFT, IN_GRADEBOOK, Copy
from cardlab.results.marking.library import MISSING, AnswerKey, Library, plain_name
from cardlab.results.term import roster
from cardlab.results.term.book import Book
from cardlab.results.term.records import Assignment, Key, Question, Submission
from cardlab.results.term.workings import scheme_of, workings_for
from cardlab.results.term.works import columns_of, name_of_work, put_assignment, put_work
from cardlab.text.ids import digest
from cardlab.text.refusal import Refusal
from cardlab.text.wording import counted, visible

_OTHER_KEY = (
    "The lesson has changed, so earlier work was marked by a different key. To mark it all alike, "
    "press the task’s heading in the gradebook, and then “Mark again by the latest version”."
)
_MISSING = (
    "Its notebook is missing, so its hand-ins are kept, and cannot be marked yet. Drop them on "
    "the gradebook of a site that has the lesson: a backup takes this class there. With Python, "
    "you can instead give the notebook to cardlab class or cardlab marks with --notebooks."
)


@dataclass
class Added:
    """What became of some files."""

    new: Counter[str] = field(default_factory=Counter)  # hand-ins, by their assignment's title
    already: int = 0
    unread: list[Unread] = field(default_factory=list)
    notes: list[tuple[str, str]] = field(default_factory=list)  # each after what it is about
    marked_by: dict[str, str] = field(default_factory=dict)  # by title: which copy was used

    @property
    def summary(self) -> list[str]:
        said = {title: f" {counted(n, 'hand-in')} added." for title, n in self.new.items()}
        said |= {title: f"{said.get(title, '')} {by}" for title, by in self.marked_by.items()}
        lines = [f"{title}:{words}" for title, words in said.items()]
        if self.already:
            lines.append(f"{counted(self.already, 'hand-in was', 'hand-ins were')} there already.")
        return lines or ["No hand-in was found."]


@collecting_seldom()
def add_hand_ins(
    book: Book, files: Iterable[File | Unread], library: Library, *, as_shown: bool = False
) -> Added:
    """With `as_shown`, where the key has changed they keep the marks that students were shown."""
    library.add_copies(copies_in(book))
    inbox = Inbox(library)
    inbox.add(files, keep=True)
    if as_shown:
        inbox.keep_every_mark_as_shown()
    added = Added(already=inbox.repeats, unread=list(inbox.unread))
    filed = {own: each.assignment for each in book.submissions.values() for own in each.hand_ins}
    before = set(book.assignments)
    lessons_in = Counter(folder for report in inbox.reports for folder in _folders(report))
    for report in inbox.reports:
        key, tasks = report.key, defaultdict(list)
        every = (each for student in report.students for each in student.hand_ins)
        # Those whose sender is known come first, since the others may be copies of them.
        for each in sorted(every, key=lambda e: (not any(e.found.sender), e.time, e.found.source)):
            tasks[filed.get(each.digest) or _assignment_for(book, each)].append(each)
        for name, hand_ins in tasks.items():
            said = []
            if key.digest and name in book.assignments and not book.assignments[name].answer_key:
                with suppress(Refusal):
                    mark_again(book, name, library)
                    said.append("The hand-ins that were waiting for its notebook are marked.")
            homework = _Homework(book, name, report)
            new = sum(
                homework.add(each, as_shown, lessons_in[each.found.in_moodle[0]] > 1)
                for each in hand_ins
            )
            task = book.assignments[name]
            added.new += Counter({task.title: new})
            added.already += len(hand_ins) - new
            if new or not task.answer_key:
                said += [_for_a_book(each) for each in (*report.warnings, *report.changes.values())]
                said += [_OTHER_KEY] * (key.digest not in ("", task.answer_key))
            added.notes += [(task.title, each) for each in said] + homework.notes
            added.marked_by |= {task.title: _keep_copy(book, name, key)} if key.copy else {}
    for name, task in list(book.assignments.items()):
        if task.lesson.startswith(LINKED) and not task.answer_key:
            with suppress(Refusal):  # its copy may have come by itself
                added.marked_by[task.title] = mark_again(book, name, library)
        if not (task.due or task.activity):
            _set_due(book, name, library.copies, added, is_new=name not in before)
    return added


def _set_due(book: Book, name: str, copies: list[Copy], added: Added, *, is_new: bool) -> None:
    """From a link that the teacher pasted or, for a new task, homework that they set lately."""
    task, lately = book.assignments[name], str(date.today() - timedelta(90))
    found = [
        homework
        for rank, _, _, homework in sorted(copies, key=lambda each: each.rank)
        if homework and homework.covers(task.lesson, task.heading)
        if rank != DRAFT or (is_new and homework.due >= lately)
    ]
    found = [each for each in found if spelling(each.group) in ("", spelling(book.name))] or found
    if found:
        book.assignments[name] = task._replace(due=found[0].due)
        said = f"{added.marked_by.get(task.title, '')} It is due on {in_words(found[0].due)}."
        added.marked_by[task.title] = said.strip()
    if any(each.due != found[0].due for each in found):
        said = "You set it with more than one due date. To change this one, press its heading."
        added.notes.append((task.title, said))


def _folders(report: Report) -> set[str]:
    return {e.found.in_moodle[0] for student in report.students for e in student.hand_ins} - {""}


def copies_in(book: Book) -> list[Copy]:
    """Of the lessons that were sent as links."""
    linked = [name for name, each in book.assignments.items() if each.lesson.startswith(LINKED)]
    kept = (text for name in linked for text in book.unpack("copies", name))
    return [Copy(IN_GRADEBOOK, "the copy that this gradebook kept", text) for text in kept]


def _keep_copy(book: Book, assignment: str, key: AnswerKey) -> str:
    """Gives words that say which it is."""
    if key.copy and key.copy.text not in (kept := book.unpack("copies", assignment)):
        book.pack("copies", assignment, [key.copy.text, *kept])
    return key.said


def mark_again(book: Book, assignment: str, library: Library) -> str:
    """By today's notebook. The teacher's own marks stay. It says which copy it used, if any."""
    library.add_copies(copies_in(book))
    marked = [
        Marked(Found(name, hand_in), *library.mark(hand_in), {})
        for name, each in book.submissions.items()
        if each.assignment == assignment
        for hand_in in map(read, book.unpack("codes", name))
    ]
    if not (keyed := [each for each in marked if not each.key.fault]):
        raise Refusal(_for_a_book(marked[0].key.fault) if marked else "It has no hand-ins to mark.")
    old, key = book.assignments[assignment], keyed[-1].key
    homework = _Homework(book, assignment, Report(old.title, key, keyed, (), ()))
    # A question that was reworded still counts for those who were sent the earlier words.
    sent = {column for each in keyed if each.key.copy for column in each.key.columns}
    sent -= {each.key for each in homework.questions}
    questions = (*homework.questions, *(each for each in old.questions if each.key in sent))
    book.assignments[assignment] = old._replace(
        lesson=key.name, heading=key.title, answer_key=key.digest, questions=questions
    )
    for each in marked:
        book.set_attempts(each.found.source, {})
        book.set_workings(each.found.source, {})
    for each in marked:
        homework.put(each.found.source, book.submissions[each.found.source], each, each.attempts)
    for used in dict.fromkeys(each.key for each in keyed):
        _keep_copy(book, assignment, used)
    return key.said


def _for_a_book(warning: str) -> str:
    return _MISSING if warning == MISSING else warning


def _assignment_for(book: Book, marked: Marked) -> str:
    """A notebook may be renamed, or be used again for other questions."""
    key, asked = marked.key, {each.id for each in marked.found.hand_in.items}
    for name, old in book.assignments.items():
        alike = plain_name(old.lesson) == plain_name(key.name), old.heading == key.title
        if any(alike) and not old.activity:
            unsure = not (old.answer_key and key.digest)
            overlap = not asked.isdisjoint(each.key[1] for each in old.questions)
            same_key = overlap if unsure else old.answer_key == key.digest
            if same_key or (all(alike) and (overlap or unsure)):
                return name
    return digest([key.name, key.title, sorted(key.columns)])


class _Homework:
    """Files one lesson's hand-ins under an assignment."""

    def __init__(self, book: Book, name: str, report: Report) -> None:
        self._book, self._name, self._key = book, name, report.key
        self.notes: list[tuple[str, str]] = []
        had = book.assignments[name].questions if name in book.assignments else ()
        columns: dict[Any, Any] = {each.key: each for each in report.task.columns}
        # A set's id changes with any of its exercises, and the teacher's marks are under the old.
        self._moved = {q.key[1]: q.key for q in had if q.key not in columns}
        self._had = {q.key for q in had}
        self.questions = tuple(
            Question(self._stored(key), e.kind, e.text, e.marks, scheme_of(self._key.sample(key)))
            for key, e in columns.items()
        )
        self._works: defaultdict[str, dict[str, None]] = defaultdict(dict)  # their submissions
        # By alias and `with_others`, and then by number.
        self._in_moodle: defaultdict[tuple[str, bool], dict[str, str]] = defaultdict(dict)
        for each in [n for n, other in book.submissions.items() if other.assignment == name]:
            self._index(each)
        listed = [each.name for each in book.students.values() if each.listed]
        self._names = set(map(spelling, listed))
        self._as_sent = {sent: each for each in listed for sent in _as_sent(each)}
        self._senders: defaultdict[str, set[str]] = defaultdict(set)  # by work
        for found in (each.found for student in report.students for each in student.hand_ins):
            self._senders[found.hand_in.work] |= {found.sender.account} - {""}

    def _stored(self, key: Any) -> Key:
        return key if key in self._had else self._moved.get(key[1], key)

    def _index(self, name: str) -> None:
        submission = self._book.submissions[name]
        self._works[submission.work][name] = None
        if submission.participant:
            numbers = self._in_moodle[submission.alias, submission.with_others]
            numbers.setdefault(submission.participant, name)

    def add(self, marked: Marked, as_shown: bool, with_others: bool) -> bool:
        """Gives whether it is new."""
        book, key, new = self._book, self._key, self._submission(marked, with_others)
        name = name_of_work(new)
        if marked.digest not in new.hand_ins:
            book.pack("codes", name, [*book.unpack("codes", name), marked.code])
        elif key.fault or marked.digest not in new.unmarked:
            book.submissions[name] = new
            return False
        theirs = set(map(self._stored, marked.attempts)) - self._had
        questions = tuple(q for q in self.questions if q.key in theirs or not self._had)
        about = Assignment(key.title, key.name, marked.when[:10], questions, heading=key.title)
        put_assignment(book, self._name, about._replace(answer_key=key.digest))
        self.put(name, new, marked, marked.attempts | (marked.shown if as_shown else {}))
        self._index(name)
        if new.note:
            self.notes.append((book.students[roster.owner(book, new)].name, new.note))
        return True

    def put(self, name: str, new: Submission, marked: Marked, given: dict[Any, Attempt]) -> None:
        book, own = self._book, marked.digest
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

    def _submission(self, marked: Marked, with_others: bool) -> Submission:
        """The one that it belongs to, which may be new."""
        book, (source, hand_in, sender) = self._book, marked.found
        typed, (folder, participant) = visible(hand_in.name), marked.found.in_moodle
        same_work = [book.submissions[each] for each in self._works[hand_in.work]]
        is_known = spelling(typed) in self._names
        # By itself it joins its work, but never a classmate's copy of that.
        for each in () if any(sender) else same_work:
            is_theirs = not each.note or (marked.digest in each.hand_ins and not is_known)
            if is_theirs and spelling(each.name) == spelling(typed):
                return each
        # A participant's number is for one assignment only, and Teams gives just a name.
        account = "" if participant or sender.account == sender.name else sender.account
        # If several accounts sent it, the name in it shows nothing of whose this one is.
        name = sender.name or account * (len(self._senders[hand_in.work]) > 1)
        if (sent := spelling(name)) not in self._names:
            name = self._as_sent.get(sent, typed if sent in _as_sent(typed) else name)
        new = Submission(self._name, roster.alias_of_sender(book, name or typed, account), "", "")
        old = next((each for each in same_work if each.alias == new.alias), None)
        new = old or new._replace(name=typed, work=hand_in.work)
        if participant and not old and (others := self._in_moodle[new.alias, with_others]):
            # Two participants are two people, even if they have one name.
            own = others.get(participant)
            student = own and roster.owner(book, book.submissions[own])
            if student != roster.owner(book, new):
                roster.match_work(book, new, student)
        if marked.digest not in new.hand_ins:
            row = book.students[roster.owner(book, new)].name
            is_other = is_known and spelling(typed) not in map(spelling, (row, name))
            if any(sender) and (is_other or not is_like(typed, f"{name} {row}")):
                new = new._replace(note=f"What they sent has the name “{typed}” in it.")
            new = new._replace(name=typed, source=source)
        if participant and (not new.participant or (new.with_others and not with_others)):
            new = new._replace(participant=participant, folder=folder, with_others=with_others)
        return new._replace(sender=new.sender or sender.name)


def _as_sent(name: str) -> list[str]:
    """Moodle drops its apostrophes. Canvas runs its words together, from the surname's first."""
    words = ["".join(words_of(each)) for each in name.split()]
    joined = ["".join(words[at:] + words[:at]) for at in range(1, len(words))]
    return [*joined, spelling(name).replace("'", "")]
