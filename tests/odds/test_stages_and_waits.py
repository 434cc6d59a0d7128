"""Dice, chances, stages and waits: known answers, exact and simulated from one expression."""

from collections import Counter
from fractions import Fraction

import pytest

import cardlab as cl

STEP = cl.die([1, -1])


def ruin(start=3, goal=10, bet=STEP):
    return cl.repeat(start, lambda money: money + cl.roll(bet), until=lambda m: m in (0, goal))


def illness():
    ill = cl.chance(0.004)
    return ill, cl.where(ill, cl.chance(0.99), cl.chance(0.005))


def biscuits():
    bowls = {1: {"vanilla": 30, "chocolate": 10}, 2: {"vanilla": 20, "chocolate": 20}}
    bowl = cl.roll([1, 2])
    return bowl == 1, bowl.then(lambda n: cl.roll(bowls[n])) == "vanilla"


def monty_hall():
    car = cl.roll(cl.die(3))
    opened = car.then(lambda car: cl.roll([door for door in (2, 3) if door != car]))
    return 5 - opened == car, None


def die_then_coins():
    d = cl.roll(cl.DIE)
    return d, d.then(lambda n: cl.roll(cl.COIN, n).count("H"))


def six_given_no_heads():
    d, heads = die_then_coins()
    return d == 6, heads == 0


def coupons():
    return cl.repeat(
        frozenset(), lambda have: have | {cl.roll(cl.die(5))}, until=lambda have: len(have) == 5
    )


def penney():
    race = cl.repeat(
        "",
        lambda seen: cl.roll(cl.COIN).map(lambda side: (seen + side)[-3:]),
        until=lambda seen: seen in ("HHT", "HTH"),
    )
    return race.end == "HHT", None


def craps():
    def after(point):
        if point in (2, 3, 7, 11, 12):
            return point in (7, 11)
        rolls = cl.repeat(0, lambda _: cl.roll(cl.DIE, 2).sum(), until=lambda n: n in (7, point))
        return rolls.end == point

    return cl.roll(cl.DIE, 2).sum().then(after), None


def five_alike():
    def roll_the_rest(kept):
        return cl.roll(cl.DIE, 5 - kept).apply(lambda d: max(Counter([*d, *[1] * kept]).values()))

    return cl.repeat(0, roll_the_rest, times=3).end == 5, None


def six():
    return cl.tries_until(cl.roll(cl.DIE) == 6)


def no_memory():
    rolls = six()
    return rolls > 5, rolls > 2


def steps_to_win():
    walk = ruin()
    return walk.steps, walk.end == 10


def outside_keeps_its_outcome():
    a, b = cl.random_cards(cl.DIE, 2)
    return a.then(lambda n: b + cl.roll(cl.die(n))) - b, None


def outside_hand_keeps_its_cards():
    hand = cl.random_hand(cl.CUBE, 3)
    return cl.roll(["J"]).then(lambda face: hand.count(face=face)) == hand.count(face="J"), None


KNOWN = {
    "spinner": (lambda: (cl.roll(cl.spinner({0: 0.2, 1: 0.5, 2: 0.3})), None), Fraction(11, 10)),
    "dictionary": (lambda: (cl.random_hand({"a": 0.7, "b": 1 - 0.7}, 9).count("b"), None), 2.7),
    "illness": (illness, Fraction(66, 149)),
    "biscuits": (biscuits, Fraction(3, 5)),
    "Monty Hall": (monty_hall, Fraction(2, 3)),
    "die then coins": (lambda: (die_then_coins()[1], None), Fraction(7, 4)),
    "six given no heads": (six_given_no_heads, Fraction(1, 63)),
    "coupons": (lambda: (coupons().steps, None), Fraction(137, 12)),
    "coupons as waits": (
        lambda: (sum(cl.tries_until(cl.chance(n / 5)) for n in range(1, 6)), None),
        Fraction(137, 12),
    ),
    "Penney": (penney, Fraction(2, 3)),
    "craps": (craps, Fraction(244, 495)),
    "ruin": (lambda: (ruin().end == 0, None), Fraction(7, 10)),
    "bets": (lambda: (ruin().steps, None), 21),
    "bets to win": (steps_to_win, Fraction(10**2 - 3**2, 3)),
    "quick ruin": (lambda: (ruin().steps <= 5, None), Fraction(7, 32)),
    "five alike": (five_alike, Fraction(347897, 7558272)),
    "six": (lambda: (six(), None), 6),
    "six soon": (lambda: (six() <= 4, None), Fraction(671, 1296)),
    "two sixes soon": (lambda: (six() + six() <= 3, None), Fraction(16, 216)),
    "three at most": (lambda: (cl.smallest(six(), 3), None), 1 + Fraction(5, 6) + Fraction(25, 36)),
    "one of": (lambda: (six().isin([1, 3]), None), Fraction(1, 6) + Fraction(25, 216)),
    "no memory": (no_memory, Fraction(125, 216)),
    "wait as a stage": (
        lambda: (cl.roll(cl.DIE).then(lambda n: cl.tries_until(cl.roll(cl.DIE) <= n)), None),
        Fraction(49, 20),
    ),
    "outside": (outside_keeps_its_outcome, Fraction(9, 4)),
    "outside hand": (outside_hand_keeps_its_cards, 1),
    "ended at the start": (lambda: (ruin(start=0).steps, None), 0),
}


@pytest.mark.parametrize("name", KNOWN)
def test_known_answer(name):
    ask, answer = KNOWN[name]
    question, given = ask()
    assert cl.E(question, given=given) == Fraction(str(answer))
    estimate = cl.simulate(question, trials=40_000, seed=2, given=given)
    low, high = estimate.interval
    assert low - (high - low) / 2 <= answer <= high + (high - low) / 2
    assert estimate.interval == cl.simulate(question, 40_000, 2, given).interval


def test_variances_of_waits():
    assert cl.Var(six()) == 30
    assert cl.Var(2 * six() - six()) == 150
    assert cl.Var(ruin().steps) == Fraction(3 * 7 * (3**2 + 7**2 - 2), 3)


def test_an_endless_distribution_closes_exactly():
    chances = cl.distribution(six())
    assert chances[26] == Fraction(5, 6) ** 25 / 6
    assert str(list(chances)[-1]) == "more than 26"
    assert chances["more than 26"] == Fraction(5, 6) ** 26
    assert (sum(chances.values()), chances.mean, chances.variance) == (1, 6, 30)
    assert "more than 26" in chances._repr_html_()
    assert "more than 26" in chances.to_csv()


def test_a_wait_that_must_end_is_listed_whole():
    climb = cl.repeat(0, lambda total: total + cl.roll(cl.DIE), until=lambda total: total >= 20)
    assert list(cl.distribution(climb.steps)) == list(range(4, 21))
    assert cl.E(climb.steps.map(lambda n: n * n)) == cl.Var(climb.steps) + cl.E(climb.steps) ** 2


def test_tries_are_independent_of_their_event():
    hit = cl.roll(cl.DIE) == 6
    assert cl.E(cl.tries_until(hit), given=hit) == 6
    (card,) = cl.random_cards(cl.CUBE, 1)
    assert "shuffling for each try" in str(cl.tries_until(card.face == "J"))


def test_a_thousand_states():
    assert cl.E(ruin(500, 1000).steps) == 250_000
    odds = Fraction(51, 49)
    walk = ruin(500, 1000, cl.spinner({1: 0.49, -1: 0.51}))
    assert cl.P(walk.end == 1000) == (odds**500 - 1) / (odds**1000 - 1)


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda: cl.spinner({"a": 0.5, "b": 0.4}), "add up to 0.9"),
        (lambda: cl.roll({"a": 0.33, "b": 0.33, "c": 0.33}), "add up to 0.99"),
        (lambda: cl.spinner({"a": 30, "b": 70}), "add up to 100"),
        (lambda: cl.chance(30), "from 0 to 1"),
        (lambda: cl.roll(cl.CUBE, 2), "random_hand"),
        (lambda: cl.roll({"red": 3, "blue": 2}, 2), "random_hand"),
        (lambda: cl.roll(cl.COIN) == "heads", '"H" and "T"'),
        (lambda: cl.roll(cl.COIN, 3).count(1), '"H" and "T"'),
        (lambda: cl.P(cl.DIE == 6), r"cl.roll\(cl.DIE\)"),
        (lambda: cl.E(ruin()), r"\.steps"),
        (lambda d=cl.roll(cl.DIE): cl.repeat(0, lambda n: n + d, times=2), "roll inside"),  # noqa: B008
        (lambda: cl.E(cl.tries_until(cl.roll(cl.DIE) == 7)), "never end"),
        (lambda: cl.simulate(cl.tries_until(cl.roll(cl.DIE) == 7)), "happened 0 times"),
        (lambda: cl.P(six() < six()), r"cl.simulate\("),
        (lambda: cl.E(six().map(lambda n: n in {1, 2})), r"cl.simulate\("),
        (lambda: cl.E(ruin(goal=-1).steps), r"may never end.*cl.simulate\("),
        (lambda: cl.P(six() <= 10**9), r"cl.simulate\("),
    ],
)
def test_refusals(ask, words):
    with pytest.raises((cl.Refusal, TypeError), match=words):
        ask()


@pytest.mark.parametrize("ask", [cl.E, cl.simulate])
def test_a_trap_is_named(ask):
    walk = cl.repeat(1, lambda n: n and cl.roll(cl.die([0, 1, 2])), until=lambda n: n == 2)
    with pytest.raises(cl.Refusal, match="may never end: it can reach 0"):
        ask(walk.steps)


def test_what_cannot_be_counted_is_still_simulated():
    coins = six().then(lambda n: cl.roll(cl.COIN, n).count("H"))
    assert 3 in cl.simulate(coins, 20_000, seed=1).interval
    waits = cl.repeat(0, lambda total: total + six(), times=2)
    assert 12 in cl.simulate(waits.end, 5_000, seed=1).interval
