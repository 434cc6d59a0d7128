import cardlab as cl
from cardlab.engine import FaceDown, FaceUp, Hands, Position, Public, card_moves, deal_hands, taken

LIMIT = 15


class Piles(Position):
    hands: Hands
    stock: FaceDown
    played: FaceUp = ()
    total: Public[int] = 0


class Fifteen(cl.Game):
    summary = "Add cards to one pile. Whoever takes its total past 15 loses."
    teaches = "Working backwards"
    minutes = 2
    rules = (
        "Two players get eight cards each.",
        "Take turns to play a card, and add its number to the total.",
        "Whoever takes the total past 15 loses.",
    )

    def start(self, shuffle):
        hands, stock = deal_hands(shuffle(self.deck), players=2, each=8)
        return Piles(hands=hands, stock=stock, scores=(0, 0))

    def moves(self, now):
        return card_moves(now.hands[now.seat])

    def play(self, now, move, shuffle):
        me = now.seat
        now = now.but(
            hands=taken(now.hands, me, move.cards),
            played=now.played + move.cards,
            total=now.total + move.card.number,
        )
        if now.total > LIMIT:
            return now.but(player=None, scores=(0, 1) if me == 0 else (1, 0))
        return now.but(player=1 - me)
