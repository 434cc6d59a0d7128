"""Games to test, and random ways through them."""

import hashlib
import json
from random import Random

import cardlab as cl
from cardlab.testing.playouts import play_on, played, playout, variants_of

__all__ = ["play_on", "played", "playout"]
WALKTHROUGHS = ("cube", *cl.GAMES)


def variants():
    """Every game as it comes, and again with each other choice of each option."""
    return [each for game in cl.GAMES.values() for each in variants_of(game)]


def variant_id(game):
    """The game's name, then whichever options are not the default."""
    changed = [
        f"{name}={value}"
        for name, value in game.options.items()
        if value != game.offers[name].choices[0]
    ]
    return "-".join([game.name, *changed])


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
