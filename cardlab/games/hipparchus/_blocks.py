"""A Hipparchus hand: its blocks, what it may play, and what its plays give away."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import NamedTuple

from cardlab.cards import Card
from cardlab.cards.hipparchus import SUITS
from cardlab.engine import CardClue, Clue, HandClue, Move, Pile, Turn

MOST_PLAYED = 3


def blocks(hand: Pile) -> list[tuple[Card, int, int]]:
    """Each block's suit, its size, and the place where it starts, counting from 1."""
    found, place = [], 1
    for suit, cards in groupby(hand):
        found.append((suit, size := len(list(cards)), place))
        place += size
    return found


@cache
def plays_from(suit: Card, size: int, place: int, barred: int = 0) -> tuple[Move, ...]:
    numbers = (size,) if size <= MOST_PLAYED else (1, 2, 3)
    return tuple(Move.of(number, suit, "at", place) for number in numbers if number != barred)


# Every move looks these up: _PLAYS[suit][barred number][place][size].
_PLAYS = {
    suit: [
        [[plays_from(suit, size, place, barred) for size in range(11)] for place in range(15)]
        for barred in range(MOST_PLAYED + 1)
    ]
    for suit in SUITS
}
_END = Card("end of the hand")


def plays(hand: Pile, led: Pile) -> tuple[Move, ...]:
    """Lead anything. Answer with the led suit in another number, or else with another suit."""
    wanted = led[0] if led else None
    following: list[Move] = []
    others: list[Move] = []
    suit, place, size = hand[0] if hand else _END, 1, 0
    for card in (*hand, _END):
        if card is suit:
            size += 1
            continue
        if suit is wanted:
            following += _PLAYS[suit][len(led)][place][size]
        elif not following:
            others += _PLAYS[suit][0][place][size]
        suit, place, size = card, place + size, 1
    return tuple(following or others) or (plays_from(hand[0], len(hand), 1) if hand else ())


def cards_of(move: Move) -> Pile:
    """The cards that a move such as "2 Moon at 5" plays."""
    number: int = move.words[0]
    return move.cards * number


def this_round(history: tuple[Turn, ...], cards_played: int) -> tuple[Turn, ...]:
    """The latest turns, back to the deal. Leads and answers alternate."""
    start = len(history)
    while cards_played:
        start -= 1
        cards_played -= len(cards_of(history[start].move))
    return history[start:]


class _Play(NamedTuple):
    cards: Pile
    start: int  # counting from 0
    could_not_follow: Pile  # the lead, if this answered it with another suit


def hand_clues(seat: int, held: int, turns: tuple[Turn, ...]) -> Iterator[Clue]:
    """A hand fits if, with its played cards put back one play at a time, each play was legal."""
    latest_first: list[_Play] = []
    for number, (mover, move) in enumerate(turns):
        if mover == seat:
            led = cards_of(turns[number - 1].move) if number % 2 else ()
            play = _Play(cards_of(move), move.words[2] - 1, () if move.card in led else led)
            latest_first.insert(0, play)

    def faults(hand: Pile) -> int:
        found = 0
        for cards, start, led in latest_first:
            hand = hand[:start] + cards + hand[start:]
            suit, after = cards[0], start + len(cards)
            # The block started where the move says...
            found += start > 0 and hand[start - 1] is suit
            # ...and was either played whole, or long enough to split.
            split = after < len(hand) and hand[after] is suit
            found += split and hand[start : start + MOST_PLAYED + 1].count(suit) <= MOST_PLAYED
            # Whoever changed suit held the led suit only in blocks of the led size.
            if led:
                found += sum(of is led[0] and size != len(led) for of, size, _ in blocks(hand))
        return found

    if latest_first:
        yield from _neighbour_clues(seat, held, latest_first)
        yield HandClue(seat, faults)


def _neighbour_clues(seat: int, held: int, latest_first: list[_Play]) -> Iterator[CardClue]:
    """The card just before a block was of another suit. Saying so makes sampling quicker."""
    hand: list[Card | int] = list(range(held))  # a number stands for a card that is still held
    for cards, start, _ in latest_first:
        hand[start:start] = cards
        if start > 0 and isinstance(place := hand[start - 1], int):
            yield CardClue(seat, place, frozenset(cards))
