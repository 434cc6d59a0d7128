"""Shuffles: stacked by hand, or following a seed."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from math import floor
from operator import index
from random import Random, SystemRandom
from types import EllipsisType
from typing import Any, NamedTuple, TypeAlias, TypeVar

from cardlab.cards import Card, Deck
from cardlab.engine.position import Pile
from cardlab.text.refusal import Refusal
from cardlab.text.wording import listed

T = TypeVar("T")
Shuffle: TypeAlias = Callable[[Iterable[Card]], Pile]
StackedShuffle: TypeAlias = str | Iterable[Card | str | EllipsisType]
StackedShuffles: TypeAlias = Iterable[StackedShuffle | EllipsisType]


def shuffled(items: Iterable[T], rng: Random) -> list[T]:
    """A random arrangement, the same in every Python version for the same `rng`."""
    # Only Random.random() is promised to be stable, so Random.shuffle() will not do.
    items, random = list(items), rng.random
    for last in range(len(items) - 1, 0, -1):
        other = floor(random() * (last + 1))
        items[last], items[other] = items[other], items[last]
    return items


def pick(items: Sequence[T], rng: Random) -> T:
    """A random item, the same in every Python version for the same `rng`."""
    return items[floor(rng.random() * len(items))]


def fresh_seed() -> int:
    """A deal number short enough to read out."""
    return SystemRandom().randrange(1, 1_000_000)


class Stack(NamedTuple):
    """A shuffle chosen in advance: all of it, or only its top cards."""

    cards: Pile
    whole: bool


def read_stacks(shuffles: StackedShuffles, deck: Deck) -> tuple[Stack, ...]:
    """The shuffles chosen in advance. A last `...` only says that the rest follow the seed."""
    several = isinstance(shuffles, Iterable) and not isinstance(shuffles, str)
    given: list[Any] = list(shuffles) if several else [shuffles]
    if given and given[-1] is ...:
        given.pop()
    stacks = []
    for each in given:
        if not isinstance(each, Iterable) or (isinstance(each, str) and deck.find(each)):
            raise Refusal("Give a list of shuffles, each a list of cards: shuffles=[[...]].")
        names: list[Any] = each.replace(",", " ").split() if isinstance(each, str) else [*each]
        whole = not names or names[-1] not in (..., "...")
        stacks.append(Stack(deck.cards(names if whole else names[:-1]), whole))
    return tuple(stacks)


class Deal(NamedTuple):
    """The chance in a game: the shuffles made, those stacked to come, and the seed for the rest."""

    seed: int
    made: tuple[Pile, ...] = ()
    to_come: tuple[Stack, ...] = ()

    def after_shuffling(self, cards: Iterable[Card]) -> "Deal":
        seed, made, to_come = self
        number = len(made) + 1
        top: Pile = ()
        if to_come:
            top = to_come[0].cards
            cards = _rest(tuple(cards), to_come[0], number)
        # Each shuffle has its own generator, so a state need not carry one.
        result = top + tuple(shuffled(cards, Random(f"{seed}/{number}")))
        return Deal(seed, (*made, result), to_come[1:])


class Dealer:
    """The `shuffle` that a game's rules call to start it or replay it. It notes what it did."""

    def __init__(self, deck: Deck, seed: int | None, shuffles: StackedShuffles) -> None:
        stacks = read_stacks(shuffles, deck)
        if seed is None:
            seed = 0 if stacks else fresh_seed()
        try:
            self.deal = Deal(index(seed), (), stacks)
        except TypeError:
            raise TypeError(f"A seed is a whole number, such as 7, not {seed!r}.") from None

    def __call__(self, cards: Iterable[Card]) -> Pile:
        self.deal = self.deal.after_shuffling(cards)
        return self.deal.made[-1]


def _rest(cards: Pile, stack: Stack, number: int) -> list[Card]:
    """The cards that a stacked shuffle leaves to chance."""
    if extra := Counter(stack.cards) - Counter(cards):
        raise Refusal(
            f"Shuffle {number} has too many of {listed(extra)}. "
            f"It must hold just the {len(cards)} cards being shuffled."
        )
    rest = list((Counter(cards) - Counter(stack.cards)).elements())
    if rest and stack.whole:
        raise Refusal(
            f"Shuffle {number} has {len(stack.cards)} of the {len(cards)} cards being shuffled "
            f"({rest[0]} is missing). List them all, or end with ... to leave the rest to chance."
        )
    return rest
