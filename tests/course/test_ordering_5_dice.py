"""Dice in a circle and Penney's game, checked without the odds library."""

import re
from fractions import Fraction
from itertools import product

import pytest

import cardlab as cl
from cardlab.course.ordering_5_dice import exercises as lesson
from tests.course.by_hand import check_versions, numbers, share
from tests.course.notebook_names import names_in
from tests.course.ordering_support import versions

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


@pytest.mark.parametrize("exercise", lesson.EXERCISES[:-1])
def test_every_version_of_an_exercise(exercise):
    check_versions(exercise, globals()[exercise.__name__])


def test_the_circles_of_dice_and_of_patterns():
    page = names_in("ordering-5-dice")
    assert [die.colour for die in page.made.values()] == ["red", "blue", "green"]
    assert str(page.usually.cycles(cl.Deck(page.dice))[0][1]) == "Blue"
    assert cl.P(page.r > page.b) == cl.P(page.b > page.g) == Fraction(5, 9)
    circle = ["HHT", "THH", "TTH", "HTT"]
    for yours, mine in zip(circle, [*circle[1:], circle[0]], strict=True):
        assert page.my_chance(yours) == comes_first(mine, yours) > Fraction(1, 2)
    chances = [str(page.my_chance(yours)) for yours in PATTERNS[:4]]
    assert chances == ["7/8", "3/4", "2/3", "2/3"]


def test_shade_the_wins():
    for each in versions(lesson.shade_the_wins):
        reds, blues = numbers(each)[:3], numbers(each)[3:]
        pairs = [f"{red}, {blue}" for red, blue in product(reds, blues) if red > blue]
        assert each.mark({"a": pairs, "b": str(beats(reds, blues))}).verdict == "right"
