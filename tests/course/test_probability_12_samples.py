"""Samples, checked without the odds library."""

from fractions import Fraction
from math import comb, isqrt, sqrt

import pytest

import cardlab as cl
from cardlab.course.probability_12_samples import exercises as lesson
from tests.course.by_hand import check_versions, numbers
from tests.course.notebook_names import names_in

YES = Fraction(3, 5)


def chance_of(asked, yeses):
    return sum(comb(asked, k) * YES**k * (1 - YES) ** (asked - k) for k in yeses)


def test_the_lessons_results():
    page = names_in("probability-12-samples")
    for size, mean in page.means.items():
        assert cl.SD(mean) == pytest.approx(sqrt(35 / 12 / size))
    assert cl.P(page.yeses <= 5) == chance_of(10, range(6))
    assert cl.P(page.hundred <= 50) == chance_of(100, range(51))
    assert cl.P(abs(page.hundred - 60) <= 10) == chance_of(100, range(50, 71))
    for sample, n in ((page.village, 1_000), (page.city, 100_000)):
        ways = sum(comb(6 * n, k) * comb(4 * n, 100 - k) for k in range(50, 71))
        assert cl.P(abs(sample.count("yes") - 60) <= 10) == Fraction(ways, comb(10 * n, 100))
        assert round(100 * ways / comb(10 * n, 100)) == 97


def test_the_coding_check():
    assert cl.check("margin-of-error", lambda k, n: (k / n - 1 / sqrt(n), k / n + 1 / sqrt(n)))
    assert "not (0.35, 0.55)" in repr(cl.check("margin-of-error", lambda k, n: k / n))


def scale_up(problem):
    asked, cyclists, school = numbers(problem)
    return Fraction(cyclists, asked) * school


def the_margin(problem):
    return Fraction(1, isqrt(*numbers(problem)))


def call_the_poll(problem):
    asked, share = numbers(problem)
    if abs(share - 50) <= 100 / sqrt(asked):
        return "It is too close to call"
    return f"{'More' if share > 50 else 'Fewer'} than half say yes"


def how_many_to_ask(problem):
    asked, sharper = numbers(problem)
    return round((1 / sqrt(asked) / sharper) ** -2)


def a_samples_mean(problem):
    spread, size = numbers(problem)
    return sqrt(size * spread**2) / size


@pytest.mark.parametrize("exercise", lesson.EXERCISES)
def test_every_version_of_an_exercise(exercise):
    check_versions(exercise, globals()[exercise.__name__])
