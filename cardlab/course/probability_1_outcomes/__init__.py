"""What this lesson counts as the reader plays."""

from typing import Any

from cardlab.course import YOU
from cardlab.screens.tallies.tally import Tally


def _king_or_three(before: Any, after: Any) -> str | None:
    if before.player != YOU:
        return None
    card = after.history[-1].move.card
    return "a King or a 3" if card.face == "K" or card.number == 3 else "neither"


KINGS_AND_THREES = Tally("Cards played", _king_or_three, ["a King or a 3", "neither"])
