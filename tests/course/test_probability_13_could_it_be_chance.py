"""The shuffle test's lesson, checked without the odds library."""

from fractions import Fraction
from itertools import combinations
from math import comb

import pytest

import cardlab as cl
from cardlab.course.probability_13_could_it_be_chance import exercises as lesson
from cardlab.questions.problem import version
from tests.course.by_hand import check_versions, numbers, share
from tests.course.notebook_names import names_in


def test_the_lessons_results():
    page = names_in("probability-13-could-it-be-chance")
    lots = Fraction(sum(comb(11, k) * comb(9, 10 - k) for k in (8, 9, 10)), comb(20, 10))
    assert cl.P(page.soaked >= 8) == lots
    assert round(100 * float(lots), 1) == 3.5
    pots = list(combinations([1, 1, 1, 0, 0, 0], 3))
    assert cl.P(page.few >= 2) == share(pots, lambda pot: sum(pot) >= 2) == Fraction(1, 2)
    assert share(pots, all) == Fraction(1, 20)
    assert cl.P(page.magic) == share(combinations([1, 1, 0, 0], 2), all)
    tails = [sum(comb(11, k) * comb(9, 10 - k) for k in range(real, 11)) for real in (6, 7)]
    assert [round(100 * each / comb(20, 10), 1) for each in tails] == [50, 18.5]
    luck = {
        n: Fraction(sum(comb(n, k) ** 2 for k in range(2 * n // 3, n + 1)), comb(2 * n, n))
        for n in range(3, 31, 3)
    }
    assert {n: cl.P(page.luck_matches(n)) for n in luck} == luck
    assert (min(n for n in luck if luck[n] < 0.05), round(100 * luck[9])) == (18, 17)


def test_counting_every_shuffle():
    for problem in (version(lesson.every_shuffle, seed, 0) for seed in range(25)):
        plants, grew = numbers(problem)
        fed = list(map(sum, combinations([1] * grew + [0] * (plants - grew), 2)))
        table = {str(k): f"{fed.count(k)}/{len(fed)}" for k in range(3)}
        assert problem.mark({"a": table, "b": table["2"]}).verdict == "right"


def test_the_coding_check():
    assert cl.check("p-value", lambda real, seen: sum(n >= real for n in seen) / len(seen))
    strict = cl.check("p-value", lambda real, seen: sum(n > real for n in seen) / len(seen))
    assert "A tie counts" in repr(strict)


def the_gap(problem):
    good, size, others, other_size = numbers(problem)
    return 100 * (Fraction(good, size) - Fraction(others, other_size))


def by_luck_alone(problem):
    treated, others, wins = numbers(problem)
    ways = sum(k * comb(treated, k) * comb(others, wins - k) for k in range(wins + 1))
    return Fraction(ways, comb(treated + others, wins))


def read_the_shuffles(problem):
    _, shuffles, _, same, more = numbers(problem)
    return Fraction(same + more, shuffles)


def the_conclusion(problem):
    matched, shuffles = numbers(problem)
    if matched / shuffles >= 0.05:
        return "It could be chance"
    if problem.text.startswith("A lot decided"):
        return "It is good evidence that music helps"
    return "The gap is real, but music may not be the cause"


def a_clean_sweep(problem):
    fed, others = numbers(problem)
    return share(combinations([1] * fed + [0] * others, fed), all)


@pytest.mark.parametrize("exercise", lesson.EXERCISES[:-1])
def test_every_version_of_an_exercise(exercise):
    check_versions(exercise, globals()[exercise.__name__])
