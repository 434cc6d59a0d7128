"""Cubic Battle: seven duels, one card against one card."""

from cardlab.engine import Game, House, Move, Shuffle, Trick, card_moves, order_option
from cardlab.engine.piles import deal_hands, given, point_to, taken
from cardlab.engine.position import FaceDown, FaceUp, FaceUpBySeat, Hands, Position, Public
from cardlab.games import CUBE_CARDS, register_folder


class Battle(Position):
    hands: Hands
    stock: FaceDown
    led: FaceUp = ()  # the card waiting for an answer
    won: FaceUpBySeat = ((), ())
    tied: FaceUp = ()
    last: Public[Trick | None] = None


@register_folder
class CubicBattle(Game[Battle]):
    summary = "Seven duels, one card against one card. Win more pairs than the other player."
    teaches = "Comparing, and majority votes"
    minutes = 3
    credit = CUBE_CARDS
    rules = (
        "Two players get seven cards each.",
        "One player leads by laying a card face up, and the other answers it.",
        House("You may answer with any card."),
        "The order decides which card wins. Its player takes the pair and scores a point.",
        House("In a majority, one win, one loss and one tie make a tie."),
        House("A tied pair goes to nobody."),
        "You take turns to lead, whoever won. After seven duels, the most pairs wins.",
        House("Equal scores share the win."),
    )
    order = order_option()

    def start(self, shuffle: Shuffle) -> Battle:
        hands, stock = deal_hands(shuffle(self.deck), players=2, each=7)
        return Battle(hands=hands, stock=stock, scores=(0, 0))

    def moves(self, now: Battle) -> tuple[Move, ...]:
        return card_moves(now.hands[now.seat])

    def play(self, now: Battle, move: Move, shuffle: Shuffle) -> Battle:
        me = now.seat
        hands = taken(now.hands, me, move.cards)
        if not now.led:
            return now.but(hands=hands, led=move.cards, player=1 - me)

        pair = now.led + move.cards
        result = self.order.compare(move.card, now.led[0])
        winner = None if result == 0 else me if result > 0 else 1 - me
        last = Trick(1 - me, pair, winner)
        # The lead alternates, so whoever answered goes again.
        player = me if hands[me] else None
        if winner is None:
            return now.but(hands=hands, led=(), last=last, player=player, tied=now.tied + pair)
        won, scores = given(now.won, winner, pair), point_to(now.scores, winner)
        return now.but(hands=hands, led=(), last=last, player=player, won=won, scores=scores)

    def refusal(self, now: Battle, move: Move) -> str:
        if len(move.cards) > 1:
            return "A duel is one card against one card, so play just one."
        if move.words or not move.cards:
            return f"{super().refusal(now, move)} On every turn you must lay one card."
        return super().refusal(now, move)
