from random import Random
from typing import cast

from cardlab.bots.choosing import best
from cardlab.engine import Move, View
from cardlab.games.cubic_battle.rules import Battle, CubicBattle

TIPS = (
    "Lead your weakest card, since the other player will often beat it anyway.",
    "Answer with your weakest card that wins. If none wins, try for a tie.",
)


def choose(view: View[Battle], rng: Random) -> Move:
    order, led = cast(CubicBattle, view.game).order, view.position.led

    def worth(move: Move) -> tuple[int, int]:
        strength = sum(order.compare(move.card, other) for other in view.game.deck)
        return order.compare(move.card, led[0]) if led else 0, -strength

    return best(view.moves(), worth, rng)
