"""What this lesson counts as the reader plays."""

from typing import Any

from cardlab.screens.tallies.tally import Tally

_SUITS = ["one suit", "two suits", "three suits"]


def _suits_shown(before: Any, after: Any) -> str:
    bet = after.position.last
    return _SUITS[len({card.suit for card in (*bet.ends, bet.card)}) - 1]


SUITS = Tally("Suits in each turn", _suits_shown, _SUITS)
