from random import Random

from cardlab.bots.choosing import best
from cardlab.engine import Move, View
from cardlab.games._spelling import GIVE_UP
from cardlab.games.crossword_solitaire.rules import Crossword, placings, plays

TIPS = (
    "Lay awkward letters such as Q, X, Z and J as soon as you can.",
    "Keep back a vowel or an easy letter such as S or R: it comes round again at the end.",
)
VOCABULARY = 35  # the largest size of word that it knows
# How glad it is to be rid of a letter. Any other counts 1.
_RELIEF = dict.fromkeys("qxzj", 4) | dict.fromkeys("vwkθfy", 2) | dict.fromkeys("aeiousr", -1)


def choose(view: View[Crossword], rng: Random) -> Move:
    known = [move for move, size in plays(view.position).items() if size <= VOCABULARY]
    return best(known, _relief, rng) if known else GIVE_UP


def _relief(move: Move) -> int:
    return sum(_RELIEF.get(letter, 1) for letter in placings(move).values())
