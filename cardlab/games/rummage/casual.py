from random import Random

from cardlab.bots.choosing import best
from cardlab.cards import Card
from cardlab.engine import Move, View, without
from cardlab.games.rummage._questions import MATCHES, NEIGHBOURS
from cardlab.games.rummage.rules import DRAW, Search

TIPS = (
    "Listen to each player’s last question: they hold a card like that.",
    "Do not ask for cards that are already in pairs, or that a player has just said they lack.",
    "Otherwise, ask whoever has the most cards.",
    "With a choice of pairs, keep the cards that have the most partners left.",
)


def choose(view: View[Search], rng: Random) -> Move:
    if DRAW in view.moves():
        return DRAW
    now, unseen = view.position, set(view.unseen)

    def partners_left(pair: Move) -> int:
        return sum(len(NEIGHBOURS[card] & unseen) for card in without(view.hand, pair.cards))

    def promise(ask: Move) -> tuple[bool, int]:
        _, seat, question = ask.words
        hoped_for = (unseen & MATCHES[question]) - _lacking(now, seat)
        return bool(hoped_for & _last_asked_for(now, seat)), len(hoped_for) * len(now.hands[seat])

    return best(view.moves(), partners_left if now.pairing else promise, rng)


def _last_asked_for(now: Search, seat: int) -> frozenset[Card]:
    """The cards in a player's last question, unless it got them a pair."""
    last = next((answer for answer in reversed(now.answers) if answer.asker == seat), None)
    return MATCHES[last.question] if last and not last.card else frozenset()


def _lacking(now: Search, seat: int) -> set[Card]:
    """What a player has said "rummage" to since they last had to rummage themselves."""
    cards: set[Card] = set()
    for answer in reversed(now.answers):
        if answer.asker == seat and answer.drew:
            break
        if answer.asked == seat and not answer.card:
            cards |= MATCHES[answer.question]
    return cards
