"""Hipparchus: tricks played from a hand that may never be rearranged."""

from collections.abc import Iterator
from typing import NamedTuple

from cardlab.cards import Card
from cardlab.cards.hipparchus import SKY, SUITS
from cardlab.engine import Game, House, Move, Shuffle, View, rounds_option
from cardlab.engine.clues import Clue
from cardlab.engine.piles import deal_hands, given, point_to
from cardlab.engine.position import FaceDown, FaceUp, FaceUpBySeat, Hands, Pile, Position, Public
from cardlab.games import register_folder
from cardlab.games.hipparchus._blocks import MOST_PLAYED, blocks, hand_clues, plays, this_round
from cardlab.text.wording import counted

HAND_SIZE = 14
ROUNDS_TO_WIN = 2


class LastTrick(NamedTuple):
    leader: int
    led: Pile
    answer: Pile
    winner: int


class Sky(Position):
    hands: Hands
    stock: FaceDown
    led: FaceUp = ()  # the cards waiting for an answer
    collected: FaceUpBySeat = ((), ())
    round: Public[int] = 0
    opener: Public[int] = 0  # who led this round's first trick
    last: Public[LastTrick | None] = None


def finished(now: Sky, answer: Pile) -> LastTrick:
    """The trick, once the follower has answered with these cards."""
    follower, led = now.seat, now.led
    leader = 1 - follower
    if answer[0] is led[0]:
        follower_wins = len(answer) >= len(led)
    else:
        have = now.collected
        follower_wins = have[follower].count(answer[0]) <= have[leader].count(led[0])
    return LastTrick(leader, led, answer, follower if follower_wins else leader)


def points(mine: Pile, theirs: Pile) -> int:
    """What my collection scores: their cards, in each suit where I have more."""
    return sum([count for suit in SUITS if mine.count(suit) > (count := theirs.count(suit))])


def round_winner(collected: tuple[Pile, ...]) -> int | None:
    first, second = collected
    lead = 0
    for suit in SUITS:  # both players' points in one pass
        mine, theirs = first.count(suit), second.count(suit)
        lead += theirs if mine > theirs else -mine if theirs > mine else 0
    return None if lead == 0 else int(lead < 0)


@register_folder
class Hipparchus(Game[Sky]):
    summary = "Play blocks of suns, moons and earths, and try to collect only just enough."
    teaches = "Runs in a shuffle, and planning ahead"
    minutes = 10
    credit = (
        "Hipparchus was designed by Geonil. This version is unofficial, with our own art and "
        "wording. If you enjoy it, look for the published game."
    )
    rules = (
        (
            "Two astronomers share a deck of ten Suns, ten Moons and ten Earths. Each is dealt 14 "
            "cards, and nobody sees the last two."
        ),
        (
            "Never change the order of your hand. Matching cards side by side are a block, "
            "and so is a card on its own. When a gap closes, matching blocks become one."
        ),
        (
            "On your turn, play from one block. If it has one, two or three cards, play them all. "
            "If it has more, choose one, two or three of them."
        ),
        (
            "One player leads. The other must answer with the same suit but a different number of "
            "cards. If you cannot do that, answer with another suit."
        ),
        House("If your last cards can only copy the lead, play them. They win the trick."),
        "When the suits match, whoever played more cards wins the trick.",
        (
            "When they differ, each of you counts the suit you played in your own collection. The "
            "lower count wins the trick. If the counts are equal, the answer wins."
        ),
        House("Count before the cards of this trick are added."),
        "The winner adds the whole trick to their collection, and leads the next one.",
        (
            "When someone’s hand is empty, finish the trick and score. Wherever you have more of a "
            "suit than the other player, you get a point for each card of it that they have. So 5 "
            "Moons against 4 scores 4, but 9 against 0 scores nothing!"
        ),
        "More points wins the round, and the first lead of the next. Win two rounds to win.",
        House("Nobody wins a tied round. Whoever did not start it starts the next."),
        House("In a game of one round, a tied round is a draw."),
    )
    deck = SKY
    rounds = rounds_option()

    def start(self, shuffle: Shuffle) -> Sky:
        hands, stock = deal_hands(shuffle(self.deck), players=2, each=HAND_SIZE)
        return Sky(hands=hands, stock=stock, scores=(0, 0))

    def moves(self, now: Sky) -> tuple[Move, ...]:
        return plays(now.hands[now.seat], now.led)

    def play(self, now: Sky, move: Move, shuffle: Shuffle) -> Sky:
        me = now.seat
        number, _, place = move.words
        hand, cards = now.hands[me], move.cards * number
        left = hand[: place - 1] + hand[place - 1 + number :]
        hands = (now.hands[0], left) if me else (left, now.hands[1])
        if not now.led:
            return now.but(hands=hands, led=cards, player=1 - me)

        last = finished(now, cards)
        (first, second), trick, winner = now.collected, now.led + cards, last.winner
        collected = (first, second + trick) if winner else (first + trick, second)
        now = now.but(hands=hands, led=(), collected=collected, last=last, player=winner)
        return now if hands[0] and hands[1] else self.end_round(now, shuffle)

    def _round_points(self, start: Sky, last: Sky, move: Move, after: Sky) -> tuple[int, ...]:
        """The scores count rounds won, and the next deal has cleared the collections away."""
        trick = finished(last, move.cards * move.words[0])
        first, second = given(last.collected, trick.winner, trick.led + trick.answer)
        return points(first, second), points(second, first)

    def end_round(self, now: Sky, shuffle: Shuffle) -> Sky:
        winner = round_winner(now.collected)
        scores = now.scores if winner is None else point_to(now.scores, winner)
        if ROUNDS_TO_WIN in scores or self.rounds == 1:
            return now.but(scores=scores, player=None)
        opener = 1 - now.opener if winner is None else winner
        hands, stock = deal_hands(shuffle(self.deck), players=2, each=HAND_SIZE)
        now = now.but(hands=hands, stock=stock, collected=((), ()), last=None)
        return now.but(scores=scores, round=now.round + 1, opener=opener, player=opener)

    def refusal(self, now: Sky, move: Move) -> str:
        match move.cards, move.words:
            case (suit,), (int(number), "at", int(place)):
                hand = now.hands[now.seat]
                return _block_rule(hand, suit, number, place) or _answer_rule(now, suit)
        return (
            "Say how many cards, their suit, and the place in your hand where their block "
            f'starts, as in "{self.moves(now)[0]}".'
        )

    def clues(self, view: View[Sky]) -> Iterator[Clue]:
        """Every play of this round was a legal one, from the hand as it was then."""
        now = view.position
        turns = this_round(view.history, len(now.led) + sum(map(len, now.collected)))
        for seat in (0, 1):
            if seat != view.seat:
                yield from hand_clues(seat, len(now.hands[seat]), turns)


def _block_rule(hand: Pile, suit: Card, number: int, place: int) -> str:
    """Why these cards could not even be led, or "" if they could."""
    if not 1 <= place <= len(hand):
        return f"You hold {counted(len(hand), 'card')}, so there is no place {place} in your hand."
    held, size, start = [block for block in blocks(hand) if block[2] <= place][-1]
    if held is not suit:
        return f"Place {place} in your hand holds {held}, not {suit}. Cards cannot be moved."
    if start != place:
        return f"Name a block by the place where it starts. This one starts at {start}."
    if size <= MOST_PLAYED and number != size:
        return f"A block of up to three is played whole, and this one has {counted(size, 'card')}."
    if not 1 <= number <= MOST_PLAYED:
        return "From a block of four or more, play one, two or three cards."
    return ""


def _answer_rule(now: Sky, suit: Card) -> str:
    """Why a real block is not a legal answer."""
    wanted = now.led[0]
    led = counted(len(now.led), wanted.name)
    if suit is not wanted:
        return f"You can answer {led} with a different number of {wanted}s, so you must."
    if plays(now.hands[now.seat], now.led)[0].card is wanted:
        return f"You may not copy the lead of {led}. Play a different number of {wanted}s."
    return f"You may not copy the lead of {led}. You have no other number, so play another suit."
