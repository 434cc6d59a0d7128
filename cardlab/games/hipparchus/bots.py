"""The casual bot looks one trick ahead. The expert uses the general search, to the round's end."""

from collections.abc import Iterator
from random import Random

from cardlab.bots import Coach, Odds
from cardlab.bots.advice import figure
from cardlab.bots.reasoning import best
from cardlab.bots.search import Ending
from cardlab.cards.hipparchus import SUITS
from cardlab.engine import Move, Pile, View, given, pick
from cardlab.games.hipparchus._blocks import blocks, cards_of, plays
from cardlab.games.hipparchus.rules import ROUNDS_TO_WIN, Sky, finished, points
from cardlab.text.wording import counted

TIPS = (
    "Before you answer, work out who would win the trick and what that does to the score.",
    "When you lead, expect to win with two or three cards, and to lose with one.",
    "Try to be ahead in each suit, but only just. Their cards are your points.",
    "If it makes no other difference, play so that two of your blocks join.",
)
_PLACE = {suit: place for place, suit in enumerate(SUITS)}
_WHIM = 2  # points: imagined players do not always take the best score so far


def casual(view: View[Sky], rng: Random) -> Move:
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


def _lead(mine: list[int], theirs: list[int]) -> int:
    """The lead in points, from how many of each suit the two players have."""
    return sum([b if a > b else -a if b > a else 0 for a, b in zip(mine, theirs, strict=True)])


class Expert(Coach[Sky]):
    assumes = (
        "It assumes that from here on, both players lead at random and answer for the best score "
        "so far, and that later rounds are even."
    )
    effort = 10_000
    guess_effort = 25
    guesses_for_odds = 120

    def playout(self, guess: Sky, move: Move, rng: Random) -> Ending:
        """The rules again, on counts of each suit. A test holds the two together."""
        hands, seat, led, moves = list(guess.hands), self.me, guess.led, 1
        have = [[pile.count(suit) for suit in SUITS] for pile in guess.collected]
        while True:
            number, _, place = move.words
            hands[seat] = hands[seat][: place - 1] + hands[seat][place - 1 + number :]
            if led:
                seat, have = self._settled(have, seat, led, move)
                led = ()
                if not (hands[0] and hands[1]):
                    break
                move = pick(plays(hands[seat], ()), rng)
            else:
                led, seat = move.cards * number, 1 - seat
                move = self._answer(plays(hands[seat], led), have, seat, led, rng)
            moves += 1
        lead = _lead(have[self.me], have[1 - self.me])
        return Ending(self._chance_after_round(lead), lead, 2 + moves)

    @staticmethod
    def _settled(
        have: list[list[int]], follower: int, led: Pile, answer: Move
    ) -> tuple[int, list[list[int]]]:
        """Who wins a trick, and what both players then have."""
        first, second, number = _PLACE[led[0]], _PLACE[answer.card], answer.words[0]
        if first == second:
            wins = number >= len(led)
        else:
            wins = have[follower][second] <= have[1 - follower][first]
        winner = follower if wins else 1 - follower
        pile = have[winner].copy()
        pile[first] += len(led)
        pile[second] += number
        return winner, [have[0], pile] if winner else [pile, have[1]]

    def _answer(
        self, moves: tuple[Move, ...], have: list[list[int]], seat: int, led: Pile, rng: Random
    ) -> Move:
        def worth(move: Move) -> float:
            after = self._settled(have, seat, led, move)[1]
            return _lead(after[seat], after[1 - seat]) + _WHIM * rng.random()

        return moves[0] if len(moves) == 1 else max(moves, key=worth)

    def _chance_after_round(self, lead: int) -> float:
        if self.game.rounds == 1:
            return 0.5 if lead == 0 else float(lead > 0)
        mine = self.now.scores[self.me] + (lead > 0)
        theirs = self.now.scores[1 - self.me] + (lead < 0)
        return (
            float(mine > theirs) if ROUNDS_TO_WIN in (mine, theirs) else 0.5 + (mine - theirs) / 4
        )

    def _overtaken(self, cards: Pile) -> tuple[float, float]:
        """How often the other player could win the trick after this lead."""
        after = self.now.but(player=1 - self.me, led=cards)

        def could_win(guess: Sky) -> bool:
            answers = plays(guess.hands[1 - self.me], cards)
            return any(finished(after, cards_of(each)).winner != self.me for each in answers)

        return self.how_often(could_win)

    def _standing(self, suit: object) -> str:
        mine, theirs = (self.now.collected[s].count(suit) for s in (self.me, 1 - self.me))
        return f"{mine} to {theirs} in {suit}s"

    def reason(self, move: Move) -> str:
        cards = cards_of(move)
        if not self.now.led:
            chance, stand = self._overtaken(cards)[0], self._standing(move.card)
            often = {0.0: "on no deal tried", 1.0: "on every deal tried"}.get(
                chance, f"about {figure(chance)} of the time"
            )
            return f"You stand {stand}, and they can beat this lead {often}."
        winner = finished(self.now, cards).winner
        after = given(self.now.collected, winner, self.now.led + cards)
        mine, theirs = after[self.me], after[1 - self.me]
        return (
            f"{'You' if winner == self.me else 'They'} take the trick, which leaves you "
            f"{counted(points(mine, theirs), 'point')} to their {points(theirs, mine)} for now."
        )

    def odds(self) -> Iterator[Odds]:
        if not self.now.hands[1 - self.me]:
            return
        waiting = self.now.led and self.now.player != self.me
        leads = [self.now.led] if waiting else map(cards_of, plays(tuple(self.view.hand), ()))
        for cards in sorted(set(leads), key=lambda cards: (_PLACE[cards[0]], len(cards))):
            event = f"They can beat a lead of {counted(len(cards), cards[0].name)}"
            yield self._sampled(
                event, self._overtaken(cards), f"You stand {self._standing(cards[0])}."
            )
