from random import Random

from cardlab.engine import Move, View
from cardlab.games.alpha_bet.rules import BETWEEN, OUTSIDE, Wager, gap

TIPS = (
    "There are 25 other letters. If the gap has 13 or more, bet “between”.",
    "If it has fewer, bet “outside”.",
)
_WIDE = 13


def choose(view: View[Wager], rng: Random) -> Move:
    narrow = len(gap(view.position.ends)) < _WIDE
    return OUTSIDE if narrow and OUTSIDE in view.moves() else BETWEEN
