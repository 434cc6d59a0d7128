"""What this lesson counts as the reader plays."""

from typing import Any

from cardlab.screens.tallies.tally import Tally


def _tie(before: Any, after: Any) -> str | None:
    if not before.position.led:
        return None
    return "a tie" if after.position.last.winner is None else "a winner"


TIES = Tally("Duels", _tie, ["a tie", "a winner"])
