from random import Random

from cardlab.engine import Move, View
from cardlab.games.five_jacks.rules import ACCEPT, CHALLENGE, CLAIM, DISCARD, SHOW, Claims, is_jack

TIPS = (
    "Claim every real Jack, and show the fifth.",
    "Bluff now and then, but never when the discards would prove you wrong.",
    "Challenge if you have seen all nine Jacks.",
    "Only one card in three is a Jack. The more often they claim, the more often you challenge.",
)
BLUFFS = 0.2  # how often it claims a card that is no Jack
DOUBTS = (0.05, 0.2, 0.55, 0.9)  # how often it challenges, by their claims beyond a fair share


def choose(view: View[Claims], rng: Random) -> Move:
    moves, now = view.moves(), view.position
    if now.answering:
        return CHALLENGE if rng.random() < _doubt(view) else ACCEPT
    if CLAIM not in moves:
        return SHOW if SHOW in moves else DISCARD
    believable = any(map(is_jack, (*view.unseen, *now.claimed[now.seat])))
    bluff = believable and rng.random() < BLUFFS
    return CLAIM if is_jack(view.hand[0]) or bluff else DISCARD


def _doubt(view: View[Claims]) -> float:
    if not any(map(is_jack, view.unseen)):
        return 1
    theirs = [move for seat, move in view.history if seat != view.seat]
    claims, discards = theirs.count(CLAIM), theirs.count(DISCARD)
    beyond_fair = claims - (claims + discards) / 3
    return DOUBTS[max(0, round(beyond_fair))]
