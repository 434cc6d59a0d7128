from random import Random

from cardlab.bots.choosing import best
from cardlab.cards.hipparchus import SUITS
from cardlab.engine import Move, View, given
from cardlab.games.hipparchus._blocks import blocks, cards_of
from cardlab.games.hipparchus.rules import Sky, finished, points

TIPS = (
    "Before you answer, work out who would win the trick and what that does to the score.",
    "When you lead, expect to win with two or three cards, and to lose with one.",
    "Try to be ahead in each suit, but only just. Their cards are your points.",
    "If it makes no other difference, play so that two of your blocks join.",
)


def choose(view: View[Sky], rng: Random) -> Move:
    now, me, hand = view.position, view.position.seat, view.hand

    def worth(move: Move) -> tuple[int, int]:
        cards = cards_of(move)
        if now.led:
            winner, trick = finished(now, cards).winner, now.led + cards
        elif len(cards) == 1:  # expect to be beaten by two of the same suit
            winner, trick = 1 - me, cards * 3
        else:  # expect to beat a single card
            winner, trick = me, (*cards, move.card)
        collected = given(now.collected, winner, trick)
        mine, theirs = collected[me], collected[1 - me]
        leads = [mine.count(suit) - theirs.count(suit) for suit in SUITS]
        suits_ahead = sum((lead > 0) - (lead < 0) for lead in leads)
        start = move.words[2] - 1
        left = hand[:start] + hand[start + len(cards) :]
        return points(mine, theirs) - points(theirs, mine) + 2 * suits_ahead, -len(blocks(left))

    return best(view.moves(), worth, rng)
