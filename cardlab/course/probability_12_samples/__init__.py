"""What this lesson counts as the reader plays."""

from typing import Any

from cardlab.course.probability_7_sums import first_total
from cardlab.screens.tallies.tally import Tally


def _first_mean(before: Any, after: Any) -> float | None:
    total = first_total(before, after)
    return None if total is None else total / 4


MEANS = Tally("Means of the first four cards", _first_mean)
