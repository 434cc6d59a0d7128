"""Processor time to mark a folder of hand-ins, draw the page and write the workbook.

Each lesson is marked in a fresh process, so reading its notebook is counted too.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from _report import report

sys.path.insert(0, str(Path(__file__).parents[1]))

from cardlab.course import LESSONS
from cardlab.lessons.contents import NOTEBOOKS
from cardlab.lessons.reader import read
from cardlab.results.hand_in import write_file
from cardlab.results.marking.page import MarksPage
from tests.results.marking.support import a_class


def mark(folder: str, size: int) -> float:
    start = time.process_time()
    marks = MarksPage(folder)
    marks.describe()
    marks.to_excel(Path(folder, "marks.xlsx"))
    seconds = time.process_time() - start
    if marks.problems or sum(bool(row["Out of"]) for row in marks.rows) != size:
        sys.exit(f"Not all were marked: {marks.problems[:3]}")
    return seconds


def timed(lesson: str, size: int) -> float:
    file = NOTEBOOKS / "lessons" / f"{lesson}.ipynb"
    with tempfile.TemporaryDirectory() as folder:
        for hand_in in a_class(read(file), size, file.name):
            Path(folder, f"{hand_in.name}.txt").write_text(write_file(hand_in), encoding="utf-8")
        command = [sys.executable, __file__, "--mark", folder, str(size)]
        return float(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--mark"]:
        print(mark(sys.argv[2], int(sys.argv[3])))
        sys.exit()
    seconds = {}
    for lesson in sys.argv[1:] or LESSONS:
        seconds[lesson] = timed(lesson, 300)
        print(f"{lesson:<44}{seconds[lesson]:>9.2f} s", flush=True)
    slowest = max(seconds, key=lambda lesson: seconds[lesson])
    report("300 hand-ins of the slowest lesson", seconds[slowest], 5, "s")
    report("3,000 of them, against 300", timed(slowest, 3000) / seconds[slowest], 11, "times")
