"""Small games, written as a user would write them."""

import cardlab as cl
from cardlab.engine import (
    FaceDown,
    FaceUp,
    Hands,
    Move,
    OwnStocks,
    Position,
    card_moves,
    deal_hands,
    given,
    option,
    point_to,
    replaced,
    taken,
)

COLOURS = cl.Deck(
    cl.Card(f"{colour} {value}", value=value, back=colour)
    for colour in ("Red", "Blue")
    for value in range(1, 7)
)


class Table(Position):
    hands: Hands
    stock: FaceDown
    pile: FaceUp = ()


class HighCard(cl.Game):
    """Each plays a card in turn, and scores its number."""

    summary = "Play your cards."
    teaches = "Adding"
    credit = "Traditional."
    rules = ("Each card scores its number.",)
    players = option("Players", 2, 3)
    doubled = option("Doubled", False, True)

    def start(self, shuffle):
        hands, stock = deal_hands(shuffle(self.deck), self.players, each=3)
        return Table(hands=hands, stock=stock, scores=(0,) * self.players)

    def moves(self, now):
        return card_moves(now.hands[now.seat])

    def play(self, now, move, shuffle):
        hands = taken(now.hands, now.seat, move.cards)
        return now.but(
            hands=hands,
            pile=now.pile + move.cards,
            scores=point_to(now.scores, now.seat, move.card.number * (1 + self.doubled)),
            player=(now.seat + 1) % self.players if any(hands) else None,
        )


class Stashes(Position):
    hands: Hands
    stashes: OwnStocks = ((), ())
    stock: FaceDown
    shown: FaceUp = ()


class Stash(cl.Game):
    """Each hides three of four cards, which are shuffled, and scores the top one. Two rounds."""

    deck = COLOURS

    def start(self, shuffle):
        hands, stock = deal_hands(shuffle(self.deck), players=2, each=4)
        return Stashes(hands=hands, stock=stock, scores=(0, 0))

    def moves(self, now):
        if len(now.stashes[now.seat]) == 3:
            return [Move.of("show")]
        return [Move.of("stash", card) for card in now.hands[now.seat]]

    def play(self, now, move, shuffle):
        me, stash = now.seat, now.stashes[now.seat]
        if move.verb == "stash":
            stashes = given(now.stashes, me, move.cards)
            if len(stashes[me]) == 3:
                stashes = replaced(stashes, me, shuffle(stashes[me]))
            return now.but(hands=taken(now.hands, me, move.cards), stashes=stashes, player=1 - me)
        first_round = now.scores[1] == 0
        now = now.but(
            stashes=replaced(now.stashes, me, stash[1:]),
            shown=now.shown + stash[:1],
            scores=point_to(now.scores, me, stash[0].value),
        )
        if me == 0:
            return now.but(player=1)
        return self.start(shuffle).but(scores=now.scores) if first_round else now.but(player=None)

    def disguise(self, move):
        return Move.of("stash") if move.verb == "stash" else move


class Tokens(HighCard):
    """A deck with repeats."""

    deck = cl.Deck([1] * 6 + [2] * 4 + [3] * 2)
