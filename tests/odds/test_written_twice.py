"""Random questions, with cardlab's operators and with plain lambdas, beside brute force."""

import operator
from collections import Counter
from fractions import Fraction
from itertools import permutations, product
from math import sqrt
from random import Random

import pytest

import cardlab as cl

COMPARISONS = [operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge]
VALUES = {
    "words": ["Red", "Blue", "Green", "TH"],
    "wholes": [-1, 0, 1, 2, 3, 7],
    "decimals": [-0.1, 0.1, 0.2, 0.3, 0.7, 1.0, 1.1],
}
TRIALS = 2000


def true(value):
    """What a literal means."""
    return Fraction(str(value)) if isinstance(value, float) else value


def source(rng, family):
    """Something to deal from, what is in it, and whether each goes back."""
    items = rng.choices(VALUES[family], k=rng.randint(3, 5))
    items[0] = VALUES[family][1]  # so that there is a decimal among the decimals
    shape = rng.choice(["list", "bag", "die", "spinner"])
    if shape in ("list", "bag"):
        return items if shape == "list" else dict(Counter(items)), items, rng.random() < 0.3
    chances = {each: Fraction(n, len(items)) for each, n in Counter(items).items()}
    return cl.die(items) if shape == "die" else cl.spinner(chances), items, True


def number(rng, family, depth):
    """A function of two values, and of how a literal is read, which suits quantities too."""
    if depth == 0:
        place = rng.randrange(2)
        return lambda pair, read: pair[place]
    left, right = number(rng, family, depth - 1), number(rng, family, rng.randrange(depth))
    how, k = rng.choice([operator.add, operator.sub, operator.mul]), rng.choice(VALUES[family])
    return rng.choice(
        [
            lambda pair, read: how(left(pair, read), right(pair, read)),
            lambda pair, read: how(left(pair, read), read(k)),
            lambda pair, read: how(read(k), left(pair, read)),
            lambda pair, read: abs(-left(pair, read)),
        ]
    )


def as_typed(value):
    return value


def in_order(rng, family, deck, items, replace):
    a, b = cl.random_cards(deck, 2, replace=replace)
    words = family == "words"
    of = number(rng, family, 0 if words else rng.randrange(3))
    how = rng.choice(COMPARISONS[:2] if words else COMPARISONS)
    k, j = rng.choices(items if words else VALUES[family], k=2)
    ours, theirs, brute = rng.choice(
        [
            (
                lambda: how(of((a, b), as_typed), k),
                lambda *pair: how(of(pair, as_typed), k),
                lambda pair: how(of(pair, true), true(k)),
            ),
            (
                lambda: of((a, b), as_typed).isin([k, j]),
                lambda *pair: of(pair, as_typed) in {k, j},
                lambda pair: of(pair, true) in (true(k), true(j)),
            ),
            (
                lambda: cl.where(a == k, 3, 0) + a.isin([b, j]),
                lambda x, y: {k: 3}.get(x, 0) + (x in [y, j]),
                lambda pair: 3 * (pair[0] == true(k)) + (pair[0] in (pair[1], true(j))),
            ),
            (
                lambda: of((a, b), as_typed),
                lambda *pair: of(pair, as_typed),
                lambda pair: of(pair, true),
            ),
        ]
    )
    staged = a.then(lambda x: b.map(lambda y: theirs(x, y)))
    return 2, [ours(), cl.combine(theirs, a, b), staged], brute


def in_a_hand(rng, family, deck, items, replace):
    size, k, j = rng.randint(1, 3), *rng.choices(items, k=2)
    hand = cl.random_hand(deck, size, replace=replace)
    ways = [
        (
            [hand.count(k), hand.count(lambda x: x == k), hand.apply(lambda t: t.count(k))],
            lambda t: t.count(true(k)),
        ),
        (
            [hand.count([k, j]) > 0, hand.apply(lambda t: bool({k, j} & set(t)))],
            lambda t: true(k) in t or true(j) in t,
        ),
        (
            [hand.distinct(), hand.distinct(lambda x: x), hand.apply(lambda t: len(set(t)))],
            lambda t: len(set(t)),
        ),
    ]
    if family != "words":
        how = rng.choice(COMPARISONS)
        ways += [
            (
                [how(hand.sum() - k, j), hand.apply(lambda t: how(sum(t) - k, j))],
                lambda t: how(sum(t) - true(k), true(j)),
            ),
            (
                [hand.max() + k, hand.max(lambda x: x + k), hand.apply(lambda t: max(t) + k)],
                lambda t: max(t) + true(k),
            ),
        ]
    return size, *rng.choice(ways)


@pytest.mark.parametrize("seed", range(300))
def test_operators_and_lambdas_agree_with_brute_force(seed):
    rng = Random(seed)
    family = rng.choice(list(VALUES))
    deck, items, replace = source(rng, family)
    size, spellings, brute = rng.choice([in_order, in_a_hand])(rng, family, deck, items, replace)
    values = list(map(true, items))
    deals = list(product(values, repeat=size) if replace else permutations(values, size))
    right = {value: Fraction(n, len(deals)) for value, n in Counter(map(brute, deals)).items()}
    for question in spellings:
        assert dict(cl.distribution(question)) == right
        if seed % 3 == 0:
            counts = cl.simulate(question, TRIALS, seed=seed).counts
            assert set(counts) <= set(right)
            for value, p in right.items():
                assert abs(counts.get(value, 0) / TRIALS - p) <= 5 * sqrt(p * (1 - p) / TRIALS)


@pytest.mark.parametrize("seed", range(30))
def test_a_walk_in_decimals_agrees_with_brute_force(seed):
    rng = Random(seed)
    start, goal, *moves = rng.choices(VALUES["decimals"], k=5)
    ends = Counter()
    for path in product(map(true, moves), repeat=4):
        at = true(start)
        for move in path:
            at += 0 if at == true(goal) else move - Fraction(9, 10)
        ends[at] += Fraction(1, 3**4)
    for step in (
        lambda m: m - 0.9 + cl.roll(cl.die(moves)),
        lambda m: cl.random_cards(moves, 1)[0].map(lambda move: m + move - 0.9),
    ):
        walk = cl.repeat(start, step, until=lambda m: m in {goal, 99}, times=4)
        assert dict(cl.distribution(walk.end)) == ends
