from random import Random
from typing import cast

from cardlab.bots._casual._common import best
from cardlab.engine import Move, View
from cardlab.games.top_that import DRAW, Climb, TopThat

TIPS = ("Play the card that the fewest unseen cards can beat.",)


def choose(view: View[Climb], rng: Random) -> Move:
    if DRAW in view.moves():
        return DRAW
    order, unseen = cast(TopThat, view.game).order, view.unseen
    return best(view.moves(), lambda move: -sum(order.beats(c, move.card) for c in unseen), rng)
