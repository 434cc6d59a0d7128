"""The slowest exact question in any lesson, and the slowest exercise to make."""

import json
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from _report import report

from cardlab.course import LESSONS, exercises_of
from cardlab.odds import _exact, distribution
from cardlab.pages.in_notebooks import experiments_in
from cardlab.screens.exercises.problem import version

FOLDER = Path(__file__).parents[1] / "notebooks" / "lessons"
slowest: dict[str, float] = {"question": 0, "exercise": 0}


def timed(kind: str, work: Callable[..., Any]) -> Callable[..., Any]:
    def run(*given: Any) -> Any:
        start = time.process_time()
        result = work(*given)
        slowest[kind] = max(slowest[kind], 1000 * (time.process_time() - start))
        return result

    return run


if __name__ == "__main__":
    _exact.counted_deals = timed("question", _exact.counted_deals)  # every exact answer uses it
    for name in LESSONS:
        notebook = FOLDER / f"{name}.ipynb"
        cells = json.loads(notebook.read_text(encoding="utf-8"))["cells"]
        exec("\n".join("".join(c["source"]) for c in cells if c["cell_type"] == "code"), {})
        for asked in experiments_in(notebook):
            distribution(asked.question, asked.given)
        for place, exercise in enumerate(exercises_of(name)):
            for seed in range(10):
                timed("exercise", version)(exercise, seed, place)
    report("the slowest exact question in a lesson", slowest["question"], 100, "ms")
    report("the slowest exercise to make", slowest["exercise"], 100, "ms")
