"""The expert searches the whole word list. Later deals favour nobody, so its values are exact."""

from collections.abc import Iterator, Sequence
from random import Random

from cardlab.bots import Coach, Odds
from cardlab.bots.reasoning import at_least_one
from cardlab.bots.search import Rating
from cardlab.cards import Card
from cardlab.engine import Move, View
from cardlab.games._spelling import GIVE_UP
from cardlab.games._wordlist import WORDS
from cardlab.games.words.rules import DEALS, DEALS_FROM_A_SHUFFLE, HAND_SIZE, Spelling, easiest
from cardlab.text.wording import listed

TIPS = (
    "Say your consonants in each order, trying vowels between them.",
    "If one word will not come, split the cards between two short, everyday words.",
)
VOCABULARY = 20  # the largest size of word that it knows
_AWKWARD = "JQXZ"


def awkward_letters(pool: Sequence[Card], drawn: int) -> Odds:
    """The chance of meeting a hard letter among the next cards."""
    hard = sum(card.letter in _AWKWARD for card in pool)
    return Odds(
        "Your next hand has a new J, Q, X or Z",
        at_least_one(hard, len(pool), drawn),
        reason=f"You get {drawn} of {len(pool)} cards, which include {hard or 'none'} of those.",
    )


def casual(view: View[Spelling], rng: Random) -> Move:
    easiest = view.moves()[0]
    return easiest if all(WORDS.get(word, 0) <= VOCABULARY for word in easiest.words) else GIVE_UP


class Expert(Coach[Spelling]):
    assumes = "It assumes that from here on, both players find a spelling whenever there is one."

    def choose(self) -> Move:
        return self.view.moves()[0]

    @property
    def _they_fail(self) -> bool:
        if self.now.answers:
            return self.now.answers[0] == GIVE_UP
        return easiest(self.now.hands[1]) is None

    def rate(self, also: list[Move]) -> dict[Move, Rating]:
        moves = [*self.view.moves(), *also]
        return {move: Rating(((move != GIVE_UP) + self._they_fail) / 2) for move in moves}

    def reason(self, move: Move) -> str:
        letters = listed(card.letter for card in self.view.hand)
        if move != GIVE_UP:
            if self._they_fail:
                return f"It uses {letters}, and the other player has no words."
            return f"It uses {letters}, and any other letters are free vowels."
        if len(self.view.moves()) == 1:
            return f"Nothing in the word list uses just {letters}."
        return f"{letters} can be spelled, so there is no need to give up."

    def odds(self) -> Iterator[Odds]:
        if self.now.deal < DEALS:
            reshuffled = self.now.deal % DEALS_FROM_A_SHUFFLE == 0
            yield awkward_letters(list(self.game.deck if reshuffled else self.unseen), HAND_SIZE)
