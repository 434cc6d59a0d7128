"""One question with a checked answer, and the kind of answer that it takes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any, TypeAlias

from cardlab.cards import Card
from cardlab.questions.forms import form_named
from cardlab.questions.formula import Formula
from cardlab.questions.kinds.choice import Choice, label_among
from cardlab.questions.kinds.expression import Expression
from cardlab.questions.kinds.fill_in import FillIn
from cardlab.questions.kinds.kind import Kind, Mark, rounded
from cardlab.questions.kinds.number import TOLERANCE, Number
from cardlab.questions.kinds.parts import Following, Parts
from cardlab.questions.kinds.ticks import Ticks
from cardlab.questions.kinds.written import Written
from cardlab.questions.parse_number import Wanted
from cardlab.text.ids import digest
from cardlab.text.numbers import is_number
from cardlab.text.refusal import Refusal
from cardlab.ui.figures import claim, described
from cardlab.ui.prose import Worked, deferring

MOST_MARKS = 100


@dataclass(frozen=True)
class Problem:
    """A question for `exercises` and `worksheet`. Its text, hint and solution are Markdown.

    `answer` is a number; one of `choices`, or a set of them to tick; a tree, Venn diagram, two-way
    table or distribution to fill in, at the places or groups of them that are `blank`; or, in one
    of several `parts`, a function of earlier parts. With `marks` and no answer, it is written, and
    the teacher marks it. `slips` maps typical wrong answers to what to say about each. `kind` is
    "chance", "count" or "number"; left out, it goes by the answer's type. `form` is "simplest",
    "decimal", "percentage", or a rounding such as "3 s.f." or "2 d.p.". With `plain`, working such
    as 4! must be worked out. `cards` are drawn under the question, and so is whatever it `shows`.
    """

    text: str
    answer: Any = None
    hint: str = field(default="", kw_only=True)
    solution: str | Worked = field(default="", kw_only=True)
    slips: Mapping[Any, Any] = field(default_factory=dict, kw_only=True)
    choices: Sequence[Any] = field(default=(), kw_only=True)
    cards: Sequence[Card] = field(default=(), kw_only=True)
    kind: Wanted | None = field(default=None, kw_only=True)
    plain: bool = field(default=False, kw_only=True)
    marks: int = field(default=0, kw_only=True)  # left out, 1, or the sum of its parts' marks
    parts: Mapping[str, "Problem"] = field(default_factory=dict, kw_only=True)
    form: str | None = field(default=None, kw_only=True)
    shows: Any = field(default=None, kw_only=True)
    blank: str | Sequence[str] | None = field(default=None, kw_only=True)

    def __post_init__(self) -> None:
        if not isinstance(self.choices, list | tuple):
            object.__setattr__(self, "choices", () if self.choices is None else (*self.choices,))
        if self.kind not in (None, *TOLERANCE):
            raise Refusal(f'kind is "chance", "count" or "number", not {self.kind!r}.')
        if type(self.marks) is not int or not 0 <= self.marks <= MOST_MARKS:
            raise Refusal(f"marks is a whole number from 1 to {MOST_MARKS}, not {self.marks!r}.")
        if not (isinstance(self.solution or "", str) or hasattr(self.solution, "_node")):
            raise TypeError("A solution is some text, or a working from cl.explain(question).")
        if self.parts:
            self._check_parts()
        if self.shows is not None:
            claim(self.shows)
        if self.form and not isinstance(self._kind, Number | FillIn | Following):
            raise Refusal("Only an answer that is a number can have a form.")
        if self.blank is not None and not isinstance(self._kind, FillIn | Following):
            raise Refusal("Only an answer that is a diagram, such as cl.tree(...), has blanks.")
        if isinstance(self._kind, Number | Choice):  # in some versions, a slip is right by luck
            slips = {slip: said for slip, said in self.slips.items() if slip != self.answer}
            object.__setattr__(self, "slips", slips)
        object.__setattr__(
            self, "marks", sum(p.marks for p in self.parts.values()) or self.marks or 1
        )

    def _check_parts(self) -> None:
        if not (
            isinstance(self.parts, Mapping)
            and all(isinstance(each, Problem) and not each.parts for each in self.parts.values())
        ):
            raise Refusal(
                'Give parts as {"a": cl.Problem(...), "b": cl.Problem(...)}, none with parts of '
                "its own."
            )
        if self.answer is not None or self.choices or self.slips:
            raise Refusal("A problem with parts has no answer of its own. Give it to a part.")
        if self.marks not in (0, total := sum(each.marks for each in self.parts.values())):
            raise Refusal(f"The parts have {total} marks in all. Give marks to each part instead.")

    def __repr__(self) -> str:
        return f"Problem({self.text!r}, ...)"  # a notebook would store the answer otherwise

    @cached_property
    def _kind(self) -> Kind:
        answer = self.answer
        if self.parts:
            return Parts(self.parts)
        if callable(answer) and not (self.choices and label_among(self.choices, answer)):
            return Following(answer)
        if self.choices:
            several = isinstance(answer, set | frozenset) and not label_among(self.choices, answer)
            return (Ticks if several else Choice)(self.choices, answer, self.slips)
        if isinstance(answer, Formula):
            return Expression(answer, self.slips)
        if answer is None and self.marks:
            return Written(self.marks)
        form = form_named(self.form) if self.form else None
        if diagram := getattr(answer, "_diagram", None):
            return FillIn(diagram, self.blank, self.slips, self.text, self.plain, form)
        if hasattr(type(answer), "_is_tapped"):
            from cardlab.questions.kinds.shade import Shade  # here, as it loads numpy

            return Shade(answer, self.slips)
        if not all(map(is_number, (answer, *self.slips))):
            raise TypeError(
                "An answer or slip must be a number, such as cl.P(event). "
                "For an answer in words, list the choices=[...]."
            )
        solution = self.solution if isinstance(self.solution, str) else ""
        return Number(answer, self.slips, self.kind, self.text, solution, self.plain, form)

    @property
    def blanks(self) -> dict[str, Any]:
        """The name and the right value of each blank, or whether each place is to be shaded."""
        if isinstance(self._kind, FillIn):
            return {name: place.value for name, place in self._kind.blanks.items()}
        return getattr(self._kind, "blanks", {})

    def mark(self, given: Any) -> Mark:
        """Mark a student's answer. The result has a `verdict`, a `response` and its `points`.

        The verdict is "right", "wrong" or "unclear", which costs no try. What only a teacher can
        mark is "written". Give ticks as a list, and parts or blanks as a dictionary by name.

        >>> from fractions import Fraction
        >>> Problem("Two aces?", Fraction(1, 221)).mark("4/52 × 3/51").verdict
        'right'
        """
        try:
            mark = self._kind.mark(self._kind.read(given))
        except Refusal as unclear:
            return Mark("unclear", str(unclear))
        return mark._replace(points=rounded(mark.points * self.marks))

    @cached_property
    def _seen(self) -> list[str]:
        """What the student is shown beside its text, its choices and its cards."""
        return ([] if self.shows is None else [described(self.shows)]) + self._kind.seen()

    @cached_property
    def _summary(self) -> list[str]:
        return ([] if self.shows is None else [described(self.shows)]) + self._kind.summary()


def parts_of(problem: Problem) -> Mapping[str, Problem]:
    """Each with its right answer. A problem with no parts is its own only part, named ""."""
    return problem._kind.parts if isinstance(problem._kind, Parts) else {"": problem}


def in_pieces(problem: Problem) -> bool:
    """Whether an answer to it can be partly right."""
    return bool(problem.parts) or problem._kind.is_drawn


def digest_of(problem: Problem) -> str:
    """Of what the student sees. With the answer in it, trying answers would find the right one."""
    cards = [card.label for card in problem.cards]
    return digest([problem.text, [*problem.choices], cards, *problem._seen])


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
    before = deferring.set(seed != 0)  # that of the samples, in which mistakes are to be met
    try:
        problem = exercise(rng) if callable(exercise) else exercise
    finally:
        deferring.reset(before)
    if not isinstance(problem, Problem):
        raise TypeError(
            f"Exercise {place + 1} is {problem!r}. Each must be a cl.Problem(text, answer), "
            "or a function that takes a random.Random and returns one."
        )
    if isinstance(problem._kind, Following):
        raise Refusal(
            f"The answer to exercise {place + 1} is a function. Only one of several parts can "
            "follow from others: give its value instead."
        )
    return problem
