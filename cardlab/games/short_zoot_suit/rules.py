"""Short Zoot Suit: win tricks, fail to follow suit, and do each as often as the other."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from cardlab.cards import STANDARD, Deck
from cardlab.cards.standard import SUITS
from cardlab.engine import Game, House, Move, Shuffle, Trick, View, option, rounds_option
from cardlab.engine.clues import Clue, HandMemory
from cardlab.engine.piles import deal_hands, given, point_to, replaced, taken
from cardlab.engine.position import FaceUp, FaceUpBySeat, Hands, OwnStocks, Position, Public
from cardlab.games import register_folder
from cardlab.text.wording import listed, quoted

STASH_SIZE = 5
STASHING, DRAWING, PLAYING = "stashing", "drawing", "playing"

DRAW, PASS = Move.of("draw"), Move.of("pass")
SECRET_STASH = Move.of("stash", "?")
_STASH = {card: Move.of("stash", card) for card in STANDARD}
_PLAY = {card: Move.of(card) for card in STANDARD}
_SAME_SUIT = {card: frozenset(c for c in STANDARD if c.suit == card.suit) for card in STANDARD}


class RoundScore(NamedTuple):
    """What one player has gathered in a round."""

    tricks: int
    shorts: int

    @property
    def pairs(self) -> int:
        return min(self.tricks, self.shorts)

    @property
    def per_pair(self) -> int:
        return 5 if self.tricks == self.shorts else 3

    @property
    def points(self) -> int:
        return self.tricks + self.pairs * self.per_pair


class NightOut(Position):
    hands: Hands
    stashes: OwnStocks
    shorts: FaceUpBySeat
    tricks: Public[tuple[int, ...]]
    trick: FaceUp = ()  # the cards played to this trick so far
    played: FaceUp = ()  # the cards of earlier tricks, apart from the shorts
    phase: Public[str] = STASHING
    round: Public[int]  # counting from 0
    leader: Public[int]
    last: Public[Trick | None] = None
    last_round: Public[tuple[RoundScore, ...]] = ()

    def tally(self, seat: int) -> RoundScore:
        return RoundScore(self.tricks[seat], len(self.shorts[seat]))


@register_folder
class ShortZootSuit(Game[NightOut]):
    summary = "Win tricks and run short of suits. Do each equally often for the best score."
    teaches = "Balancing two goals, and planning ahead"
    minutes = 20
    credit = (
        "Short Zoot Suit is by Taylor Reiner. This version is unofficial, with its own art and "
        "an ordinary deck. If you enjoy it, look for the real game."
    )
    rules = (
        House("Three or four people play."),
        "Aces are low. With three players, the Kings are left out. Every card is dealt.",
        "Starting with the leader, everyone secretly chooses five cards to be their stash.",
        "Your stash is shuffled and lies face down: you know what is in it, but not the order.",
        "Before every trick, from the leader on, each player may draw their top stash card.",
        "If anyone has an empty hand after that chance to draw, the round ends.",
        "In a trick, the leader plays any card and everyone else adds one.",
        "You must follow suit: if your hand has a card of the suit that was led, play that suit.",
        "The highest card of that suit wins the trick, and its player leads next. Nothing trumps.",
        "If you cannot follow suit, play any card. You keep it in front of you as a short.",
        "When the round ends, match your tricks with your shorts to make pairs.",
        "Each trick is worth 1 point, and each pair 3 more. So 3 tricks and 2 shorts score 9.",
        "With exactly as many shorts as tricks, a pair is worth 5, not 3. So 3 and 3 score 18.",
        House("There are as many rounds as players, and you take turns to be the first leader."),
        "The highest total wins.",
        House("Equal totals share the win."),
    )
    players = option("Players", 3, 4)
    rounds = rounds_option()

    @cached_property
    def deck(self) -> Deck:  # type: ignore[override]
        return STANDARD.without("KC KD KH KS") if self.players == 3 else STANDARD

    @property
    def round_count(self) -> int:
        return 1 if self.rounds == 1 else self.players

    def start(self, shuffle: Shuffle) -> NightOut:
        return self._new_round(0, (0,) * self.players, shuffle)

    def moves(self, now: NightOut) -> Sequence[Move]:
        if now.phase == DRAWING:
            return DRAW, PASS
        hand = now.hands[now.seat]
        if now.phase == STASHING:
            return [_STASH[card] for card in hand]
        if now.trick:
            suit = _SAME_SUIT[now.trick[0]]
            if following := [_PLAY[card] for card in hand if card in suit]:
                return following
        return [_PLAY[card] for card in hand]

    def play(self, now: NightOut, move: Move, shuffle: Shuffle) -> NightOut:
        me = now.seat
        if now.phase == DRAWING:
            if move == DRAW:
                stash = now.stashes[me]
                hands = given(now.hands, me, stash[:1])
                now = now.but(hands=hands, stashes=replaced(now.stashes, me, stash[1:]))
            return self._offer_draw(now, (me - now.leader) % self.players + 1, shuffle)

        hands, after_me = taken(now.hands, me, move.cards), (me + 1) % self.players
        if now.phase == PLAYING:
            if after_me != now.leader:
                return now.but(hands=hands, trick=now.trick + move.cards, player=after_me)
            return self._offer_draw(self._settle(now, hands, now.trick + move.cards), 0, shuffle)

        stash = now.stashes[me] + move.cards
        if len(stash) < STASH_SIZE:
            return now.but(hands=hands, stashes=replaced(now.stashes, me, stash))
        stashes = replaced(now.stashes, me, shuffle(stash))
        phase = DRAWING if after_me == now.leader else STASHING
        return now.but(hands=hands, stashes=stashes, phase=phase, player=after_me)

    def _new_round(self, number: int, scores: tuple[int, ...], shuffle: Shuffle) -> NightOut:
        hands, _ = deal_hands(shuffle(self.deck), self.players, len(self.deck) // self.players)
        return NightOut(
            hands=hands,
            stashes=((),) * self.players,
            shorts=((),) * self.players,
            tricks=(0,) * self.players,
            round=number,
            leader=number,
            player=number,
            scores=scores,
        )

    def _settle(self, now: NightOut, hands: Hands, trick: FaceUp) -> NightOut:
        """Give a full trick to its winner, and each off-suit card back as a short."""
        winner, best, suit = now.leader, trick[0], _SAME_SUIT[trick[0]]
        shorts, played = now.shorts, now.played
        for seat, card in enumerate(trick, now.leader):
            if card not in suit:
                shorts = given(shorts, seat % self.players, (card,))
                continue
            played += (card,)
            if card.rank > best.rank:
                winner, best = seat % self.players, card
        return now.but(
            hands=hands,
            trick=(),
            played=played,
            shorts=shorts,
            tricks=point_to(now.tricks, winner),
            leader=winner,
            last=Trick(now.leader, trick, winner),
        )

    def _offer_draw(self, now: NightOut, asked: int, shuffle: Shuffle) -> NightOut:
        """Ask the next player who has a stash. Once all are asked, play a trick or score."""
        for step in range(asked, self.players):
            seat = (now.leader + step) % self.players
            if now.stashes[seat]:
                return now.but(phase=DRAWING, player=seat)
        if all(now.hands):
            return now.but(phase=PLAYING, player=now.leader)

        tallies = tuple(map(now.tally, range(self.players)))
        scores = tuple(old + new.points for old, new in zip(now.scores, tallies, strict=True))
        if now.round + 1 == self.round_count:
            return now.but(scores=scores, last_round=tallies, player=None)
        return self._new_round(now.round + 1, scores, shuffle).but(
            last=now.last, last_round=tallies
        )

    def refusal(self, now: NightOut, move: Move) -> str:
        hand, legal = now.hands[now.seat], self.moves(now)
        if now.phase == DRAWING:
            return "Before each trick, first choose whether to draw from your stash or pass."
        for king in filter(None, map(STANDARD.find, move.words)):
            return f"With three players the Kings are left out, so {king} is not in the deck."
        if now.phase == STASHING and (move.words != ("stash",) or len(move.cards) != 1):
            return f'First choose five cards to stash, one at a time, as in "stash {hand[0]}".'
        if now.phase == PLAYING and move.words:
            return {
                DRAW: "You may draw only before a trick, and this one has begun. Play a card.",
                PASS: "Everyone must play a card to the trick, so you cannot pass.",
                "stash": "Cards are stashed only at the start of a round. Play a card.",
            }.get(move.verb, f'{quoted(move)} is not a card. Play one, such as "{legal[0]}".')
        if len(move.cards) != 1:
            return "Each player adds exactly one card to a trick."
        if move.card in now.stashes[now.seat]:
            return f"{move.card.label} is in your stash. You cannot use it until you draw it."
        if move.card not in hand:
            return super().refusal(now, move)
        cards = listed([each.card.label for each in legal], "or")
        return f"{SUITS[now.trick[0].suit]} were led, and you must follow suit. Play {cards}."

    def disguise(self, move: Move) -> Move:
        return SECRET_STASH if move.verb == "stash" else move

    def clues(self, view: View[NightOut]) -> Iterator[Clue]:
        """Whoever played a short had none of the led suit then, but may have drawn one since."""
        if view.position.phase == STASHING:
            return
        kept = len(self.deck) // self.players - STASH_SIZE
        memories = [HandMemory(seat, kept) for seat in range(self.players)]
        this_round = list(takewhile(lambda turn: turn.move.verb != "stash", view.history[::-1]))
        cards = []
        for seat, move in reversed(this_round):
            if move == DRAW:
                memories[seat].drew()
            elif move != PASS:
                cards.append(move.card)
                led = cards[(len(cards) - 1) // self.players * self.players]
                if move.card.suit != led.suit:
                    memories[seat].lacked(_SAME_SUIT[led])
                memories[seat].played(move.card)
        for memory in memories:
            yield from memory.clues()
