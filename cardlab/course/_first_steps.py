"""What the lessons' exercises share."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from random import Random
from typing import Any, NamedTuple

from cardlab.cards import CUBE, FACE_NAMES, SUIT_NAMES, Card
from cardlab.engine import pick
from cardlab.questions.problem import Problem

LETTERS = [card.letter for card in CUBE]
NOT_A_FUNCTION = "That is not a function. Write one with def, and check it by its name alone."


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


def slips(answer: Fraction | int, *typical: tuple[Fraction | int, str]) -> dict[Any, str]:
    """The typical wrong answers, less any that happens to be right in this version."""
    return {value: said for value, said in reversed(typical) if value != answer}
