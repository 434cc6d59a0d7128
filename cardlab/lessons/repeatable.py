"""Refuse a notebook whose questions change from one run to the next.

An answer is marked against the question that its seed gives later, and on another computer.
"""

import ast
import json
import os
import re
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, suppress
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING

from cardlab.lessons.contents import NOTEBOOKS
from cardlab.lessons.hosting import Recipe
from cardlab.lessons.notebook import load
from cardlab.lessons.open_page import QUESTIONS
from cardlab.text.numbers import is_number
from cardlab.text.refusal import Refusal
from cardlab.text.wording import quoted

if TYPE_CHECKING:
    from cardlab.questions.exercise_set import ExerciseSet

Screens = Mapping[str, Recipe]  # by id

_SEEDS = range(8)
_PROCESSES = 6  # a set of two words has the same order in all of them once in 64 times
_SECONDS = 120
_IN_ANOTHER_PROCESS = """
import json, pathlib, sys
from cardlab.lessons.reader import read
from cardlab.lessons.repeatable import asked_in
print("\\n" + json.dumps(asked_in(read(pathlib.Path(sys.argv[1])).screens)))
"""
_CHANCE = (
    "Give each exercise as a function of rng, and take every random number from that, as in "
    "rng.randint(1, 6). Seed any others, as in random.seed(1)."
)
_ORDER = "The order of a set changes from run to run: use sorted(...) or a list."


class Unrepeatable(Refusal):
    def __init__(self, notebook: Path, screen: str, question: str, advice: str) -> None:
        self.screen = screen  # its id
        self.why = (
            f"the question {quoted(question)} is different each time that the notebook is run, "
            f"so answers to it cannot be marked. {advice}"
        )
        super().__init__(f"In {notebook.name}, {self.why}")


def check_repeatable(notebook: Path, screens: Screens, again: Callable[[], Screens]) -> None:
    """Raise `Unrepeatable` unless every run asks the same. `again` runs the notebook once more."""
    is_ours = notebook.resolve().is_relative_to(NOTEBOOKS.resolve())
    if is_ours or not (first := asked_in(screens)):
        return
    for other, advice in _other_runs(notebook, screens, again):
        for ours, theirs in zip_longest(first, other):
            if ours != theirs:
                name, text, *_ = ours or theirs
                raise Unrepeatable(notebook, name, text, advice)


def asked_in(screens: Screens) -> list[list[str]]:
    """Some versions of each question: its screen's id, its text, and its choices and answer."""
    asked = []
    for name, recipe in screens.items():
        if recipe.exercises is not None:
            places = range(len(recipe.exercises))
            asked += [[name, *_version(recipe.exercises, p, s)] for p in places for s in _SEEDS]
        elif recipe.kind in QUESTIONS:
            asked.append([name, recipe.title])
    return asked


def _version(exercises: "ExerciseSet", place: int, seed: int) -> list[str]:
    try:
        problem = exercises.version(place, seed)
    except Exception as error:  # the screen will say so, to whoever gets this version
        return [type(error).__name__]
    # A set to tick has no order, and a question with parts has no answer of its own.
    answer = problem.answer if is_number(problem.answer) else problem._kind.right
    parts = (problem.text, *problem.choices, *problem.cards, *problem._seen, answer)
    # Two computers may disagree on a float's last digits.
    return [f"{each:.12g}" if isinstance(each, float) else str(each) for each in parts]


def _other_runs(
    notebook: Path, screens: Screens, again: Callable[[], Screens]
) -> Iterator[tuple[list[list[str]], str]]:
    yield asked_in(screens), _CHANCE
    yield asked_in(again()), _CHANCE
    # Words keep their order in a set for the life of a process. A browser can start no other.
    if sys.platform == "emscripten" or not any(map(_has_sets, _code_of(notebook))):
        return
    with ExitStack() as stack:
        processes = []
        for hash_seed in range(1, _PROCESSES + 1):
            process = subprocess.Popen(
                [sys.executable, "-P", "-c", _IN_ANOTHER_PROCESS, notebook.absolute()],
                env=os.environ | {"PYTHONHASHSEED": str(hash_seed)},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
            processes.append(stack.enter_context(process))
            stack.callback(process.kill)
        for process in processes:
            with suppress(subprocess.TimeoutExpired):
                said = process.communicate(timeout=_SECONDS)[0]
                if process.returncode == 0:
                    yield json.loads(said.splitlines()[-1]), _ORDER


def _code_of(notebook: Path) -> list[str]:
    """Its cells, and the modules beside it that they name."""
    code = [cell.source for cell in load(notebook).cells if cell.runs]
    words = set(re.findall(r"\w+", " ".join(code)))
    modules = [path for path in notebook.parent.glob("*.py") if path.stem in words]
    return code + [path.read_text("utf-8-sig", errors="replace") for path in modules]


def _has_sets(code: str) -> bool:
    """Whether the code might make a set. If not, other processes are not worth starting."""
    try:
        tree = ast.parse(re.sub(r"(?m)^[%!].*", "", code))
    except (SyntaxError, ValueError):
        return True
    literals = any(isinstance(node, ast.Set | ast.SetComp) for node in ast.walk(tree))
    return literals or bool(re.search(r"\b(set|frozenset|hash)\(|\.keys\(\) *[-&|^]", code))
