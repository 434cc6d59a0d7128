"""Samples, checked without the odds library."""

from fractions import Fraction
from math import comb, isqrt, sqrt

import pytest

import cardlab as cl
from cardlab.course.probability_12_samples import exercises as lesson
from cardlab.questions.problem import version
from tests.course.by_hand import check_versions, numbers
from tests.course.notebook_names import names_in

YES = Fraction(3, 5)


def chance_of(asked, yeses):
    return sum(comb(asked, k) * YES**k * (1 - YES) ** (asked - k) for k in yeses)


def test_the_lessons_results():
    page = names_in("probability-12-samples")
    for size, mean in page.means.items():
        assert cl.SD(mean) == pytest.approx(sqrt(35 / 12 / size))
    assert cl.P(page.in_favour <= 5) == chance_of(10, range(6))
    assert [round(cl.SD(mean), 2) for mean in page.means.values()] == [1.71, 0.85, 0.43, 0.21]
    assert cl.P(page.percent_yes(100) <= 50) == chance_of(100, range(51))
    assert [round(100 * chance_of(n, range(n // 2 + 1))) for n in (10, 100)] == [37, 3]
    for n, margin in ((25, 20), (100, 10), (400, 5), (1600, 2.5)):
        assert margin == 100 / sqrt(n)
        assert chance_of(n, [k for k in range(n) if abs(100 * k - 60 * n) <= margin * n]) > 0.95
    assert sorted(card.number for card in cl.CUBE) == [1] * 9 + [2] * 9 + [3] * 9
    assert sum(card.number for card in page.sample) / 4 == 2.5
    for n in (1_000, 100_000):
        ways = sum(comb(6 * n, k) * comb(4 * n, 100 - k) for k in range(50, 71))
        sample = cl.random_hand({"yes": 6 * n, "no": 4 * n}, 100)
        assert cl.P(abs(sample.count("yes") - 60) <= 10) == Fraction(ways, comb(10 * n, 100))
        assert round(100 * ways / comb(10 * n, 100)) == 97


def test_the_shares_within_the_margin():
    for problem in (version(lesson.within_the_margin, seed, 0) for seed in range(40)):
        asked, share = numbers(problem)
        near = [each for each in problem.choices if abs(int(each[:-1]) - share) < 100 / sqrt(asked)]
        assert problem.mark(near).verdict == "right"
        assert problem.mark(list(problem.choices)).verdict != "right"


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


@pytest.mark.parametrize("exercise", lesson.EXERCISES[:-1])
def test_every_version_of_an_exercise(exercise):
    check_versions(exercise, globals()[exercise.__name__])
