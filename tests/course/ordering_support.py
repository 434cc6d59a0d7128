"""Cube cards as plain text, so that the ordering lessons are checked without the library."""

import re
from itertools import combinations, product

from cardlab.questions.problem import version

CARDS = ["".join(parts) for parts in product("JQK", "123", "RPS")]
THREES = list(combinations(CARDS, 3))


def steps(card, suits="RPS"):
    """How far up each line a card is: face, number, suit."""
    face, number, suit = str(card)
    return "JQK".index(face), "123".index(number), suits.index(suit)


def named(label):
    face, number, _, suit = label.split()
    return face[0] + number + suit[0]


def wins_vote(a, b, suits="RPS"):
    pairs = list(zip(steps(a, suits), steps(b, suits), strict=True))
    return sum(x > y for x, y in pairs) > sum(x < y for x, y in pairs)


def is_circle(beats, a, b, c):
    return any(beats(a, x) and beats(x, y) and beats(y, a) for x, y in [(b, c), (c, b)])


def numbers(text):
    return [int(each) for each in re.findall(r"\d+", text)]


def versions(exercise):
    problems = [version(exercise, seed, 0) for seed in range(100)]
    assert len({(each.text, tuple(each.cards)) for each in problems}) >= 6
    assert not any(each.answer == slip for each in problems for slip in each.slips)
    return problems
