"""Expectation and variance, checked without the odds library."""

from fractions import Fraction
from itertools import permutations, product
from math import comb, sqrt
from statistics import mean, pvariance

import pytest

import cardlab as cl
from cardlab.course.probability_6_expectation import exercises as lesson
from cardlab.games.triads.rules import points
from cardlab.lessons.reader import read_once
from tests.course.by_hand import check_versions, numbers
from tests.course.handled import filled
from tests.course.notebook_names import names_in
from tests.released.stored_support import notebook_of

TRICKS = list(permutations("RPS" * 9, 3))


def test_the_score_follows_the_rules_of_triads():
    page = names_in("probability-6-expectation")
    scores = [points(*trick)[0] for trick in TRICKS]
    chances = {each: Fraction(scores.count(each), len(scores)) for each in sorted(set(scores))}
    assert dict(cl.distribution(page.score)) == chances
    assert [325 * each for each in chances.values()] == [36, 72, 28, 81, 72, 36]
    assert Fraction(sum(scores), len(scores)) == Fraction(53, 325)
    assert (round(mean(scores), 2), round(sqrt(pvariance(scores)), 1)) == (0.16, 2.4)
    assert (comb(27, 3), 9**3, 3 * comb(9, 3)) == (2925, 729, 252)
    costs = [0] * 44 + [120] * 5 + [400]
    assert cl.E(page.cost) == mean(costs) == 30 - 10
    assert round(sqrt(pvariance(costs))) == 65


def test_what_is_slid_and_filled_in():
    screens = read_once(notebook_of("probability-6-expectation")).screens
    spins = [0] * 5 + [2] * 3 + [10] * 2
    assert filled(screens["cardlab/ten-typical-spins"])[1:] == [f"{sum(spins)}", f"{mean(spins)}"]
    fair = screens["cardlab/fair-spinner"]()._slides
    assert fair.said[fair.names.index("24%")].startswith(
        f"The mean is {(2 * 30 + 10 * 24) // 100}. "
    )
    assert all("mean is 5. " in each for each in screens["cardlab/same-mean"]()._slides.said)
    assert filled(screens["cardlab/two-spreads"]) == ["5", f"{pvariance([0, 10])}", "5"]
    four = [*map(sum, product([0, 10], repeat=4))]
    assert filled(screens["cardlab/variances-add"]) == [
        f"{mean(four)}",
        f"{sqrt(pvariance(four)):g}",
    ]
    assert filled(screens["cardlab/trick-working"])[2] == f"{729 / 2925:.2f} − {252 / 2925:.2f}"
    assert filled(screens["cardlab/expectation-recap"])[2] == f"{mean([0, 8])}"


def test_the_coding_checks():
    assert cl.check("expected-value", lambda chances: sum(v * p for v, p in chances.items()))
    assert "plain average" in repr(cl.check("expected-value", lambda c: sum(c) / len(c)))
    assert "expected value is 2" in repr(cl.check("expected-value", max))
    (card,) = cl.random_cards(cl.CUBE, 1)
    assert cl.check("fair-game", card.number - 2)
    assert "is 2" in repr(cl.check("fair-game", card.number))
    assert "same on every deal" in repr(cl.check("fair-game", card.number * 0))


def one_card(problem):
    gain, loss = numbers(problem)
    return Fraction(9 * gain - 18 * loss, 27)


def score_sheet(problem):
    a, four, b, one, c, two = numbers(problem)
    return Fraction(a * four + b * one - c * two, a + b + c)


def spread(problem):
    return pvariance(map(Fraction, numbers(problem)))


def house_rules(problem):
    gain, loss, *_ = numbers(problem)
    return gain * Fraction(18 * 9, 26 * 25) - loss * Fraction(8 * 7, 26 * 25)


def many_rounds(problem):
    deviation, rounds = numbers(problem)
    return deviation * sqrt(rounds)


def raffle(problem):
    tickets, price, big, small = numbers(problem)
    return Fraction(tickets * price - big - 4 * small, tickets)


@pytest.mark.parametrize("exercise", lesson.OWN)
def test_every_version_of_an_exercise(exercise):
    check_versions(exercise, globals()[exercise.__name__])
