from collections import Counter
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, permutations
from math import comb, factorial, perm, prod

import pytest

import cardlab as cl
from cardlab.course.probability_3_counting.exercises import EXERCISES
from cardlab.questions.problem import version
from tests.course.by_hand import check_versions, numbers, share
from tests.course.filled_in import unsaid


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


@pytest.mark.parametrize("exercise", EXERCISES[:-1], ids=lambda exercise: exercise.__name__)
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


def test_medals_and_a_final():
    for problem in (version(EXERCISES[-1], seed, 0) for seed in range(20)):
        [runners] = numbers(problem)
        orders = list(permutations(range(runners), 3))
        groups, chance = len({*map(frozenset, orders)}), share(orders, lambda o: max(o) < 3)
        right = {"a": str(len(orders)), "b": str(groups), "c": str(chance)}
        assert problem.mark(right).points == 3
        assert problem.mark({"a": "60", "b": "10", "c": "1/10"}).points == 2


def test_the_recaps_figures():
    def count(ways, things, size):
        return f"{len(list(ways(range(things), size))):,}"

    suits = Counter(len(set(hand)) for hand in combinations("RPS" * 9, 3))
    assert count(combinations, 6, 2) == count(combinations, 6, 4)
    assert not unsaid(
        "probability-3-counting",
        f"3 × 2 × 1 = {count(permutations, 3, 3)} ",
        f"4! = {count(permutations, 4, 4)} ",
        f"{count(permutations, 4, 2)} ways make {count(combinations, 4, 2)} hands",
        f"That is {count(permutations, 27, 3)}.",
        f"C(27, 3) = {count(combinations, 27, 3)} ",
        f"both have {count(combinations, 6, 4)} hands",
        f"9 × 9 × 9 = {suits[3]}.",
        f"3 × C(9, 3) = {suits[1]}.",
        f"3 × C(9, 2) × 18 = {suits[2]:,}.",
        f"add up to {suits.total():,},",
    )
