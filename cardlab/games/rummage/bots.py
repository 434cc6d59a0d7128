"""The expert's guesses fit every question and answer so far, and show which question may pay."""

from collections.abc import Iterator
from functools import cached_property, partial
from random import Random

from cardlab.bots import Coach, Odds
from cardlab.bots.advice import figure
from cardlab.bots.reasoning import best, of_unseen
from cardlab.bots.search import Ending, Rating, estimate, ratings
from cardlab.cards import Card
from cardlab.engine import Move, View, pick, without
from cardlab.games.rummage._questions import MATCHES, NEIGHBOURS, spoken
from cardlab.games.rummage.rules import DRAW, Search
from cardlab.text.wording import counted

TIPS = (
    "Listen to each player’s last question: they hold a card like that.",
    "Do not ask for cards that are already in pairs, or that a player has just said they lack.",
    "Otherwise, ask whoever has the most cards.",
    "With a choice of pairs, keep the cards that have the most partners left.",
)
_HEARD = 0.4  # how often an imagined player knows where to ask


def casual(view: View[Search], rng: Random) -> Move:
    if DRAW in view.moves():
        return DRAW
    now, unseen = view.position, set(view.unseen)

    def promise(ask: Move) -> tuple[bool, int]:
        _, seat, question = ask.words
        hoped_for = (unseen & MATCHES[question]) - _lacking(now, seat)
        return bool(hoped_for & _last_asked_for(now, seat)), len(hoped_for) * len(now.hands[seat])

    return best(view.moves(), partial(_partners_left, view) if now.pairing else promise, rng)


def _partners_left(view: View[Search], pair: Move) -> int:
    unseen = set(view.unseen)
    return sum(len(NEIGHBOURS[card] & unseen) for card in without(view.hand, pair.cards))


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


class Expert(Coach[Search]):
    measure = "points"
    meaning = "Expected pairs from this turn"
    assumes = (
        "It assumes nothing about how the others choose: every deal that fits the questions and "
        "answers so far is taken to be about as likely."
    )
    effort = 8_000
    guess_effort = 0

    @cached_property
    def guesses(self) -> list[Search]:
        """The choice rests on these, so they follow the seed."""
        return [self.view.sample(self.rng).position for _ in range(self.guesses_for_odds)]

    def guess(self) -> Search:
        """Finding a deal that fits is slow, so each is used more than once."""
        return pick(self.guesses, self.rng)

    def choose(self) -> Move:
        rated = self.rate([])
        return max(rated, key=lambda move: rated[move].value)

    def rate(self, also: list[Move]) -> dict[Move, Rating]:
        moves = list(dict.fromkeys(self.view.moves()))
        if self.now.pairing:
            moves.sort(key=partial(_partners_left, self.view), reverse=True)
            return dict.fromkeys(moves, Rating(1))
        pairs = {move: [Ending(0, self._pairs(g, move), 1) for g in self.guesses] for move in moves}
        moves.sort(key=lambda move: sum(ending.points for ending in pairs[move]), reverse=True)
        return ratings({move: pairs[move] for move in moves}, self.value)

    @cached_property
    def _partners(self) -> frozenset[object]:
        return frozenset().union(*[NEIGHBOURS[card] for card in self.view.hand])

    def _pairs(self, guess: Search, move: Move) -> float:
        if move != DRAW and _has(guess, move):
            return 1
        return len(self._partners.intersection(guess.stock)) / (len(guess.stock) or 1)

    def imagine(self, now: Search, rng: Random) -> Move:
        """Real players learn from the questions. Here a peek now and then stands in for that."""
        moves: list[Move] = self.game.moves(now)
        if moves[0].verb == "ask" and rng.random() < _HEARD:
            moves = [move for move in moves if _has(now, move)] or moves
        return pick(moves, rng)

    def _unseen_matches(self, ask: Move) -> int:
        return len(MATCHES[ask.words[2]].intersection(self.unseen))

    def reason(self, move: Move) -> str:
        if move == DRAW:
            return "There is no question that you can ask, so you draw."
        if self.now.pairing:
            if not (kept := without(self.view.hand, move.cards)):
                return "These are your last two cards."
            count = sum(not NEIGHBOURS[card].isdisjoint(kept) for card in self.unseen)
            does, do = "pairs with a card that you keep", "pair with a card that you keep"
            return f"{of_unseen(count, len(self.unseen), does, do)}."
        name, matches = spoken(move.words[2]), self._unseen_matches(move)
        if not matches:
            return f"You have seen every {name}, so the answer will be “Rummage!”"
        often = figure(estimate([_has(guess, move) for guess in self.guesses])[0])
        could = f"{counted(matches, 'unseen card')} would do"
        return f"{could}, and they hold a {name} on {often} of the deals that fit."

    def odds(self) -> Iterator[Odds]:
        for card in self.view.hand:
            partners = NEIGHBOURS[card].intersection(self.unseen)
            hands = ([guess.hands[seat] for seat in self._others] for guess in self.guesses)
            held = [any(map(partners.intersection, each)) for each in hands]
            sure = not (partners and self.now.stock)
            chance, error = (float(bool(partners)), 0) if sure else estimate(held)
            reason = f"It has {counted(len(partners), 'unseen partner')}."
            if partners and sure:
                reason += " The others hold all the unseen cards."
            yield self._sampled(
                f"Another hand holds a partner for {card.label}", (chance, error), reason
            )


def _has(now: Search, ask: Move) -> bool:
    _, seat, question = ask.words
    return not MATCHES[question].isdisjoint(now.hands[seat])
