"""A chance or an average, worked out by the method that a teacher would choose."""

from contextlib import suppress
from dataclasses import dataclass

from cardlab.odds._exact import E, P, TooManyToCount
from cardlab.odds.checks import check_random
from cardlab.odds.explaining import _averages, _counts, _formulas, _listing, _stages, _waits
from cardlab.odds.explaining._working import Query, Working, say
from cardlab.odds.paths import TooManyPaths
from cardlab.odds.quantity import Quantity, as_quantity
from cardlab.odds.simulation import simulate
from cardlab.text.numbers import Exact, short_of_certain, whole, with_decimal
from cardlab.ui.nodes import Node, el

_LONGEST_NAME, _LONGEST_ANSWER = 150, 36  # characters
# The first that fits a question is used.
_FOR_A_CHANCE = (
    _waits.chance_of_a_wait,
    _waits.chance_of_an_end,
    _listing.one_outcome,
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


@dataclass(frozen=True, repr=False)
class Explanation:
    """A `probability`, or an expected `value`, and the `method` that leads to it.

    Where deals are equally likely, it happens in `favourable` of them out of `total`. Otherwise
    those are the answer in its lowest terms.
    """

    value: Exact
    favourable: int
    total: int
    _conclusion: str
    _working: Working

    @property
    def probability(self) -> Exact:
        return self.value

    @property
    def method(self) -> str:
        return self._working.method

    def __repr__(self) -> str:
        return "\n".join([*filter(None, (p.text for p in self._working.pieces)), self._conclusion])

    def _node(self) -> Node:
        pieces = self._working.pieces
        key = "C(" in repr(self) and say("C(n, k) is the number of ways to choose k from n.").node
        return el(
            "div",
            [piece.node for piece in pieces],
            key,
            el("p", el("b", self._conclusion), style="margin:0"),
            style="display:grid;grid-template-columns:minmax(0,1fr);gap:.5em;overflow-wrap:anywhere",
        )

    def _repr_html_(self) -> str:
        return self._node()._repr_html_()


def explain(event: Quantity, given: Quantity | None = None) -> Explanation:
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
    """
    check_random(event, given)
    question = Query(as_quantity(event), None if given is None else as_quantity(given))
    average = _is_number(question)
    value = (E if average else P)(question.asked, question.given)
    favourable, total = value.numerator, value.denominator
    if not average and not question.staged:
        total = int(_counts.all_deals(question.parts) * (1 if given is None else P(given)))
        favourable = int(total * value)
    working = _first_that_fits(question, average, value)
    last_step = working.last_step
    counted = working.method in ("count", "grid", "none")
    if counted and not average and question.equally_likely:
        last_step = f"{whole(favourable)}/{whole(total)}"
    conclusion = _conclusion(question, average, last_step, value)
    return Explanation(value, favourable, total, conclusion, working)


def _conclusion(question: Query, average: bool, last_step: str, value: Exact) -> str:
    asked, given = question.asked, question.given
    said = str(asked) if given is None else f"{asked}, given that {given}"
    left = f"{'E' if average else 'P'}({said})"
    if len(said) > _LONGEST_NAME:
        left = "The expected value" if average else "The chance"
    answer = with_decimal(value)
    if "about" not in last_step and last_step.replace(",", "") not in ("", *answer.split()):
        left = f"{left} = {last_step}"
    too_long = "about" in answer or len(answer) > _LONGEST_ANSWER
    return f"{left} ≈ {short_of_certain(value)}" if too_long else f"{left} = {answer}"


def _is_number(question: Query) -> bool:
    if question.asked._kind != "unknown":
        return question.asked._kind == "number"
    kinds = simulate(question.asked, 50, seed=0, progress=False)._totals.kinds
    return not any(issubclass(kind, bool | str) for kind in kinds)


def _first_that_fits(question: Query, average: bool, value: Exact) -> Working:
    for method in _FOR_AN_AVERAGE if average else _FOR_A_CHANCE:
        with suppress(TooManyToCount, TooManyPaths):
            if working := method(question):
                return working
    shrug = f"There is no short working for this one: the computer counted every {question.go.one}."
    return Working("none", [say(shrug)], value)
