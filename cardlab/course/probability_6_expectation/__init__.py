"""What this lesson counts as the reader plays."""

from typing import Any

from cardlab.course import YOU
from cardlab.screens.tallies.tally import Tally


def _trick_score(before: Any, after: Any) -> int | None:
    finished = len(after.position.played) > len(before.position.played)
    return after.scores[YOU] - before.scores[YOU] if finished else None


TRICKS = Tally("Scores for a trick", _trick_score)
