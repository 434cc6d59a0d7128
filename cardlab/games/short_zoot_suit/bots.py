"""Rules of thumb, and an expert that uses the general search, to the end of the round."""

from collections import Counter
from collections.abc import Iterator
from operator import attrgetter
from random import Random

from cardlab.bots import Odds
from cardlab.bots.reasoning import best
from cardlab.bots.rounds import RoundsCoach
from cardlab.cards import Card
from cardlab.cards.standard import SUITS
from cardlab.engine import Move, View
from cardlab.games.short_zoot_suit.rules import DRAW, DRAWING, PASS, PLAYING, STASHING, NightOut
from cardlab.text.wording import counted

TIPS = (
    "Stash your shortest suits, so that you soon cannot follow them.",
    "Draw when you have more shorts than tricks. With an empty hand, draw unless they are equal.",
    "Try to win a trick, unless you already have more tricks than shorts.",
    "When you cannot follow suit, throw a card of your shortest suit.",
)
_rank, _suit = attrgetter("rank"), attrgetter("suit")
_STASHES_WEIGHED = 4


def casual(view: View[NightOut], rng: Random) -> Move:
    now = view.position
    tricks, shorts = now.tally(now.seat)
    if now.phase == DRAWING:
        return DRAW if shorts > tricks or (not view.hand and shorts != tricks) else PASS

    moves, length = view.moves(), Counter(card.suit for card in view.hand)
    if now.phase == STASHING or (now.trick and not length[now.trick[0].suit]):
        return best(moves, lambda move: (-length[move.card.suit], -move.card.rank), rng)

    top = max((card.rank for card in now.trick if card.suit == now.trick[0].suit), default=0)
    winning = [move for move in moves if move.card.rank > top]
    if winning and tricks <= shorts:
        return best(winning, lambda move: move.card.rank, rng)
    return best(moves, lambda move: -move.card.rank, rng)


class Expert(RoundsCoach[NightOut]):
    effort = 16_000
    guess_effort = 15

    def shortlist(self) -> list[Move]:
        moves = list(self.view.moves())
        if self.now.phase != STASHING:
            return moves
        # A stash is five choices with one result, so the search can tell little about each.
        length = [card.suit for card in self.view.hand].count
        moves.sort(key=lambda move: (length(move.card.suit), move.card.rank))
        return moves[:_STASHES_WEIGHED]

    def imagine(self, now: NightOut, rng: Random) -> Move:
        seat = now.seat
        hand, behind = now.hands[seat], len(now.shorts[seat]) - now.tricks[seat]
        if now.phase == DRAWING:
            return DRAW if behind > 0 or (behind and not hand) else PASS
        if now.phase == PLAYING and not now.trick:
            return Move.of((max if behind >= 0 else min)(hand, key=_rank))
        suit = now.trick[0].suit if now.trick else None
        if following := [card for card in hand if card.suit == suit]:
            highest = max(following, key=_rank)
            top = max([card.rank for card in now.trick if card.suit == suit])
            wins = behind >= 0 and highest.rank > top
            return Move.of(highest if wins else min(following, key=_rank))
        length = list(map(_suit, hand)).count
        card = min(hand, key=lambda card: (length(card.suit), card.rank))
        return Move.of("stash", card) if now.phase == STASHING else Move.of(card)

    def _higher(self, card: Card) -> list[Card]:
        return [c for c in self.unseen if c.suit == card.suit and c.rank > card.rank]

    def _above(self, card: Card) -> str:
        higher = len(self._higher(card))
        are = "is" if higher < 2 else "are"
        return f"{higher or 'none'} of the unseen {SUITS[card.suit]} {are} higher"

    def reason(self, move: Move) -> str:
        now, hand = self.now, self.view.hand
        tricks, shorts = now.tally(self.me)
        so_far = f"With {counted(tricks, 'trick')} and {counted(shorts, 'short')}"
        if now.phase == DRAWING:
            if move == DRAW:
                return f"{so_far}, drawing lengthens the round and may give you a suit back."
            if not hand:
                return f"{so_far}, you end the round and score {now.tally(self.me).points}."
            return f"{so_far}, you keep your {counted(len(hand), 'card')} and any missing suits."
        card = move.card
        left = sum(other.suit == card.suit for other in hand) - 1
        kept = f"{left or 'none'} of your {SUITS[card.suit]}"
        if now.phase == STASHING:
            if not left:
                return f"It leaves {kept} in your hand, so that suit can bring shorts at once."
            return f"It leaves {kept} in your hand, to play before that suit can bring a short."
        if now.trick and card.suit != now.trick[0].suit:
            return f"{so_far}, you gain a short and keep {kept}."
        if any(other.suit == card.suit and other.rank > card.rank for other in now.trick):
            return f"{so_far}, you let this trick go and keep {kept}."
        if not now.trick:
            return f"{so_far}, you keep {kept}, and {self._above(card)}."
        if len(now.trick) == self.game.players - 1:
            return f"{so_far}, you win this trick."
        return f"{so_far}, you would head this trick, and {self._above(card)}."

    def odds(self) -> Iterator[Odds]:
        highest = {card.suit: card for card in sorted(self.view.hand, key=_rank)}
        for card in sorted(highest.values(), key=_suit):
            event = f"Another hand holds a card that tops your {card.label}"
            yield self._sampled(
                event, self._topped(card), f"{self._above(card).replace('none', 'None')}."
            )

    def _topped(self, card: Card) -> tuple[float, float]:
        if not (higher := set(self._higher(card))):
            return 0, 0
        return self.how_often(lambda guess: any(map(higher.intersection, guess.hands)))
