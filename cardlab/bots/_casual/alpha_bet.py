from random import Random

from cardlab.bots._casual._common import best
from cardlab.engine import Move, View
from cardlab.games.alpha_bet import Wager, right_bet

TIPS = (
    "Count the letters in the gap that have not been seen, and then those outside it.",
    "Bet on the side that has more.",
)


def choose(view: View[Wager], rng: Random) -> Move:
    outcomes = [right_bet(view.position.ends, card) for card in view.unseen]
    return best(view.moves(), outcomes.count, rng)
