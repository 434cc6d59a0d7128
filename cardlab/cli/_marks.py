"""`cardlab marks`: hand-ins in, a gradebook out."""

import argparse
import os
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path

from cardlab.files.spreadsheets import write_csv
from cardlab.files.unpacking import in_path
from cardlab.results.class_file import checked_name, path_of
from cardlab.results.class_list import read_students
from cardlab.results.marking.adding import add_hand_ins
from cardlab.results.marking.library import Library
from cardlab.results.marking.page import MarksPage, class_list_in, whole_path
from cardlab.results.term.disk import OnDisk
from cardlab.results.term.grid import Grid
from cardlab.results.term.records import Student
from cardlab.results.term.roster import add_class_list
from cardlab.results.term.sheets import grid_rows, workbook
from cardlab.results.term.views.students import unmatched
from cardlab.text.refusal import Refusal
from cardlab.text.wording import counted


def run(args: argparse.Namespace) -> None:
    out: Path | None = args.out
    if out and out.suffix.lower() not in (".csv", ".xlsx"):
        raise Refusal(f"--out must end in .csv or .xlsx, such as marks.xlsx, not {out.name}.")
    given = [each.resolve() for each in (*args.sources, args.class_list) if each]
    if out and out.resolve() in given:
        raise Refusal(f"{out} is one of the files to read. Give --out another name.")
    if args.name is not None:
        _add_to_class(args, out)
    elif out:
        _mark(args, out)
    else:
        args.misused("the following arguments are required: --out")
    if out:
        print(f"The marks are in {out}")


def _mark(args: argparse.Namespace, out: Path) -> None:
    marks = MarksPage(args.sources, args.notebooks, args.class_list, args.as_shown)
    for problem in marks.problems:
        print(_printable(problem), file=sys.stderr)
    if not (rows := marks.rows):
        raise Refusal("No hand-in was found, so nothing was written.")
    with _writing(out):
        marks.to_csv(out) if out.suffix.lower() == ".csv" else marks.to_excel(out)
    for lesson, size in Counter(row["Lesson"] for row in rows if row["Handed in"]).items():
        print(_printable(f"{lesson}: {counted(size, 'student')}"))
        for row in rows:
            if row["Lesson"] == lesson and row["Notes"]:
                print(_printable(f"  {row['Name']}: {row['Notes']}"))


def _add_to_class(args: argparse.Namespace, out: Path | None) -> None:
    path, sources = path_of(checked_name(args.name)), list(map(whole_path, args.sources))
    if lost := [each for each in args.sources if not os.path.exists(each)]:  # noqa: PTH110
        raise Refusal(f"There is no file or folder called {lost[0]}.")
    library = Library(list(map(whole_path, args.notebooks)))
    library.distrusted = set(sources)
    listed = read_students(class_list_in(args.class_list)) if args.class_list else []
    skip = {*library.named, *(whole_path(each) for each in (args.class_list, out) if each)}
    is_new, home = not path.exists(), OnDisk(path)
    if is_new:
        print(_printable(f"Made the class “{home.name}”."))
    add_class_list(home.book, [Student(*each) for each in listed])
    files = (file for each in sources for file in in_path(each, skip))
    added = add_hand_ins(home.book, files, library, as_shown=args.as_shown)
    home.save()
    for what, why in (*added.unread, *added.notes):
        print(_printable(f"{what}: {why}"), file=sys.stderr)
    if not (added.new or added.already or listed or out):
        raise Refusal("No hand-in was found, so nothing was added.")
    print(*map(_printable, added.summary), sep="\n")
    grid = Grid(home.book, str(date.today()))
    if strangers := [_printable(grid.names[each]) for each in unmatched(grid)]:
        print("To match to a student, on the gradebook’s Students tab:", *strangers, sep="\n  ")
    if out:
        with _writing(out):
            is_csv = out.suffix.lower() == ".csv"
            write_csv(grid_rows(grid), out) if is_csv else out.write_bytes(workbook(grid))


@contextmanager
def _writing(out: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(
            f"{out} cannot be written: {error.strerror}. Close it if it is open."
        ) from error


def _printable(text: str) -> str:
    """A student's words must not steer the terminal."""
    return "".join(each if each.isprintable() else " " for each in text)
