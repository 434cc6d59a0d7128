"""Small sums and phrases that several experts share."""

from collections.abc import Mapping, Sequence
from math import comb
from random import Random
from typing import TypeVar

from cardlab.bots._advice import Odds
from cardlab.cards import Card

T = TypeVar("T")
_AWKWARD = "JQXZ"


def at_least_one(wanted: int, among: int, drawn: int) -> float:
    """The chance that some cards drawn from `among` include one of the `wanted`."""
    return 1 - comb(among - wanted, drawn) / comb(among, drawn)


def drawn_by(weights: Mapping[T, float], rng: Random) -> T:
    """One of the keys, as often as its weight says."""
    left = rng.random() * sum(weights.values())
    for choice, weight in weights.items():
        left -= weight
        if left < 0:
            return choice
    return max(weights, key=weights.__getitem__)


def of_unseen(count: int, unseen: int, does: str, do: str) -> str:
    """The start of a sentence: "3 of the 19 unseen cards beat it"."""
    if unseen == 1:
        return f"{'The one' if count else 'No'} unseen card {does}"
    return f"{count or 'None'} of the {unseen} unseen cards {does if count < 2 else do}"


def awkward_letters(pool: Sequence[Card], drawn: int) -> Odds:
    """For the word games: the chance of meeting a hard letter among the next cards."""
    hard = sum(card.letter in _AWKWARD for card in pool)
    return Odds(
        "Your next hand has a new J, Q, X or Z",
        at_least_one(hard, len(pool), drawn),
        reason=f"You get {drawn} of {len(pool)} cards, which include {hard or 'none'} of those.",
    )
