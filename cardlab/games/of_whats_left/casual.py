from collections.abc import Callable
from random import Random

from cardlab.bots.choosing import best
from cardlab.engine import Move, Pile, View, without
from cardlab.games.of_whats_left._melds import WILD, as_held
from cardlab.games.of_whats_left.rules import Watch

TIPS = (
    "Never play your last card if you have a choice.",
    "Keep your lowest card to the end: it can hardly ever be forced out of you.",
    "With more than seven cards, play big, low melds and save your wilds.",
    "After that, get rid of wilds and high cards, before they force you out.",
)
_MANY = 7


def choose(view: View[Watch], rng: Random) -> Move:
    return best(view.moves(), worth_from(view.hand), rng)


def worth_from(hand: Pile) -> Callable[[Move], tuple[int, ...]]:
    lowest = min((card.rank for card in hand if card is not WILD), default=None)

    def worth(move: Move) -> tuple[int, ...]:
        cards = as_held(move.cards)
        left, wilds = without(hand, cards), cards.count(WILD)
        safe = bool(left), any(card.rank == lowest for card in left)
        height = sum(card.rank for card in move.cards)
        if len(hand) > _MANY:
            return *safe, len(cards) - wilds, -wilds, -height
        return *safe, len(cards), wilds, height

    return worth
