from random import Random

from cardlab.engine import Move, View
from cardlab.games._spelling import GIVE_UP
from cardlab.games._wordlist import WORDS
from cardlab.games.words.rules import Spelling

TIPS = (
    "Say your consonants in each order, trying vowels between them.",
    "If one word will not come, split the cards between two short, everyday words.",
)
VOCABULARY = 20  # the largest size of word that it knows


def choose(view: View[Spelling], rng: Random) -> Move:
    easiest = view.moves()[0]
    return easiest if all(WORDS.get(word, 0) <= VOCABULARY for word in easiest.words) else GIVE_UP
