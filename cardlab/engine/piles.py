"""What many games do with piles and scores. Nothing is changed: each returns a new tuple."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from cardlab.cards import Card
from cardlab.engine.position import Pile
from cardlab.text.refusal import Refusal

T = TypeVar("T")


def deal_hands(cards: Pile, players: int, each: int) -> tuple[tuple[Pile, ...], Pile]:
    """Cut a hand for each seat off the top. Returns the hands and the stock."""
    if players * each > len(cards):
        raise Refusal(f"{len(cards)} cards are too few for {players} hands of {each}.")
    hands = tuple([cards[seat * each : (seat + 1) * each] for seat in range(players)])
    return hands, cards[players * each :]


def replaced(by_seat: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    """The same for every seat but one."""
    changed = list(by_seat)
    changed[seat] = value
    return tuple(changed)


def without(pile: Pile, cards: Iterable[Card]) -> Pile:
    """The pile after these cards leave it."""
    left = list(pile)
    for card in cards:
        left.remove(card)
    return tuple(left)


def taken(piles: tuple[Pile, ...], seat: int, cards: Iterable[Card]) -> tuple[Pile, ...]:
    """Everyone's piles, after these cards are taken from one seat's."""
    changed, left = list(piles), list(piles[seat])
    for card in cards:
        left.remove(card)
    changed[seat] = tuple(left)
    return tuple(changed)


def given(piles: tuple[Pile, ...], seat: int, cards: Pile) -> tuple[Pile, ...]:
    """Everyone's piles, after these cards are added to the end of one seat's."""
    changed = list(piles)
    changed[seat] += cards
    return tuple(changed)


def point_to(scores: tuple[int, ...], seat: int, points: int = 1) -> tuple[int, ...]:
    """The scores after one seat gains a point, or several."""
    changed = list(scores)
    changed[seat] += points
    return tuple(changed)


def best_seats(scores: Sequence[float]) -> tuple[int, ...]:
    """The seats that share the highest score."""
    best = max(scores)
    return tuple([seat for seat, score in enumerate(scores) if score == best])
