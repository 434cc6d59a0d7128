"""The casual bot goes by the width of the gap. The expert counts cards, exactly.

A bet changes nothing that comes after it. And since only the order of the unseen letters matters,
the chance of getting a later bet right depends on nothing but how many cards will be left.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from math import comb
from random import Random

from cardlab.bots import Coach, Odds
from cardlab.bots.reasoning import of_unseen
from cardlab.bots.search import Rating
from cardlab.engine import Move, View
from cardlab.games.alpha_bet.rules import ALPHABET, BETWEEN, OUTSIDE, TURNS, Wager, gap, right_bet

TIPS = (
    "There are 25 other letters. If the gap has 13 or more, bet “between”.",
    "If it has fewer, bet “outside”.",
)
_WIDE = 13


def casual(view: View[Wager], rng: Random) -> Move:
    narrow = len(gap(view.position.ends)) < _WIDE
    return OUTSIDE if narrow and OUTSIDE in view.moves() else BETWEEN


@cache
def best_bet_chance(cards: int) -> Fraction:
    """The chance that a counter is right, when the two ends are still to come from these cards."""
    rest = cards - 2
    right = sum((cards - 1 - gap) * max(gap, rest - gap) for gap in range(rest + 1))
    return Fraction(right, rest * comb(cards, 2))


class Expert(Coach[Wager]):
    meaning = "Chance of winning the whole game"
    assumes = "It assumes that every later bet is the best one."

    def choose(self) -> Move:
        return max(self.view.moves(), key=self._right)

    def rate(self, also: list[Move]) -> dict[Move, Rating]:
        moves = sorted(self.view.moves(), key=self._right, reverse=True)
        return {move: Rating(float(self._wins(move))) for move in moves}

    def _right(self, move: Move) -> int:
        return sum(right_bet(self.now.ends, card) == move for card in self.unseen)

    def _wins(self, move: Move) -> Fraction:
        unseen = len(self.unseen)
        takes = [Fraction(self._right(move), unseen)]  # the chance of taking each triple left
        for turn, cards in enumerate(range(unseen - 1, 0, -3), 1):
            right = best_bet_chance(cards) if self.game.bet == "call" else Fraction(1, 3)
            takes.append(1 - right if turn % self.game.players else right)
        triples = [Fraction(1)]  # the chance of taking 0, 1, 2... more
        for take in takes:
            pairs = zip([*triples, Fraction(0)], [Fraction(0), *triples], strict=True)
            triples = [same * (1 - take) + one_fewer * take for same, one_fewer in pairs]
        needed = getattr(self.game, "target", TURNS // 2 + 1) - self.now.scores[self.me]
        return sum(triples[max(needed, 0) :], Fraction(0))

    def reason(self, move: Move) -> str:
        low, high = (card.letter for card in sorted(self.now.ends, key=ALPHABET.index))
        where = f"{move} {low} {'and' if move == BETWEEN else 'to'} {high}"
        unseen = len(self.unseen)
        return of_unseen(self._right(move), unseen, f"falls {where}", f"fall {where}") + "."

    def odds(self) -> Iterator[Odds]:
        chance = self._right(BETWEEN) / len(self.unseen)
        yield Odds("The next letter falls between", chance, reason=self.reason(BETWEEN))
