"""The general search, to the end of the round. Later rounds decide what a pass pass is worth."""

from collections.abc import Iterator
from operator import add, attrgetter
from random import Random

from cardlab.bots.advice import Odds
from cardlab.bots.coach import Coach
from cardlab.bots.reasons import at_least_one
from cardlab.bots.rounds import RoundsCoach, turned
from cardlab.cards.pass_pass import COLOURS
from cardlab.engine import Move, best_seats, pick
from cardlab.games.pass_pass.rules import (
    PASSES_TO_WIN,
    ROUNDS,
    Colours,
    colour_sums,
    full_sets,
    points,
    ranked,
)
from cardlab.text.wording import counted, listed

_number, _colour = attrgetter("number"), attrgetter("colour")


class Expert(RoundsCoach[Colours]):
    measure = "chance"
    meaning = Coach.meaning
    assumes = "It assumes that from here on, everyone plays much as the Tips say."
    effort = 14_000
    guess_effort = 8
    point_worth = 0.04

    def imagine(self, now: Colours, rng: Random) -> Move:
        if now.to_take:
            moves: tuple[Move, ...] = self.game.moves(now)
            held = list(map(_colour, now.collected[now.seat])).count
            return min(moves, key=lambda move: (held(move.card.colour), move.card.number))
        hand = now.hands[now.seat]
        if len(now.trick) < 2:
            return Move.of(max(hand, key=_number))
        # Only a card of the leading colour, or one that outweighs it, is likely to take anything.
        sums = colour_sums(now.trick)
        top = max(sums.values())
        hopeful = [card for card in hand if sums.get(card.colour, 0) + card.number > top]
        if len(now.trick) < self.game.players - 1:
            return Move.of(max(hopeful, key=_number) if hopeful else min(hand, key=_number))
        best = None
        for card in sorted(hopeful, key=_number):
            first, second = ranked((*now.trick, card))[:2]
            if card is second:
                return Move.of(card)
            best = best or (card if card is first else None)
        return Move.of(best or min(hand, key=_number))

    def winners_later(self, start: Colours, rng: Random) -> tuple[int, ...]:
        scores, passes = start.scores, start.earlier_passes
        for _ in range(start.round, ROUNDS):
            end, shift = self.some_round(rng)
            scores = tuple(map(add, scores, turned(end.scores, shift)))
            passes = tuple(map(add, passes, turned(end.earlier_passes, shift)))
            if there := [seat for seat, count in enumerate(passes) if count >= PASSES_TO_WIN]:
                return (pick(there, rng),)
        return best_seats(scores)

    def reason(self, move: Move) -> str:
        now, card = self.now, move.card
        if now.to_take:
            mine = now.collected[self.me]
            gain = counted(points(move.cards), "point")
            if full_sets(mine + move.cards) > full_sets(mine):
                return f"It is worth {gain}, and completes a pass pass."
            held = list(map(_colour, mine + move.cards)).count
            lacking = [colour for colour in COLOURS if held(colour) == full_sets(mine)]
            return f"It is worth {gain}, and your next pass pass still needs {listed(lacking)}."
        trick = (*now.trick, card)
        place = ranked(trick).index(card)
        makes = f"It makes {card.colour} {colour_sums(trick)[card.colour]}"
        if to_come := self.game.players - len(trick):
            stands = ("best", "second best", "out of the top two")[min(place, 2)]
            return f"{makes} and is {stands} so far, with {counted(to_come, 'card')} to come."
        takes = ("any one card", "the two lowest cards left", "nothing")[min(place, 2)]
        return f"{makes}, and takes {takes}."

    def odds(self) -> Iterator[Odds]:
        others = [hand for seat, hand in enumerate(self.now.hands) if seat != self.me]
        best = {card.colour: card for card in sorted(self.view.hand, key=_number)}
        for card in (best[colour] for colour in COLOURS if colour in best):
            unseen = [each for each in self.unseen if each.colour == card.colour]
            higher = sum(each.number > card.number for each in unseen)
            held = sum(each.back == card.back for hand in others for each in hand)
            pool = counted(len(unseen), f"unseen {card.colour} card")
            yield Odds(
                f"Someone holds a card that tops your {card.label}",
                at_least_one(higher, len(unseen), held),
                reason=f"They hold {held} of {pool}, which include {higher or 'none'} higher.",
            )
