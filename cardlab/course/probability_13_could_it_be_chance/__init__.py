"""What this lesson counts as the reader plays."""

from typing import Any

from cardlab.course import YOU
from cardlab.screens.tallies.tally import Tally


def _duel(before: Any, after: Any) -> tuple[str, str] | None:
    if not before.position.led:
        return None
    won = after.position.last.winner == YOU
    return "answering" if before.player == YOU else "leading", "won" if won else "did not"


DUELS = Tally("Duels, by who led", _duel, ["answering", "leading"], ["won", "did not"])
