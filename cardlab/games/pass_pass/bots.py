"""The expert searches to the end of the round. Later rounds decide what a pass pass is worth."""

from collections.abc import Iterator
from operator import add, attrgetter
from random import Random

from cardlab.bots import Coach, Odds
from cardlab.bots.reasoning import at_least_one, best
from cardlab.bots.rounds import RoundsCoach, turned
from cardlab.cards.pass_pass import COLOURS
from cardlab.engine import Move, View, best_seats, pick
from cardlab.games.pass_pass import rules
from cardlab.games.pass_pass.rules import Colours, colour_sums, full_sets, points, ranked
from cardlab.text.wording import counted, listed

TIPS = (
    "Play a card that would be best or second best if the trick stopped now.",
    "If you play last, aim to be second best, which takes two cards. Use your lowest that will.",
    "If you play earlier, go high. If you cannot win anything, throw away your lowest card.",
    "Take the colour that you have least of, and then the most diamonds.",
)
_number, _colour = attrgetter("number"), attrgetter("colour")


def casual(view: View[Colours], rng: Random) -> Move:
    now = view.position
    colours = [card.colour for card in now.collected[now.seat]]
    last_to_play = len(now.trick) == view.game.players - 1

    def worth_taking(move: Move) -> tuple[int, int, int]:
        held = sum(colours.count(card.colour) for card in move.cards)
        return -held, len({card.colour for card in move.cards}), points(move.cards)

    def worth_playing(move: Move) -> tuple[int, int]:
        place = ranked(now.trick + move.cards).index(move.card)
        if place > 1:
            return 0, -move.card.number
        return (1 + place, -move.card.number) if last_to_play else (1, move.card.number)

    return best(view.moves(), worth_taking if now.to_take else worth_playing, rng)


class Expert(RoundsCoach[Colours]):
    measure = "chance"
    meaning = Coach.meaning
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
        winning = None
        for card in sorted(hopeful, key=_number):
            first, second = ranked((*now.trick, card))[:2]
            if card is second:
                return Move.of(card)
            winning = winning or (card if card is first else None)
        return Move.of(winning or min(hand, key=_number))

    def winners_later(self, start: Colours, rng: Random) -> tuple[int, ...]:
        scores, passes = start.scores, start.earlier_passes
        for _ in range(start.round, rules.ROUNDS):
            end, shift = self.some_round(rng)
            scores = tuple(map(add, scores, turned(end.scores, shift)))
            passes = tuple(map(add, passes, turned(end.earlier_passes, shift)))
            if there := [seat for seat, count in enumerate(passes) if count >= rules.PASSES_TO_WIN]:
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
        highest = {card.colour: card for card in sorted(self.view.hand, key=_number)}
        for card in (highest[colour] for colour in COLOURS if colour in highest):
            unseen = [each for each in self.unseen if each.colour == card.colour]
            higher = sum(each.number > card.number for each in unseen)
            held = sum(each.back == card.back for hand in others for each in hand)
            pool = counted(len(unseen), f"unseen {card.colour} card")
            yield Odds(
                f"Someone holds a card that tops your {card.label}",
                at_least_one(higher, len(unseen), held),
                reason=f"They hold {held} of {pool}, which include {higher or 'none'} higher.",
            )
