"""Exam-style exercises on independent events."""

from fractions import Fraction
from random import Random

from cardlab.course._shared import some
from cardlab.course.bank._parts import question, someone
from cardlab.course.bank.venn import Sets
from cardlab.engine import pick
from cardlab.questions.formula import Formula
from cardlab.questions.problem import Problem
from cardlab.text.numbers import formatted


def free_throws(rng: Random) -> Problem:
    name, percent, throws = someone(rng), pick((15, 20, 25, 30, 35, 40), rng), some(rng, 3, 5)
    hit, miss, none = percent / 100, (100 - percent) / 100, Fraction(100 - percent, 100) ** throws
    some_throws = Problem(
        f"Find the probability of scoring at least once in {throws} throws, to 3 decimal places.",
        1 - none,
        form="3 d.p.",
        marks=2,
        slips={
            none: "That is the probability of missing every time.",
            1 - Fraction(percent, 100) ** throws: "That is the probability of at least one miss.",
        },
        hint="What is the only way not to score at least once?",
        solution=f"All {throws} miss with probability ${miss}^{throws}$.\n"
        f"Take that from 1, to get {formatted(1 - none, '.3f')}.",
    )
    any_number = Problem(
        "Write an expression for the probability of scoring at least once in $n$ throws.",
        Formula(f"1 − {miss}^n"),
        marks=2,
        slips={
            f"{hit}n": "Adding the throws’ probabilities would soon give more than 1.",
            f"{miss}^n": "That is the probability of missing every time.",
            f"1 − {hit}^n": "That is the probability of at least one miss.",
        },
        hint="Do just what you did in (a), with n for the number of throws.",
        solution=f"All $n$ miss with probability ${miss}^n$. Take that from 1.",
    )
    text = f"In basketball, {name} scores from each free throw with probability {hit}."
    return question(f"{text} The throws are independent.", some_throws, any_number)


def independent_events(rng: Random) -> Problem:
    a, b = (Fraction(pick(tenths, rng), 10) for tenths in ((2, 3, 4, 6), (3, 4, 7, 8)))
    sets = Sets("AB", a * (1 - b), a * b, b * (1 - a), (1 - a) * (1 - b))
    p, q, both = float(a), float(b), float(a * b)
    return question(
        f"A and B are **independent** events, with $P(A) = {p}$ and $P(A \\cap B) = {both}$.",
        sets.to_fill(
            "For independent events, P(A ∩ B) = P(A) × P(B).",
            f"P(A ∩ B) = P(A) × P(B), so P(B) = {both} ÷ {p} = {q}.",
            *sets.rest_of_each(),
            marks=3,
        ),
        sets.chance(pick(("A ∪ B", "A′ ∪ B", "A ∪ B′"), rng)),
    )


EXERCISES = {
    free_throws: ("Free throws", 2),
    independent_events: ("Independence in a Venn diagram", 3),
}
