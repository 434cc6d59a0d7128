from collections import Counter
from random import Random

from cardlab.bots.choosing import best
from cardlab.engine import Move, View
from cardlab.games.short_zoot_suit.rules import DRAW, DRAWING, PASS, STASHING, NightOut

TIPS = (
    "Stash your shortest suits, so that you soon cannot follow them.",
    "Draw when you have more shorts than tricks. With an empty hand, draw unless they are equal.",
    "Try to win a trick, unless you already have more tricks than shorts.",
    "When you cannot follow suit, throw a card of your shortest suit.",
)


def choose(view: View[NightOut], rng: Random) -> Move:
    now = view.position
    tricks, shorts = now.tally(now.seat)
    if now.phase == DRAWING:
        return DRAW if shorts > tricks or (not view.hand and shorts != tricks) else PASS

    moves, length = view.moves(), Counter(card.suit for card in view.hand)
    if now.phase == STASHING or (now.trick and not length[now.trick[0].suit]):
        return best(moves, lambda move: (-length[move.card.suit], -move.card.rank), rng)

    top = max((card.rank for card in now.trick if card.suit == now.trick[0].suit), default=0)
    winning = [move for move in moves if move.card.rank > top]
    if winning and tricks <= shorts:
        return best(winning, lambda move: move.card.rank, rng)
    return best(moves, lambda move: -move.card.rank, rng)
