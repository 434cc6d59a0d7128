"""The odds that the two word games share."""

from collections.abc import Sequence

from cardlab.bots.advice import Odds
from cardlab.bots.reasoning import at_least_one
from cardlab.cards import Card

_AWKWARD = "JQXZ"


def awkward_letters(pool: Sequence[Card], drawn: int) -> Odds:
    """The chance of meeting a hard letter among the next cards."""
    hard = sum(card.letter in _AWKWARD for card in pool)
    return Odds(
        "Your next hand has a new J, Q, X or Z",
        at_least_one(hard, len(pool), drawn),
        reason=f"You get {drawn} of {len(pool)} cards, which include {hard or 'none'} of those.",
    )
