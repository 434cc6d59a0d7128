"""Dice in a circle and Penney's game, checked without the odds library."""

import re
from fractions import Fraction
from itertools import product

import pytest

import cardlab as cl
from cardlab.course.ordering_5_dice import exercises as lesson
from tests.course.by_hand import check_versions, numbers, share
from tests.course.notebook_names import names_in

PATTERNS = ["".join(each) for each in product("HT", repeat=3)]


def beats(mine, yours):
    return share(product(mine, yours), lambda pair: pair[0] > pair[1])


def comes_first(a, b):
    """Conway's rule, from how the end of one pattern overlaps the start of another."""

    def overlap(x, y):
        return sum(2**n for n in range(1, len(x) + 1) if x[-n:] == y[:n])

    for_a, for_b = overlap(b, b) - overlap(b, a), overlap(a, a) - overlap(a, b)
    return Fraction(for_a, for_a + for_b)


def test_the_lessons_results():
    page = names_in("ordering-5-dice")
    red, blue, green = page.dice.values()
    assert beats(red, blue) == beats(blue, green) == beats(green, red) == Fraction(5, 9)
    assert cl.P(page.red > page.green) == beats(red, green)
    twice = [list(map(sum, product(each, repeat=2))) for each in (red, blue)]
    assert cl.P(page.twice["Red"] > page.twice["Blue"]) == beats(*twice) == Fraction(37, 81)
    assert beats(*twice[::-1]) == Fraction(44, 81)
    assert cl.P(page.you_win) == comes_first("HH", "TH") == Fraction(1, 4)
    for a, b in product(PATTERNS, repeat=2):
        assert a == b or cl.P(page.race(a, b) == a) == comes_first(a, b)


def test_the_coding_check():
    assert cl.check("die-against-die", beats)
    assert "A tie is not" in repr(cl.check("die-against-die", lambda a, b: 1 - beats(b, a)))


def against_a_steady_die(problem):
    *faces, steady = numbers(problem)
    return beats(faces, [steady])


def nine_pairs(problem):
    return beats(numbers(problem)[:3], numbers(problem)[3:])


def pick_second(problem):
    return max(problem.choices, key=lambda die: beats(map(int, die.split("-")), numbers(problem)))


def best_reply(problem):
    [mine] = re.findall(r"\b[HT]{3}\b", problem.text)
    return max(set(PATTERNS) - {mine}, key=lambda each: comes_first(each, mine))


def a_head_start(problem):
    return comes_first(*re.findall(r"\b[HT]+\b", problem.text))


@pytest.mark.parametrize("exercise", lesson.EXERCISES)
def test_every_version_of_an_exercise(exercise):
    check_versions(exercise, globals()[exercise.__name__])
