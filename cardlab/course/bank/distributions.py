"""Exam-style exercises on distributions, and the binomial above all."""

from fractions import Fraction
from functools import cache
from math import comb
from random import Random

from cardlab.course._shared import some
from cardlab.course.bank._parts import different, question
from cardlab.engine import pick
from cardlab.odds import distribution, random_hand
from cardlab.questions.problem import Problem
from cardlab.text.numbers import formatted


def binomial(trials: int, percent: int) -> list[Fraction]:
    """The probability of each number of successes."""
    ways = (
        comb(trials, k) * percent**k * (100 - percent) ** (trials - k) for k in range(trials + 1)
    )
    return [Fraction(each, 100**trials) for each in ways]


def at_least(text: str, least: int, chances: list[Fraction], model: str) -> Problem:
    below = sum(chances[:least], Fraction(0))
    return Problem(
        f"{text}, to 3 significant figures.",
        1 - below,
        form="3 s.f.",
        marks=2,
        slips={
            below: f"That is P(X ≤ {least - 1}). Take it from 1.",
            chances[least]: f"That is exactly {least}. Include the larger numbers too.",
            1 - below - chances[least]: f"That leaves out {least} itself.",
        },
        hint="A calculator gives P(X ≤ x). Which x leaves just the numbers that you want?",
        solution=f"X ~ {model}.\nP(X ≥ {least}) = 1 − P(X ≤ {least - 1}) = "
        f"1 − {formatted(below, '.6f')} ≈ {formatted(1 - below, '#.3g')}.",
    )


def two_pies(rng: Random) -> Problem:
    return _two_pies(*different(rng, 2, 3, 7))


@cache
def _two_pies(apple: int, cherry: int) -> Problem:
    size = apple + cherry
    number = random_hand({"apple": apple, "cherry": cherry}, 2).count("apple")
    back, pairs = "The first pie is not put back.", size * (size - 1)
    return Problem(
        f"A tray holds {apple} apple pies and {cherry} cherry pies, which all look alike. Two "
        "are taken at random. $X$ is the number of apple pies taken.\n"
        "Complete the probability distribution of $X$.",
        distribution(number.named("X")),
        marks=3,
        slips={
            "0": {Fraction(cherry, size) ** 2: back},
            "1": {Fraction(apple * cherry, pairs): "The apple pie can be first or second."},
            "2": {Fraction(apple, size) ** 2: back},
        },
        hint="Sketch a tree. Which paths give each value of X?",
        solution=f"P(X = 0) = {cherry}/{size} × {cherry - 1}/{size - 1}\n"
        f"P(X = 1) = 2 × {apple}/{size} × {cherry}/{size - 1}, since there are two orders\n"
        f"P(X = 2) = {apple}/{size} × {apple - 1}/{size - 1}",
    )


def seeds_in_a_tray(rng: Random) -> Problem:
    seeds, percent = some(rng, 8, 12), pick((60, 65, 70, 75, 80), rng)
    chances, k, p = binomial(seeds, percent), seeds - some(rng, 3, 4), percent / 100
    q, ways, model = (100 - percent) / 100, comb(seeds, k), f"B({seeds}, {p})"
    exactly = Problem(
        f"Find the probability that exactly {k} seeds grow, to 3 significant figures.",
        chances[k],
        form="3 s.f.",
        marks=2,
        slips={chances[k] / ways: "That is one order. Multiply by the number of orders."},
        hint="Find the probability of one order, and then count the orders.",
        solution=f"The number that grow is X ~ {model}.\n"
        f"$\\binom{{{seeds}}}{{{k}}} \\times {p}^{k} \\times {q}^{seeds - k}$ ≈ "
        f"{formatted(chances[k], '#.3g')}.",
    )
    why = Problem(
        "State one assumption that you made in using a binomial distribution.",
        marks=1,
        solution="1 mark for either, in context: whether one seed grows is independent of the "
        "others; or every seed has the same probability of growing.",
    )
    most = at_least(f"Find the probability that at least {k + 2} grow", k + 2, chances, model)
    text = f"A gardener sows {seeds} seeds. In the long run, {percent}% of these seeds grow."
    return question(f"{text} Model the number that grow as binomial.", exactly, most, why)


EXERCISES = {two_pies: ("Two pies from a tray", 2), seeds_in_a_tray: ("Seeds in a tray", 3)}
