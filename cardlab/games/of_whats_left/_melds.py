"""Sets and runs of ordinary cards from 2 to King, with wild cards."""

from collections.abc import Iterator
from itertools import combinations

from cardlab.cards import STANDARD, Card
from cardlab.cards.art.owls import wild_face
from cardlab.cards.standard import RANKS, SPOKEN_RANKS, SUITS
from cardlab.engine import Pile

LOWEST, HIGHEST = 2, 13
SINGLE, SET, RUN = "single card", "set", "run"


class _Wild(Card):
    @property
    def label(self) -> str:
        return f"Wild as {SPOKEN_RANKS.get(self.rank, self.rank)}" if self.rank else "Wild card"

    def _picture(self) -> str:
        return wild_face(self.rank)


# A wild has a back of its own, because everyone knows who holds them.
WILD: Card = _Wild("*", rank=0, suit="*", back="wild")
# In a meld, a wild is written with the rank that it stands for.
WILD_AS: dict[int, Card] = {
    rank: _Wild(f"*{RANKS[rank]}", rank=rank, suit="*") for rank in range(LOWEST, HIGHEST + 1)
}
ORDINARY = tuple(card for card in STANDARD if card.rank >= LOWEST)
_BY_SUIT = [[card for card in ORDINARY if card.suit == suit] for suit in SUITS]


def as_held(meld: Pile) -> Pile:
    """A meld's cards as they were in the hand, where a wild has no rank."""
    return tuple([WILD if card.suit == WILD.suit else card for card in meld])


def shape(cards: Pile) -> str | None:
    """The kind of meld that these cards make, if they make one."""
    ranks = sorted(card.rank for card in cards)
    if len(set(ranks)) == 1:
        return SINGLE if len(cards) == 1 else SET
    one_suit = len({card.suit for card in cards} - {WILD.suit}) <= 1
    in_a_row = bool(ranks) and ranks == list(range(ranks[0], ranks[0] + len(ranks)))
    return RUN if one_suit and in_a_row else None


def kind(meld: Pile) -> str:
    """A meld's shape and size in words: "run of 3"."""
    return SINGLE if len(meld) == 1 else f"{shape(meld)} of {len(meld)}"


def melds(hand: Pile, to_beat: Pile = ()) -> list[Pile]:
    """Every meld in a hand, or only those that beat another. Each has its lowest card first."""
    if to_beat:
        same_shape = _runs if shape(to_beat) == RUN else _sets
        return list(dict.fromkeys(same_shape(hand, len(to_beat), to_beat[0].rank + 1)))
    found: list[Pile] = []
    for of_shape, smallest in ((_sets, 1), (_runs, 2)):
        size = smallest
        while more := dict.fromkeys(of_shape(hand, size, LOWEST)):
            found += more
            size += 1
    return found


def _sets(hand: Pile, size: int, lowest: int) -> Iterator[Pile]:
    by_rank: dict[int, list[Card]] = {}
    for card in sorted(hand, key=str):
        by_rank.setdefault(card.rank, []).append(card)
    for rank in range(lowest, HIGHEST + 1):
        for wilds in range(min(size, hand.count(WILD)) + 1):
            for cards in combinations(by_rank.get(rank, ()), size - wilds):
                yield cards + (WILD_AS[rank],) * wilds


def _runs(hand: Pile, size: int, lowest: int) -> Iterator[Pile]:
    held, wilds = set(hand), hand.count(WILD)
    for suit in _BY_SUIT:
        for start in range(lowest - LOWEST, len(suit) - size + 1):
            run = suit[start : start + size]
            have = [card for card in run if card in held]
            # A wild fills each gap, and may also stand in for a card that stays in the hand.
            for wilds_used in range(size - len(have), min(size, wilds) + 1):
                for used in combinations(have, size - wilds_used):
                    yield tuple([card if card in used else WILD_AS[card.rank] for card in run])
