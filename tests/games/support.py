"""Games to test, and random ways through them."""

import hashlib
import json
from random import Random

import cardlab as cl
from cardlab.engine import pick

MOST_MOVES = 5_000
WALKTHROUGHS = ("cube", *cl.GAMES)


def variants():
    """Every game as it comes, and again with each other choice of each option."""
    games = []
    for game in cl.GAMES.values():
        games.append(game)
        for name, offer in game.offers.items():
            games += [game.with_options(**{name: choice}) for choice in offer.choices[1:]]
    return games


def variant_id(game):
    """The game's name, then whichever options are not the default."""
    changed = [
        f"{name}={value}"
        for name, value in game.options.items()
        if value != game.offers[name].choices[0]
    ]
    return "-".join([game.name, *changed])


def playout(game, seed):
    """Every state of one game played at random, from the deal to the end."""
    return play_on(game.deal(seed=seed), Random(seed))


def play_on(state, rng):
    """This state and all that follow it under random play."""
    states = [state]
    while not state.over:
        assert state.moves(), f"{state} is stuck: it is not over, but has no moves"
        assert len(states) <= MOST_MOVES, f"{state} has not ended after {MOST_MOVES} moves"
        state = state.play(pick(state.moves(), rng))
        states.append(state)
    return states


def played(state, *moves):
    for move in moves:
        state = state.play(move)
    return state


def fingerprints():
    """For each variant, a digest of all that one seed decides."""
    digests = {}
    for game in variants():
        states = playout(game, 7)
        sample = states[len(states) // 2].view(0).sample(Random(7))
        views = [
            state.view(seat).to_dict()
            for state in (sample, states[-1])
            for seat in range(game.players)
        ]
        text = cl.dumps(states[-1]) + json.dumps(views)
        digests[variant_id(game)] = hashlib.sha256(text.encode()).hexdigest()
    return digests


def stacked(name, first, second, stock="", **options):
    """A cube game dealt with these seven-card hands, and these cards on top of the stock."""
    assert len(first.split()) == len(second.split()) == 7
    return cl.game(name, **options).deal(shuffles=[f"{first} {second} {stock} ..."])
