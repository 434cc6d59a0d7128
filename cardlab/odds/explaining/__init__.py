"""A chance or an average, worked out by the method that a teacher would choose."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cached_property, partial
from math import isqrt, sqrt
from typing import NamedTuple, TypeAlias

from cardlab.odds._exact import E, P, TooManyToCount, Var
from cardlab.odds.checks import check_random
from cardlab.odds.explaining import (
    _averages,
    _counts,
    _formulas,
    _listing,
    _sorting,
    _stages,
    _waits,
)
from cardlab.odds.explaining._working import Piece, Query, Working, reworded, say
from cardlab.odds.nouns import rewording, without_brackets
from cardlab.odds.paths import TooManyPaths, as_answer, equated
from cardlab.odds.quantity import Quantity, as_event, as_quantity
from cardlab.odds.simulation import simulate
from cardlab.text.numbers import Exact, decimal, is_number, short_of_certain, whole
from cardlab.text.refusal import Refusal
from cardlab.text.wording import listed, quoted
from cardlab.ui.nodes import Node, el
from cardlab.ui.prose import deferring

Method: TypeAlias = Callable[[Query], Working | None]

_LONGEST_NAME, _LONGEST_ANSWER = 150, 36  # characters
# The first that fits a question is used.
_FOR_A_CHANCE = (
    _waits.chance_of_a_wait,
    _waits.remainder,
    _waits.chance_of_an_end,
    _sorting.regions,
    _sorting.two_way,
    _listing.one_outcome,
    _stages.few_picks,
    _listing.grid,
    _formulas.falling_product,
    _formulas.binomial,
    _formulas.separate_events,
    _listing.orders,
    _stages.paths,
    _counts.count,
    _listing.values,
    _stages.condition,
)
_FOR_AN_AVERAGE = (
    _waits.mean_wait,
    _averages.many_parts,
    _averages.by_first_stage,
    _averages.value_times_chance,
    _averages.parts,
)
_SPREADS = ("variance", "standard deviation")
_IN_FULL = {"P": "chance", "E": "expected value", "Var": "variance", "SD": "standard deviation"}
_OTHER_NAMES = {"count": "combinations", "bayes": "bayes’ rule", "bayes' rule": "bayes’ rule"}
_OTHER_NAMES |= {"sd": "standard deviation", "addition rule": "venn", "two-way table": "table"}


class _Worked(NamedTuple):
    value: Exact | float
    favourable: int
    total: int
    working: Working
    sought: str
    conclusion: str


class Explanation:
    """A `probability`, or an expected `value`, and the `method` that leads to it.

    Where deals are equally likely, it happens in `favourable` of them out of `total`. Otherwise
    those are the answer in its lowest terms.
    """

    def __init__(self, work: Callable[[], _Worked]) -> None:
        self._work = work

    @cached_property
    def _worked(self) -> _Worked:
        return self._work()

    def __getstate__(self) -> dict[str, _Worked]:
        return {"_worked": self._worked}  # a question's functions may not pickle

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Explanation) and repr(self) == repr(other)

    __hash__ = object.__hash__

    @property
    def value(self) -> Exact | float:
        return self._worked.value

    probability = value

    @property
    def favourable(self) -> int:
        return self._worked.favourable

    @property
    def total(self) -> int:
        return self._worked.total

    @property
    def method(self) -> str:
        return self._working.method

    @property
    def _working(self) -> Working:
        return self._worked.working

    def __repr__(self) -> str:
        lines = filter(None, (piece.text for piece in self._working.pieces))
        return "\n".join([*lines, self._worked.conclusion])

    def _pieces(self) -> list[Piece]:
        key = [say("C(n, k) is the number of ways to choose k from n.")] * ("C(" in repr(self))
        last = self._worked.conclusion
        return [*self._working.pieces, *key, Piece(last, el("p", el("b", last), style="margin:0"))]

    def _node(self) -> Node:
        return el(
            "div",
            [piece.node for piece in self._pieces()],
            style="display:grid;grid-template-columns:minmax(0,1fr);gap:.5em;overflow-wrap:anywhere",
        )

    def _repr_html_(self) -> str:
        return self._node()._repr_html_()


def explain(
    event: Quantity, given: Quantity | None = None, *, method: str | None = None, noun: str = ""
) -> Explanation:
    """The working behind `P(event)`, or behind `E(event)` if it is a number.

    >>> from cardlab import CUBE, random_hand
    >>> explain(random_hand(CUBE, 3).count(face="J") == 2)
    Sort the 27 cards into groups: 9 Jacks and 18 others.
    All deals, each as likely as any other:
      C(27, 3) = 2,925
    Deals in which it happens:
      2 Jacks, 1 other: C(9, 2) × C(18, 1) = 648
      648 in all
    P(the number of Jacks = 2) = 648/2,925 = 72/325 ≈ 0.2215

    `method` is one such as "tree", "grid", "table", "venn", "complement" or "combinations", or for
    a number "variance" or "standard deviation". `noun` is what is picked, such as "sweet".
    """
    check_random(event, given)
    if is_number(event):
        raise TypeError(
            "Give the question, and not its answer: cl.explain(event) in place of "
            'cl.explain(cl.P(event)), or cl.explain(x, method="variance").'
        )
    if not isinstance(noun, str) or not isinstance(method, str | None):
        raise TypeError('Give a method and a noun in quotes: method="tree", noun="counter".')
    later = deferring.get()
    explanation = Explanation(partial(_work, event, given, method, noun.strip(), strict=not later))
    if not later:
        explanation._worked  # noqa: B018 (so that a mistake is met where it is written)
    return explanation


def _work(
    event: Quantity, given: Quantity | None, method: str | None, noun: str, *, strict: bool
) -> _Worked:
    """Unless it is `strict`, a method that does not fit gives way to one that does."""
    question = Query(as_quantity(event), None if given is None else as_quantity(given), noun)
    average = _is_number(question)
    value = (E if average else P)(question.asked, question.given)
    working = None if method is None else _by_name(question, average, method, strict)
    working = working or _first_that_fits(question, average, value)
    letter = "Var" if working.method in _SPREADS else "E" if average else "P"
    value = Var(question.asked, question.given) if letter == "Var" else value
    favourable, total, last_step = value.numerator, value.denominator, working.last_step
    if not average and not question.staged:
        total = int(_counts.all_deals(question.parts) * (1 if given is None else P(given)))
        favourable = int(total * value)
    counted = working.method in ("count", "combinations", "none")
    if counted and not average and question.equally_likely:
        last_step = f"{whole(favourable)}/{whole(total)}"
    sought, pieces = _sought(question, letter), working.pieces
    conclusion = _conclusion(question, sought, last_step, value)
    if is_root := working.method == "standard deviation":
        pieces, conclusion = [*pieces, say(conclusion)], _root(value, question)
        sought = _sought(question, "SD")
    reword = rewording(question.roots, noun)
    working = working._replace(pieces=[reworded(piece, reword) for piece in pieces])
    return _Worked(
        sqrt(value) if is_root else value,
        favourable,
        total,
        working,
        reword(sought),
        reword(conclusion),
    )


def _sought(question: Query, letter: str) -> str:
    asked, given = question.asked, question.given
    said = without_brackets(str(asked))
    if given is not None:
        said += f", given {'that ' * (' ' in str(given))}{without_brackets(str(given))}"
    if len(said) > _LONGEST_NAME:
        return f"The {_IN_FULL[letter]}"
    return f"{letter}({said})"


def _conclusion(question: Query, left: str, last_step: str, value: Exact) -> str:
    answer, last_step = as_answer(value, question.write), last_step * ("about" not in last_step)
    if "about" in answer or len(answer) > _LONGEST_ANSWER:
        return f"{left}{f' = {last_step}' * bool(last_step)} ≈ {short_of_certain(value)}"
    return f"{left} = {equated(last_step, answer)}"


def _root(variance: Fraction, question: Query) -> str:
    root = Fraction(isqrt(variance.numerator), isqrt(variance.denominator))
    exact = root**2 == variance
    result = f"= {as_answer(root, question.write)}" if exact else f"≈ {decimal(sqrt(variance))}"
    inside = question.write(variance).removeprefix("≈ ")
    inside = f"({inside})" if "/" in inside else inside
    return f"The standard deviation is its square root: √{inside} {result}"


def _is_number(question: Query) -> bool:
    if question.asked._kind != "unknown":
        return question.asked._kind == "number"
    kinds = simulate(question.asked, 50, seed=0, progress=False)._totals.kinds
    return not any(issubclass(kind, bool | str) for kind in kinds)


def _tried(method: Method, question: Query) -> Working | None:
    with suppress(TooManyToCount, TooManyPaths):
        return method(question)
    return None


def _first_that_fits(question: Query, average: bool, value: Exact) -> Working:
    for method in _FOR_AN_AVERAGE if average else _FOR_A_CHANCE:
        if working := _tried(method, question):
            return working
    shrug = f"There is no short working for this one: the computer counted every {question.go.one}."
    return Working("none", [say(shrug)], value)


def _by_name(question: Query, average: bool, method: str, strict: bool) -> Working | None:
    wanted = " ".join(method.lower().split()).removesuffix(" diagram")
    wanted, fitting = _OTHER_NAMES.get(wanted, wanted), {}
    for name, working in _all_that_fit(question, average, wanted):
        if name.lower() == wanted:
            return working._replace(method=name)
        fitting[name] = f'"{name}"'
    if not strict:
        return None
    advice = f"Use {listed(fitting.values(), 'or')}, or leave" if fitting else "Leave"
    raise Refusal(f"The method {quoted(method)} does not fit this question. {advice} it out.")


def _all_that_fit(question: Query, average: bool, wanted: str) -> Iterator[tuple[str, Working]]:
    """By their names. A method that is asked for stretches further than it would unasked."""
    named: dict[str, Method] = {
        "tree": _stages.paths,
        "grid": _listing.grid,
        "table": _sorting.two_way,
        "venn": _sorting.regions,
        "combinations": _counts.count,
        "binomial": _formulas.binomial,
        "outcomes": _listing.one_outcome,
    }
    if average:
        named = {
            "table": _averages.value_times_chance,
            **dict.fromkeys(_SPREADS, _averages.variance),
        }
    chosen = Query(question.asked, question.given, question.noun, chosen=True)
    for name in sorted(named, key=wanted.__ne__):
        if working := _tried(named[name], chosen):
            yield name, working
    for method in _FOR_AN_AVERAGE if average else _FOR_A_CHANCE:
        if working := _tried(method, question):
            yield _OTHER_NAMES.get(working.method, working.method), working
    if not average and (working := _complement(question)):
        yield "complement", working


def _complement(question: Query) -> Working | None:
    opposite = Query(~as_event(question.asked), question.given, question.noun)
    value = P(opposite.asked, opposite.given)
    if (working := _first_that_fits(opposite, False, value)).method in ("none", "complement"):
        return None
    opening = say("Find the chance of the opposite, and take it from 1.")
    found = equated(working.last_step, question.write(value))
    pieces = [opening, *working.pieces, say(f"P(the opposite) = {found}".replace("= ≈", "≈"))]
    last = f"1 − {question.write(value)}" * ("≈" not in found)
    return Working("complement", pieces, 1 - working.answer, last)
