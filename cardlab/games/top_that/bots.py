"""The expert searches while there is a stock. Then nothing is hidden, and it solves the game.

For speed, a card here is one bit of a number, and a hand is the sum of its cards.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from random import Random
from typing import cast

from cardlab.bots import Coach, Odds
from cardlab.bots.casual import look_ahead
from cardlab.bots.reasoning import best, of_unseen
from cardlab.bots.search import Ending, Rating
from cardlab.cards import CUBE, Card
from cardlab.engine import Move, View
from cardlab.games.top_that.rules import DRAW, Climb, TopThat
from cardlab.orders import Order

TIPS = (
    "A card that no unseen card can beat wins the game, so play it.",
    "Drawing gives you more cards to choose from. So at first, play cards that are easy to beat.",
    "When the stock is low, the other player holds most of the unseen cards. Think ahead.",
)
LOW_STOCK = 5
_BIT = {card: 1 << place for place, card in enumerate(CUBE)}
_MOST_SOLVED = 60_000  # positions


def casual(view: View[Climb], rng: Random) -> Move:
    if len(view.moves()) == 1:
        return view.moves()[0]
    order, unseen = cast(TopThat, view.game).order, view.unseen
    beaten_by = {move: sum(order.beats(c, move.card) for c in unseen) for move in view.moves()}
    if 0 in beaten_by.values():
        return min(beaten_by, key=beaten_by.__getitem__)
    if len(view.position.stock) <= LOW_STOCK:
        return look_ahead(view, rng)
    return best(beaten_by, beaten_by.get, rng)


def _bits(cards: Iterable[Card]) -> int:
    return sum(map(_BIT.__getitem__, cards))


def _each(hand: int) -> list[int]:
    cards = []
    while hand:
        cards.append(hand & -hand)
        hand &= hand - 1
    return cards


@lru_cache(maxsize=8)
def _toppers(order: Order) -> dict[int, int]:
    return {_BIT[card]: _bits(c for c in CUBE if order.beats(c, card)) for card in CUBE}


class _TooLong(Exception):
    pass


class Expert(Coach[Climb]):
    meaning = "Chance of winning"
    assumes = "It assumes that from here on, both players lay the card that is hardest to top."
    effort = 10_000
    guess_effort = 15

    @cached_property
    def _solved(self) -> dict[Move, Rating]:
        """Each move's result under perfect play, or nothing if that is out of reach."""
        if self.now.stock:
            return {}
        toppers = _toppers(self.game.order)
        known: dict[tuple[int, int, int], bool] = {}

        def wins_with(card: int, mine: int, theirs: int) -> bool:
            key = (card, mine, theirs)
            if key not in known:
                if len(known) > _MOST_SOLVED:
                    raise _TooLong
                left, replies = mine - card, _each(theirs & toppers[card])
                replies.sort(key=lambda reply: (left & toppers[reply]).bit_count())
                known[key] = not any(wins_with(reply, theirs, left) for reply in replies)
            return known[key]

        hands = _bits(self.view.hand), _bits(self.unseen)
        try:
            return {m: Rating(float(wins_with(_BIT[m.card], *hands))) for m in self.view.moves()}
        except _TooLong:
            return {}

    def choose(self) -> Move:
        return next((move for move in self._solved if self._solved[move].value), None) or (
            super().choose()
        )

    def rate(self, also: list[Move]) -> dict[Move, Rating]:
        if self._solved:
            self.assumes = "With no stock, nothing is hidden. It assumes perfect play by both."
        return self._solved or super().rate(also)

    def playout(self, guess: Climb, move: Move, rng: Random) -> Ending:
        toppers, random = _toppers(self.game.order), rng.random
        mover, other = _bits(guess.hands[self.me]), _bits(guess.hands[1 - self.me])
        stock = [_BIT[card] for card in reversed(guess.stock)]
        top, turns = _BIT[guess.pile[-1]], 0
        if move != DRAW:
            top, turns = _BIT[move.card], 1
            mover, other = other, mover - top
        while True:
            while stock and not mover & toppers[top]:
                mover += stock.pop()
            if not (cards := _each(mover & toppers[top])):
                return Ending(turns % 2, 0, 3 + turns / 2)
            top = cards[0]
            if len(cards) > 1:
                unseen = other + sum(stock)
                top = min(cards, key=lambda card: (unseen & toppers[card]).bit_count() + random())
            mover, other, turns = other, mover - top, turns + 1

    def _beaten_by(self, card: Card) -> str:
        count = sum(self.game.order.beats(other, card) for other in self.unseen)
        if not self.now.stock:
            return f"They hold all the unseen cards, and {count or 'none'} of those can top it."
        return of_unseen(count, len(self.unseen), "tops it", "top it") + "."

    def reason(self, move: Move) -> str:
        if move == DRAW:
            top, unseen = self.now.pile[-1], self.unseen
            count = sum(self.game.order.beats(card, top) for card in unseen)
            return of_unseen(count, len(unseen), f"tops {top.label}", f"top {top.label}") + "."
        return self._beaten_by(move.card)

    def odds(self) -> Iterator[Odds]:
        cards = [move.card for move in self.view.moves() if move.cards]
        if self.view.moves() == (DRAW,):
            top = self.now.pile[-1]
            can = {self.game.order.beats(card, top) for card in self.unseen}
            tops: tuple[float, float] = (float(True in can), 0)
            if len(can) > 1:
                tops = self.how_often(lambda guess: self.game.order.beats(guess.stock[0], top))
            yield self._sampled("The card that you draw can be played", tops, self.reason(DRAW))
        elif not cards:
            cards = [self.now.pile[-1]]
        for card in cards:
            event = f"They hold a card that tops {card.label}"
            yield self._sampled(event, self._they_top(card), self._beaten_by(card))

    def _they_top(self, card: Card) -> tuple[float, float]:
        wanted = _toppers(self.game.order)[_BIT[card]] & _bits(self.unseen)
        if not wanted or not self.now.stock:
            return float(bool(wanted)), 0
        return self.how_often(lambda guess: wanted & _bits(guess.hands[1 - self.me]))
