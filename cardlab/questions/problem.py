"""One question with a checked answer, and how an answer to it is marked."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, lru_cache
from random import Random
from typing import Any, Literal, NamedTuple, TypeAlias

from cardlab.cards import Card
from cardlab.questions import rounding
from cardlab.questions.own_words import OwnWords, has_percent
from cardlab.questions.parse_number import (
    LONGEST,
    Typed,
    Wanted,
    as_thousands,
    read_number,
    without_thousands_dots,
)
from cardlab.text.ids import digest
from cardlab.text.numbers import (
    brief,
    decimal,
    exact,
    is_number,
    short_of_certain,
    whole,
    with_decimal,
)
from cardlab.text.refusal import Refusal
from cardlab.text.wording import listed, quoted

TOLERANCE: dict[Wanted, str] = {
    "chance": "A fraction must be exact. A decimal or percentage needs two significant figures.",
    "count": "Give the exact whole number.",
    "number": "A fraction must be exact. A decimal needs two significant figures.",
}
_MOST_REMEMBERED = 500  # marks, for a problem that a whole class may share
_MOST_SHARED = 2000  # problems
_TOO_MANY_TO_TYPE = 10**30  # a count this large may be rounded


class Mark(NamedTuple):
    verdict: Literal["right", "wrong", "unclear"]  # an unclear answer does not count as a try
    response: str


@dataclass(frozen=True)
class Problem:
    """A question for `exercises` and `worksheet`.

    `answer` is a number, or one of `choices`, which may be words, numbers or cards. `slips` maps
    typical wrong answers to what to say about each. `kind` is "chance", "count" or "number"; left
    out, it goes by the answer's type.
    `cards` are drawn under the question. With `plain`, working such as 4! must be worked out.
    """

    text: str
    answer: Any
    hint: str = field(default="", kw_only=True)
    solution: str = field(default="", kw_only=True)
    slips: Mapping[Any, str] = field(default_factory=dict, kw_only=True)
    choices: Sequence[Any] = field(default=(), kw_only=True)
    cards: Sequence[Card] = field(default=(), kw_only=True)
    kind: Wanted | None = field(default=None, kw_only=True)
    plain: bool = field(default=False, kw_only=True)

    def __post_init__(self) -> None:
        if not isinstance(self.choices, list | tuple):
            object.__setattr__(self, "choices", () if self.choices is None else (*self.choices,))
        if self.choices and self._label_of(self.answer) is None:
            raise Refusal(f"The answer must be one of the choices: {listed(self._labels, 'or')}.")
        if not self.choices and not all(map(is_number, (self.answer, *self.slips))):
            raise TypeError(
                "An answer or slip must be a number, such as cl.P(event). "
                "For an answer in words, list the choices=[...]."
            )
        if self.kind not in (None, *TOLERANCE):
            raise Refusal(f'kind is "chance", "count" or "number", not {self.kind!r}.')
        slips = {slip: said for slip, said in self.slips.items() if slip != self.answer}
        object.__setattr__(self, "slips", slips)  # in some versions, a slip is right by luck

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
    def _labels(self) -> list[str]:
        """The choices as they are shown, and as a try at them is stored."""
        return list(dict.fromkeys(map(_label, self.choices)))

    def _label_of(self, value: object) -> str | None:
        """Of the choice that is written as this value is, or else that equals it."""
        alike = [c for c in self.choices if {str(c), _label(c)} & {str(value), _label(value)}]
        equal = alike or [c for c in self.choices if exact(c) == exact(value)]
        return _label(equal[0]) if equal else None

    @property
    def _shown_answer(self) -> str:
        if self.choices:
            return str(self._label_of(self.answer))
        answer = Fraction(exact(self.answer))
        if answer.denominator == 1:
            return whole(answer.numerator)
        if isinstance(self.answer, float):
            return short_of_certain(answer)
        return with_decimal(answer) if brief(answer) == str(answer) else brief(answer)

    def _read(self, given: str) -> Typed:
        large = self._wanted == "number" and abs(self.answer) >= 100
        typed = read_number(as_thousands(given) if large else given, self._wanted)
        if self.plain and typed.working:
            raise Refusal("Now work that out, and type the number that it comes to.")
        return typed

    @cached_property
    def _own_words(self) -> OwnWords:
        return OwnWords(self.text, self.solution, self._wanted, self._is_answer)

    def _is_answer(self, given: str) -> bool:
        return self._mark_text(given).verdict == "right"

    def _reading(self, given: str) -> str | None:
        """A number that can be read from it, once the problem's own units and words are gone."""
        if len(given) > LONGEST:
            return None
        own = self._own_words
        in_units = own.in_own_units(given)
        for text in (in_units, own.bare(in_units), given):
            with suppress(Refusal):
                self._read(text)
                return text
        return None

    def mark(self, given: str) -> Mark:
        """Mark what a student typed. The result has a `verdict` and a `response` to show them.

        The verdict is "right", "wrong" or "unclear", which costs no try.

        >>> Problem("Two aces?", Fraction(1, 221)).mark("4/52 × 3/51").verdict
        'right'
        """
        if self.choices:
            return self._mark_choice(given)
        given = str(given)[: 2 * LONGEST + len(self.solution)]  # still too long, if it was
        if (mark := self._marks.get(given)) is None:
            if len(self._marks) >= _MOST_REMEMBERED:
                self._marks.clear()
            mark = self._marks[given] = self._mark_afresh(given)
        return mark

    @cached_property
    def _marks(self) -> dict[str, Mark]:
        """Shared by equal problems, since many in a class get the same numbers and type alike."""
        slips = tuple(self.slips.items())
        return _marks_of(self.text, self.answer, self.solution, slips, self.kind, self.plain)

    def _mark_afresh(self, given: str) -> Mark:
        mark = self._mark_typed(given)
        if mark.verdict == "right" or len(given) > LONGEST:
            return mark
        dotless = without_thousands_dots(given)
        if dotless.count(".") < given.count(".") and self._mark_typed(dotless).verdict == "right":
            said = f"Do you mean {quoted(dotless)}? Then type it with no dot."
            return Mark("unclear", said)
        return mark

    def _mark_typed(self, given: str) -> Mark:
        as_typed = self._mark_text(given)
        if as_typed.verdict == "right":
            return as_typed
        own, reading = self._own_words, self._reading(given)
        if reading is None and own.is_from_solution(given):
            return Mark("right", "")
        with suppress(Refusal):
            if own.in_percent and self._is_answer(str(100 * read_number(given).value)):
                out_of_1 = Mark("unclear", "That is out of 1. This asks for it out of 100.")
                return Mark("right", "") if has_percent(given) else out_of_1
        return as_typed if reading in (None, given) else self._mark_text(reading or given)

    def _mark_text(self, given: str) -> Mark:
        try:
            return self._mark_number(given)
        except Refusal as unclear:
            return Mark("unclear", str(unclear))

    def _mark_choice(self, given: str) -> Mark:
        def tidied(text: str) -> str:
            return " ".join(text.casefold().split()).removesuffix(".")

        choices, label = self._labels, self._label_of(given)
        meant = [label] if label else [c for c in choices if tidied(c) == tidied(str(given))]
        if len(meant) != 1:
            return Mark("unclear", f"Choose one of these: {listed(choices, 'or')}.")
        if meant[0] == self._shown_answer:
            return Mark("right", "")
        slips = {self._label_of(slip): said for slip, said in self.slips.items()}
        return Mark("wrong", slips.get(meant[0], ""))

    def _is_written_as(self, typed: Typed) -> bool:
        """Whether a teacher's decimal, such as 0.167, is this fraction or working rounded."""
        if not isinstance(self.answer, float) or typed.rounded or typed.value in self.slips:
            return False
        written = read_number(repr(float(self.answer)))
        long = self.answer % 1 and abs(written.value) >= 100 * written.precision
        return bool(long) and rounding.rounds_to(written, typed.value)

    def _mark_number(self, given: str) -> Mark:
        typed, answer = self._read(given), Fraction(exact(self.answer))
        if rounding.is_exactly(typed, answer) or self._is_written_as(typed):
            return Mark("right", "")
        slips = {Fraction(exact(slip)): said for slip, said in self.slips.items()}
        slips.pop(answer, None)
        if self._wanted == "count" and answer < _TOO_MANY_TO_TYPE:
            if typed.rounded and rounding.rounds_to(typed, answer):
                return Mark("unclear", f"That is close. {TOLERANCE['count']}")
            return Mark("wrong", slips.get(typed.value, ""))

        sure = self._wanted == "chance" and typed.value in (0, 1)  # nearly certain is not certain
        if sure and not typed.rounded:
            return Mark("wrong", slips.get(typed.value, ""))
        rounded_slips = [slip for slip in slips if rounding.rounds_to(typed, slip)]
        cut_slips = [slip for slip in slips if rounding.is_cut_from(typed, slip)]
        rounded, cut = rounding.rounds_to(typed, answer), rounding.is_cut_from(typed, answer)
        enough = rounding.has_enough_figures(typed, answer) and not sure
        if (rounded and typed.rounded) or ((rounded or cut) and enough):
            if enough and not rounded_slips and (rounded or not cut_slips):
                return Mark("right", "")
            return Mark("unclear", "That is too rough to tell. Give another digit.")
        for slip in sorted(rounded_slips + cut_slips, key=lambda slip: abs(slip - typed.value)):
            if rounding.has_enough_figures(typed, slip):
                return Mark("wrong", slips[slip])
        unrounded = typed.working and not any(sign in given for sign in ".,%")
        if unrounded or not rounding.is_near(typed, answer):
            return Mark("wrong", "")
        if typed.rounded or typed.working or typed.value % 1 == 0:
            return Mark("unclear", "That is close, but a digit is off. Round only at the end.")
        return Mark("unclear", "That is close, but a fraction must be exact. Or give a decimal.")


@lru_cache(_MOST_SHARED, typed=True)
def _marks_of(*problem: Any) -> dict[str, Mark]:
    return {}


def _label(choice: object) -> str:
    if isinstance(choice, Card):
        return choice.label
    return decimal(choice, 10) if isinstance(choice, float) else str(choice)


def digest_of(problem: Problem) -> str:
    """Of what the student sees. With the answer in it, trying answers would find the right one."""
    return digest([problem.text, [*problem.choices], [card.label for card in problem.cards]])


# A problem, or a function that makes a version of one from some randomness.
Exercise: TypeAlias = Problem | Callable[[Random], Problem]


def version(
    exercise: Exercise,
    seed: int | str,
    place: int,
    number: int = 0,
    *,
    key: int | str | None = None,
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
