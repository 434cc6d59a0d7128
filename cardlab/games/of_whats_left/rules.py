"""Of What's Left: get rid of nearly all your cards, but let someone else go out."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property, partial

from cardlab.cards import STANDARD, Deck
from cardlab.engine import Game, House, Move, Shuffle, View, option, rounds_option
from cardlab.engine.clues import Clue, HandClue
from cardlab.engine.piles import deal_hands, taken
from cardlab.engine.position import FaceUp, Hands, Pile, Position, Public
from cardlab.games import register_folder
from cardlab.games.of_whats_left._melds import ORDINARY, WILD, WILD_AS, as_held, kind, melds, shape
from cardlab.text.wording import counted, listed, quoted

PASS = Move.of("pass")
WILDS_EACH = 2
MUST_PLAY = 5  # with this many cards or fewer
_MELD_CARDS = Deck([*ORDINARY, *WILD_AS.values(), WILD])


def points(cards_left: int) -> int:
    """What a hand of this size scores when the round ends."""
    return max(0, 6 - cards_left) if cards_left else 0


class Watch(Position):
    hands: Hands  # wilds included
    played: FaceUp = ()
    to_beat: Public[Pile] = ()  # the latest meld, or nothing when it is time to lead
    laid_by: Public[int | None] = None
    round: Public[int]  # counting from 0
    last_round: Public[tuple[int, ...]] = ()  # how many cards each seat had left


@register_folder
class OfWhatsLeft(Game[Watch]):
    title = "Of What's Left"
    summary = "Get down to as few cards as you dare. Whoever runs out first scores nothing."
    teaches = "Sets, runs and knowing when to stop"
    minutes = 15
    credit = (
        "Inspired by Of What's Left, by Taylor Reiner. This version is unofficial, with its own "
        "art and scoring. If you enjoy it, look for the real game."
    )
    rules = (
        "Three or four people play. There are no Aces, so 2 is lowest and King is highest.",
        "All 48 cards are dealt, and then everyone is handed two wilds.",
        "You play cards in melds. A meld is a single card, a set or a run.",
        "A set is cards of the same rank. Wilds can make one bigger than four cards.",
        "A run is two or more cards in a row, all of one suit.",
        House("A wild can be any rank from 2 to King. You say which when you play it."),
        House("A meld can be made of wilds alone."),
        "The leader starts with any meld. Then, on your turn, beat the latest meld or pass.",
        "To beat it, match its kind and its number of cards with higher ranks. Suits do not rank.",
        "After passing, you can still play on your next turn.",
        "Once you hold five cards or fewer, wilds included, you may pass only if you cannot play.",
        House("If you could play by using a wild, that counts as being able to play."),
        "When everyone else passes on your meld, it is cleared away and you lead a new one.",
        "The round stops when someone plays their last card. The others score for having few left.",
        House(
            "Whoever ran out scores 0. The others score 6 minus the cards they hold: 5 points for "
            "one card, down to 0 for six cards or more."
        ),
        House("There are as many rounds as players, and you take turns to be the first leader."),
        "The highest total wins.",
        House("Equal totals share the win."),
    )
    players = option("Players", 4, 3)
    rounds = rounds_option()

    @cached_property
    def deck(self) -> Deck:  # type: ignore[override]
        return Deck(ORDINARY + (WILD,) * WILDS_EACH * self.players)

    @property
    def round_count(self) -> int:
        return 1 if self.rounds == 1 else self.players

    def start(self, shuffle: Shuffle) -> Watch:
        return Watch(hands=self._deal(shuffle), round=0, scores=(0,) * self.players)

    def _deal(self, shuffle: Shuffle) -> tuple[Pile, ...]:
        hands, _ = deal_hands(shuffle(ORDINARY), self.players, len(ORDINARY) // self.players)
        return tuple(hand + (WILD,) * WILDS_EACH for hand in hands)

    def moves(self, now: Watch) -> list[Move]:
        hand = now.hands[now.seat]
        plays = [Move.of(*meld) for meld in melds(hand, now.to_beat)]
        must_play = not now.to_beat or (plays and len(hand) <= MUST_PLAY)
        return plays if must_play else [*plays, PASS]

    def play(self, now: Watch, move: Move, shuffle: Shuffle) -> Watch:
        me, after_me = now.seat, (now.seat + 1) % self.players
        if move == PASS:
            if after_me == now.laid_by:
                return now.but(to_beat=(), laid_by=None, player=after_me)
            return now.but(player=after_me)

        cards = as_held(move.cards)
        hands, played = taken(now.hands, me, cards), now.played + cards
        now = now.but(hands=hands, played=played, to_beat=move.cards, laid_by=me, player=after_me)
        return now if hands[me] else self._score_round(now, shuffle)

    def _score_round(self, now: Watch, shuffle: Shuffle) -> Watch:
        left = tuple(map(len, now.hands))
        scores = tuple(old + points(cards) for old, cards in zip(now.scores, left, strict=True))
        number = now.round + 1
        if number == self.round_count:
            return now.but(scores=scores, last_round=left, player=None)
        hands = self._deal(shuffle)
        return Watch(hands=hands, round=number, player=number, scores=scores, last_round=left)

    def parse(self, text: str) -> Move:
        words = STANDARD._words(text)
        return Move(*[_MELD_CARDS.find(word) or word.casefold() for word in words])

    def refusal(self, now: Watch, move: Move) -> str:
        hand, meld = now.hands[now.seat], move.cards
        if move == PASS and not now.to_beat:
            return "You are the leader, so you cannot pass. Play any meld."
        if move == PASS:
            example = listed(card.label for card in melds(hand, now.to_beat)[0])
            return f"With five cards or fewer, you must play if you can. You could play {example}."
        if WILD in meld or any(word.startswith("*") for word in move.words):
            return 'A wild stands for a rank from 2 to King. Write which one, as in "*7" or "*Q".'
        if any(map(STANDARD.find, move.words)):
            return "There are no Aces in this game: 2 is lowest and King is highest."
        if move.words or not meld:
            return f'{quoted(move)} is not a move. Write cards, as in "5H *6 7H", or "pass".'
        if missing := Counter(as_held(meld)) - Counter(hand):
            if WILD in missing:
                return f"You have {counted(hand.count(WILD), 'wild')} left, too few for that meld."
            return super().refusal(now, Move(*as_held(meld)))
        if shape(meld) is None:
            return (
                "Those cards are not a meld. A set is all one rank, and a run is cards in a row, "
                "all of one suit."
            )
        if kind(meld) != kind(now.to_beat):
            return f"Only a {kind(now.to_beat)} can beat a {kind(now.to_beat)}, not a {kind(meld)}."
        return f"Your {kind(meld)} must be higher in rank than the last. Equal is not enough."

    def clues(self, view: View[Watch]) -> Iterator[Clue]:
        """Whoever passed with five cards or fewer could not beat the meld with what they held."""
        now = view.position
        played_since: list[Pile] = [()] * self.players
        passers = []
        for seat, move in reversed(view.history):
            if sum(map(len, played_since)) == len(now.played):  # back at the start of the round
                return
            if move == PASS:
                passers.append(seat)
                continue
            for passer in passers:
                if len(now.hands[passer] + played_since[passer]) <= MUST_PLAY:
                    yield HandClue(passer, partial(_ways_to_beat, move.cards, played_since[passer]))
            passers = []
            played_since[seat] += as_held(move.cards)


def _ways_to_beat(meld: Pile, played_since: Pile, hand: Pile) -> int:
    return len(melds(hand + played_since, meld))
