from random import Random
from typing import cast

from cardlab.bots import look_ahead
from cardlab.bots.choosing import best
from cardlab.engine import Move, View
from cardlab.games.top_that.rules import Climb, TopThat

TIPS = (
    "A card that no unseen card can beat wins the game, so play it.",
    "Drawing gives you more cards to choose from. So at first, play cards that are easy to beat.",
    "When the stock is low, the other player holds most of the unseen cards. Think ahead.",
)
LOW_STOCK = 5


def choose(view: View[Climb], rng: Random) -> Move:
    if len(view.moves()) == 1:
        return view.moves()[0]
    order, unseen = cast(TopThat, view.game).order, view.unseen
    beaten_by = {move: sum(order.beats(c, move.card) for c in unseen) for move in view.moves()}
    if 0 in beaten_by.values():
        return min(beaten_by, key=beaten_by.__getitem__)
    if len(view.position.stock) <= LOW_STOCK:
        return look_ahead.choose(view, rng)
    return best(beaten_by, beaten_by.get, rng)
