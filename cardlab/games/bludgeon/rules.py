"""Bludgeon: get close to 13 without reaching it, and bet points on being closest."""

from collections.abc import Iterator

from cardlab.engine import Game, House, Move, Shuffle, View, option
from cardlab.engine.clues import Clue, HandClue
from cardlab.engine.piles import deal_hands, given, replaced
from cardlab.engine.position import FaceDown, FaceUpBySeat, Hands, Pile, Position, Public
from cardlab.games import CUBE_CARDS, register_folder
from cardlab.text.wording import listed, quoted

CHECK, BET, CALL, RAISE, FOLD = map(Move.of, ("check", "bet", "call", "raise", "fold"))
HIT, STAND, LAY_DOWN = map(Move.of, ("hit", "stand", "lay down"))
CARD_MOVES = (HIT, STAND, LAY_DOWN)
BETTING_MOVES = ((CHECK, BET), (CALL, RAISE, FOLD), (CALL, FOLD))  # by the bets so far
HAND_SIZE = 4
BUST = 13


class Stakes(Position):
    hands: Hands
    stock: FaceDown
    shown: FaceUpBySeat  # the hands turned up at the showdown
    still_in: Public[tuple[int, ...]]  # the seats that have not folded
    put_in: Public[tuple[int, ...]]  # each seat's points in the pot
    waiting: Public[tuple[int, ...]] = ()  # who else has a turn to come in this round
    betting_round: Public[bool] = False
    bets: Public[int] = 0  # in this round: 1 after the bet, and 2 after the raise
    anyone_hit: Public[bool] = False  # in this round


def value(hand: Pile) -> int:
    return sum(card.number for card in hand)


@register_folder
class Bludgeon(Game[Stakes]):
    summary = "Get as close to 13 as you dare without reaching it, and bet points on your hand."
    teaches = "Risk, and when a bet is worth it"
    minutes = 2
    credit = f"{CUBE_CARDS} It is also called Thirteen."
    rules = (
        "Everyone gets four secret cards. Add up their numbers to find your hand’s value.",
        "You want the highest value, but at 13 or more you are bust and cannot win.",
        House("Two, three or four can play. The stakes are points, never money."),
        House("To begin, everyone puts 1 point in the pot."),
        "Betting rounds take turns with card rounds (or “calling rounds”). Betting comes first.",
        House("Every round begins with the earliest seat that is still in the game."),
        House(
            "In a betting round you may check, which puts nothing in, or bet 1 point. After a "
            "bet, everyone else answers in turn: call to match it, raise to match it and add 1 "
            "more, or fold to leave the game."
        ),
        House("A round has room for just one raise. Everyone else must then call or fold."),
        House("If everyone else folds, you win the pot without showing your cards."),
        House(
            "In a card round you may hit to take one more secret card, stand to take none, or "
            "lay down your hand. If you stand, you can still hit in a later round."
        ),
        "When someone lays down or goes bust, there is a showdown: the hands are turned up.",
        "The highest hand that is still in, and is not bust, wins the pot.",
        House("The showdown comes at once. It also comes if everyone stands in the same round."),
        House("Equal winners share the pot. Any points left over go to the earliest seats."),
        House("Your score is what you won from the pot, minus what you put in."),
        House("You can play without betting. There are then only card rounds. Winners score 1."),
    )
    players = option("Players", 2, 3, 4)
    betting = option("Betting", True, False)

    def start(self, shuffle: Shuffle) -> Stakes:
        hands, stock = deal_hands(shuffle(self.deck), self.players, each=HAND_SIZE)
        each = 1 if self.betting else 0
        now = Stakes(
            hands=hands,
            stock=stock,
            shown=((),) * self.players,
            still_in=tuple(range(self.players)),
            put_in=(each,) * self.players,
            scores=(-each,) * self.players,
        )
        return self._next_round(now)

    def moves(self, now: Stakes) -> tuple[Move, ...]:
        return BETTING_MOVES[now.bets] if now.betting_round else CARD_MOVES

    def play(self, now: Stakes, move: Move, shuffle: Shuffle) -> Stakes:
        me = now.seat
        if move in (BET, CALL, RAISE):
            put_in = replaced(now.put_in, me, now.put_in[me] + self.cost(now, move))
            now = now.but(put_in=put_in, scores=tuple(-points for points in put_in))
        if move in (BET, RAISE):
            # Everyone else must answer, round the table from here.
            place = now.still_in.index(me)
            now = now.but(
                waiting=now.still_in[place + 1 :] + now.still_in[:place], bets=now.bets + 1
            )
        elif move == FOLD:
            now = now.but(still_in=tuple(seat for seat in now.still_in if seat != me))
            if len(now.still_in) == 1:
                return self._finish(now)
        elif move == HIT:
            # The stock cannot run out: the deck adds up to 54, and four hands to 48 at most.
            hands = given(now.hands, me, now.stock[:1])
            now = now.but(hands=hands, stock=now.stock[1:], anyone_hit=True)

        if move == LAY_DOWN or value(now.hands[me]) >= BUST:
            return self._showdown(now)
        if now.waiting:
            return now.but(player=now.waiting[0], waiting=now.waiting[1:])
        if now.betting_round or now.anyone_hit:
            return self._next_round(now)
        return self._showdown(now)

    def cost(self, now: Stakes, move: Move) -> int:
        """The points that the mover must put in to bet, call or raise."""
        to_match = max(now.put_in) - now.put_in[now.seat]
        return to_match if move == CALL else to_match + 1

    def _next_round(self, now: Stakes) -> Stakes:
        return now.but(
            betting_round=self.betting and not now.betting_round,
            bets=0,
            anyone_hit=False,
            player=now.still_in[0],
            waiting=now.still_in[1:],
        )

    def _showdown(self, now: Stakes) -> Stakes:
        hands, shown = now.hands, now.shown
        for seat in now.still_in:
            hands, shown = replaced(hands, seat, ()), replaced(shown, seat, hands[seat])
        return self._finish(now.but(hands=hands, shown=shown))

    def _finish(self, now: Stakes) -> Stakes:
        winners = self.winners(now)
        share, odd = divmod(sum(now.put_in), len(winners)) if self.betting else (1, 0)
        scores = list(now.scores)
        for place, seat in enumerate(winners):
            scores[seat] += share + 1 if place < odd else share
        return now.but(scores=tuple(scores), player=None, waiting=())

    def winners(self, end: Stakes) -> tuple[int, ...]:
        if len(end.still_in) == 1:
            return end.still_in
        values = {seat: value(end.shown[seat]) for seat in end.still_in}
        best = max(total for total in values.values() if total < BUST)
        return tuple(seat for seat in end.still_in if values[seat] == best)

    def refusal(self, now: Stakes, move: Move) -> str:
        return f"{self._why_not(now, move)} You can {listed(self.moves(now), 'or')}."

    def _why_not(self, now: Stakes, move: Move) -> str:
        if move.cards:
            return "You never choose a card in this game: your hand stays together."
        if move in CARD_MOVES:
            return f"This is a betting round, so wait for the card round to {move}."
        if move not in (CHECK, BET, CALL, RAISE, FOLD):
            if move.verb in (BET, CALL, RAISE):
                return "A bet or a raise is always 1 point, so say just the one word."
            return f"{quoted(move)} is not a move in this game."
        if not self.betting:
            return "This game is being played without betting."
        if not now.betting_round:
            return f"This is a card round, so wait for a betting round to {move}."
        if now.bets == 0:
            return f"You can only {move} after a bet, and nobody has bet in this round."
        if move == CHECK:
            return "You cannot check once someone has bet."
        return f"A round allows only one {move}, and it has been made."

    def clues(self, view: View[Stakes]) -> Iterator[Clue]:
        """A bust hand is turned up at once, so no hidden hand is bust, even a folded one."""
        for seat in range(self.players):
            yield HandClue(seat, _too_much)


def _too_much(hand: Pile) -> int:
    return max(0, value(hand) - (BUST - 1))
