"""What this lesson counts as the reader plays."""

from typing import Any

from cardlab.course import YOU
from cardlab.screens.tallies.tally import Tally


def first_total(before: Any, after: Any) -> int | None:
    """It is noted at the first move, before any card has been added."""
    hand = before.position.hands[YOU]
    return None if before.history else sum(card.number for card in hand)


TOTALS = Tally("Totals of the first four cards", first_total)
