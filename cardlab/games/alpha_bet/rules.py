"""Alpha-Bet: will the next letter fall between these two?"""

from typing import ClassVar, NamedTuple

from cardlab.cards import CUBE, Card
from cardlab.engine import Game, House, Move, Shuffle, option
from cardlab.engine.piles import given, point_to
from cardlab.engine.position import FaceDown, FaceUp, FaceUpBySeat, Pile, Position, Public
from cardlab.games import CUBE_CARDS, register_folder

BETWEEN, OUTSIDE = Move.of("between"), Move.of("outside")
TURNS = 9
ALPHABET = tuple(CUBE)  # the deck lists its cards from A to θ

HOW_TO_BET = (
    "Every card has a letter, and no two have the same. They run from A to Z, and then θ (theta).",
    House("The Jacks are A to I, the Queens J to R, and the Kings S to θ."),
    "On each turn, two cards are turned up. Will the next card’s letter come between theirs?",
    "The alphabet has two ends: it does not join up again from θ to A.",
    House("With the Call bet, you choose whether to say “between” or “outside”."),
    "With the Between bet, you have no choice: you always say “between”.",
)


def gap(ends: Pile) -> Pile:
    """The cards whose letters come between those of two cards."""
    low, high = sorted(map(ALPHABET.index, ends))
    return ALPHABET[low + 1 : high]


def right_bet(ends: Pile, card: Card) -> Move:
    """The bet that this third card would make right."""
    return BETWEEN if card in gap(ends) else OUTSIDE


class Bet(NamedTuple):
    """A settled bet: the two cards, the third, and whether the bettor was right."""

    ends: Pile
    card: Card
    right: bool


class Wager(Position):
    stock: FaceDown
    ends: FaceUp  # the two cards to bet on
    won: FaceUpBySeat
    lost: FaceUp = ()  # only when playing alone
    last: Public[Bet | None] = None


@register_folder
class AlphaBet(Game[Wager]):
    title = "Alpha-Bet"
    summary = "Two letters are turned up. Bet on whether the next one falls between them."
    teaches = "Chance, and counting what is left"
    minutes = 3
    credit = CUBE_CARDS
    rules: ClassVar[tuple[str, ...]] = (
        *HOW_TO_BET,
        "Two players take turns to bet. After each bet, the next card is turned up.",
        "If you were right, you take all three cards: a triple. If not, the other player does.",
        "The deck lasts for nine turns. Whoever has more triples then is the winner.",
    )
    bet = option("Bet", "call", "between")

    def start(self, shuffle: Shuffle) -> Wager:
        cards, seats = shuffle(self.deck), self.players
        return Wager(ends=cards[:2], stock=cards[2:], won=((),) * seats, scores=(0,) * seats)

    def moves(self, now: Wager) -> tuple[Move, ...]:
        return (BETWEEN, OUTSIDE) if self.bet == "call" else (BETWEEN,)

    def play(self, now: Wager, move: Move, shuffle: Shuffle) -> Wager:
        card, stock = now.stock[0], now.stock[1:]
        right, triple = move == right_bet(now.ends, card), (*now.ends, card)
        now = self.award(now, now.seat, triple) if right else self.forfeit(now, triple)
        return now.but(
            last=Bet(now.ends, card, right),
            ends=stock[:2],
            stock=stock[2:],
            player=(now.seat + 1) % self.players if stock else None,
        )

    def award(self, now: Wager, seat: int, triple: Pile) -> Wager:
        return now.but(won=given(now.won, seat, triple), scores=point_to(now.scores, seat))

    def forfeit(self, now: Wager, triple: Pile) -> Wager:
        """Where the cards go after a wrong bet."""
        return self.award(now, 1 - now.seat, triple)

    def refusal(self, now: Wager, move: Move) -> str:
        if self.bet == "between":
            return "This game uses the Between bet, so “between” is the only bet you can make."
        if move.cards:
            return "You do not name a card. Bet on where it will fall: “between” or “outside”."
        return "You must make one of the two bets: “between” or “outside”."
