import re
from fractions import Fraction
from itertools import combinations, permutations, product
from math import comb

import pytest

import cardlab as cl
from cardlab.course.probability_5_independence.exercises import EXERCISES
from tests.course.by_hand import (
    CUBE,
    LETTERS,
    check_versions,
    found,
    is_between,
    numbers,
    places,
    share,
)
from tests.course.filled_in import unsaid
from tests.course.notebook_names import names_in


def put_back(problem):
    total, kings = numbers(problem)
    return share(product(range(total), repeat=2), lambda deal: max(deal) < kings)


def kept_out(problem):
    total, kings = numbers(problem)
    return share(permutations(range(total), 2), lambda deal: max(deal) < kings)


def are_they(problem):
    total, kings, threes, _, both, _ = numbers(problem)
    return "Independent" if both * total == kings * threes else "Not independent"


def at_least_one(problem):
    kings, total, size = numbers(problem)
    return share(combinations(range(total), size), lambda hand: min(hand) < kings)


def count_the_cards(problem):
    [listed] = found("the letters (.*) have gone", problem)
    gone = map(LETTERS.index, re.findall("[A-Zθ]", listed))
    ends = places(problem)
    return share(set(range(27)) - {*gone, *ends}, lambda place: is_between(*ends, place))


def traffic_lights(problem):
    greens = [percent // 10 for percent in numbers(problem)]
    rides = product(range(10), repeat=3)
    return share(rides, lambda ride: any(t >= green for t, green in zip(ride, greens, strict=True)))


# The last is from the bank, and exam_by_hand.py solves it.
@pytest.mark.parametrize("exercise", EXERCISES[:-1], ids=lambda exercise: exercise.__name__)
def test_each_exercise_by_another_route(exercise):
    check_versions(exercise, globals()[exercise.__name__])


def test_a_third_queen():
    for deals, chance in [
        (permutations("JQK" * 9, 3), Fraction(7, 25)),
        (product("JQK" * 9, repeat=3), Fraction(1, 3)),
    ]:
        assert share((c for a, b, c in deals if a == b == "Q"), "Q".__eq__) == chance


def test_a_king_is_independent_of_a_rock_but_not_of_a_queen():
    def king_given(words):
        return share((card for card in CUBE if words in card), lambda card: "a King" in card)

    assert (king_given("a Rock card"), king_given("a Queen")) == (Fraction(1, 3), 0)


def test_what_counting_gains():
    def best(left):
        wins = sum((left - 1 - gap) * max(gap, left - 2 - gap) for gap in range(left - 1))
        return Fraction(wins, comb(left, 2) * (left - 2))

    counting = sum(map(best, range(3, 28, 3)))
    assert counting == Fraction(1334170781, 185910725)
    assert (round(float(counting), 2), 9 * best(27)) == (7.18, Fraction("6.84"))


def test_the_coding_check():
    def count(low, high, unseen):
        inside = [place for place in unseen if low < place < high]
        return "between" if len(inside) > len(unseen) / 2 else "outside"

    def by_width(low, high, unseen):
        return "between" if high - low > 13 else "outside"

    assert cl.check("best-bet", count)
    assert '"outside" wins more often' in repr(cl.check("best-bet", by_width))
    assert "not True" in repr(cl.check("best-bet", lambda *given: True))


def test_the_slider_and_the_overlap():
    page = names_in("probability-5-independence")
    for size in (2, 4, 10, 60):
        seconds = [b for a, b in permutations("RB" * (size // 2), 2) if a == "R"]
        assert page.red_again(size) == pytest.approx(share(seconds, "R".__eq__))
    both = share(CUBE, lambda card: "a King" in card and "a Rock card" in card)
    assert not unsaid("probability-5-independence", f"P(King) × P(Rock) is {both}.")
