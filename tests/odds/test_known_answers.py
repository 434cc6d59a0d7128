"""Answers found apart from the library: by formula, by listing, or with icepool."""

from fractions import Fraction as F  # noqa: N817
from itertools import combinations, permutations
from math import comb, factorial, perm

import icepool
import pytest

import cardlab as cl
from cardlab import CUBE, STANDARD, E, P, random_cards, random_hand, random_hands
from cardlab.games.triads.rules import points

DIE = range(1, 7)


def between(a, b, c):
    return ((a < c) & (c < b)) | ((b < c) & (c < a))


def test_the_third_letter_lies_between():
    assert P(between(*(card.letter for card in random_cards(CUBE, 3)))) == F(1, 3)


def test_always_betting_between_wins_five_of_nine():
    # However the deck splits into triples, each is in a random order of its own.
    wins = sum(between(*random_cards([1, 2, 3], 3)) for _ in range(9))
    assert P(wins >= 5) == F(2851, 19683)


def test_counting_cards_in_alpha_bet():
    def chance_of_a_right_call(left):
        a, b = random_cards(range(left), 2)
        inside = abs(a - b) - 1
        return E(cl.largest(inside, left - 2 - inside) / (left - 2))

    assert sum(map(chance_of_a_right_call, range(27, 0, -3))) == F(1334170781, 185910725)


def test_the_sum_of_four_cards():
    total = random_hand(CUBE, 4).sum("number")
    rising = [F(7, 975), F(14, 325), F(38, 325), F(68, 325), F(241, 975)]
    assert list(cl.distribution(total).items()) == list(enumerate(rising + rising[-2::-1], 4))
    assert (E(total), cl.Var(total)) == (8, F(92, 39))


@pytest.mark.parametrize(
    ("size", "chance"), [(5, F(301, 4485)), (6, F(19334, 49335)), (7, F(1682, 2145))]
)
def test_reaching_thirteen(size, chance):
    assert P(random_hand(CUBE, size).sum("number") >= 13) == chance


def test_one_hand_outsums_another():
    mine, yours = random_hands(CUBE, 7, 7)
    assert P(mine.sum("number") > yours.sum("number")) == F(23226773, 53117350)


def test_suits_in_three_cards():
    suits = cl.distribution(random_hand(CUBE, 3).distinct("suit"))
    assert [chance * 2925 for chance in suits.values()] == [252, 1944, 729]


def test_no_adjacent_pair():
    near = {pair for pair in combinations(CUBE, 2) if cl.adjacent(*pair)}
    apart = random_hand(CUBE, 5).apply(lambda cards: near.isdisjoint(permutations(cards, 2)))
    assert P(apart) == F(71, 1495)


def test_a_trick_of_triads():
    suits = [card.suit for card in random_cards(CUBE, 3)]
    assert E(cl.combine(lambda *trick: points(*trick)[0], *suits)) == F(53, 325)


@pytest.mark.parametrize(
    ("order", "ties", "circles"),
    [
        ("number", 108, 0),
        ("kingdom", 108, 0),
        ("suit", 108, 729),
        ("republic", 108, 729),
        ("alphabet", 0, 0),
        (cl.majority("number", "suit", "republic"), 81, 243),
        (cl.majority("number", "suit", "kingdom"), 81, 111),
    ],
)
def test_ties_and_circles(order, ties, circles):
    a, b, c = random_cards(CUBE, 3)
    assert P(~a.beats(b, order) & ~b.beats(a, order)) == F(ties, 351)
    # A circular triple can be dealt either way round.
    assert 2 * P(a.beats(b, order) & b.beats(c, order) & c.beats(a, order)) == F(circles, 2925)


def test_poker():
    hand = random_hand(STANDARD, 5)
    aces, flush = hand.count(rank=1), hand.distinct("suit") == 1
    run = (hand.max("rank") - hand.min("rank") == 4) & (hand.distinct("rank") == 5)
    assert P(hand.pattern("rank") == (3, 2)) == F(6, 4165)
    assert P(aces >= 2, given=aces >= 1) == F(2257, 18472)
    assert P(run & flush) == F(9 * 4, comb(52, 5))


@pytest.mark.parametrize("people", [23, 100, 366])
def test_birthdays(people):
    days = random_hand(range(365), people, replace=True)
    assert P(days.distinct() == people) == F(perm(365, people), 365**people)


def test_exactly_one_shared_birthday():
    pattern = random_hand(range(365), 23, replace=True).pattern()
    assert P(pattern == (2, *[1] * 21)) == F(comb(23, 2) * perm(365, 22), 365**23)


def test_a_lottery():
    balls = random_hand(range(1, 50), 6)
    assert P(balls.count([3, 9, 14, 22, 30, 41]) == 3) == F(comb(6, 3) * comb(43, 3), comb(49, 6))
    assert E(balls.max() - balls.min()) == F(5 * 50, 7)


def test_dice_add_and_compare_as_numbers():
    a, b = random_cards(DIE, 2, replace=True)
    assert (P(a + b == 7), P(a > b), P(a == 7), E(a)) == (F(1, 6), F(5, 12), 0, F(7, 2))
    assert P(a / 3 == 1 / 3) == P(a * 0.1 == 0.3) == P(7 % a == 3) == F(1, 6)
    assert P(7 // a == 1) == F(1, 2)


def test_marbles_and_coins():
    first, second = random_cards({"Red": 5, "Blue": 3}, 2)
    assert P(first == "red", given=second == "Blue") == F(5, 7)
    assert cl.distribution(first)["Red"] == F(5, 8)
    heads = random_hand(["H", "T"], 1000, replace=True).count("H")
    assert P(heads == 500) == F(comb(1000, 500), 2**1000)


def test_a_whole_deck_in_order():
    assert E(cl.first_of(card.rank == 1 for card in random_cards(STANDARD, 52))) == F(53, 5)
    match = cl.any_of(card == n for n, card in enumerate(random_cards(range(8), 8)))
    assert P(~match) == sum(F((-1) ** n, factorial(n)) for n in range(9))


def test_separate_calls_are_independent():
    a, b = random_cards(CUBE, 2)
    [c] = random_cards(CUBE, 1)
    assert cl.independent(a.face, c.face)
    assert cl.independent(a.face, a.suit)
    assert repr(cl.independent(a.face == "J", b.face == "J")).endswith("1/9, but P(both) = 4/39.")


RANKS = icepool.Deck([card.rank for card in STANDARD])


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (random_hand(STANDARD, 7).sum("rank"), lambda: RANKS.deal(7).sum()),
        (random_hand(STANDARD, 7).pattern("rank"), lambda: RANKS.deal(7).all_counts()),
        (random_hand(STANDARD, 6).distinct("rank"), lambda: RANKS.deal(6).unique().size()),
        (random_hand(STANDARD, 4).max("rank"), lambda: RANKS.deal(4).highest(1).sum()),
        (random_hand(DIE, 100, replace=True).sum(), lambda: 100 @ icepool.d6),
        (random_hand(DIE, 5, replace=True).pattern(), lambda: icepool.d6.pool(5).all_counts()),
        (random_hand(DIE, 4, replace=True).min(), lambda: icepool.d6.lowest(4)),
    ],
)
def test_icepool_agrees(ours, theirs):
    die = theirs()
    assert dict(cl.distribution(ours)) == {value: die.probability(value) for value in die}
