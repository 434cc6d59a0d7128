"""Decisions and evidence, checked without the odds library."""

from fractions import Fraction
from itertools import permutations
from math import comb, sqrt

import pytest

import cardlab as cl
from cardlab.course.probability_10_evidence import exercises as lesson
from cardlab.games.triads.rules import points
from cardlab.lessons.reader import read_once
from tests.course.by_hand import check_versions, numbers
from tests.course.handled import filled, tapped
from tests.course.notebook_names import names_in
from tests.released.stored_support import notebook_of


def luck(games, won):
    return Fraction(sum(comb(games, k) for k in range(won, games + 1)), 2**games)


def test_the_lessons_results():
    page = names_in("probability-10-evidence")
    assert cl.P(page.wins >= 7) == luck(10, 7)
    assert page.misses == 1 - luck(10, 8)
    assert [round(100 * each) for each in (luck(10, 7), 1 - page.misses**30)] == [17, 81]
    assert [round(100 * float(each), 1) for each in (luck(10, 8), luck(50, 35))] == [5.5, 0.3]
    assert cl.E(page.call) == (5 - 3) / 4
    assert round(100 * float(luck(20, 14)), 1) == 5.8


def test_in_a_small_triads_every_order_of_play_scores_alike_against_random_cards():
    def totals(mine):
        deals = permutations("RRPSSS")
        return sorted(sum(points(mine[n], *deal[n::3])[0] for n in range(3)) for deal in deals)

    assert all(totals(mine) == totals("RPP") for mine in ("PRP", "PPR"))


def test_what_is_tapped_slid_and_filled_in():
    screens = read_once(notebook_of("probability-10-evidence")).screens
    assert tapped(screens) == [(16 * luck(4, 3), 16)]
    assert filled(screens["cardlab/three-games"])[0] == f"{luck(3, 3)}"
    for short, enough in [((10, 8), (10, 9)), ((20, 14), (30, 21)), ((14, 10), (14, 11))]:
        assert luck(*short) > 0.05 > luck(*enough)
    assert f"{float(luck(50, 35)):.2%}" in screens["cardlab/more-games"]()._slides.said[4]
    assert (1 - luck(10, 8)) ** 12 > 1 / 2 > (1 - luck(10, 8)) ** 13

    def ahead(tries):
        wins = (k for k in range(tries + 1) if 5 * k > tries - k)
        return sum(comb(tries, k) * 3 ** (tries - k) for k in wins) / 4**tries

    assert [ahead(tries) > 0.9 for tries in (1, 10, 20, 30, 40)] == [False] * 4 + [True]


def test_the_coding_check():
    def answer_to_win(view):
        moves, led = view.moves(), view.position.led
        winning = [move for move in moves if led and view.game.order.beats(move.card, led[0])]
        return (winning or moves)[0]

    assert cl.check("beats-random", answer_to_win)
    assert "luck could well have done" in repr(
        cl.check("beats-random", lambda view: view.moves()[0])
    )
    assert "BotError" in repr(cl.check("beats-random", lambda view: "pass"))


def call_or_fold(problem):
    pot, _, _, rate = numbers(problem)
    return Fraction(pot + 1, rate) - 1


def luck_alone(problem):
    return luck(*numbers(problem))


def read_the_interval(problem):
    games, percent, _ = numbers(problem)
    if abs(percent / 100 - 0.5) < 1 / sqrt(games):
        return "Too close to tell"
    return "Yours looks better" if percent > 50 else "Yours looks worse"


def enough_games(problem):
    return (100 / Fraction(problem.text.split()[-1].removesuffix("?"))) ** 2


def someone_is_lucky(problem):
    players, games = numbers(problem)
    return pytest.approx(1 - (1 - 0.5**games) ** players)


def fair_test(problem):
    everyone, half, well = numbers(problem)
    return Fraction(comb(half, well), comb(everyone, well))


def two_records(problem):
    return min(problem.choices, key=lambda each: luck(*map(int, each.split(" of ")[::-1])))


@pytest.mark.parametrize("exercise", [*lesson.OWN, lesson.read_the_interval, lesson.enough_games])
def test_every_version_of_an_exercise(exercise):
    check_versions(exercise, globals()[exercise.__name__])
