from collections import Counter
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, permutations
from math import comb, factorial, perm, prod

import pytest

import cardlab as cl
from cardlab.course.probability_3_counting.exercises import EXERCISES
from tests.course.by_hand import check_versions, numbers, share


def poker(ranks, pattern):
    groups = (Counter(hand).values() for hand in combinations_with_replacement(range(ranks), 5))
    hands = sum(prod(comb(4, n) for n in sizes) for sizes in groups if sorted(sizes) == pattern)
    return Fraction(hands, comb(4 * ranks, 5))


def arrange(problem):
    return len(list(permutations(problem.cards)))


def lay_a_row(problem):
    cards, size = numbers(problem)
    return len(list(permutations(range(cards), size)))


def choose_a_hand(problem):
    size, cards = numbers(problem)
    return len(list(combinations(range(cards), size)))


def exactly(problem):
    size, _, _, wanted = numbers(problem)
    return Fraction(comb(size, wanted) * perm(9, wanted) * perm(18, size - wanted), perm(27, size))


def short_poker(problem):
    patterns = {"four of a kind": [1, 4], "full house": [2, 3], "two pairs": [1, 2, 2]}
    [pattern] = [sizes for name, sizes in patterns.items() if name in problem.text]
    return poker(numbers(problem)[0], pattern)


def both_picked(problem):
    club, team = numbers(problem)
    return share(combinations(range(club), team), lambda picked: {0, 1} <= set(picked))


@pytest.mark.parametrize("exercise", EXERCISES, ids=lambda exercise: exercise.__name__)
def test_each_exercise_by_another_route(exercise):
    check_versions(exercise, globals()[exercise.__name__])


def test_the_lessons_results():
    deals = list(permutations(range(27), 3))
    assert len(deals) == 17_550
    assert share(deals, lambda deal: list(deal) == sorted(deal)) == Fraction(1, 6)
    suits = Counter(len(set(hand)) for hand in combinations("RPS" * 9, 3))
    assert (suits, suits.total()) == ({1: 252, 2: 1944, 3: 729}, 2925)
    assert poker(13, [2, 3]) == Fraction(3744, 2_598_960)
    assert len(list(combinations(range(8), 3))) == 56


def test_the_coding_check():
    assert cl.check("count-hands", lambda cards, size: perm(cards, size) / factorial(size))
    assert "every order" in repr(cl.check("count-hands", perm))
    assert "you gave 25, not 10" in repr(cl.check("count-hands", pow))
