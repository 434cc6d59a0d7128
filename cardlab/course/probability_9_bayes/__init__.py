"""What this lesson counts as the reader plays."""

from typing import Any

from cardlab.course import YOU
from cardlab.screens.tallies.tally import Tally


def _claim(before: Any, after: Any) -> tuple[str, str] | None:
    """The reader's own card, which is the only one that they always see."""
    if before.player != YOU or before.position.answering:
        return None
    [card] = before.position.hands[YOU]
    discarded = len(after.position.discards) > len(before.position.discards)
    return "a Jack" if card.face == "J" else "another card", "discarded" if discarded else "claimed"


CLAIMS = Tally("Cards taken", _claim, ["a Jack", "another card"], ["claimed", "discarded"])
