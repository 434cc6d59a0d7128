"""The expert plays in the one way that cannot be read: it lays any card with equal chance.

It is enough for two players to do this. The third then expects the same total in whatever order
they play, because every card must be played some time.
"""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from itertools import product
from random import Random

from cardlab.bots import Coach, Odds
from cardlab.bots.advice import figure
from cardlab.bots.reasoning import best, of_unseen
from cardlab.bots.search import Rating
from cardlab.cards import SUIT_NAMES
from cardlab.engine import Move, View, pick
from cardlab.games.triads.rules import Showdown, points

TIPS = (
    "Play from the suit that you hold most of, so that you keep a choice until the end.",
    "Choose between equally long suits at random, so that you are harder to guess.",
)


def casual(view: View[Showdown], rng: Random) -> Move:
    """Against cards laid at random, every order of play has the same chances, as each card must be
    played some time. Skill in Triads lies in spotting a habit, so this bot has one to spot.
    """
    held = Counter(card.suit for card in view.hand)
    return best(view.moves(), lambda move: held[move.card.suit], rng)


class Expert(Coach[Showdown]):
    measure = "points"
    meaning = "Expected final score"
    assumes = (
        "It assumes that the others lay their cards in a random order. Then yours does not "
        "matter: a card that does well now is one fewer for later. Only a habit can be beaten."
    )

    def choose(self) -> Move:
        return pick(self.view.moves(), self.rng)

    @cached_property
    def _unseen(self) -> Counter[str]:
        return Counter(card.suit for card in self.unseen)

    def _expects(self, suit: str) -> Fraction:
        """What a suit scores on average against two of the unseen cards."""
        unseen, total = self._unseen, self._unseen.total()
        scored = sum(
            unseen[a] * (unseen[b] - (a == b)) * points(suit, a, b)[0]
            for a, b in product(unseen, repeat=2)
        )
        return Fraction(scored, total * (total - 1))

    def rate(self, also: list[Move]) -> dict[Move, Rating]:
        final = self.now.scores[self.me] + sum(self._expects(card.suit) for card in self.view.hand)
        return dict.fromkeys(self.view.moves(), Rating(float(final)))

    def shares(self, rated: dict[Move, Rating]) -> dict[Move, float]:
        return dict.fromkeys(rated, 1 / len(rated))

    def chance(self, end: Showdown, rng: Random) -> float:
        return float(end.scores[self.me] > 0)

    def reason(self, move: Move) -> str:
        expects = figure(float(self._expects(move.card.suit)), "points")
        suit = SUIT_NAMES[move.card.suit]
        return f"{suit} averages {expects} points against the unseen cards, whenever you play it."

    def odds(self) -> Iterator[Odds]:
        total = self._unseen.total()
        for suit, name in SUIT_NAMES.items():
            reason = of_unseen(self._unseen[suit], total, f"is {name}", f"are {name}")
            event = f"Another player’s card, laid at random, is {name}"
            yield Odds(event, self._unseen[suit] / total, reason=f"{reason}.")
