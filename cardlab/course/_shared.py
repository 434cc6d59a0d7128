"""What the lessons' exercises share."""

from collections.abc import Callable, Sequence
from itertools import product
from random import Random
from typing import Any, NamedTuple

from cardlab.cards import CUBE, FACE_NAMES, SUIT_NAMES, Card
from cardlab.engine import pick, shuffled
from cardlab.orders import Order, linear_order
from cardlab.questions.problem import Problem

Check = Callable[[Any], str]  # says what is wrong with a student's work, or gives ""
LETTERS = [card.letter for card in CUBE]
_NOT_A_FUNCTION = "That is not a function. Write one with def, and check it by its name alone."
SUIT_LINE = linear_order("suit", ["Rock", "Paper", "Scissors"])
LINES = {"number": "number (1 < 2 < 3)", "kingdom": "Kingdom (Jack < Queen < King)"}
THREE_LINES = f"{LINES['number']}, {LINES['kingdom']} and suit (Rock < Paper < Scissors)"
TIE = "They tie"


class Feature(NamedTuple):
    """Something that nine of the cube cards have."""

    words: str
    attribute: str
    value: str | int

    def of(self, card: Any) -> Any:
        """Whether a card has it. For a random card, that is an event."""
        return getattr(card, self.attribute) == self.value

    def among(self, cards: list[Card]) -> int:
        return sum(map(self.of, cards))


FACES = [Feature(f"a {name}", "face", face) for face, name in FACE_NAMES.items()]
SUITS = [Feature(f"a {name} card", "suit", suit) for suit, name in SUIT_NAMES.items()]
NUMBERS = [Feature(f"a {number}", "number", number) for number in (1, 2, 3)]


def some(rng: Random, least: int, most: int) -> int:
    return pick(range(least, most + 1), rng)


def evenly(exercise: Callable[[Random], Problem], among: Sequence[int], rng: Random) -> Problem:
    """A version with each of these answers equally likely. A choice goes by its place."""
    wanted = pick(among, rng)
    while True:
        problem = exercise(rng)
        if wanted == (problem.choices.index(problem.answer) if problem.choices else problem.answer):
            return problem


def dealt(size: int, rng: Random, wanted: Callable[[list[Card]], object] = bool) -> list[Card]:
    """Some cube cards, dealt again until they are as `wanted`."""
    while not wanted(hand := shuffled(CUBE, rng)[:size]):
        pass
    return hand


def higher(attribute: str) -> Order:
    return Order(attribute, lambda a, b: getattr(a, attribute) - getattr(b, attribute))


def of_a_function(check: Check, otherwise: str = _NOT_A_FUNCTION) -> Check:
    """A check whose work must be a function. Anything else is told `otherwise`."""
    return lambda work: check(work) if callable(work) else otherwise


def of_a_comparison(right: Order) -> Check:
    """The check of a function that should say whether one cube card beats another."""
    example = "Give a function of two cards, such as lambda a, b: a.number > b.number."
    return of_a_function(lambda work: _fault_in_comparison(work, right), example)


def _fault_in_comparison(work: Any, right: Order) -> str:
    for a, b in product(CUBE, CUBE):
        said, wins = work(a, b), right.beats(a, b)
        if not isinstance(said, bool):
            return f"For {a} and {b} it gives {said!r}. It should give True or False."
        if said != wins:
            return (
                f"For {a} and {b} it gives {said}, but should give {wins}. {right.explain(a, b)}."
            )
    return ""
