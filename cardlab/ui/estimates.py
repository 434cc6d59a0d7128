"""What long runs share: 95% intervals, and a progress bar."""

import sys
from math import sqrt
from typing import Any, NamedTuple

Z = 1.959964  # 95% of a bell curve lies within this many standard deviations


class Interval(NamedTuple):
    """A 95% interval. `value in interval` asks whether it covers a value."""

    low: float
    high: float

    def __contains__(self, value: Any) -> bool:
        return bool(self.low <= value <= self.high)


def wilson(share: float, trials: float) -> Interval:
    """The interval for a proportion. Unlike share ± error, it is honest near 0 and 1."""
    pull = Z * Z / trials
    middle = (share + pull / 2) / (1 + pull)
    half = sqrt(pull * (share * (1 - share) + pull / 4)) / (1 + pull)
    return Interval(middle - half if share > 0 else 0.0, middle + half if share < 1 else 1.0)


def progress_bar(total: int, unit: str, shown: bool = True) -> Any:
    """A bar for a terminal or a notebook. It appears only if the run turns out to be long."""
    from tqdm.auto import tqdm  # it loads ipywidgets, if it finds itself in a notebook

    class Bar(tqdm):  # type: ignore[misc]
        monitor_interval = 0  # no thread: a browser's Python has none

    shown = shown and sys.platform != "emscripten"  # a page would keep each frame of it
    return Bar(total=total, unit=f" {unit}", delay=0.5, leave=False, disable=not shown)
