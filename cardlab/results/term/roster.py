"""Who is in a gradebook, and whose work is whose. Nothing doubtful is merged but by the teacher."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from secrets import token_hex

from cardlab.results.class_list import spelling, words_of
from cardlab.results.term.book import Book
from cardlab.results.term.records import Alias, Student, Submission
from cardlab.text.refusal import Refusal

PLACE, ACCOUNT, NAME, WORK = "place ", "account ", "name ", "work "  # how aliases' ids start


def add_class_list(book: Book, listed: Sequence[Student]) -> None:
    """Whoever is here already keeps their row, and nobody is taken off."""
    namesakes, here = Counter(spelling(each.name) for each in listed), present(book)
    known = defaultdict(list)
    for name, old in book.students.items():
        if name in here and not old.nickname:
            for key in (NAME + spelling(old.name), *_accounts(old)):
                known[key].append(name)
    rows: dict[str, Student] = {}  # nothing changes until the whole list has been accepted
    for new in listed:
        named = known[NAME + spelling(new.name)]
        found = [name for key in _accounts(new) for name in known[key]]
        found += [a.student for key in _accounts(new) if (a := book.aliases.get(key))]
        if not found:
            alike = [n for n in named if _may_be(book.students[n], new)]
            alone = namesakes[spelling(new.name)] == 1 and len(alike) == 1
            found = [n for n in alike if alone or book.students[n].listed]
        found.sort(key=lambda each: each not in named)  # twins may share an email
        name = next((each for each in found if each not in rows), token_hex(5))
        old = book.students.get(name, new)
        same_email = new.email and new.email.casefold() == old.email.casefold()
        if old.listed and not (same_email or {*words_of(old.name)} & {*words_of(new.name)}):
            raise Refusal(
                f"{new.name} in that list has the id or account that {old.name} has here, so "
                "nothing was changed. Correct the list, or edit that student first."
            )
        details = [given or had for given, had in zip(new[:4], old[:4], strict=True)]
        if old.number.lstrip("0") == new.number:  # a spreadsheet has dropped its zeros
            details[2] = old.number
        rows[name] = Student(*details, listed=True)  # type: ignore[arg-type, misc]
    book.students.update(rows)


def _accounts(student: Student) -> list[str]:
    return [ACCOUNT + each.casefold().lstrip("0") for each in student[1:3] if each]


def _may_be(one: Student, other: Student) -> bool:
    """Whether nothing but their names is known to tell them apart."""
    pairs = (one.email, other.email), (one.number, other.number)
    return not any(a and b and a.casefold() != b.casefold() for a, b in pairs)


def _named(book: Book, name: str) -> list[str]:
    """The students with a row who have just this name."""
    wanted, here = spelling(name), present(book)
    return [
        each
        for each, student in book.students.items()
        if each in here and not student.nickname and spelling(student.name) == wanted
    ]


def _with_account(book: Book, accounts: Iterable[str]) -> list[str]:
    wanted = {each.casefold() for each in accounts if each}
    own = [
        n for n, s in book.students.items() if wanted & {s.email.casefold(), s.number.casefold()}
    ]
    known = (book.aliases.get(ACCOUNT + each) for each in sorted(wanted))
    here = present(book) if own else set()
    return [each for each in own if each in here] or [a.student for a in known if a]


def present(book: Book) -> set[str]:
    """The students who are on the class list, or have an alias."""
    listed = {name for name, each in book.students.items() if each.listed}
    return listed | {each.student for each in book.aliases.values() if not each.removed}


def alias_of_sender(book: Book, name: str, account: str = "") -> str:
    """It is made if it is new. An `account` must be one that stays the same from task to task."""
    alias = ACCOUNT + account.casefold() if account else NAME + spelling(name)
    if alias not in book.aliases:
        found, new = _with_account(book, [account]), Student(name, account * ("@" in account))
        if not found:
            others = {
                a.student for n, a in book.aliases.items() if account and n.startswith(ACCOUNT)
            }
            found = [n for n in _named(book, name) if _may_be(book.students[n], new)]
            found = [each for each in found if each not in others]  # two accounts are two people
        student = found[0] if len(found) == 1 else _new(book, new)
        book.aliases[alias] = Alias(f"{name} ({account})" if account else name, student, student)
    return alias


def alias_of_place(book: Book, place: int, nickname: str, removed: bool = False) -> str:
    """Anyone can type any nickname, so only the teacher says whose a place is."""
    name = f"{PLACE}{place}"
    if name not in book.aliases:
        student = f"place-{place}"  # the same in any two programs that meet the place at once
        book.students[student] = Student(nickname, nickname=True)
        book.aliases[name] = Alias(nickname, student, student)
    alias = book.aliases[name]
    book.aliases[name] = alias._replace(label=nickname, removed=removed)
    if alias.label != nickname and (own := book.students[alias.unmatched]).nickname:
        book.students[alias.unmatched] = own._replace(name=nickname)
    return name


def _new(book: Book, student: Student) -> str:
    book.students[name := token_hex(5)] = student
    return name


def alias_of_work(submission: Submission) -> str:
    """For when one spelling stands for two students. It comes before the submission's own."""
    return f"{WORK}{submission.work} {submission.alias}"


def owner(book: Book, submission: Submission) -> str:
    own = book.aliases[submission.alias]
    return book.aliases.get(alias_of_work(submission), own).student


def match(book: Book, alias: str, student: str | None) -> None:
    """Say whose an alias is from now on. With None, it is nobody's who has a row."""
    old = book.aliases[alias]
    new = student or _new(book, Student(old.label, nickname=alias.startswith(PLACE)))
    book.aliases[alias] = Alias(old.label, new, old.unmatched if student else new)


def match_work(book: Book, submission: Submission, student: str | None) -> None:
    """Say whose one work is, whoever else has handed in under its name."""
    if (alias := alias_of_work(submission)) not in book.aliases:
        usual = owner(book, submission)
        book.aliases[alias] = Alias(submission.name, usual, usual)
    match(book, alias, student)


def undo_match(book: Book, alias: str) -> None:
    """One that was automatic gets a row of its own."""
    if alias.startswith(WORK):
        del book.aliases[alias]
    elif not book.aliases[alias].is_matched:
        match(book, alias, None)
    else:
        book.aliases[alias] = book.aliases[alias]._replace(student=book.aliases[alias].unmatched)


def delete_student(book: Book, student: str) -> None:
    """With all their work, their other names and places, and saved comments that name them."""
    labels = [each.label for each in book.aliases.values() if each.student == student]
    called = {w for w in words_of(" ".join([book.students[student].name, *labels])) if len(w) > 1}
    for name, comment in list(book.comments.items()):
        if called & {*words_of(re.sub("['’]s\\b", "", comment.text))}:
            del book.comments[name]
    for name in [n for n, each in book.submissions.items() if owner(book, each) == student]:
        book.delete_submission(name)
    still_used = {each.alias for each in book.submissions.values()}
    for name, alias in list(book.aliases.items()):
        if alias.student == student and name not in still_used:
            del book.aliases[name]
            if name.startswith(PLACE):
                book.change("place", name.removeprefix(PLACE), None)
        elif student in alias[1:3]:  # someone else's work has come under it too
            other = _new(book, Student(alias.label))
            kept = [other if each == student else each for each in alias[1:3]]
            book.aliases[name] = alias._replace(student=kept[0], unmatched=kept[1])
    del book.students[student]
    _delete_unused(book)


def delete_alias(book: Book, alias: str) -> None:
    """With the work that came under it. Whoever it was matched to keeps their other work."""
    for name, submission in [each for each in book.submissions.items() if each[1].alias == alias]:
        book.aliases.pop(alias_of_work(submission), None)
        book.delete_submission(name)
    own = book.aliases.pop(alias).unmatched
    for other in book.aliases.values():
        if other.student == own and book.students[own].nickname:  # the row is theirs alone now
            book.students[own] = Student(other.label, nickname=True)
    _delete_unused(book)


def _delete_unused(book: Book) -> None:
    wanted = present(book) | {student for each in book.aliases.values() for student in each[1:3]}
    for name in [each for each in book.students if each not in wanted]:
        del book.students[name]
    for name in [each for each in book.remarks if each.split()[1] not in book.students]:
        del book.remarks[name]
