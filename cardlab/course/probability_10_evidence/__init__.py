"""What this lesson counts as the reader plays."""

from typing import Any

from cardlab.course import YOU
from cardlab.screens.tallies.tally import Tally


def _game_result(before: Any, after: Any) -> str | None:
    if not after.over:
        return None
    return "won" if after.winners == (YOU,) else "drew" if YOU in after.winners else "lost"


GAMES = Tally("Games played", _game_result, ["won", "drew", "lost"])
