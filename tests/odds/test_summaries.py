"""Means, medians, largest groups and runs, and expectations that add."""

import statistics
from collections import Counter
from fractions import Fraction
from random import Random

import pytest

import cardlab as cl


def longest(values, ace_follows=None):
    held = set(values) | ({ace_follows + 1} if ace_follows and 1 in values else set())
    runs = [n for start in held for n in range(9) if held.issuperset(range(start, start + n))]
    return min(max(runs), len(set(values)))


@pytest.mark.parametrize("seed", range(25))
def test_each_agrees_with_listing_the_hands(seed):
    rng = Random(seed)
    faces = [(rng.randint(1, 6), rng.randint(0, 1)) for _ in range(8)]
    deck = [cl.Card(f"{number}{side}", number=number, side=side) for number, side in faces]
    hand = cl.random_hand(deck, rng.randint(1, 5), replace=rng.random() < 0.5)
    top = max(faces)[0]
    for measure, by_hand in [
        (hand.mean(), lambda values: Fraction(sum(values), len(values))),
        (hand.median(), statistics.median),
        (hand.most("number"), lambda values: max(Counter(values).values())),
        (hand.longest_run(), longest),
        (hand.longest_run(ace_high=True), lambda values: longest(values, top)),
    ]:
        listed = hand.apply(lambda cards, of=by_hand: of([card.number for card in cards]))
        assert dict(cl.distribution(measure)) == dict(cl.distribution(listed))
        for other in (hand.sum("side"), hand.median("side"), hand.distinct("number")):
            assert cl.E(measure * other) == cl.E(listed * other)
        assert cl.simulate(measure == listed, 300, seed).mean == 1


def test_a_straight_in_seven_cards():
    run = cl.random_hand(cl.STANDARD, 7).longest_run("rank", ace_high=True)
    assert cl.P(run >= 5) == Fraction(6_454_272, 133_784_560)


def test_three_of_88_share_a_birthday():
    assert f"{cl.P(cl.roll(cl.die(365), 88).most() >= 3):.4f}" == "0.5111"


def test_standard_deviation():
    assert cl.SD(cl.roll(cl.DIE)) == pytest.approx(statistics.pstdev(range(1, 7)))


def test_expectations_add_where_the_whole_cannot_be_counted():
    mine, yours = cl.random_cards(cl.STANDARD, 52), cl.random_cards(cl.STANDARD, 52)
    matches = sum(a == b for a, b in zip(mine, yours, strict=True))
    assert cl.E(matches) == 1
    assert cl.E((3 * matches - 1) / 4) == Fraction(1, 2)
    assert cl.E(cl.roll(cl.DIE, 10_000).mean()) == Fraction(7, 2)
    with pytest.raises(cl.TooManyToCount):
        cl.Var(matches)


def test_a_wait_that_is_cut_short_points_to_tries_until():
    wait = cl.first_of(d == 6 for d in cl.random_cards(cl.DIE, 20)).named("the wait")
    with pytest.warns(UserWarning, match="tries_until") as warned:
        assert f"{cl.E(wait):.2f}" == "5.32"
    assert warned[0].filename == __file__
    with pytest.warns(UserWarning, match="tries_until"):
        cl.simulate(wait, 1_000, seed=1)
    assert "tries_until" in cl.distribution(wait)._repr_html_()


def test_a_streak_of_heads_is_not_taken_for_a_run():
    with pytest.raises(TypeError, match="streak of heads"):
        cl.roll(cl.COIN, 10).longest_run()
