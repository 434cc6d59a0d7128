"""Top That: keep beating the last card, or draw until you can."""

from collections.abc import Iterator

from cardlab.cards import Card
from cardlab.engine import Game, House, Move, Shuffle, View, card_moves, order_option
from cardlab.engine.clues import Clue, HandClue, HandMemory
from cardlab.engine.piles import deal_hands, given, point_to, taken
from cardlab.engine.position import FaceDown, FaceUp, Hands, Position
from cardlab.games import CUBE_CARDS, register_folder
from cardlab.text.wording import listed

DRAW = Move.of("draw")
HAND_SIZE = 7


class Climb(Position):
    hands: Hands
    stock: FaceDown
    pile: FaceUp  # the card to beat is the last one


@register_folder
class TopThat(Game[Climb]):
    summary = "Beat the last card, or draw until you can. Whoever gets stuck loses."
    teaches = "Orders that go round in circles"
    minutes = 3
    credit = CUBE_CARDS
    rules = (
        "Two players get seven cards each. The top card of the stock is turned up.",
        "Take turns to lay a card that beats the last one. A tie is not enough.",
        House("In a majority, one win, one loss and one tie make a tie."),
        House("If you hold a card that beats it, you must play one."),
        House("If you hold none, draw one card at a time until you do."),
        House("Running out of cards does not win."),
        "If you cannot beat the card and the stock is empty, you lose.",
    )
    order = order_option()

    def start(self, shuffle: Shuffle) -> Climb:
        hands, stock = deal_hands(shuffle(self.deck), players=2, each=HAND_SIZE)
        return Climb(hands=hands, pile=stock[:1], stock=stock[1:], scores=(0, 0))

    def toppers(self, now: Climb) -> list[Card]:
        """The cards in the mover's hand that beat the pile."""
        return [card for card in now.hands[now.seat] if self.order.beats(card, now.pile[-1])]

    def moves(self, now: Climb) -> tuple[Move, ...]:
        return card_moves(self.toppers(now)) or (DRAW,)

    def play(self, now: Climb, move: Move, shuffle: Shuffle) -> Climb:
        me = now.seat
        if move == DRAW:
            now = now.but(hands=given(now.hands, me, now.stock[:1]), stock=now.stock[1:])
        else:
            hands = taken(now.hands, me, move.cards)
            now = now.but(hands=hands, pile=now.pile + move.cards, player=1 - me)
        if not now.stock and not self.toppers(now):
            return now.but(player=None, scores=point_to(now.scores, 1 - now.seat))
        return now

    def refusal(self, now: Climb, move: Move) -> str:
        top = now.pile[-1]
        if move == DRAW:
            cards = listed([card.label for card in self.toppers(now)], "or")
            return f"You may draw only when you cannot beat {top.label}. Play {cards}."
        if len(move.cards) > 1:
            return "Lay one card at a time."
        if move.card in now.hands[now.seat] and not move.words:
            tie = ", and a tie is not enough" if self.order.compare(move.card, top) == 0 else ""
            why = self.order.explain(move.card, top)
            return f"Your card must beat {top.label}, and this one does not. {why}{tie}."
        if move.words or not move.cards:
            rule = f"You must beat {top.label} if you can, and draw if you cannot."
            return f"{super().refusal(now, move)} {rule}"
        return super().refusal(now, move)

    def clues(self, view: View[Climb]) -> Iterator[Clue]:
        """Whoever drew, or got stuck, held nothing that beat the pile at that moment."""
        memories = [HandMemory(seat, HAND_SIZE) for seat in (0, 1)]
        top = view.position.pile[0]
        for seat, move in view.history:
            if move == DRAW:
                memories[seat].lacked(card for card in self.deck if self.order.beats(card, top))
                memories[seat].drew()
            else:
                memories[seat].played(move.card)
                top = move.card
        toppers = {card for card in self.deck if self.order.beats(card, top)}
        if view.over:
            memories[1 - view.winners[0]].lacked(toppers)
        elif not view.position.stock:  # the game goes on, so the mover is not stuck
            yield HandClue(view.position.seat, toppers.isdisjoint)
        for memory in memories:
            yield from memory.clues()
