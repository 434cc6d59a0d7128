"""What this lesson counts as the reader plays."""

from typing import Any

from cardlab.screens.tallies.tally import Tally

PLACES = ["between", "outside"]


def where_it_fell(state: Any) -> str:
    bet = state.position.last
    low, high = sorted(card.letter for card in bet.ends)
    return "between" if low < bet.card.letter < high else "outside"


BETS = Tally("Where the third card fell", lambda _, after: where_it_fell(after), PLACES)
