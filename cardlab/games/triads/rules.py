"""Triads: rock, paper, scissors for three, with a hand that runs down."""

from functools import cache

from cardlab.cards import CUBE
from cardlab.engine import Game, House, Move, Shuffle, card_moves
from cardlab.engine.piles import deal_hands, taken
from cardlab.engine.position import FaceUp, Hands, Position
from cardlab.games import CUBE_CARDS, register_folder
from cardlab.orders import order

TRICKS = 9
FACE_DOWN = Move.of("face down")
SUIT = order("suit")
_A_CARD_OF = {card.suit: card for card in CUBE}


@cache
def points(*suits: str) -> tuple[int, ...]:
    """What each of a trick's three suits scores.

    >>> points("R", "S", "S")
    (4, -2, -2)
    """
    if len(set(suits)) == 1:
        return -1, -1, -1
    if len(set(suits)) == 3:
        return 1, 1, 1
    # With two suits, a card gains 2 for each card that it beats and loses 2 for each that beats it.
    cards = [_A_CARD_OF[suit] for suit in suits]
    return tuple(2 * sum(SUIT.compare(card, other) for other in cards) for card in cards)


class Showdown(Position):
    hands: Hands
    chosen: Hands = ((), (), ())  # face down, so only its owner knows each card
    played: FaceUp = ()  # three cards a trick, in the order of the seats


@register_folder
class Triads(Game[Showdown]):
    summary = "Rock, paper, scissors for three. Finish above zero and you win, whoever else does."
    teaches = "Expected value, and games that all can win"
    minutes = 4
    credit = CUBE_CARDS
    rules = (
        "Three players share the whole deck, nine cards each, and play nine tricks.",
        House("In a trick, everyone lays one card face down. Then all three are turned over."),
        "Only suits count: Rock beats Scissors, Scissors beats Paper, and Paper beats Rock.",
        "If one card beats both of the others, it gains 4 points and they lose 2 each.",
        "If one card is beaten by both of the others, it loses 4 points and they gain 2 each.",
        "If all three suits are the same, everyone loses 1 point.",
        "If all three suits are different, everyone gains 1 point.",
        "You win if you finish with more than zero. All three of you can win, and so can nobody.",
    )
    players = 3

    def start(self, shuffle: Shuffle) -> Showdown:
        hands, _ = deal_hands(shuffle(self.deck), players=3, each=TRICKS)
        return Showdown(hands=hands, scores=(0, 0, 0))

    def moves(self, now: Showdown) -> tuple[Move, ...]:
        return card_moves(now.hands[now.seat])

    def play(self, now: Showdown, move: Move, shuffle: Shuffle) -> Showdown:
        me = now.seat
        hands = taken(now.hands, me, move.cards)
        if me == 0:
            return now.but(hands=hands, chosen=(move.cards, (), ()), player=1)
        if me == 1:
            return now.but(hands=hands, chosen=(now.chosen[0], move.cards, ()), player=2)

        first, second, third = trick = now.chosen[0] + now.chosen[1] + move.cards
        had, won = now.scores, points(first.suit, second.suit, third.suit)
        return now.but(
            hands=hands,
            chosen=((), (), ()),
            played=now.played + trick,
            scores=(had[0] + won[0], had[1] + won[1], had[2] + won[2]),
            player=0 if hands[0] else None,
        )

    def winners(self, end: Showdown) -> tuple[int, ...]:
        return tuple(seat for seat, score in enumerate(end.scores) if score > 0)

    def disguise(self, move: Move) -> Move:
        return FACE_DOWN

    def refusal(self, now: Showdown, move: Move) -> str:
        if len(move.cards) > 1:
            return "Everyone lays just one card in a trick."
        if move.words or not move.cards:
            return (
                "You must lay one of your cards face down. "
                f"Name just the card, such as {now.hands[now.seat][0]}."
            )
        if move.card in now.played:
            return f"{move.card.label} was played in an earlier trick. Choose from your hand."
        return super().refusal(now, move)
