"""Sums and when to stop, checked without the odds library."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, product
from math import comb, erf, prod, sqrt

import pytest

import cardlab as cl
from cardlab.course.probability_7_sums import exercises as lesson
from cardlab.lessons.reader import read_once
from tests.course.by_hand import check_versions, numbers, share
from tests.course.handled import filled, tapped
from tests.course.notebook_names import names_in
from tests.released.stored_support import notebook_of


def hands(size, left=(9, 9, 9)):
    """Each way to hold so many 1s, 2s and 3s, with its total and its chance."""
    for held in product(range(size + 1), repeat=3):
        if sum(held) == size:
            chance = Fraction(prod(map(comb, left, held)), comb(sum(left), size))
            yield held, held[0] + 2 * held[1] + 3 * held[2], chance


def without(left, held):
    return [a - b for a, b in zip(left, held, strict=True)]


def chances_on(total):
    """Of going bust with one hit, winning by stopping, and winning by hitting."""
    reached = bust = stop = hit = 0
    for held, mine, a in hands(4):
        if mine == total:
            reached += a
            left = without((9, 9, 9), held)
            for card, extra, b in hands(1, left):
                for _, theirs, c in hands(4, without(left, card)):
                    bust += a * b * c * (mine + extra >= 13)
                    stop += a * b * c * (mine > theirs)
                    hit += a * b * c * (theirs < mine + extra < 13)
    return bust / reached, stop / reached, hit / reached


def test_the_lessons_results():
    page = names_in("probability-7-sums")
    high = share(combinations([1, 2, 3] * 9, 4), lambda hand: sum(hand) >= 10)
    assert cl.P(page.start >= 10) == high == Fraction(163, 975)
    events = page.after_hit >= 13, page.total > page.theirs, page.wins_by_hitting
    for total in (9, 10):
        assert tuple(cl.P(e, given=page.total == total) for e in events) == chances_on(total)
    bust, stop, hit = chances_on(10)
    assert [round(100 * each) for each in (1 - bust, stop, hit)] == [71, 89, 70]
    (card,) = cl.random_cards(cl.CUBE.without("J3R Q3R J2R Q2R"), 1)
    assert cl.P(10 + card.number >= 13) == Fraction(7, 23)
    ways = [comb(24, a) * comb(24 - a, b) for a in range(25) for b in range(25) if a - b > 8]
    assert cl.P(page.guests > 56) == Fraction(sum(ways), 3**24)
    assert cl.P(abs(page.long_sum - 48) <= 8) == 1 - Fraction(2 * sum(ways), 3**24)


def test_what_is_tapped_slid_and_filled_in():
    screens = read_once(notebook_of("probability-7-sums")).screens
    assert tapped(screens) == [(6, 36)]
    ways = Counter()
    for ones, threes in product(range(25), repeat=2):
        ways[48 + threes - ones] += comb(24, ones) * comb(24 - ones, threes)
    variance = sum(n * (total - 48) ** 2 for total, n in ways.items()) / 3**24
    assert filled(screens["cardlab/width-of-the-bell"]) == [
        "48",
        f"{variance:g}",
        f"{sqrt(variance):g}",
    ]
    caught = [sum(ways[n] for n in range(48 - reach, 49 + reach)) / 3**24 for reach in range(9)]
    assert caught[7] < 0.95 < caught[8]
    assert [round(100 * each) for each in (caught[4], erf(1 / sqrt(2)), erf(sqrt(2)))] == [
        74,
        68,
        95,
    ]
    likeliest = max(range(4, 13), key=lambda n: sum(p for _, total, p in hands(4) if total == n))
    assert filled(screens["cardlab/starting-totals"]) == [f"{likeliest}"]
    assert 0 == chances_on(9)[0] < chances_on(10)[0] < 1 / 2 < chances_on(11)[0]
    six, seven = (sum(p for _, total, p in hands(size) if total >= 13) for size in (6, 7))
    assert six < 1 / 2 < seven
    assert filled(screens["cardlab/sums-recap"])[2] == f"{100 - 2 * 10} to {100 + 2 * 10}"


def test_the_coding_check():
    assert cl.check("bust-chance", lambda total: chances_on(total)[0])
    held, extra = (hand.sum("number") for hand in cl.random_hands(cl.CUBE, 4, 1))
    for work, said in [
        (lambda total: cl.P(held + extra > 13, given=held == total), "Exactly 13"),
        (lambda total: cl.P(held + extra >= 13), "given="),
        (lambda total: total + extra >= 13, "cl.P"),
        (lambda total: 1 / 3, "total of 10"),
    ]:
        assert said in repr(cl.check("bust-chance", work))


def two_dice(problem):
    return Fraction(6 - abs(numbers(problem)[0] - 7), 36)


def one_more_card(problem):
    held = sum(card.number for card in problem.cards)
    unseen = [card for card in cl.CUBE if card not in problem.cards]
    return share(unseen, lambda card: held + card.number >= 13)


def high_total(problem):
    size, target = numbers(problem)
    return sum(chance for _, total, chance in hands(size) if total >= target)


def bell_curve(problem):
    draws = numbers(problem)[0]
    return 2 * draws + (2 if "top" in problem.text else -2) * sqrt(2 * draws / 3)


def roll_again(problem):
    return Fraction(5, 6) * (numbers(problem)[0] + 4)


def running_late(problem):
    buses, *delays, late = numbers(problem)
    return share(product(delays, repeat=buses), lambda journey: sum(journey) >= late)


@pytest.mark.parametrize("exercise", lesson.OWN)
def test_every_version_of_an_exercise(exercise):
    check_versions(exercise, globals()[exercise.__name__])
