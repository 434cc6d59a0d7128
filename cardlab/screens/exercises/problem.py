"""One question with a checked answer, and how an answer to it is marked."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import floor, log10
from random import Random
from typing import Any, Literal, NamedTuple, TypeAlias

from cardlab.cards import Card
from cardlab.ui.numbers import brief, decimal, exact, is_number, with_decimal
from cardlab.ui.parse_number import Typed, Wanted, read_number
from cardlab.ui.refusal import Refusal
from cardlab.ui.wording import listed

TOLERANCE: dict[Wanted, str] = {
    "chance": "A fraction must be exact. A decimal or percentage needs two significant figures.",
    "count": "Give the exact whole number.",
    "number": "A fraction must be exact. A decimal needs two significant figures.",
}


class Mark(NamedTuple):
    verdict: Literal["right", "wrong", "unclear"]  # an unclear answer does not count as a try
    response: str


@dataclass(frozen=True)
class Problem:
    """A question for `exercises` and `worksheet`.

    `answer` is a number, or one of `choices`. `slips` maps typical wrong answers to what to say
    about each. `kind` is "chance", "count" or "number"; left out, it goes by the answer's type.
    `cards` are drawn under the question.
    """

    text: str
    answer: Any
    hint: str = field(default="", kw_only=True)
    solution: str = field(default="", kw_only=True)
    slips: Mapping[Any, str] = field(default_factory=dict, kw_only=True)
    choices: Sequence[str] = field(default=(), kw_only=True)
    cards: Sequence[Card] = field(default=(), kw_only=True)
    kind: Wanted | None = field(default=None, kw_only=True)

    def __post_init__(self) -> None:
        if self.choices and not any(
            self.answer is c or str(self.answer) == c for c in self.choices
        ):
            raise Refusal(f"The answer must be one of the choices: {listed(self.choices, 'or')}.")
        if not self.choices and not all(map(is_number, (self.answer, *self.slips))):
            raise TypeError(
                "An answer or slip must be a number, such as cl.P(event). "
                "For an answer in words, list the choices=[...]."
            )
        if self.kind not in (None, *TOLERANCE):
            raise Refusal(f'kind is "chance", "count" or "number", not {self.kind!r}.')

    def __repr__(self) -> str:
        return f"Problem({self.text!r}, ...)"  # a notebook would store the answer otherwise

    @property
    def _wanted(self) -> Wanted:
        if self.kind:
            return self.kind
        if isinstance(self.answer, int):
            return "count" if self.answer >= 0 else "number"
        return "chance" if 0 <= self.answer <= 1 else "number"

    @property
    def _shown_answer(self) -> str:
        if self.choices:
            return str(self.answer)
        answer = Fraction(exact(self.answer))
        if answer.denominator == 1:
            return f"{answer.numerator:,}"
        if isinstance(self.answer, float):
            return decimal(answer)
        return with_decimal(answer) if brief(answer) == str(answer) else brief(answer)

    def _readable(self, given: str) -> bool:
        try:
            read_number(given, self._wanted)
        except Refusal:
            return False
        return True

    def _mark(self, given: str) -> Mark:
        if self.choices:
            right = given == str(self.answer)
            return Mark("right", "") if right else Mark("wrong", self.slips.get(given, ""))
        try:
            typed = read_number(given, self._wanted)
        except Refusal as unclear:
            return Mark("unclear", str(unclear))
        answer = Fraction(exact(self.answer))
        # The nearest decides, in case a slip is within rounding of the answer.
        known = {Fraction(exact(slip)): said for slip, said in self.slips.items()} | {answer: ""}
        nearest = min(known, key=lambda value: (abs(value - typed.value), value != answer))
        for value in (nearest, answer):
            if self._matches(typed, value):
                return Mark("right", "") if value == answer else Mark("wrong", known[value])
        if self._wanted == "count":
            return Mark("wrong", "")
        if typed.rounded and abs(typed.value - answer) <= typed.precision / 2:
            return Mark("unclear", "That is too rough to tell. Give another digit.")
        if typed.value % 1 and abs(typed.value - answer) <= leeway_of(answer):
            return Mark(
                "unclear", "That is close, but a fraction must be exact. Or give a decimal."
            )
        return Mark("wrong", "")

    def _matches(self, typed: Typed, value: Fraction) -> bool:
        if typed.value == value:
            return True
        if self._wanted == "count" or (self._wanted == "chance" and typed.value in (0, 1)):
            return False
        if not typed.rounded and typed.value % 1 and not isinstance(self.answer, float):
            return False
        leeway, short_by = leeway_of(value), abs(value) - abs(typed.value)
        # 0.66 for 2/3 is cut short rather than rounded, and that is good enough.
        cut = (
            typed.precision == 2 * leeway and typed.value * value > 0 and 0 < short_by < 2 * leeway
        )
        return cut or abs(typed.value - value) <= leeway


def leeway_of(value: Fraction) -> Fraction:
    """Half a unit in the second significant figure."""
    return Fraction(10) ** (floor(log10(abs(value))) - 1) / 2 if value else Fraction(0)


# A problem, or a function that makes a version of one from some randomness.
Exercise: TypeAlias = Problem | Callable[[Random], Problem]


def version(
    exercise: Exercise, seed: int, place: int, number: int = 0, *, key: int | str | None = None
) -> Problem:
    """`key` seeds it instead of its place."""
    rng = Random(f"{seed}/{place if key is None else key}/{number}")
    problem = exercise(rng) if callable(exercise) else exercise
    if not isinstance(problem, Problem):
        raise TypeError(
            f"Exercise {place + 1} is {problem!r}. Each must be a cl.Problem(text, answer), "
            "or a function that takes a random.Random and returns one."
        )
    return problem
