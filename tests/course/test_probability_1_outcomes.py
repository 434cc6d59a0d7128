from fractions import Fraction
from itertools import product

import pytest

import cardlab as cl
from cardlab.course.probability_1_outcomes.exercises import OWN
from cardlab.lessons.reader import read_once
from tests.course.by_hand import CUBE, LETTERS, check_versions, found, numbers, places, share
from tests.course.handled import filled, tapped
from tests.released.stored_support import notebook_of


def some_letters(problem):
    low, high = found(r"from (\w) to (\w),", problem)
    return share(LETTERS, lambda letter: low <= letter <= high)


def not_that(problem):
    [words] = found(r"it is not (.*)\?", problem)
    left = [card for place, card in enumerate(CUBE) if place not in places(problem)]
    return share(left, lambda card: words not in card)


def one_or_the_other(problem):
    [words] = found(r"one of them or (.*)\?", problem)
    return share(range(27), lambda place: place in places(problem) or words in CUBE[place])


def neither(problem):
    _, top = numbers(problem)
    return share(product(range(4), range(1, 14)), lambda card: card[0] > 0 and card[1] > top)


def find_the_overlap(problem):
    size, kings, threes, _, other, _ = numbers(problem)
    return Fraction(kings + threes + other - size, size)


def pets(problem):
    size, cats, dogs, both = numbers(problem)
    return Fraction(cats + dogs - 2 * both, size)


@pytest.mark.parametrize("exercise", OWN, ids=lambda exercise: exercise.__name__)
def test_each_exercise_by_another_route(exercise):
    check_versions(exercise, globals()[exercise.__name__])


def test_the_lessons_results():
    def any_of(*words):
        return share(CUBE, lambda card: card & set(words))

    assert any_of("a King") == Fraction(1, 3)
    assert any_of("a King", "a 3") == Fraction(15, 27)
    assert any_of("a King", "a 3", "a Rock card") == Fraction(19, 27)
    assert any_of("a King", "a Queen") == Fraction(2, 3)
    assert share(CUBE, lambda card: {"a King", "a 3"} <= card) == Fraction(3, 27)
    assert len(set(range(30)) - set(range(16)) - set(range(11, 22))) == 8


def test_what_is_tapped_and_filled_in():
    screens = read_once(notebook_of("probability-1-outcomes")).screens
    assert tapped(screens) == [(2, 6), (3, 8), (6, 8), (9, 27), (15, 27)]
    assert filled(screens["cardlab/complements"]) == ["1", f"{100 - 30}%"]
    both = sum({"a King", "a 3"} <= card for card in CUBE)
    assert filled(screens["cardlab/addition-rule"])[:2] == [f"{both}", f"− {both}"]
    assert filled(screens["cardlab/outcomes-recap"])[1] == str(share("RRBBB", "R".__eq__))


def test_the_coding_check():
    def said(work):
        return repr(cl.check("jack-or-rock", work))

    assert cl.check("jack-or-rock", lambda card: card.face == "J" or card.suit == "R")
    assert "leaves out the Jack 1 of Rock" in said(lambda c: (c.face == "J") != (c.suit == "R"))
    assert "lets in the Queen 1 of Paper" in said(lambda card: card.face == "J" or "R")
    assert "Use return" in said(lambda card: None)
    assert "not a function" in said(15)
