"""Ask a question about a deal once, and answer it exactly or by simulation."""

from cardlab.odds._distribution import Distribution
from cardlab.odds._exact import SD, E, P, TooManyToCount, Var, distribution, independent, joint
from cardlab.odds._exact import distribution_within as distribution_within
from cardlab.odds._several import all_of, any_of, first_of, largest, smallest
from cardlab.odds.dice import COIN, DIE, die, spinner
from cardlab.odds.estimate import Estimate
from cardlab.odds.explaining import explain
from cardlab.odds.facts import events
from cardlab.odds.hands import random_cards, random_hand, random_hands, roll
from cardlab.odds.pictures.trees import tree
from cardlab.odds.pictures.venn import venn
from cardlab.odds.quantity import Quantity, combine
from cardlab.odds.shading import shade
from cardlab.odds.simulation import simulate
from cardlab.odds.stages import chance, where
from cardlab.odds.waiting import repeat, tries_until

__all__ = [
    "COIN",
    "DIE",
    "SD",
    "Distribution",
    "E",
    "Estimate",
    "P",
    "Quantity",
    "TooManyToCount",
    "Var",
    "all_of",
    "any_of",
    "chance",
    "combine",
    "die",
    "distribution",
    "events",
    "explain",
    "first_of",
    "independent",
    "joint",
    "largest",
    "random_cards",
    "random_hand",
    "random_hands",
    "repeat",
    "roll",
    "shade",
    "simulate",
    "smallest",
    "spinner",
    "tree",
    "tries_until",
    "venn",
    "where",
]
