from random import Random
from typing import cast

from cardlab.bots._casual import _any_game
from cardlab.bots._casual._common import best
from cardlab.engine import Move, View
from cardlab.games.top_that import Climb, TopThat

TIPS = (
    "Drawing gives you more cards to choose from. So at first, play cards that are easy to beat.",
    "When the stock is low, the other player holds most of the unseen cards. Think ahead.",
)
LOW_STOCK = 5


def choose(view: View[Climb], rng: Random) -> Move:
    if len(view.moves()) == 1 or len(view.position.stock) <= LOW_STOCK:
        return _any_game.choose(view, rng)
    order, unseen = cast(TopThat, view.game).order, view.unseen
    return best(view.moves(), lambda move: sum(order.beats(c, move.card) for c in unseen), rng)
