"""Processor time to open a gradebook from its file, and to add a homework to it and save that.

Each task is a copy of a real homework, with all its tries and workings. Each figure is the least
of a few rounds.
"""

import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from _ratios import seconds
from _report import report, rounds

sys.path.insert(0, str(Path(__file__).parents[1]))

from cardlab.files.unpacking import File
from cardlab.results.hand_in import read, write_file
from cardlab.results.marking.adding import add_hand_ins
from cardlab.results.marking.library import Library
from cardlab.results.term import roster
from cardlab.results.term.book import apply
from cardlab.results.term.disk import OnDisk
from cardlab.results.term.page import Gradebook
from cardlab.results.term.records import Student
from tests.results.term.realistic import a_term


def timed(folder: Path, students: int, tasks: int) -> tuple[float, float]:
    path, names = folder / f"{students} by {tasks}", [f"Student {n}" for n in range(students)]
    book, real = OnDisk(path).book, a_term(folder, size=12)
    long, works = {(k, n): text for k, n, text in real.take_changes()}, [*real.submissions.items()]
    roster.add_class_list(book, [Student(each) for each in names])
    aliases = [roster.alias_of_sender(book, each) for each in names]
    for task in range(tasks):
        model, assignment = [*real.assignments.items()][task % 3]
        book.assignments[f"task{task}"] = assignment._replace(lesson=str(task), heading=str(task))
        own = [each for each in works if each[1].assignment == model]
        for number, alias in enumerate(aliases):
            (copied, work), name = own[number % len(own)], f"{task}-{number}"
            book.submissions[name] = work._replace(assignment=f"task{task}", alias=alias)
            for kind in ("attempts", "workings", "codes"):
                book.change(kind, name, long[kind, copied])
    with closing(sqlite3.connect(path)) as db, db:
        apply(book.take_changes(), lambda query, *values: db.execute(query, values))
    opening = min(seconds(lambda: Gradebook(OnDisk(path)).describe()) for _ in range(rounds(3)))
    home = OnDisk(path)
    hand_in = read(home.book.unpack("codes", "1-0")[0])
    texts = (write_file(hand_in._replace(name=each, work=each)) for each in names)
    # As from Canvas, so that each student's account is new to the book too.
    files = [File(f"{n}student_{n}_900_a.txt", each.encode()) for n, each in enumerate(texts)]
    adding = seconds(lambda: (add_hand_ins(home.book, files, Library([folder])), home.save()))
    if len(home.book.submissions) != students * (tasks + 1):
        sys.exit("Not all were added.")
    size = path.stat().st_size / 10**6
    print(f"{path.name}: {size:.0f} MB, opens in {opening:.2f} s, adds in {adding:.2f} s")
    return opening, adding


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        usual, *larger = (timed(Path(folder), *n) for n in ((35, 100), (350, 100), (35, 1000)))
    report("opening 35 students by 100 tasks", usual[0], 1, "s")
    for what, (opening, adding) in zip(("students", "tasks"), larger, strict=True):
        report(f"opening ten times the {what}", opening / usual[0], 12, "times")
        report(f"adding a homework, ten times the {what}", adding / usual[1], 12, "times")
