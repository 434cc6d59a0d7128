"""A question past any sensible size is refused by name, and one within the limits is answered."""

import re
from fractions import Fraction
from itertools import count, repeat
from math import inf
from pathlib import Path

import numpy as np
import pytest

import cardlab as cl
from cardlab.screens.explorers.order_explorer import OrderExplorer
from cardlab.screens.explorers.sample_space import SampleSpace
from cardlab.text import limits
from cardlab.text.refusal import Refusal

DIE = range(1, 7)
die, other = cl.random_cards(DIE, 2, replace=True)
low = cl.Order("low", lambda a, b: b.number - a.number)


def dice(number):
    return cl.random_hand(DIE, number, replace=True)


def squared(quantity, times):
    for _ in range(times):
        quantity *= quantity
    return quantity


def numbered():
    return (cl.Card(str(n), number=n) for n in count())


def beats_among(cards):
    a, b = cl.random_cards(range(cards), 2)
    return a.beats(b, low)


TOO_LARGE = [
    (lambda: cl.E(die**10**9), "100,000 digits"),
    (lambda: cl.E(die ** -(10**400)), "100,000 digits"),
    (lambda: cl.E(2 ** (die * 10**9)), "100,000 digits"),
    (lambda: cl.E(squared(die, 40)), "100,000 digits"),
    (lambda: cl.simulate(squared(die / 7, 40) > 1), "100,000 digits"),
    (lambda: cl.E(dice(100).sum() ** 30_000), "20,000,000 digits"),
    (lambda: cl.E((die * 10**400) ** 0.5), "10**308"),
    (lambda: die + 10**5000, "4,300 digits"),
    (lambda: round(die / 7, 10**9), "100,000 places"),
    (lambda: round(die, -(10**9)), "100,000 places"),
    (lambda: dice(10**9), "1,000,000 cards in one deal"),
    (lambda: cl.random_hand({"a": 10**12}, 10**9), "1,000,000 cards in one deal"),
    (lambda: cl.Var(dice(10**6).sum()), "3,000,000 steps"),
    (lambda: cl.P(cl.random_hand(["H", "T"], 20_000, replace=True).apply(len) > 1), "for apply"),
    (lambda: cl.random_cards(DIE, 10**7, replace=True), "100,000 hands"),
    (lambda: cl.random_hands(DIE, *[0] * 200_000), "100,000 hands"),
    (lambda: cl.random_hand(range(10**9), 1), "1,000,000 cards in a list"),
    (lambda: cl.random_hand(range(10**30), 1), "1,000,000 cards in a list"),
    (lambda: cl.random_cards(count(), 1), "1,000,000 cards in a list"),
    (lambda: cl.random_hand({"a": 10**400}, 1), "10**100 cards in a bag"),
    (lambda: die.isin(range(10**9)), "1,000,000 values"),
    (lambda: dice(2).count(count()), "1,000,000 values"),
    (lambda: dice(2).count(number=range(10**9)), "1,000,000 values"),
    (lambda: cl.any_of(repeat(die > 1)), "25,000 events"),
    (lambda: cl.largest(range(10**9)), "25,000 events"),
    (lambda: cl.joint(*[cl.random_cards(range(2000), 1)[0]] * 2).to_csv(), "3,000,000 cells"),
    (lambda: cl.simulate(die**1000), "10**150"),
    (lambda: cl.simulate(-(die**300)), "10**150"),
    (lambda: cl.simulate(die, trials=10**10), "20,000,000,000 steps"),
    (lambda: cl.simulate(die, trials=1e300), "20,000,000,000 steps"),
    (lambda: cl.simulate(dice(10**6).sum()), "20,000,000,000 steps"),
    (lambda: cl.experiment(dice(10**6).sum()), "20,000,000,000 steps"),
    (lambda: cl.simulate(die, trials=inf), "such as 10_000"),
    (lambda: cl.simulate("heads"), "nothing to deal"),
    (lambda: cl.simulate(cl.game("hipparchus")), "use cl.match"),
    (lambda: beats_among(3000), "2,000 different cards"),
    (lambda: low.ties(numbered()), "2,000 different cards"),
    (lambda: low.sort(numbered()), "1,000 different cards"),
    (lambda: low.report(numbered()), "500 different cards"),
    (lambda: low.unbeaten(repeat(cl.CUBE[0])), "1,000,000 cards in a list"),
    (lambda: cl.linear_order("number", range(10**9)), "1,000,000 values"),
    (lambda: OrderExplorer(low, numbered()), "80 different cards"),
    (lambda: OrderExplorer(orders=repeat("suit")), "100 orders"),
    (lambda: SampleSpace(deck=count()), "216 cards"),
    (lambda: cl.sample_space(cl.random_cards({"a": 1, "b": 10**12}, 1)[0] == "a"), "216 cards"),
    (lambda: cl.question_builder(decks={"big": range(10**9)}), "100,000 cards"),
]


@pytest.mark.parametrize(("ask", "limit"), TOO_LARGE, ids=[limit for _, limit in TOO_LARGE])
def test_the_refusal_names_the_limit(ask, limit):
    with pytest.raises(Refusal, match=re.escape(limit)):
        ask()


def test_large_questions_within_the_limits_are_answered():
    assert cl.E(die**100_000) == Fraction(sum(face**100_000 for face in DIE), 6)
    assert cl.E((die > 3) ** 10**9) == Fraction(1, 2)
    assert cl.E(round(die / 4, 1000)) == Fraction(7, 8)
    assert cl.simulate(die**1000 > 1, seed=1).mean == pytest.approx(5 / 6, abs=0.01)
    assert cl.simulate(dice(5000).pattern() == (5000,), 10).mean == 0


def test_a_jackpot_too_large_for_a_float_leaves_the_interval_open():
    never = (die > 6) * 10**400
    assert tuple(cl.simulate(never, 10).interval) == (-inf, inf)


def test_the_manual_gives_every_limit():
    manual = (Path(__file__).parents[2] / "docs/reference/limits.md").read_text(encoding="utf-8")
    for name, limit in vars(limits).items():
        if isinstance(limit, limits.Limit):
            assert f"| {limit.written} | {limit.of}" in manual.replace("`", "")
        elif name.isupper():
            assert f"| {limit:,} | " in manual


def test_results_do_not_depend_on_the_size_of_a_pointer(monkeypatch):
    rare = [card == 1 for card in cl.random_cards(range(180), 40, replace=True)]
    question = cl.combine(lambda *events: any(events), *rare)
    wide = cl.simulate(question, 20_000, seed=1)
    monkeypatch.setattr(np, "intp", np.int32)
    assert cl.simulate(question, 20_000, seed=1) == wide
    assert 1 - (179 / 180) ** 40 in wide.interval
