"""What this lesson counts as the reader plays."""

from itertools import pairwise
from typing import Any

from cardlab.engine.state import trail
from cardlab.screens.tallies.tally import Tally


def _waits_for_jacks(before: Any, after: Any) -> list[int]:
    """How many cards each of this turn's Jacks took, since the Jack before it."""
    bets = [state.position.last for state in trail(after)[1:]]
    cards = [card for bet in bets for card in (*bet.ends, bet.card)]
    places = [0] + [place for place, card in enumerate(cards, 1) if card.face == "J"]
    return [place - last for last, place in pairwise(places) if place > len(cards) - 3]


JACK_WAITS = Tally("Cards until a Jack", _waits_for_jacks)
