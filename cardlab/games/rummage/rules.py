"""Rummage: ask for cards that make pairs, and listen to what the others ask."""

from collections.abc import Iterator
from functools import partial
from itertools import dropwhile
from typing import NamedTuple

from cardlab.cards import Card
from cardlab.engine import Game, House, Move, Shuffle, View, option
from cardlab.engine.clues import Clue, HandClue
from cardlab.engine.piles import deal_hands, given, point_to, taken
from cardlab.engine.position import FaceDown, FaceUpBySeat, Hands, Pile, Position, Public
from cardlab.games import CUBE_CARDS, register_folder
from cardlab.games.rummage._questions import MATCHES, Notes, pairs_in, questions, spoken
from cardlab.text.wording import listed

DRAW = Move.of("draw")
HAND_SIZE = 5
MISSES_EACH = 20
DIMENSIONS = ("face", "number", "suit")


class Answer(NamedTuple):
    """A question, and what came of it."""

    asker: int
    asked: int
    question: str
    card: Card | None  # the one handed over, or None for "rummage"
    drew: bool


class Search(Position):
    hands: Hands
    stock: FaceDown
    pairs: FaceUpBySeat
    opening: Public[bool] = True  # while the pairs that were dealt are being set aside
    pairing: Public[bool] = False  # whether the mover has a pair to set aside
    answers: Public[tuple[Answer, ...]] = ()
    misses: Public[int] = 0  # questions that have failed in a row since the stock ran out


@register_folder
class Rummage(Game[Search]):
    summary = "Ask the others for cards that make pairs. Every question gives something away."
    teaches = "Three dimensions, and reasoning from clues"
    minutes = 8
    credit = CUBE_CARDS
    rules = (
        House("Two, three or four can play."),
        "Everyone gets five cards, and the rest are the stock.",
        "A card has three dimensions: its face, its number and its suit.",
        "Two cards make a pair if they are adjacent: alike in two dimensions but not the third.",
        "To begin, each player in turn sets aside the pairs that they were dealt.",
        House("You may never keep a pair in your hand. If there is a choice of pairs, you choose."),
        House("Pairs lie face up, where everyone can see them."),
        "On your turn, pick one of your cards and ask another player for two of its dimensions.",
        "With King 1 of Rock, you could ask for a King 1, a King of Rock or a 1 of Rock.",
        "If they hold such a card, they must give it to you.",
        "If not, they say “Rummage!” and you draw a card, as long as the stock has one.",
        "If your new card makes a pair, set the pair aside.",
        House("Then it is the next player’s turn, whether or not you got what you asked for."),
        House("You cannot ask someone who has no cards."),
        House(
            "If you have no cards, or nobody else has any, you draw a card instead of asking. "
            "If the stock is empty too, you miss your turn."
        ),
        House("The game ends when the stock is empty and no two cards left could make a pair."),
        House(
            "It also ends if, with the stock empty, too many questions fail in a row: "
            "40 with two players, 60 with three, or 80 with four."
        ),
        "Whoever has the most pairs wins.",
        House("Equal scores share the win."),
    )
    players = option("Players", 2, 3, 4)

    @property
    def most_misses(self) -> int:
        return MISSES_EACH * self.players

    def start(self, shuffle: Shuffle) -> Search:
        seats = self.players
        hands, stock = deal_hands(shuffle(self.deck), seats, HAND_SIZE)
        return self._open(
            Search(hands=hands, stock=stock, pairs=((),) * seats, scores=(0,) * seats)
        )

    def moves(self, now: Search) -> list[Move]:
        hand = now.hands[now.seat]
        if now.pairing:
            # In the deck's order, so that a move does not tell which card was the one drawn.
            in_order = tuple(card for card in self.deck if card in hand)
            return [Move.of("pair", *pair) for pair in pairs_in(in_order)]
        others = [seat for seat, held in enumerate(now.hands) if held and seat != now.seat]
        asks = [Move.of("ask", s, q) for s in others for card in hand for q in questions(card)]
        return asks or [DRAW]

    def play(self, now: Search, move: Move, shuffle: Shuffle) -> Search:
        me = now.seat
        if move.verb == "pair":
            now = now.but(
                hands=taken(now.hands, me, move.cards),
                pairs=given(now.pairs, me, move.cards),
                scores=point_to(now.scores, me),
            )
            return self._open(now) if now.opening else self._pass_turn(now)
        now = self._draw(now) if move == DRAW else self._ask(now, *move.words[1:])
        return now.but(pairing=True) if pairs_in(now.hands[me]) else self._pass_turn(now)

    def _open(self, now: Search) -> Search:
        """Find the first seat that still has a pair from the deal. With none, asking begins."""
        for seat, hand in enumerate(now.hands):
            if pairs_in(hand):
                return now.but(player=seat, pairing=True)
        return now.but(player=0, opening=False, pairing=False)

    def _ask(self, now: Search, asked: int, question: str) -> Search:
        card = next((card for card in now.hands[asked] if card in MATCHES[question]), None)
        answer = Answer(now.seat, asked, question, card, drew=not card and bool(now.stock))
        now = now.but(answers=(*now.answers, answer))
        if card:
            hands = given(taken(now.hands, asked, (card,)), now.seat, (card,))
            return now.but(hands=hands, misses=0)
        return self._draw(now) if now.stock else now.but(misses=now.misses + 1)

    def _draw(self, now: Search) -> Search:
        return now.but(hands=given(now.hands, now.seat, now.stock[:1]), stock=now.stock[1:])

    def _pass_turn(self, now: Search) -> Search:
        if not now.stock and (now.misses == self.most_misses or not pairs_in(sum(now.hands, ()))):
            return now.but(player=None, pairing=False)
        seat = (now.seat + 1) % self.players
        while not now.stock and not now.hands[seat]:
            seat = (seat + 1) % self.players
        return now.but(player=seat, pairing=False)

    def refusal(self, now: Search, move: Move) -> str:
        if move.verb == "pair":
            return self._why_no_pair(now, move)
        if now.pairing:
            return "You hold two adjacent cards, so you must set aside a pair first."
        if DRAW in self.moves(now):
            why = "Nobody else has any cards" if now.hands[now.seat] else "You have no cards"
            return f"{why}, so you cannot ask. Draw a card instead."
        if move == DRAW:
            return "You must ask someone first. You draw only if they say “Rummage!”"
        return self._why_no_question(now, move)

    def _why_no_pair(self, now: Search, move: Move) -> str:
        if len(set(move.cards)) != 2 or len(move.cards) != 2 or len(move.words) != 1:
            return "A pair is two different cards, written like “pair J1R J1P”."
        if not set(move.cards) <= set(now.hands[now.seat]):
            return super().refusal(now, move)
        a, b = move.cards
        different = [each for each in DIMENSIONS if getattr(a, each) != getattr(b, each)]
        return (
            f"A pair must differ in just one dimension. {a.label} and {b.label} "
            f"differ in {listed(different)}."
        )

    def _why_no_question(self, now: Search, move: Move) -> str:
        if move.verb == "ask" and move.cards:
            return "Ask for two dimensions, not one card. Put ? for the third, as in K?R."
        match move.words:
            case ("ask", int(seat), text):
                question = str(text).upper()
            case _:
                return f"Ask a player for two dimensions of a card, as in “{self.moves(now)[0]}”."
        if seat == now.seat:
            return "You must ask another player, not yourself."
        if seat >= self.players:
            return f"There is no seat {seat}. Seats run from 0 to {self.players - 1}."
        if not now.hands[seat]:
            return "That player has no cards, so you must ask someone else."
        if question not in MATCHES:
            return "Name two of face, number and suit, with ? for the third: K1?, K?R or ?1R."
        return f"You can only ask for a {spoken(question)} if you hold one yourself."

    def clues(self, view: View[Search]) -> Iterator[Clue]:
        """Questions and answers say something about a hand, and so does having no pair."""
        now = view.position
        if now.opening:
            yield from (HandClue(seat, _count_pairs) for seat in range(now.seat))
            yield HandClue(now.seat, lambda hand: not pairs_in(hand))
            return
        for seat, notes in enumerate(self._notes(view)):
            yield HandClue(seat, partial(notes.faults, pairing=now.pairing and seat == now.player))

    def _notes(self, view: View[Search]) -> list[Notes]:
        turns = list(dropwhile(lambda turn: turn.move.verb == "pair", view.history))
        opened = [turn.seat for turn in view.history[: len(view.history) - len(turns)]]
        notes = [Notes(HAND_SIZE - 2 * opened.count(seat)) for seat in range(self.players)]
        answers = iter(view.position.answers)
        for seat, move in turns:
            if move.verb == "pair":
                notes[seat].paired(move.cards)
            elif move == DRAW:
                notes[seat].gained()
            else:
                _, asked, question, card, drew = next(answers)
                notes[seat].asked(question)
                if card:
                    notes[asked].gave(card)
                else:
                    notes[asked].said_rummage(question)
                if card or drew:
                    notes[seat].gained(card)
        return notes


def _count_pairs(hand: Pile) -> int:
    return len(pairs_in(hand))
