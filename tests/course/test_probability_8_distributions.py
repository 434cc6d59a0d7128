"""The three named distributions, checked without the odds library."""

import re
from fractions import Fraction
from itertools import combinations, product
from math import comb

import pytest

import cardlab as cl
from cardlab.course.probability_8_distributions import exercises as lesson
from cardlab.lessons.reader import read_once
from tests.course.by_hand import check_versions, numbers, share
from tests.course.handled import filled
from tests.course.notebook_names import names_in
from tests.released.stored_support import notebook_of

THIRD = Fraction(1, 3)


def binomial(n, k, p):
    return comb(n, k) * p**k * (1 - p) ** (n - k)


def test_the_lessons_results():
    page = names_in("probability-8-distributions")
    assert dict(cl.distribution(page.wins)) == {k: binomial(9, k, THIRD) for k in range(10)}
    winning = sum(binomial(9, k, THIRD) for k in range(5, 10))
    assert (round(100 * float(winning), 1), comb(9, 5)) == (14.5, 126)
    assert dict(cl.distribution(page.reds)) == {k: Fraction(n, 10) for k, n in enumerate((1, 6, 3))}
    hand, put_back = (cl.random_hand(cl.CUBE, 7, replace=each) for each in (False, True))
    jacks = {k: Fraction(comb(9, k) * comb(18, 7 - k), comb(27, 7)) for k in range(8)}
    assert dict(cl.distribution(hand.count(face="J"))) == jacks
    variances = Fraction(14, 9) * Fraction(20, 26), Fraction(14, 9)
    assert tuple(cl.Var(each.count(face="J")) for each in (hand, put_back)) == variances
    assert [round(float(each), 2) for each in variances] == [1.20, 1.56]
    waits = {k: (1 - THIRD) ** (k - 1) * THIRD for k in range(1, 9)}
    assert {k: cl.P(page.wait == k) for k in waits} == waits
    assert cl.P(page.two_heads) == binomial(3, 2, Fraction(1, 2)) == Fraction(3, 8)
    assert cl.P(page.one_win) == binomial(3, 1, THIRD) == Fraction(12, 27)
    assert cl.P(page.wait > 3) == Fraction(8, 27)
    assert cl.P(page.prizes == 0) == Fraction(5, 6) ** 6


def test_what_is_slid_and_filled_in():
    screens = read_once(notebook_of("probability-8-distributions")).screens
    rolls = [each.count(6) for each in product(range(1, 7), repeat=4)]
    sixes = [f"{comb(4, 2)}", f"{rolls.count(2)}/{len(rolls)}"]
    assert filled(screens["cardlab/two-sixes-in-four"])[1:] == sixes
    for wins, said in enumerate(screens["cardlab/ten-tries"]()._slides.said, 1):
        assert said.startswith(f"The mean is {wins}. ")
    nine = [binomial(9, k, THIRD) for k in range(10)]
    assert filled(screens["cardlab/nine-bets-mean"]) == [
        f"{sum(k * p for k, p in enumerate(nine))}"
    ]
    assert sum(nine[4:]) < 1 / 2 < sum(nine[3:])
    pairs = [each.count("R") for each in combinations("RRRBB", 2)]
    assert filled(screens["cardlab/count-handfuls"])[::2] == [
        "10",
        f"{pairs.count(1)}/{len(pairs)}",
    ]
    assert filled(screens["cardlab/distributions-recap"])[1] == f"{20 / 4:g}"
    explored = comb(13, 2) * comb(39, 3) / comb(52, 5), binomial(5, 2, 1 / 6)
    assert [f"{each:.1%}" for each in explored] == ["27.4%", "16.1%"]


def test_the_coding_check():
    assert cl.check("binomial-formula", binomial)
    one_order = cl.check("binomial-formula", lambda n, k, p: p**k * (1 - p) ** (n - k))
    assert "one order" in repr(one_order)
    assert "k = 0" in repr(cl.check("binomial-formula", lambda n, k, p: comb(n, k) * p**k))


def which_one(problem):
    if "until" in problem.text:
        return "Geometric"
    return "Hypergeometric" if re.search("dealt|drawn", problem.text) else "Binomial"


def first_success(problem):
    return (1 - THIRD) ** (numbers(problem)[0] - 1) * THIRD


def exactly_so_many(problem):
    bets, *_, wanted = numbers(problem)
    return share(product("WLL", repeat=bets), lambda results: results.count("W") == wanted)


def in_a_hand(problem):
    size, wanted = numbers(problem)
    return Fraction(comb(size, wanted) * comb(27 - size, 9 - wanted), comb(27, 9))


def still_stuck(problem):
    unseen, good, draws = numbers(problem)
    return Fraction(comb(unseen - good, draws), comb(unseen, draws))


def guessing(problem):
    questions, options, needed = numbers(problem)
    return sum(binomial(questions, k, Fraction(1, options)) for k in range(needed, questions + 1))


@pytest.mark.parametrize("exercise", lesson.OWN)
def test_every_version_of_an_exercise(exercise):
    check_versions(exercise, globals()[exercise.__name__])
