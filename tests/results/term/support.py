"""A gradebook in memory, and work to put in it."""

import sqlite3

import cardlab as cl
from cardlab.questions.attempt import Attempt, Version
from cardlab.questions.scoring import as_a_try, as_seen
from cardlab.results.migrations.class_tables import MIGRATIONS
from cardlab.results.term import roster, works
from cardlab.results.term.book import Book, apply
from cardlab.results.term.grid import Grid
from cardlab.results.term.records import Assignment, Question, Student, Submission
from cardlab.text.ids import digest

SIX = cl.Problem("Twice 3?", 6, marks=2)
SUM = Question(("sums", "six"), "exercise", SIX.text, 2)
WHY = Question(("why", "why"), "ask", "Why?", 3)
TODAY = "2030-03-10"


def empty_book(*names):
    db = sqlite3.connect(":memory:")
    db.executescript("; ".join(["PRAGMA foreign_keys = ON", *MIGRATIONS]))
    book = Book(db, "Year 9")
    roster.add_class_list(book, [n if isinstance(n, Student) else Student(n) for n in names])
    return book


class InMemory:
    """A Home, as in `Gradebook(InMemory(book))`."""

    def __init__(self, book):
        self.book = book
        self.save()

    def save(self):
        apply(self.book.take_changes(), lambda query, *values: self.book.db.execute(query, values))


def saved(book):
    """The same book, as it is read again."""
    InMemory(book)
    return Book(book.db, book.name)


def attempts(tries=("6",), words=""):
    attempt, seen = Attempt(), as_seen(SIX, 1)
    for text in tries:
        attempt = attempt.then("try", seen, text, *as_a_try(SIX.mark(text)))
    written = Attempt().then("write", Version("", 0, "why", "Why?"), words)
    return {SUM.key: attempt.showing(seen), WHY.key: written}


def hand_in(book, name, *, account="", work=None, when="2030-03-01 17:00", task="sums", **done):
    works.put_assignment(book, task, Assignment(task.title(), task, when[:10], (SUM, WHY)))
    alias, given = roster.alias_of_sender(book, name, account), attempts(**done)
    points = 2 * (done.get("tries", ("6",)) == ("6",))
    times = {digest([when, done]): (when, points)}
    new = Submission(task, alias, name, work or f"{name} {account}", hand_ins=times)
    return works.put_work(book, new, given, merge=True)


def sit_live(book, place, nickname, lesson="sums", **done):
    live = Assignment("Live", lesson, "2030-02-01", (SUM, WHY), activity=1)
    works.put_assignment(book, "live-1", live)
    new = Submission("live-1", roster.alias_of_place(book, place, nickname), nickname, str(place))
    return works.put_work(book, new, attempts(**done), merge=False)


def student(book, label):
    return {each: name for name, each in Grid(book, TODAY).names.items()}[label]


def rows(book):
    """Each student's status and marks in each assignment, once the book has been saved."""
    grid = Grid(saved(book), TODAY)
    return {
        label: [grid.result(each, name)[:3] for each in grid.assignments]
        for name, label in grid.names.items()
    }


def mark_and_comment(book, submissions, question, points, *, comment, for_words=False):
    works.give_mark(book, submissions, question, points, for_words=for_words)
    works.set_comment(book, submissions, question, comment)
