"""What several bots share: ways to choose a move, and sums and phrases for their reasons."""

from collections.abc import Callable, Iterable, Mapping
from math import comb
from random import Random
from typing import Any, TypeVar

from cardlab.bots.advice import figure
from cardlab.engine import pick

T = TypeVar("T")


def best(choices: Iterable[T], worth: Callable[[T], Any], rng: Random) -> T:
    """The choice that is worth most. Equal ones are chosen between at random."""
    rated = [(worth(choice), choice) for choice in choices]
    most = max(rating for rating, _ in rated)
    return pick([choice for rating, choice in rated if rating == most], rng)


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


def adjusted(counted_chance: float, chance: float, because: str) -> str:
    """To follow a count of cards, when more than that count goes into a figure."""
    if figure(counted_chance) == figure(chance):
        return ""
    return (
        f" That alone is {figure(counted_chance)}, but {because}, which makes it {figure(chance)}."
    )


def of_unseen(count: int, unseen: int, does: str, do: str) -> str:
    """The start of a sentence: "3 of the 19 unseen cards beat it"."""
    if unseen == 1:
        return f"{'The one' if count else 'No'} unseen card {does}"
    return f"{count or 'None'} of the {unseen} unseen cards {does if count < 2 else do}"
