"""Random questions in stages, against brute force, simulation and icepool."""

from collections import defaultdict
from fractions import Fraction

import icepool
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import cardlab as cl
from tests.odds.test_random_questions import assert_simulation_agrees

FACES = st.lists(st.integers(0, 3), min_size=1, max_size=4)
STAGES = st.lists(
    st.tuples(st.sampled_from(["then", "where", "add"]), FACES, FACES, st.integers(1, 9)),
    min_size=1,
    max_size=3,
)


def staged(first, stages):
    """The first and last values as quantities, and their joint chances by following every path."""
    start = now = cl.roll(cl.die(first))
    paths = [(face, face, Fraction(1, len(first))) for face in first]
    for kind, odd, even, tenths in stages:
        if kind == "then":
            now = now.then(lambda n, dice=(even, odd): n + cl.roll(cl.die(dice[n % 2])))
        elif kind == "where":
            now = cl.where(now % 2 == 1, cl.roll(cl.die(odd)), cl.roll(cl.die(even))) + now
        else:
            now = now + cl.chance(tenths / 10)
        after = []
        for began, n, chance in paths:
            faces = [1] * tenths + [0] * (10 - tenths) if kind == "add" else (even, odd)[n % 2]
            after += [(began, n + face, chance / len(faces)) for face in faces]
        paths = after
    return start, now, paths


def shares(pairs):
    total, found = sum(chance for _, chance in pairs), defaultdict(Fraction)
    for value, chance in pairs:
        found[value] += chance / total
    return found


@settings(max_examples=120)
@given(FACES, STAGES, st.integers(0, 5))
def test_stages_are_counted_simulated_explained_and_drawn_alike(first, stages, bar):
    start, end, paths = staged(first, stages)
    ends = shares([(n, chance) for _, n, chance in paths])
    assert dict(cl.distribution(end)) == ends
    assert cl.explain(end)._working.answer == sum(n * chance for n, chance in ends.items())
    high = sum(chance for n, chance in ends.items() if n >= bar)
    assert cl.explain(end >= bar)._working.answer == high
    assume(high)
    backwards = shares([(began, chance) for began, n, chance in paths if n >= bar])
    assert dict(cl.distribution(start, given=end >= bar)) == backwards
    assert_simulation_agrees(start, end >= bar, backwards)
    assert cl.explain(start == first[0], end >= bar)._working.answer == backwards.get(first[0], 0)
    drawn = cl.tree(start == first[0], end >= bar)._found.paths
    assert sum(path.chance for path in drawn if path.share) == high


def chances(die):
    return {value: Fraction(n, die.denominator()) for value, n in die.items() if n}


@settings(max_examples=40)
@given(FACES, st.integers(1, 12))
def test_dice_agree_with_icepool(faces, number):
    ours, theirs = cl.roll(cl.die(faces), number), icepool.Die(faces)
    assert dict(cl.distribution(ours.sum())) == chances(number @ theirs)
    assert dict(cl.distribution(ours.max())) == chances(theirs.highest(number))
    assert dict(cl.distribution(ours.most())) == chances(theirs.pool(number).largest_count())


@settings(max_examples=40)
@given(st.lists(st.integers(-2, 2), min_size=2, max_size=4), st.integers(1, 6), st.integers(1, 5))
def test_chains_agree_with_icepool_and_with_simulation(moves, start, more):
    assume(any(moves))
    goal, die, their_die = start + more, cl.die(moves), icepool.Die(moves)

    def step(money):
        return money + their_die if 0 < money < goal else money

    walk = cl.repeat(start, lambda m: m + cl.roll(die), until=lambda m: not 0 < m < goal)
    ends = chances(icepool.map(step, start, repeat="inf"))
    assert dict(cl.distribution(walk.end)) == ends
    assert_simulation_agrees(walk.end, None, ends)
    soon = chances(icepool.map(step, start, repeat=4))
    assert cl.P(walk.steps <= 4) == sum(p for money, p in soon.items() if not 0 < money < goal)
    assert cl.explain(walk.steps)._working.answer == cl.E(walk.steps)
    estimate = cl.simulate(walk.steps, 4000, seed=1).mean
    assert estimate == pytest.approx(cl.E(walk.steps), abs=5 * cl.SD(walk.steps) / 4000**0.5 + 1e-9)
