from collections import Counter
from fractions import Fraction
from itertools import cycle, islice, permutations, product
from math import comb

import pytest

import cardlab as cl
from cardlab.course.probability_2_long_run.exercises import OWN
from cardlab.lessons.reader import read_once
from tests.course.by_hand import check_versions, found, is_between, numbers, share
from tests.course.handled import filled, tapped
from tests.released.stored_support import notebook_of


def estimate(problem):
    won, lost = numbers(problem)
    return Fraction(won, won + lost)


def how_many_times(problem):
    _, draws, letters = numbers(problem)
    return Fraction(draws * letters, 27)


def due(problem):
    return Fraction(1, numbers(problem)[0])


def sharper(problem):
    [points] = found(r"down to ([\d.]+)\?", problem)
    return (100 / Fraction(points)) ** 2


def streak(problem):
    tosses, run = numbers(problem)
    return share(range(2**tosses), lambda bits: "1" * run in f"{bits:b}")


def last_slice(problem):
    people, sides, _ = numbers(problem)
    return share(islice(cycle(range(people)), sides), lambda person: person == 0)


@pytest.mark.parametrize("exercise", OWN, ids=lambda exercise: exercise.__name__)
def test_each_exercise_by_another_route(exercise):
    check_versions(exercise, globals()[exercise.__name__])


def test_between_wins_a_third_of_the_time():
    assert share(permutations(range(27), 3), lambda deal: is_between(*deal)) == Fraction(1, 3)


def test_one_turns_result_says_nothing_of_the_next():
    deals = permutations(range(7), 6)
    results = Counter((is_between(*deal[:3]), is_between(*deal[3:])) for deal in deals)
    assert results[False, False] == 2 * results[False, True]
    assert results[True, False] == 2 * results[True, True]


def test_about_half_of_games_have_four_losses_running():
    chance = share(product("WLL", repeat=9), lambda game: "LLLL" in "".join(game))
    assert chance == Fraction(10112, 19683)
    assert round(100 * chance) == 51
    assert share(product("WLL", repeat=9), lambda game: "LLLLL" in "".join(game)) < 1 / 2


def test_a_hundred_bets_are_usually_within_a_tenth():
    near = [wins for wins in range(101) if abs(wins / 100 - 1 / 3) <= 0.1]
    assert sum(comb(100, wins) * 2 ** (100 - wins) for wins in near) / 3**100 > 0.95


def test_two_coins_are_fair_to_three_only_with_a_second_toss():
    assert share(["HH", "HT", "TH", "TT"], lambda toss: toss.count("H") == 1) == Fraction(1, 2)
    assert sum(0.25**tosses for tosses in range(1, 30)) == pytest.approx(1 / 3)


def test_a_hundred_tosses_are_the_first_on_the_slider_to_be_close_95_times_in_100():
    def close(n):
        return sum(comb(n, heads) for heads in range(4 * n // 10, 6 * n // 10 + 1)) / 2**n

    assert [close(n) > 0.95 for n in (10, 20, 30, 50, 100)] == [False] * 4 + [True]
    assert round(comb(10, 5) / 2**10, 2) == 0.25


def test_what_is_tapped_and_filled_in():
    screens = read_once(notebook_of("probability-2-long-run")).screens
    assert tapped(screens) == [(ord("K") - ord("D") - 1, 25), (2, 6), (3, 9)]
    worst = max(abs(each - 0.5) for each in (0.496, 0.498, 0.509, 0.508))
    rule = [f"{worst:.3f}", f"{10_000**-0.5:g}", f"{10**2}"]
    assert filled(screens["cardlab/square-root-rule"]) == rule
    assert filled(screens["cardlab/long-run-recap"])[1:3] == [f"{2**2}", "1/2"]


def test_the_coding_check():
    name = "longest-losing-streak"
    assert cl.check(name, lambda results: max(map(len, results.split("W"))))
    assert '"LWL" you gave 2' in repr(cl.check(name, lambda results: results.count("L")))
    assert not cl.check(name, lambda results: len(results.split("W")[-1]))
