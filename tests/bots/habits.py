"""Simple habits for the three games in which it pays to be hard to read."""

from cardlab.games.bludgeon.rules import value
from cardlab.games.five_jacks.rules import is_jack


def jacks(bluffs, challenges):
    """`challenges` is the first claim to be challenged, counting from 1, or 0 for none."""

    def play(view):
        if view.position.answering:
            claims = len(view.position.claimed[1 - view.seat])
            return "challenge" if claims == challenges else "accept"
        return view.moves()[-1] if bluffs or is_jack(view.hand[0]) else "discard"

    return play


def bludgeon(*likes, hits_below=10):
    def play(view):
        if "hit" in view.moves():
            return "hit" if value(view.hand) < hits_below else "lay down"
        return next(move for move in likes if move in view.moves())

    return play


def triads(*suits):
    return lambda view: min(view.moves(), key=lambda move: suits.index(move.card.suit))


def beat_the_last_trick(view):
    last = view.position.played[-3:]
    beats = {"R": "S", "S": "P", "P": "R"}
    return max(view.moves(), key=lambda m: sum(card.suit == beats[m.card.suit] for card in last))


HABITS = {
    "five-jacks": {
        "always challenge, never bluff": jacks(False, 1),
        "always challenge, always bluff": jacks(True, 1),
        "never challenge, never bluff": jacks(False, 0),
        "never challenge, always bluff": jacks(True, 0),
        "challenge the second claim": jacks(False, 2),
        "challenge the third claim": jacks(False, 3),
        "challenge the fourth claim": jacks(False, 4),
    },
    "bludgeon": {
        "always bet and raise": bludgeon("bet", "raise", "call"),
        "never bet, always call": bludgeon("check", "call"),
        "never bet, always fold": bludgeon("check", "fold"),
        "always bet, and lay down at once": bludgeon("bet", "raise", "call", hits_below=0),
        "always bet, and hit up to 11": bludgeon("bet", "raise", "call", hits_below=12),
    },
    "triads": {
        "Rocks first, then Paper": triads("R", "P", "S"),
        "beat the last trick": beat_the_last_trick,
    },
}
