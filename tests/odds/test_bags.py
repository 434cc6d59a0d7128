"""A bag answers as its cards laid out would, however large its counts."""

from fractions import Fraction
from math import comb

import numpy as np
import pytest

import cardlab as cl
from cardlab.odds.simulation import scattered
from cardlab.screens.explorers._menu_decks import menu_decks
from cardlab.screens.explorers.answer import counting
from cardlab.screens.explorers.asked import fingerprint
from cardlab.screens.explorers.dealing import Dealing
from cardlab.screens.explorers.sample_space import SampleSpace


def questions(deck, size, replace):
    hand, rest = cl.random_hands(deck, size, 2, replace=replace)
    a, b = cl.random_cards(deck, 2, replace=replace)
    measures = [hand.sum(), hand.max() + rest.min(), hand.pattern(), hand.distinct()]
    return [*measures, hand.count(5), rest.apply(lambda cards: min(cards).number), a - b]


@pytest.mark.parametrize("replace", [False, True])
@pytest.mark.parametrize(("many", "size"), [(4, 3), (300, 120), (44_000, 3)])
def test_a_bag_and_its_list_agree(many, size, replace):
    bag = {5: 2, 9: 0, 1: many, 3: many // 2}
    cards = [card for card, copies in bag.items() for _ in range(copies)]
    for ours, listed in zip(*(questions(d, size, replace) for d in (bag, cards)), strict=True):
        found, expected = (cl.simulate(each, 300, seed=1) for each in (ours, listed))
        assert (found.counts, repr(found)) == (expected.counts, repr(expected))
        if size < 100:
            assert cl.distribution(ours) == cl.distribution(listed)
            assert fingerprint(ours, None, "category") == fingerprint(listed, None, "category")


@pytest.mark.parametrize("scale", [10**6, 10**9, 10**12, 10**40])
@pytest.mark.parametrize("replace", [False, True])
def test_a_vast_bag_is_counted_and_simulated(scale, replace):
    bag = {"ill": scale, "well": 3 * scale}
    a, b = cl.random_cards(bag, 2, replace=replace)
    gone = 0 if replace else 1
    assert cl.P(b == "ill", given=a == "ill") == Fraction(scale - gone, 4 * scale - gone)
    assert cl.explain(a == "ill").favourable == scale
    for size in (3, 110):
        ill = cl.random_hand(bag, size, replace=replace).count("ill")
        assert cl.E(ill) == Fraction(size, 4)
        assert cl.simulate(ill, 5000, seed=1).mean == pytest.approx(size / 4, rel=0.04)


def test_an_experiment_on_a_trillion_cards():
    hand = cl.random_hand({"ill": 10**12, "well": 10**12}, 3)
    none, one = hand.count("ill") == 0, hand.count("ill") == 1
    dealing = Dealing(none, None, 1, (True,))
    dealing.step(10)
    ill = dealing.last.hands["the hand"].count(cl.Card("ill"))
    assert list(dealing.facts.values()) == [str(ill)]
    (answer,) = counting(none, None)
    assert answer.chances[True] == Fraction(comb(10**12, 3), comb(2 * 10**12, 3))
    assert set(fingerprint(none, None, "event").labels) == {"yes", "no"}
    assert fingerprint(none, None, "event") != fingerprint(one, None, "event")


def test_scattered_cards_are_all_different_and_equally_likely():
    rows = scattered(np.random.default_rng(1), 5, 3, 60_000, replace=False)
    hands, times = np.unique(rows, axis=1, return_counts=True)
    assert all(len(set(hand)) == 3 for hand in hands.T)
    assert times.tolist() == pytest.approx([1000] * 60, rel=0.12)


def test_explorers_read_a_dictionary_as_counts():

    bag = {"Red": 2, "Blue": 1}
    laid_out = cl.Deck(["Red", "Red", "Blue"])
    assert SampleSpace(deck=bag)._deck == menu_decks({"bag": bag})["own bag"].deck == laid_out
