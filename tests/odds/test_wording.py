"""How a question about dice says what it is."""

import pytest

import cardlab as cl


def die():
    return cl.roll(cl.DIE)


D = die()
A, B = cl.random_cards(cl.CUBE, 2)
WORDS = {
    "the first die > the second die": die() > die(),
    "the first die + the second die + the third die": die() + die() + die(),
    "(the die > 2) and (the die < 5)": (D > 2) & (D < 5),
    "(the first die + the second die > 7) and (the second die = 1)": (die() + D > 7) & (D == 1),
    "the largest of the first die and the second die": cl.largest(cl.random_cards(cl.DIE, 2)),
    "the smallest letter of card 1 and card 2": cl.smallest(A.letter, B.letter),
    "mine > the die": die().named("mine") > die(),
    "the number of heads": cl.roll(cl.COIN, 4).count("H"),
    "the number of sixes": cl.roll(cl.die(["six", "other"]), 4).count("six"),
    "the number of 6s": cl.roll(cl.DIE, 4).count(6),
    "the number of Xs": cl.roll(cl.die(["X", "O"]), 4).count("X"),
    "the number of losses": cl.roll(cl.die(["win", "loss"]), 4).count("loss"),
    "the number of yeses": cl.roll(cl.die(["yes", "no"]), 4).count("yes"),
    "the number of tails": cl.roll(cl.die(["heads", "tails"]), 4).count("tails"),
    "the number of cherries": cl.roll(cl.die(["cherry", "bell"]), 3).count("cherry"),
    "the total of the points": cl.random_hand([cl.Card("a", points=1)], 1).sum("points"),
}


@pytest.mark.parametrize("words", WORDS)
def test_words(words):
    assert str(WORDS[words]) == words


def test_a_name_is_never_taken_for_cardlabs_own_words():
    first = cl.chance(0.5).named("what follows tea")
    assert repr(cl.tree(first, cl.roll(cl.COIN))).startswith("what follows tea (")
    hand = cl.random_hand({"not sure": 4, "sure": 3, "absent": 2}, 2)
    assert "4 “not sure”" in repr(cl.explain(hand.distinct() == 1, method="combinations"))
