"""The expert uses the general search, with duels imagined on plain lists for speed.

A player who loses a duel probably had no card to win it. The guesses at their hand allow for that.
"""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from math import comb
from random import Random
from typing import cast

from cardlab.bots import Coach, Odds
from cardlab.bots.reasoning import at_least_one, best, of_unseen
from cardlab.bots.search import Ending
from cardlab.cards import CUBE, Card
from cardlab.engine import Move, View, replaced, shuffled
from cardlab.games.cubic_battle.rules import Battle, CubicBattle
from cardlab.orders import Order

TIPS = (
    "Lead your weakest card, since the other player will often beat it anyway.",
    "Answer with your weakest card that wins. If none wins, try for a tie.",
)
_EQUAL_CHOICES = 2  # about how many cards the Tips cannot choose between


def casual(view: View[Battle], rng: Random) -> Move:
    order, led = cast(CubicBattle, view.game).order, view.position.led

    def worth(move: Move) -> tuple[int, int]:
        strength = sum(order.compare(move.card, other) for other in view.game.deck)
        return order.compare(move.card, led[0]) if led else 0, -strength

    return best(view.moves(), worth, rng)


@lru_cache(maxsize=8)
def _tables(order: Order) -> tuple[dict[Card, dict[Card, int]], dict[Card, int]]:
    """For each card: how every answer to it fares, and its own strength."""
    answers = {led: {card: order.compare(card, led) for card in CUBE} for led in CUBE}
    return answers, {card: -sum(answers[card].values()) for card in CUBE}


class Expert(Coach[Battle]):
    assumes = (
        "It assumes that from here on, both players lead their weakest card and answer with "
        "their weakest that wins. If the other player seems to do so, it reads their hand by that."
    )
    effort = 8_000
    guess_effort = 3

    @cached_property
    def _reading(self) -> tuple[list[Card], float]:
        """The cards that they could hold if they follow the Tips, and the chance that they do."""
        answers, strength = _tables(self.game.order)
        history, unseen = self.view.history, self.unseen
        held = len(self.now.hands[1 - self.me])
        possible, for_tips, later = list(unseen), 1.0, list[Card]()
        for number, (seat, move) in reversed(list(enumerate(history))):
            if seat != self.me:
                fares = answers[history[number - 1].move.card] if number % 2 else {}
                liking = {card: (fares.get(card, 0), -strength[card]) for card in CUBE}
                possible = [card for card in possible if liking[card] <= liking[move.card]]
                if any(liking[card] > liking[move.card] for card in later):
                    return [], 0
                later.append(move.card)
                for_tips *= (held + len(later)) / _EQUAL_CHOICES  # against a choice at random
        for_tips *= comb(len(possible), held) / comb(len(unseen), held)
        return possible, for_tips / (for_tips + 1)

    def guess(self) -> Battle:
        possible, follows_tips = self._reading
        cards = possible if self.rng.random() < follows_tips else self.unseen
        theirs = tuple(shuffled(cards, self.rng)[: len(self.now.hands[1 - self.me])])
        return self.now.but(hands=replaced(self.now.hands, 1 - self.me, theirs))

    def playout(self, guess: Battle, move: Move, rng: Random) -> Ending:
        answers, strength = _tables(self.game.order)
        mine = sorted(guess.hands[self.me], key=strength.__getitem__)
        theirs = sorted(guess.hands[1 - self.me], key=strength.__getitem__)
        effort, lead = 2 + len(mine) / 3, self.points(guess)
        mine.remove(move.card)
        if guess.led:
            lead += answers[guess.led[0]][move.card]
        else:
            mine.insert(0, move.card)
        leader, follower, sign = mine, theirs, -1
        while leader:
            fares = answers[leader.pop(0)]
            answer = max(follower, key=fares.__getitem__)  # of equals, the first is the weakest
            follower.remove(answer)
            lead += sign * fares[answer]
            leader, follower, sign = follower, leader, -sign
        return Ending(0.5 if lead == 0 else float(lead > 0), lead, effort)

    def _beaters(self, card: Card) -> int:
        return sum(self.game.order.beats(other, card) for other in self.unseen)

    def _beaten_by(self, count: int) -> str:
        return of_unseen(count, len(self.unseen), "beats it", "beat it") + "."

    def reason(self, move: Move) -> str:
        if not self.now.led:
            return self._beaten_by(self._beaters(move.card))
        order, unseen = self.game.order, self.unseen
        does = ("ties", "wins", "loses")[order.compare(move.card, self.now.led[0])]
        beats = sum(order.beats(move.card, other) for other in unseen)
        spent = f"a card that beats {beats} of the {len(unseen)} unseen"
        return f"It {does} this duel, and spends {spent}."

    def odds(self) -> Iterator[Odds]:
        unseen, held = self.unseen, len(self.now.hands[1 - self.me])
        for card in self.view.hand:
            count = self._beaters(card)
            chance = at_least_one(count, len(unseen), held)
            reason = self._beaten_by(count)
            if count:
                reason += f" They hold {held} of the {len(unseen)}, and one is enough."
            yield Odds(f"They hold a card that beats {card.label}", chance, 0, reason)
