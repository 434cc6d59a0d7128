"""Random questions on small decks, beside plain Python run on every ordered deal."""

import operator
import re
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from itertools import permutations, product
from math import comb, perm, sqrt
from typing import Any, NamedTuple
from unicodedata import normalize

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cardlab as cl
from cardlab.odds.explaining._counts import count
from cardlab.odds.explaining._working import Query

MOST_DEALS = 1500
TRIALS = 3000
COMPARISONS = [operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge]
VALUES = [-2, 0, 1, 2, 3, Fraction(1, 2), Fraction(-4, 3)]
COLOURS = ["red", "blue", "green"]


def next_round(a, b):
    return (0, 1, -1)[(COLOURS.index(a.colour) - COLOURS.index(b.colour)) % 3]


CIRCLE = cl.Order("circle", next_round)


class Both(NamedTuple):
    """A question, and the same one as a function of a deal."""

    asked: Any
    plain: Callable[[Any], Any]


def joined(ours, plain, *inputs):
    asked = ours(*(each.asked for each in inputs))
    return Both(asked, lambda deal: plain(*(each.plain(deal) for each in inputs)))


def sizes_of(values):
    return tuple(sorted(Counter(values).values(), reverse=True))


def place_of_first(*events):
    return events.index(True) + 1 if any(events) else 0


def spread(cards):
    return len({card.name for card in cards}) - sum(card.value > 0 for card in cards)


class Questions:
    """Draws some shuffles, then questions about them."""

    def __init__(self, draw):
        self.draw = draw
        self.hands, self.cards, self.shuffles = [], [], []
        room = MOST_DEALS
        for _ in range(self.pick([1, 1, 2])):
            room //= self.add_shuffle(room)

    def pick(self, choices):
        return self.draw(st.sampled_from(choices))

    def add_shuffle(self, room):
        faces = st.tuples(st.sampled_from(VALUES), st.sampled_from(COLOURS))
        deck = [
            cl.Card(f"{colour} {value}", value=value, colour=colour)
            for value, colour in self.draw(st.lists(faces, min_size=2, max_size=5))
        ]
        deck += deck[: self.pick([0, 1])]
        replace, in_order = self.pick([False, True]), self.pick([False, True])
        sizes, deals = [], 1
        for _ in range(self.pick([2, 3, 1, 4] if in_order else [1, 2, 3])):
            size = 1 if in_order else self.pick([2, 3, 4, 1, 0])
            cards = sum(sizes) + size
            more = len(deck) ** cards if replace else perm(len(deck), cards)
            if 0 < more <= room:
                sizes, deals = [*sizes, size], more
        if not sizes:
            sizes, in_order = [0], False
        if in_order:
            dealt = cl.random_cards(deck, len(sizes), replace=replace)
        else:
            dealt = cl.random_hands(deck, *sizes, replace=replace)
        number = len(self.shuffles)
        for place, (each, size) in enumerate(zip(dealt, sizes, strict=True)):
            start = sum(sizes[:place])
            where = start if in_order else slice(start, start + size)
            both = Both(each, lambda deal, where=where: deal[number][where])
            (self.cards if in_order else self.hands).append((both, deck, size))
        cards = sum(sizes)
        self.shuffles.append(product(deck, repeat=cards) if replace else permutations(deck, cards))
        return deals

    def measure(self):
        each, deck, size = self.pick(self.hands + self.cards)
        if isinstance(each.asked, cl.Quantity):
            return joined(lambda card: card.value, lambda card: card.value, each)
        colour, of = self.pick(deck).colour, self.pick(["value", "colour", "name"])
        ways = [
            (lambda h: h.sum("value"), lambda h: sum(c.value for c in h)),
            (lambda h: h.distinct(of), lambda h: len({getattr(c, of) for c in h})),
            (lambda h: h.count(colour=colour), lambda h: sum(c.colour == colour for c in h)),
            (lambda h: h.count(value=[0, 1]), lambda h: sum(c.value in (0, 1) for c in h)),
            (lambda h: h.count(lambda c: c.value < 1), lambda h: sum(c.value < 1 for c in h)),
            (
                lambda h: h.pattern(of).map(hash) % 7,
                lambda h: hash(sizes_of(getattr(c, of) for c in h)) % 7,
            ),
            (lambda h: h.apply(spread), spread),
        ]
        if size:
            ways[1:1] = [
                (lambda h: h.max("value"), lambda h: max(c.value for c in h)),
                (lambda h: h.min("value"), lambda h: min(c.value for c in h)),
            ]
        return joined(*self.pick(ways), each)

    def number(self, depth):
        kind = self.pick(["measure", "two", "one", "events"]) if depth else "measure"
        if kind == "measure":
            return self.measure()
        if kind == "events":
            ways = [(cl.first_of, place_of_first), (operator.add, operator.add)]
            return joined(*self.pick(ways), self.event(depth - 1), self.event(depth - 1))
        if kind == "one":
            how = self.pick(
                [abs, operator.neg, round, lambda x: x**2, lambda x: 3 - x, lambda x: x // 2]
            )
            return joined(how, how, self.number(depth - 1))
        ways = [
            *((how, how) for how in (operator.add, operator.sub, operator.mul)),
            (cl.largest, max),
            (cl.smallest, min),
            (lambda a, b: a / (abs(b) + 1), lambda a, b: Fraction(a) / (abs(b) + 1)),
            (lambda a, b: cl.combine(lambda x, y: x - 2 * y, a, b), lambda a, b: a - 2 * b),
        ]
        return joined(*self.pick(ways), self.number(depth - 1), self.number(depth - 1))

    def event(self, depth):
        kinds = ["fixed", "compare", "isin"] + ["logic", "not"] * bool(depth)
        kind = self.pick(kinds + ["cards"] * 2 * bool(self.cards))
        how, value = self.pick(COMPARISONS[::-1]), self.pick(VALUES)
        if kind == "fixed":
            return joined(lambda x: how(x, value), lambda x: how(x, value), self.number(depth))
        if kind == "compare":
            return joined(how, how, self.number(depth), self.number(0))
        if kind == "isin":
            values = [value, 1, 2]
            return joined(lambda x: x.isin(values), values.__contains__, self.number(depth))
        if kind == "not":
            return joined(operator.invert, operator.not_, self.event(depth - 1))
        if kind == "logic":
            ways = [(cl.all_of, operator.and_), (cl.any_of, operator.or_), (operator.xor,) * 2]
            return joined(*self.pick(ways), self.event(depth - 1), self.event(depth - 1))
        (a, deck, _), (b, _, _) = self.pick(self.cards), self.pick(self.cards)
        card = self.pick(deck)
        ways = [
            (lambda x, y: x.beats(y, CIRCLE), lambda x, y: next_round(x, y) > 0),
            (lambda x, y: x.beats(card, CIRCLE), lambda x, y: next_round(x, card) > 0),
            (operator.eq, operator.eq),
            (lambda x, y: x == card.name, lambda x, y: x is card),
            (lambda x, y: how(x.colour, y.colour),) * 2,
            (lambda x, y: how(x.colour, card.colour),) * 2,
        ]
        return joined(*self.pick(ways), a, b)

    def brute_force(self, question, condition):
        deals = [d for d in product(*self.shuffles) if not condition or condition.plain(d)]
        times = Counter(map(question.plain, deals))
        return {value: Fraction(n, len(deals)) for value, n in times.items()}


def ask(data, kind):
    questions = Questions(data.draw)
    question = getattr(questions, kind)(questions.pick([1, 2, 0]))
    condition = questions.event(1) if questions.pick([False, True]) else None
    expected = questions.brute_force(question, condition)
    return question.asked, condition and condition.asked, expected


def assert_simulation_agrees(question, condition, expected):
    if condition is not None and cl.P(condition) < 0.05:
        return
    estimate = cl.simulate(question, TRIALS, seed=1, given=condition)
    assert set(estimate.counts) <= set(expected)
    for value, chance in expected.items():
        due = chance * estimate.kept
        assert abs(estimate.counts.get(value, 0) - due) <= 5 * sqrt(due * (1 - chance)) + 3


@settings(max_examples=250)
@given(st.data())
def test_a_quantity_has_the_distribution_that_brute_force_finds(data):
    question, condition, expected = ask(data, "number")
    if not expected:
        with pytest.raises(ValueError, match="cannot happen"):
            cl.distribution(question, condition)
        return
    assert dict(cl.distribution(question, condition)) == expected
    mean = sum(value * chance for value, chance in expected.items())
    assert cl.E(question, condition) == mean
    assert cl.Var(question, condition) == sum((v - mean) ** 2 * p for v, p in expected.items())
    assert_simulation_agrees(question, condition, expected)


@settings(max_examples=250)
@given(st.data())
def test_an_event_is_counted_explained_and_simulated_alike(data):
    event, condition, expected = ask(data, "event")
    if not expected:
        with pytest.raises(ValueError, match="never held"):
            cl.simulate(event, 100, seed=1, given=condition)
        return
    assert cl.P(event, condition) == expected.get(True, 0)
    shown = cl.explain(event, condition)
    assert Fraction(shown.favourable, shown.total) == expected.get(True, 0)
    assert shown._working.answer == shown.probability, shown
    if working := count(Query(event, condition)):
        assert working.answer == shown.probability
        assert_sums_add_up([piece.text for piece in working.pieces if "\n" in piece.text])
    assert_simulation_agrees(event, condition, expected)


def assert_sums_add_up(sums):
    """The first is of all deals. Each other has a title, a line for each case, and a total."""
    everything = line_value(sums[0].splitlines()[1])
    for title, *cases, total in map(str.splitlines, sums[1:]):
        listed = sum(map(line_value, cases))
        deals = everything - listed if "take them away" in title else listed
        assert line_value(total.removesuffix(" in all").replace("−", "-")) == deals


def line_value(line):
    [value] = {worked_out(side.strip()) for side in line.rpartition(": ")[2].split(" = ")}
    return value


def worked_out(working):
    """The value of a line such as "3 × C(4, 2) × 5²"."""
    python = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda power: f"**{normalize('NFKC', power[0])}", working)
    return eval(re.sub(r",(?=\d)", "", python).replace("×", "*"), {"C": comb})


@settings(max_examples=60)
@given(st.lists(st.integers(1, 3), min_size=1, max_size=4), st.integers(0, 4), st.booleans())
def test_patterns_from_groups_of_unequal_sizes(copies, size, replace):
    deck = [number for number, n in enumerate(copies) for _ in range(n)]
    size = size if replace else min(size, len(deck))
    deals = list(product(deck, repeat=size) if replace else permutations(deck, size))
    hand = cl.random_hand(deck, size, replace=replace)
    for question, plain in [
        (hand.pattern(), sizes_of),
        (hand.distinct(), lambda cards: len(set(cards))),
        (hand.sum(), sum),
        ((hand.distinct(), hand.pattern()), lambda cards: (len(set(cards)), sizes_of(cards))),
    ]:
        expected = {v: Fraction(n, len(deals)) for v, n in Counter(map(plain, deals)).items()}
        assert dict(cl.distribution(question)) == expected
