"""What this lesson counts as the reader plays."""

from typing import Any

from cardlab.course.probability_2_long_run import PLACES, where_it_fell
from cardlab.screens.tallies.tally import Tally


def _last_and_this(before: Any, after: Any) -> tuple[str, str] | None:
    if before.position.last is None:
        return None
    return f"after {where_it_fell(before)}", where_it_fell(after)


RUNS = Tally("Turns, by the one before", _last_and_this, ["after between", "after outside"], PLACES)
