"""What the rules of thumb share."""

from collections.abc import Callable, Iterable
from random import Random
from typing import Any, TypeVar

from cardlab.engine import Move, View, pick

T = TypeVar("T")


def best(choices: Iterable[T], worth: Callable[[T], Any], rng: Random) -> T:
    """The choice that is worth most. Equal ones are chosen between at random."""
    rated = [(worth(choice), choice) for choice in choices]
    most = max(rating for rating, _ in rated)
    return pick([choice for rating, choice in rated if rating == most], rng)


def legal(view: View[Any], choice: object) -> Move:
    """The move that a bot means by a move, a card or some text. Raises IllegalMove."""
    return view.game.read(view.position, str(choice))
