"""Bayes' rule, checked without the odds library."""

from fractions import Fraction
from itertools import product

import pytest

import cardlab as cl
from cardlab.course.probability_9_bayes import exercises as lesson
from tests.course.by_hand import check_versions, numbers, share
from tests.course.filled_in import unsaid
from tests.course.notebook_names import names_in


def bayes(prior, if_true, if_false):
    return prior * if_true / (prior * if_true + (1 - prior) * if_false)


def test_the_lessons_results():
    page = names_in("probability-9-bayes")
    claims = [face for face, spin in product("JQK", range(5)) if face == "J" or spin == 0]
    assert cl.P(page.bluff, given=page.claim) == share(claims, lambda f: f != "J") == Fraction(2, 7)
    late = bayes(Fraction(15, 16), Fraction(1, 5), 1)
    assert cl.P(~page.late_jack, given=page.late_claim) == late == Fraction(3, 4)
    assert bayes(Fraction(2, 3), Fraction(1, 2), 1) == Fraction(1, 2)
    ill = bayes(Fraction(1, 100), Fraction(90, 100), Fraction(10, 100))
    assert cl.P(page.ill, given=page.positive) == ill == Fraction(9, 9 + 99)
    assert round(100 * ill) == 8


def test_the_coding_check():
    assert cl.check("bayes-rule", bayes)
    assert "Divide" in repr(cl.check("bayes-rule", lambda prior, a, b: prior * a))
    assert "not 0.659" in repr(cl.check("bayes-rule", lambda prior, a, b: a / (a + b)))


def from_a_tally(problem):
    _, jacks, bluffs, _ = numbers(problem)
    return Fraction(bluffs, jacks + bluffs)


def any_claim(problem):
    return 1 - Fraction(2, 3) * (1 - Fraction(*numbers(problem)))


def is_it_a_bluff(problem):
    return bayes(Fraction(2, 3), Fraction(*numbers(problem)), 1)


def fewer_jacks(problem):
    _, rate, unseen, jacks = numbers(problem)
    return bayes(Fraction(jacks, unseen), 1, Fraction(1, rate))


def trick_coin(problem):
    fair, tosses = numbers(problem)
    return bayes(Fraction(1, fair + 1), 1, Fraction(1, 2**tosses))


def screening(problem):
    return bayes(*(Fraction(each, 100) for each in numbers(problem)))


# The last is from the bank, and exam_by_hand.py solves it.
@pytest.mark.parametrize("exercise", lesson.EXERCISES[:-1])
def test_every_version_of_an_exercise(exercise):
    check_versions(exercise, globals()[exercise.__name__])


def test_the_slider_and_the_recaps_figures():
    page = names_in("probability-9-bayes")
    right = {n: bayes(Fraction(n, 100), Fraction(9, 10), Fraction(1, 10)) for n in range(41)}
    assert {n: page.ill_if_positive(n / 100) for n in right} == pytest.approx(right)
    [even] = [n for n in right if right[n] == Fraction(1, 2)]
    sides = [(coin, side) for coin in ("HH", "HT", "HT", "HT") for side in coin]
    heads = [coin for coin, side in sides if side == "H"]
    assert not unsaid(
        "probability-9-bayes",
        f"1/4 × 1 = {heads.count('HH')}/{len(sides)}.",
        f"3/4 × 1/2 = {heads.count('HT')}/{len(sides)}.",
        f"heads has chance {len(heads)}/{len(sides)} in all",
        f"share of that is {share(heads, 'HH'.__eq__)}.",
        f"The posterior, {share(heads, 'HH'.__eq__)},",
        f"are bluffs is {bayes(Fraction(2, 3), Fraction(1, 5), 1)}.",
        f"the base rate is {even}%.",
    )
