"""Processor time to mark a folder of hand-ins, draw the page and write the workbook.

Each lesson is marked in a fresh process, so reading its notebook is counted too. Name lessons, or
"test", to time only those.
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random

from _report import report

sys.path.insert(0, str(Path(__file__).parents[1]))

from cardlab.course import LESSONS
from cardlab.lessons.contents import NOTEBOOKS
from cardlab.lessons.reader import read
from cardlab.results.hand_in import HandIn, write_file
from cardlab.results.marking.page import MarksPage
from cardlab.results.packing import items_of
from tests.results.marking.support import TIME, a_class, notebook
from tests.results.term.realistic import answer

TEST = """
def counters(rng):
    red, blue = rng.randint(3, 7), rng.randint(2, 5)
    first, second = cl.random_cards({"red": red, "blue": blue}, 2)
    return cl.Problem(f"A bag holds {red} red and {blue} blue counters. **Two** are taken.", parts={
        "a": cl.Problem("Complete the tree.", cl.tree(first, second), marks=2),
        "b": cl.Problem("Find $P(same)$.", cl.P(first == second), marks=3, form="simplest"),
        "c": cl.Problem("And different colours?", lambda b: 1 - b),
        "d": cl.Problem("Why does the second chance change?", marks=2),
    })

cl.exercises([
    "two-dice", "two-sweets", "rain-and-the-bus", "socks-in-a-drawer", "n-sweets", "two-languages",
    "three-clubs", "shade-two-sets", "venn-of-probabilities", "at-least-one", counters,
], test=True)
"""


def sitting(file: Path, size: int) -> Iterator[HandIn]:
    (recipe,) = read(file).screens.values()
    for seed in range(size):
        test, rng = recipe(seed), Random(seed)
        for place in range(len(test.exercises)):
            test.open(place)
            for name, part in test.current(place).parts.items():
                test._change(name, lambda _, given=answer(part, rng): given)  # noqa: B008
        test.end_test()
        items = (*items_of(recipe.id, recipe, test),)
        yield HandIn(f"Student {seed}", TIME, f"work-{seed}", "Test", file.name, (), items)


def mark(folder: str, size: int) -> float:
    start = time.process_time()
    marks = MarksPage(Path(folder, "hand-ins"), folder)
    marks.describe()
    marks.to_excel(Path(folder, "marks.xlsx"))
    seconds = time.process_time() - start
    if marks.problems or sum(bool(row["Out of"]) for row in marks.rows) != size:
        sys.exit(f"Not all were marked: {marks.problems[:3]}")
    return seconds


def timed(lesson: str, size: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        if lesson == "test":
            hand_ins = sitting(notebook(Path(folder, "test.ipynb"), "Test", TEST), size)
        else:
            file = NOTEBOOKS / "lessons" / f"{lesson}.ipynb"
            hand_ins = a_class(read(file), size, file.name)
        (inbox := Path(folder, "hand-ins")).mkdir()
        for hand_in in hand_ins:
            (inbox / f"{hand_in.name}.txt").write_text(write_file(hand_in), encoding="utf-8")
        command = [sys.executable, __file__, "--mark", folder, str(size)]
        return float(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--mark"]:
        print(mark(sys.argv[2], int(sys.argv[3])))
        sys.exit()
    seconds = {}
    for lesson in sys.argv[1:] or [*LESSONS, "test"]:
        seconds[lesson] = timed(lesson, 300)
        print(f"{lesson:<44}{seconds[lesson]:>9.2f} s", flush=True)
    if "test" in seconds:
        report("300 hand-ins of an end-of-unit test", seconds.pop("test"), 5, "s")
    if seconds:
        slowest = max(seconds, key=lambda lesson: seconds[lesson])
        report("300 hand-ins of the slowest lesson", seconds[slowest], 5, "s")
        report("3,000 of them, against 300", timed(slowest, 3000) / seconds[slowest], 11, "times")
