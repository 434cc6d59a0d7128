from random import Random

from cardlab.engine import Move, View
from cardlab.games.bludgeon.rules import BET, CALL, CHECK, FOLD, HIT, LAY_DOWN, RAISE, Stakes, value

TIPS = (
    "Hit with 9 or less: no card can make you bust.",
    "Lay down with 10 or more, before the others can catch up.",
    "Bet with 9 or more, and raise with 11 or more. Now and then, bluff with less.",
    "Fold with 5 or less. Otherwise a call is cheap, compared with the pot.",
)
BLUFFS = 0.15  # how often it bets or raises without the hand for it


def choose(view: View[Stakes], rng: Random) -> Move:
    total, moves = value(view.hand), view.moves()
    if HIT in moves:
        return HIT if total <= 9 else LAY_DOWN
    bluff = rng.random() < BLUFFS
    if BET in moves:
        return BET if total >= 9 or bluff else CHECK
    if RAISE in moves and (total >= 11 or bluff):
        return RAISE
    return FOLD if total <= 5 else CALL
