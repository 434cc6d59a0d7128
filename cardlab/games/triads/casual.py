"""Against cards laid at random, every order of play has the same chances, as each card must be
played some time. Skill in Triads lies in spotting a habit, so this bot has one to spot.
"""

from collections import Counter
from random import Random

from cardlab.bots.choosing import best
from cardlab.engine import Move, View
from cardlab.games.triads.rules import Showdown

TIPS = (
    "Play from the suit that you hold most of, so that you keep a choice until the end.",
    "Choose between equally long suits at random, so that you are harder to guess.",
)


def choose(view: View[Showdown], rng: Random) -> Move:
    held = Counter(card.suit for card in view.hand)
    return best(view.moves(), lambda move: held[move.card.suit], rng)
