"""`cardlab marks`: hand-ins in, a gradebook out."""

import argparse
import sys
from collections import Counter
from pathlib import Path

from cardlab.results.marking.page import MarksPage
from cardlab.text.refusal import Refusal
from cardlab.text.wording import counted


def run(args: argparse.Namespace) -> None:
    out: Path = args.out
    if out.suffix.lower() not in (".csv", ".xlsx"):
        raise Refusal(f"--out must end in .csv or .xlsx, such as marks.xlsx, not {out.name}.")
    given = [each.resolve() for each in (*args.sources, args.class_list) if each]
    if out.resolve() in given:
        raise Refusal(f"{out} is one of the files to read. Give --out another name.")
    marks = MarksPage(args.sources, args.notebooks, args.class_list, args.as_shown)
    for problem in marks.problems:
        print(_printable(problem), file=sys.stderr)
    if not (rows := marks.rows):
        raise Refusal("No hand-in was found, so nothing was written.")
    try:
        marks.to_csv(out) if out.suffix.lower() == ".csv" else marks.to_excel(out)
    except OSError as error:
        raise Refusal(
            f"{out} cannot be written: {error.strerror}. Close it if it is open."
        ) from error
    for lesson, size in Counter(row["Lesson"] for row in rows if row["Handed in"]).items():
        print(_printable(f"{lesson}: {counted(size, 'student')}"))
        for row in rows:
            if row["Lesson"] == lesson and row["Notes"]:
                print(_printable(f"  {row['Name']}: {row['Notes']}"))
    print(f"The marks are in {out}")


def _printable(text: str) -> str:
    """A student's words must not steer the terminal."""
    return "".join(each if each.isprintable() else " " for each in text)
