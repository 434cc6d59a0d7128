"""5 Jacks: claim four Jacks, truly or not, and then show a real one."""

from cardlab.cards import Card
from cardlab.engine import Game, House, Move, Shuffle
from cardlab.engine.piles import given, point_to, replaced
from cardlab.engine.position import FaceDown, FaceUp, Hands, Position, Public
from cardlab.games import CUBE_CARDS, register_folder
from cardlab.text.wording import counted, listed, quoted

DISCARD, CLAIM, SHOW = map(Move.of, ("discard", "claim", "show"))
CHALLENGE, ACCEPT = map(Move.of, ("challenge", "accept"))
MOST_CLAIMS = 4
JACKS = 9


class Claims(Position):
    hands: Hands = ((), ())  # the card just taken
    claimed: Hands = ((), ())  # oldest first
    stock: FaceDown
    discards: FaceUp = ()
    shown: FaceUp = ()  # the card that decided the game
    answering: Public[bool] = False  # whether the mover must accept or challenge a claim


def is_jack(card: Card) -> bool:
    return bool(card.face == "J")


@register_folder
class FiveJacks(Game[Claims]):
    title = "5 Jacks"
    summary = "Race to five Jacks. You may bluff about the first four, unless you get caught."
    teaches = "Bluffing, and weighing evidence"
    minutes = 3
    credit = CUBE_CARDS
    rules = (
        "Two players race to collect five Jacks. Nine of the 27 cards are Jacks.",
        "On your turn, you take the top card of the stock and look at it in secret.",
        "You can always discard it face up, whatever it is.",
        "Or you can keep it face down and claim that it is a Jack. You are allowed to bluff.",
        "The other player must accept or challenge your claim there and then.",
        "A challenge turns the card up. If it is a Jack, you win. If not, the challenger wins.",
        House("One challenge settles the whole game."),
        "Four claims are the most that you can make.",
        House("After four claims, you win by taking a real Jack and showing it straight away."),
        House("If the stock runs out before anyone wins, the game is a draw."),
    )

    def start(self, shuffle: Shuffle) -> Claims:
        return self._begin_turn(Claims(stock=shuffle(self.deck), scores=(0, 0)), 0)

    def moves(self, now: Claims) -> tuple[Move, ...]:
        if now.answering:
            return CHALLENGE, ACCEPT
        if len(now.claimed[now.seat]) < MOST_CLAIMS:
            return DISCARD, CLAIM
        return (DISCARD, SHOW) if is_jack(now.hands[now.seat][0]) else (DISCARD,)

    def play(self, now: Claims, move: Move, shuffle: Shuffle) -> Claims:
        me, other = now.seat, 1 - now.seat
        if move == ACCEPT:
            return self._begin_turn(now.but(answering=False), me)
        if move == CHALLENGE:
            *earlier, card = now.claimed[other]
            now = now.but(claimed=replaced(now.claimed, other, tuple(earlier)), answering=False)
            return self._decide(now, card, winner=other if is_jack(card) else me)

        (card,) = now.hands[me]
        now = now.but(hands=((), ()))
        if move == DISCARD:
            return self._begin_turn(now.but(discards=(*now.discards, card)), other)
        if move == CLAIM:
            return now.but(claimed=given(now.claimed, me, (card,)), answering=True, player=other)
        return self._decide(now, card, winner=me)

    def _begin_turn(self, now: Claims, seat: int) -> Claims:
        """The seat takes the top card. With none to take, the game is a draw."""
        if not now.stock:
            return now.but(player=None)
        hands = given(now.hands, seat, now.stock[:1])
        return now.but(hands=hands, stock=now.stock[1:], player=seat)

    def _decide(self, now: Claims, card: Card, winner: int) -> Claims:
        return now.but(shown=(card,), scores=point_to(now.scores, winner), player=None)

    def refusal(self, now: Claims, move: Move) -> str:
        if now.answering:
            return "The other player has claimed a Jack, so you must accept or challenge that."
        choices = listed(self.moves(now), "or")
        claims = len(now.claimed[now.seat])
        if move in (CHALLENGE, ACCEPT):
            return f"You can only {move} a claim straight after it is made. Now you must {choices}."
        if move == CLAIM:
            return "Four claims are the most that you can make. Your fifth Jack must be shown."
        if move == SHOW and claims < MOST_CLAIMS:
            made = counted(claims, "claim")
            return f"You can only show a Jack after four claims, and you have made {made}."
        if move == SHOW:
            return f"Your fifth Jack must be real, and you took {now.hands[now.seat][0].label}."
        if move.cards:
            return f"You can only use the card just taken, so do not name one. Just say {choices}."
        return f"{quoted(move)} is not a move in this game. With the card you took, say {choices}."
