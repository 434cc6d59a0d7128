"""Waiting, checked without the odds library."""

from fractions import Fraction
from itertools import product
from math import comb

import pytest

import cardlab as cl
from cardlab.course.probability_11_waiting import exercises as lesson
from cardlab.questions.problem import version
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
    assert cl.P(page.rolls <= 6) == 1 - Fraction(5, 6) ** 6 == pytest.approx(2 / 3, abs=0.005)
    assert cl.E(page.rolls - 10, given=page.rolls > 10) == 6
    assert [mean_wait(Fraction(new, 4)) for new in (3, 2, 1)] == [Fraction(4, 3), 2, 4]
    assert [mean_wait(Fraction(1, n)) for n in (3, 8, 20)] == [3, 8, 20]
    assert cl.P(page.play_for(10).end > 0) == 1 - ruined(2, 10) == Fraction(2, 10)
    assert 1 - ruined(1, 10) == Fraction(1, 10)
    assert [mean_wait(Fraction(len(throws([total])), 36)) for total in (12, 7)] == [36, 6]


def throws(totals):
    return [f"{a}, {b}" for a, b in product(range(1, 7), repeat=2) if a + b in totals]


def test_waiting_for_a_total():
    for problem in (version(lesson.wait_for_a_total, seed, 0) for seed in range(25)):
        free = throws(numbers(problem))
        wait = mean_wait(Fraction(len(free), 36))
        assert problem.mark({"a": free, "b": str(wait)}).verdict == "right"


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


@pytest.mark.parametrize("exercise", lesson.EXERCISES[:-1])
def test_every_version_of_an_exercise(exercise):
    check_versions(exercise, globals()[exercise.__name__])
