"""What this lesson counts as the reader plays."""

from typing import Any

from cardlab.course.probability_2_long_run import PLACES, where_it_fell
from cardlab.screens.tallies.tally import Tally


def _faces_and_result(before: Any, after: Any) -> tuple[str, str]:
    first, second = before.position.ends
    return "same face" if first.face == second.face else "different faces", where_it_fell(after)


FACES = Tally("Turns, by their faces", _faces_and_result, ["different faces", "same face"], PLACES)
