"""Ordinary Python inside a question gives the right answer, or is refused with the spelling."""

# These are spelt as people write them, one to a line.
# ruff: noqa: E501, FURB171, FURB192, PLW0108

import itertools
import json
import math
import pickle
import random
import re
import secrets
import statistics
from collections import Counter, namedtuple
from dataclasses import dataclass
from fractions import Fraction as F  # noqa: N817
from functools import cache
from random import randint

import numpy as np
import pytest

import cardlab as cl
from cardlab import COIN, DIE, chance, combine, die, random_hand, repeat, roll, where
from cardlab.screens.explorers.answer import counted_at_once
from cardlab.screens.explorers.experiment import Experiment
from cardlab.screens.explorers.sample_space import Space, event_from
from cardlab.text.refusal import Refusal

BAG = {"Red": 5, "Blue": 3}
TENTHS = [0.1, 0.2, 0.3]
d, e = cl.random_cards(DIE, 2)
first, second = cl.random_cards(BAG, 2)
marbles, balls = random_hand(BAG, 2), random_hand(range(1, 11), 3)
[ball], [tenth] = cl.random_cards(range(1, 11), 1), cl.random_cards(TENTHS, 1)
[card], two_cards = cl.random_cards(cl.STANDARD, 1), random_hand(cl.STANDARD, 2)
x = roll(die(TENTHS))
Purse = namedtuple("Purse", "money turns")
RED_WINS = cl.Order("red wins", lambda a, b: a == "Red" and b != "Red")


@dataclass(frozen=True)
class Box:
    value: object


def tenths_walk():
    return repeat(0.5, lambda m: m + roll(die([0.1, -0.1])), until=lambda m: m <= 0.2 or m >= 0.8)


def with_set(step, times=3):
    return repeat((set(), 0), lambda s: step(s[0], roll(DIE)), times=times).end.map(lambda s: s[1])


def counter(change):
    count = itertools.count()
    return lambda n: change(n, next(count))


def tally():
    calls = 0

    def function(n):
        nonlocal calls
        calls += n == 6
        return calls if n == 6 else 0

    return function


def rarely(draw):
    """So rarely that asking twice would never show it."""
    return lambda n: n == 6 and draw() < 1e-9


def imports_random(n):
    import random as chancy

    return chancy.random() < 1e-9


class Roller:
    def __init__(self):
        self.source = random.Random(1)

    def __call__(self, n):
        return self.source.random() < 1e-9


RIGHT = [
    # Words and numbers from a bag.
    (lambda: first.map(lambda c: c == "Red"), F(5, 8)),
    (lambda: first.map(lambda c: c != "Red"), F(3, 8)),
    (lambda: marbles.apply(lambda t: "Red" in t), F(25, 28)),
    (lambda: marbles.count(lambda c: c == "Red"), F(5, 4)),
    (lambda: balls.apply(lambda t: 7 in t), F(3, 10)),
    (lambda: first.then(lambda c: cl.random_cards(BAG, 1)[0]) == "Red", F(5, 8)),
    (lambda: first.then(lambda c: cl.random_cards(BAG, 1)[0] == c), F(17, 32)),
    (lambda: first == roll(BAG), F(17, 32)),
    (lambda: where(d > 3, first, "Blue") == "Red", F(5, 16)),
    (lambda: first.named("it").isin(["Red"]), F(5, 8)),
    (lambda: first.map(lambda c: c) == "Red", F(5, 8)),
    (lambda: first.map({"Red": 8, "Blue": 0}.get), 5),
    (lambda: first.map(lambda c: c.startswith("R") and isinstance(c, str)), F(5, 8)),
    (lambda: first.map(lambda c: f"{c:>4}" + json.dumps(c)) == ' Red"Red"', F(5, 8)),
    (lambda: combine(lambda a, b: a + b, first, second) == "RedBlue", F(15, 56)),
    (lambda: combine(lambda a, b: (a, b), first, second) == ("Red", "Blue"), F(15, 56)),
    (lambda: marbles.apply(lambda t: "-".join(sorted(t))) == "Blue-Red", F(15, 28)),
    (lambda: marbles.apply(lambda t: set(t) == {"Red"}), F(5, 14)),
    (lambda: marbles.apply(lambda t: Counter(t)["Red"] + t.count("Red")), F(5, 2)),
    (lambda: marbles.sum(lambda c: 2 if c == "Red" else 0), F(5, 2)),
    (lambda: marbles.distinct(lambda c: c == "Red") == 2, F(15, 28)),
    (lambda: balls.apply(sum), F(33, 2)),
    (lambda: balls.apply(lambda t: sorted(t)[0] == 1 and isinstance(t[0], int)), F(3, 10)),
    (lambda: balls.apply(max) == 10, F(3, 10)),
    (lambda: balls.count(lambda n: n % 2 == 0), F(3, 2)),
    (lambda: balls.longest_run(lambda n: n) == 3, F(1, 15)),
    (lambda: random_hand(["HH", "HT", "TH", "TT"], 1).apply(lambda t: "TH" in t), F(1, 4)),
    (lambda: random_hand([1, 2, "Joker"], 2).apply(lambda t: {1, "Joker"} == set(t)), F(1, 3)),
    (lambda: random_hand(cl.Deck(["a", "b"]), 1).count(lambda c: c == "a"), F(1, 2)),
    (lambda: first.beats(second, RED_WINS), F(15, 56)),
    (lambda: combine(RED_WINS.beats, first, second), F(15, 56)),
    (lambda: repeat("", lambda _: cl.random_cards(BAG, 1)[0], until=lambda c: c == "Red").steps, F(8, 5)),
    # They are cards too.
    (lambda: first.map(lambda c: c.name == "Red"), F(5, 8)),
    (lambda: first.map(lambda c: c in {cl.Card("Red")}), F(5, 8)),
    (lambda: first == cl.Card("Red"), F(5, 8)),
    (lambda: ball.map(lambda c: c.number), F(11, 2)),
    (lambda: balls.apply(lambda t: sum(c.number for c in t if c.name != "10")), F(27, 2)),
    (lambda: random_hand(["AS", "KS"], 1).sum(lambda c: c.rank), 7),
    (lambda: tenth.map(lambda c: c.name == "0.1" and c.number == 0.1), F(1, 3)),
    (lambda: random_hand([F(1, 2), F(1, 3)], 1).count(lambda c: c.name == "1/2"), F(1, 2)),
    (lambda: marbles.apply(lambda t: len(cl.Deck(["Red"] * 2 + ["Blue"] * 2).without(t))), 2),
    # Decimals.
    (lambda: (d / 10).map(lambda v: v >= 0.4), F(1, 2)),
    (lambda: x.map(lambda v: v == 0.1), F(1, 3)),
    (lambda: x.map(lambda v: v in {0.1, 0.3}), F(2, 3)),
    (lambda: x.map(lambda v: v in {F(1, 10), F(3, 10)}), F(2, 3)),
    (lambda: x.map(lambda v: {0.1: 3, 0.2: 6, 0.3: 0}[v]), 3),
    (lambda: x.map(lambda v: {F(1, 10): 3, F(1, 5): 6, F(3, 10): 0}[v]), 3),
    (lambda: x.map(lambda v: v == F(1, 10) and F(1, 10) >= v), F(1, 3)),
    (lambda: x.map(lambda v: v * 3 == 0.3), F(1, 3)),
    (lambda: x.map(lambda v: 0.3 - v == 0.1), F(1, 3)),
    (lambda: x.map(lambda v: abs(-v - 0.1) == 0.3), F(1, 3)),
    (lambda: x.map(lambda v: round(v / 3, 2) + 0.2 == 0.3), F(1, 3)),
    (lambda: x.map(lambda v: max(v, 0.15) + 0.1 == 0.3), F(1, 3)),
    (lambda: x.map(lambda v: v // 0.1 + v % 0.1 + divmod(v, 0.1)[1]), 2),
    (lambda: x.map(lambda v: f"{v} {v:.2f} {[v]} {v!s}") == "0.1 0.10 [0.1] 0.1", F(1, 3)),
    (lambda: x.map(lambda v: isinstance(v, float) and isinstance(v, F)), 1),
    (lambda: x.map(lambda v: v * math.pi == 0.1 * math.pi), F(1, 3)),
    (lambda: x.map(lambda v: {v, 0.1}) == {0.1}, F(1, 3)),
    (lambda: x.then(lambda v: chance(v) if v == 0.3 else False), F(1, 10)),
    (lambda: x.then(lambda v: random_hand([v, 0.1], 1).sum()), F(3, 20)),
    (lambda: (d / 3).map(lambda v: v in {1 / 3, 2 / 3}), F(1, 3)),
    (lambda: tenth.map(lambda v: v + 0.2 == 0.3), F(1, 3)),
    (lambda: random_hand(TENTHS, 2).apply(lambda t: sum(t) == 0.3), F(1, 3)),
    (lambda: random_hand(TENTHS, 2).apply(lambda t: statistics.mean(t) == 0.15), F(1, 3)),
    (lambda: random_hand(TENTHS, 2).count(lambda v: v <= 0.3), 2),
    (lambda: roll(die(TENTHS), 2).apply(lambda t: set(t) == {0.1, 0.3}), F(2, 9)),
    (lambda: roll(die([(0.1, "a"), (0.2, "b")])).map(lambda p: p in {(0.1, "a")}), F(1, 2)),
    (lambda: roll(die([0.5, 1.0])).map(lambda v: v - 0.9 == 0.1), F(1, 2)),
    (lambda: tenths_walk().steps, 9),
    (lambda: tenths_walk().end == 0.8, F(1, 2)),
    (lambda: repeat(0, lambda m: where(chance(0.5), m + 0.1, m), until=lambda m: m >= 1).steps, 20),
    (lambda: repeat(1, lambda m: where(chance(0.5), m - 0.7, m), times=1).end == 0.3, F(1, 2)),
    (lambda: repeat(Purse(0.1, 0), lambda p: Purse(p.money + 0.2, roll(DIE)), lambda p: p.money == 0.3).steps, 1),
    (lambda: repeat({0.1}, lambda s: s | {roll(die(TENTHS))}, lambda s: s == {0.1, 0.2, 0.3}).steps, F(9, 2)),
    (lambda: repeat(Box(0.1), lambda b: chance(0.5).map(lambda won: Box(b.value + 0.2 * won)), lambda b: b.value == 0.3).steps, 2),
    (lambda: d.map(lambda n: n * 0.1 == 0.3), 0),  # Python's own floats
    # Quantities among plain values.
    (lambda: d.isin([e]), F(1, 6)),
    (lambda: d.isin([e, 6]), F(11, 36)),
    (lambda: first.isin([second]), F(13, 28)),
    (lambda: roll(DIE, 3).count(e), F(1, 2)),
    (lambda: roll(DIE, 3).count([d, e]), F(11, 12)),
    (lambda: two_cards.count(rank=d), F(2, 13)),
    (lambda: marbles.count(first), F(17, 16)),
    (lambda: repeat(set(), lambda s: s | {roll(die(3))}, lambda s: len(s) == 3).steps, F(11, 2)),
    (lambda: repeat(set(), lambda s: {roll(DIE), roll(DIE)}, times=1).end.map(len), F(11, 6)),
    (lambda: repeat(set(), lambda s: where(chance(0.5), s | {roll(DIE)}, s), times=1).end.map(len), F(1, 2)),
    (lambda: repeat(set(), lambda s: s | {(roll(COIN), 1)}, times=2).end.map(len), F(3, 2)),
    (lambda: with_set(lambda have, r: (have | {r}, r == 6)), F(1, 6)),
    (lambda: with_set(lambda have, r: (have | {r}, r.isin(have)), 2), F(1, 6)),
    (lambda: d.then(lambda n: combine(len, {n, roll(DIE)})), F(11, 6)),
    # Functions that only look as if they might mind the order, or be random.
    (lambda: roll(DIE, 3).apply(lambda t: sorted(t)[1]), F(7, 2)),
    (lambda: roll(DIE, 3).apply(lambda t: t[0] == t[1] == t[2]), F(1, 36)),
    (lambda: roll(DIE, 3).apply(lambda t: sum(n / 7 for n in t)) > 2.55, F(1, 216)),
    (lambda: d.map(cache(lambda n: n * 2)), 7),
    (lambda: d.map(lambda n, seen=[]: seen.append(n) or n), F(7, 2)),
    (lambda: d.map(lambda n: random.Random(n).random() < 2), 1),
    (lambda: d.map(lambda n: np.sqrt(n) > 2), F(1, 3)),
    (lambda: d.map(Box).map(lambda box: box.value), F(7, 2)),
    (lambda: card.map(lambda c: c) == "AS", F(1, 52)),
    (lambda: card.map(lambda c: c).isin(["AS", "KS"]), F(1, 26)),
    (lambda: card.map(lambda c: c == cl.Card("AS") or c.name == "KS"), F(1, 26)),
]  # fmt: skip

SETS, THEN, RANDOM, ORDER = "x.isin([1, 2])", "d.then(", "cl.roll(cl.die(n))", "cl.random_cards("
REFUSED = [
    (lambda: d in {1, 2}, SETS),
    (lambda: (d in {1, 2}) | (e > 3), SETS),
    (lambda: d + (len(set(cl.random_cards(DIE, 3))) == 3), "hand.distinct()"),
    (lambda: Counter([d, e])[6] + d, SETS),
    (lambda: {1: 10}.get(d, 0) + e, SETS),
    (lambda: (d, e) in {(1, 1)}, SETS),
    (lambda: d in range(1, 3), "x.isin("),
    (lambda: sorted([d, e])[0], "cl.smallest"),
    (lambda: [5, 6, 7, 8, 9, 10, 11][d], "x.map("),
    (lambda: math.sqrt(d), "x.map("),
    (lambda: "R" in first, "x.map("),
    (lambda: roll(COIN, d), THEN),
    (lambda: d.map(lambda n: e in {n}), SETS),
    (lambda: d.map(lambda n: f"{n}{e}") == "11", "made into text"),
    (lambda: repeat(0, lambda s: {3: 10}.get(s + roll(DIE), 0), times=2).end, SETS),
    (lambda: repeat(0, lambda s: s + r if (r := roll(DIE)) in {1, 2} else s - r, times=2).end, SETS),
    (lambda: repeat(set(), lambda s: s - {roll(DIE)}, times=2).end.map(len), SETS),
    (lambda: repeat(set(), lambda s: s ^ {roll(DIE)}, times=2).end.map(len), SETS),
    (lambda: repeat(set(), lambda s: (s | {roll(DIE)}) - {6}, times=1).end.map(len), SETS),
    (lambda: d.then(lambda n: len({n} | {roll(DIE)})), SETS),
    (lambda: d.then(lambda n: len({roll(DIE), roll(DIE)})), SETS),
    (lambda: with_set(lambda have, r: (have | {r}, len(have | {r}))), SETS),
    (lambda: with_set(lambda have, r: (new := have | {r}, len(new))), SETS),
    (lambda: with_set(lambda have, r: (have | {r}, r in have)), SETS),
    (lambda: repeat("", lambda s: f"{s}{roll(COIN)}", times=2).end == "HH", "made into text"),
    (lambda: repeat("", lambda s: s + str(roll(COIN)), times=2).end == "HH", "made into text"),
    (lambda: repeat(0, lambda s: Box(roll(DIE)), times=1).end == Box(1), "Use a tuple"),
    (lambda: d.map(lambda n: roll(DIE)) == 1, THEN),
    (lambda: d.map(lambda n: (n, roll(DIE))) == (1, 1), THEN),
    (lambda: d.map(lambda n: n == e), "cl.combine("),
    (lambda: d.map(lambda n: roll(COIN, n)) == 1, THEN),
    (lambda: combine(lambda a, b: [chance(0.5)], d, e) == 1, THEN),
    (lambda: marbles.apply(lambda t: roll(DIE)) == 1, THEN),
    (lambda: marbles.distinct(lambda c: roll(DIE)), THEN),
    (lambda: d.then(lambda n: random.randint(1, n)), RANDOM),
    (lambda: d.then(lambda n: roll(die(randint(1, n)))), RANDOM),
    (lambda: d.map(rarely(random.random)), RANDOM),
    (lambda: d.map(rarely(random.Random(1).random)), RANDOM),
    (lambda: d.map(rarely(lambda: random.Random().random())), RANDOM),
    (lambda: d.map(rarely(lambda: secrets.randbelow(10**9) + 1)), RANDOM),
    (lambda: d.map(rarely(np.random.rand)), RANDOM),
    (lambda: d.map(rarely(lambda: np.random.rand())), RANDOM),
    (lambda: d.map(rarely(np.random.default_rng(1).random)), RANDOM),
    (lambda: d.map(rarely(lambda: np.random.default_rng().random())), RANDOM),
    (lambda: d.map(imports_random), RANDOM),
    (lambda: d.map(Roller()), RANDOM),
    (lambda: balls.apply(lambda t: set(t) == {4, 5, 9} and random.random() < 1e-9), RANDOM),
    (lambda: marbles.count(lambda c: random.random() < 1e-9), RANDOM),
    (lambda: repeat(0, lambda s: s + roll(DIE), until=lambda s: s > 9 or random.random() < 1e-9).steps, RANDOM),
    (lambda: d.map(counter(lambda n, calls: calls)), RANDOM),
    (lambda: d.map(counter(lambda n, calls: calls > 4)), RANDOM),
    (lambda: d.then(counter(lambda n, calls: roll(die(1 + calls % 2)))), RANDOM),
    (lambda: balls.apply(counter(lambda t, calls: calls % 2)), RANDOM),
    (lambda: d.map(tally()), RANDOM),
    (lambda: d.map(counter(lambda n, calls: 1e9 + calls / 1000)), RANDOM),
    (lambda: roll(COIN, 4).apply(lambda t: "HH" in "".join(t)), ORDER),
    (lambda: roll(COIN, 20).apply(lambda t: "H" * 14 in "".join(t)), ORDER),
    (lambda: roll(DIE, 2).apply(lambda t: t[0] > t[1]), ORDER),
    (lambda: roll(DIE, 6).apply(lambda t: t == (2, 1, 4, 6, 3, 5)), ORDER),
    (lambda: marbles.apply(lambda t: t[0] == "Red"), ORDER),
    (lambda: marbles.apply(lambda t: t) == ("Blue", "Red"), ORDER),
    (lambda: two_cards.apply(lambda t: t[1].name == "AS"), ORDER),
    (lambda: random_hand(cl.STANDARD, 3).apply(lambda t: [c.rank for c in t] == [3, 2, 1]), ORDER),
    (lambda: d.then(lambda n: roll(COIN, n).apply(lambda t: "HHHHH" in "".join(t))), ORDER),
    (lambda: two_cards.apply(lambda t: "AS" in t), 'card.name == "AS"'),
    (lambda: two_cards.count(lambda c: c in {"7D"}), 'card.name == "7D"'),
    (lambda: card.map(lambda c: c == 13), "card.rank == 13"),
    (lambda: (d + e).isin(["7"]), "without quotes"),
]  # fmt: skip


@pytest.mark.parametrize(("ask", "right"), RIGHT)
def test_it_is_right_however_it_is_worked_out(ask, right):
    assert cl.E(ask()) == cl.explain(ask()).value == right
    spread = 5 * cl.SD(ask()) / math.sqrt(2000)
    assert cl.simulate(ask(), 2000, seed=1).mean == pytest.approx(right, abs=spread + 1e-12)
    assert counted_at_once(ask(), None).chances.mean == right


@pytest.mark.parametrize(
    "work", [cl.E, cl.explain, lambda q: cl.simulate(q, 2000, seed=1), Experiment]
)
@pytest.mark.parametrize(("ask", "spelling"), REFUSED)
def test_it_is_refused_with_the_spelling_to_use(ask, spelling, work):
    with pytest.raises((TypeError, Refusal), match=re.escape(spelling)):
        work(ask())


@pytest.mark.parametrize("work", [cl.P, cl.explain, lambda event: cl.P(d > 1, given=event)])
def test_an_event_that_python_settled_is_refused(work):
    for event in (f"{first}{second}" == "RedRed", d is e):
        with pytest.raises(Refusal, match="before anything was dealt"):
            work(event)


@pytest.mark.parametrize("function", [counter(lambda n, calls: calls), rarely(random.random)])
def test_a_refusal_is_repeated(function):
    question = d.map(function)
    for _ in range(3):
        with pytest.raises(Refusal, match=re.escape(RANDOM)):
            cl.E(question)


def test_a_function_may_read_what_changes_between_questions():
    at_least = [0]
    high = d.map(lambda n: n >= at_least[0])
    for at_least[0] in range(1, 7):
        assert cl.P(high) == F(7 - at_least[0], 6)


def test_a_tree_follows_a_function():
    drawn = repr(cl.tree(first, second, event=combine(lambda a, b: a == b == "Red", first, second)))
    assert drawn == repr(
        cl.tree(first, second, event=(first == "Red") & (second == "Red"))
    ).replace("(card 1 = Red) and (card 2 = Red)", "your_function(card 1, card 2)")
    assert "5/14" in drawn


def test_results_are_found_by_plain_values_and_by_cards():
    chances, counts = cl.distribution(first), cl.simulate(first, 100, seed=1).counts
    assert chances == pickle.loads(pickle.dumps(chances)) == {"Red": F(5, 8), "Blue": F(3, 8)}
    assert [each.name for each in chances] == ["Blue", "Red"]
    assert counts["Red"] == counts[cl.Card("Red")] > 50
    assert list(map(repr, cl.distribution(x.map(lambda v: v * 5)))) == [
        "Fraction(1, 2)",
        "1",
        "Fraction(3, 2)",
    ]


def test_a_sample_space_gives_a_function_plain_values():
    deck = cl.Deck(TENTHS)
    assert event_from(lambda v: v + 0.2 == 0.3, Space(deck)).cards == {deck[0]}
