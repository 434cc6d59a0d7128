"""Waiting, checked without the odds library."""

from fractions import Fraction
from math import comb

import pytest

import cardlab as cl
from cardlab.course.probability_11_waiting import exercises as lesson
from tests.course.by_hand import check_versions, numbers
from tests.course.notebook_names import names_in


def mean_wait(chance):
    """By adding up the series, and not by the rule that the lesson teaches."""
    total = sum(k * float(1 - chance) ** (k - 1) * float(chance) for k in range(1, 2000))
    return Fraction(total).limit_denominator(1000)


def boxes_for(toys):
    return sum(mean_wait(Fraction(left, toys)) for left in range(1, toys + 1))


def ruined(coins, total):
    chances = [1.0] + [0.0] * total
    for _ in range(1500):
        chances[1:-1] = [(a + b) / 2 for a, b in zip(chances, chances[2:], strict=False)]
    return Fraction(chances[coins]).limit_denominator(100)


def test_the_lessons_results():
    page = names_in("probability-11-waiting")
    assert cl.E(page.rolls) == mean_wait(Fraction(1, 6)) == 6
    first_jack = sum(k * Fraction(comb(27 - k, 8), comb(27, 9)) for k in range(1, 20))
    assert cl.E(page.first_jack) == first_jack == Fraction(14, 5)
    assert cl.E(page.boxes) == boxes_for(4) == Fraction(25, 3)
    assert cl.P(page.walk.end == 5) == 1 - ruined(2, 5) == Fraction(2, 5)
    assert cl.P(page.years <= 10) == 1 - Fraction(9, 10) ** 10


def test_the_coding_check():
    assert cl.check("boxes-for-a-set", boxes_for)
    assert "not 8.33" in repr(cl.check("boxes-for-a-set", lambda toys: toys * toys))


def average_wait(problem):
    parts, golden = numbers(problem)
    return mean_wait(Fraction(golden, parts))


def still_waiting(problem):
    return mean_wait(Fraction(1, numbers(problem)[1]))


def soon_enough(problem):
    _, one_in, tries = numbers(problem)
    return sum(Fraction(one_in - 1, one_in) ** n / one_in for n in range(tries))


def finish_the_set(problem):
    toys, missing = numbers(problem)
    return sum(mean_wait(Fraction(left, toys)) for left in range(1, missing + 1))


def ruin(problem):
    yours, theirs = numbers(problem)
    return ruined(yours, yours + theirs)


@pytest.mark.parametrize("exercise", lesson.EXERCISES)
def test_every_version_of_an_exercise(exercise):
    check_versions(exercise, globals()[exercise.__name__])
