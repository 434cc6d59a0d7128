"""What the ordering lessons' exercises share."""

from collections.abc import Callable, Mapping
from itertools import product
from random import Random
from typing import Any

from cardlab.cards import CUBE, Card
from cardlab.engine import shuffled
from cardlab.orders import Order, linear_order

SUIT_LINE = linear_order("suit", ["Rock", "Paper", "Scissors"])
LINES = {"number": "number (1 < 2 < 3)", "kingdom": "Kingdom (Jack < Queen < King)"}
THREE_LINES = f"{LINES['number']}, {LINES['kingdom']} and suit (Rock < Paper < Scissors)"
TIE = "They tie"


def dealt(size: int, rng: Random, wanted: Callable[[list[Card]], object] = bool) -> list[Card]:
    """Some cube cards, dealt again until they are as `wanted`."""
    while not wanted(hand := shuffled(CUBE, rng)[:size]):
        pass
    return hand


def other_than(answer: object, slips: Mapping[Any, str]) -> dict[Any, str]:
    """The slips, less any that lands on the answer by luck."""
    return {slip: response for slip, response in slips.items() if slip != answer}


def higher(attribute: str) -> Order:
    return Order(attribute, lambda a, b: getattr(a, attribute) - getattr(b, attribute))


def fault_in_comparison(work: Any, right: Order) -> str:
    """What is wrong with a function that should say whether one cube card beats another."""
    if not callable(work):
        return "Give a function of two cards, such as lambda a, b: a.number > b.number."
    for a, b in product(CUBE, CUBE):
        said, wins = work(a, b), right.beats(a, b)
        if not isinstance(said, bool):
            return f"For {a} and {b} it gives {said!r}. It should give True or False."
        if said != wins:
            return (
                f"For {a} and {b} it gives {said}, but should give {wins}. {right.explain(a, b)}."
            )
    return ""
