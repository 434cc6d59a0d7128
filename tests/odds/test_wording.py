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
}


@pytest.mark.parametrize("words", WORDS)
def test_words(words):
    assert str(WORDS[words]) == words
