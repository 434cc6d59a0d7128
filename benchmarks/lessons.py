"""The slowest exact question in any lesson, exercise to make, and lesson to read."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from _report import report

from cardlab.course import LESSONS, exercises_of
from cardlab.lessons.reader import read
from cardlab.odds import _exact, distribution

FOLDER = Path(__file__).parents[1] / "notebooks" / "lessons"
slowest: dict[str, float] = {"question": 0, "exercise": 0, "reading": 0}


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
        page = timed("reading", read)(FOLDER / f"{name}.ipynb")
        for asked in (screen.asked for screen in page.screens.values() if screen.asked):
            distribution(asked.question, asked.given)
        exercises = exercises_of(name)
        for place in range(len(exercises)):
            for seed in range(10):
                timed("exercise", exercises.version)(place, seed)
    report("the slowest exact question in a lesson", slowest["question"], 100, "ms")
    report("the slowest exercise to make", slowest["exercise"], 100, "ms")
    report("the slowest lesson to read", slowest["reading"], 2000, "ms")
