"""Exact counts beside icepool, and simulation beside a plain loop, as ratios in one run."""

import tracemalloc
from collections import Counter
from collections.abc import Callable
from itertools import pairwise
from random import Random
from statistics import median
from typing import Any

import icepool
from _ratios import chances, dealing, forget, ratio, refusal, seconds
from _report import report

import cardlab as cl

LOOPED, SIMULATED = 20_000, 1_000_000
NUMBERS = [card.number for card in cl.CUBE]
RANKS = [card.rank for card in cl.STANDARD]


def our_sum() -> Any:
    return dict(cl.distribution(cl.random_hand(cl.CUBE, 7).sum("number")))


def their_sum() -> Any:
    forget(icepool.evaluator.sum_evaluator)
    return chances(icepool.Deck(NUMBERS).deal(7).sum())


def our_two_hands() -> Any:
    mine, yours = cl.random_hands(cl.CUBE, 7, 7)
    return cl.P(mine.sum("number") > yours.sum("number"))


def their_two_hands() -> Any:
    class Lead(icepool.MultisetEvaluator):
        def next_state(self, lead: Any, order: Any, number: int, hands: Any) -> int:
            mine, yours = hands
            return (lead or 0) + number * (mine - yours)

    return Lead().evaluate(icepool.Deck(NUMBERS).deal((7, 7))).probability(">", 0)


def our_poker() -> Any:
    return dict(cl.distribution(cl.random_hand(cl.STANDARD, 5).pattern("rank")))


def their_poker() -> Any:
    return chances(icepool.Deck(RANKS).deal(5).all_counts())


def exact() -> None:
    for name, ours, theirs, target in [
        ("sum of seven cards", our_sum, their_sum, 3),
        ("two seven-card hands", our_two_hands, their_two_hands, 1),
        ("poker patterns", our_poker, their_poker, 1),
    ]:
        assert ours() == theirs(), name
        report(f"exact, to icepool: {name}", ratio(theirs, ours), target, "times", at_least=True)
    bridge = seconds(lambda: cl.distribution(cl.random_hand(cl.STANDARD, 13).pattern("suit")))
    report("exact: suit pattern of 13 cards", 1000 * bridge, 1000, "ms")


def simulated() -> None:
    """The loops draw from lists of plain values, which is as quick as such a loop gets."""
    letters, sample = [card.letter for card in cl.CUBE], Random(1).sample

    def between() -> int:
        wins = 0
        for _ in range(LOOPED):
            a, b, c = sample(letters, 3)
            wins += a < c < b or b < c < a
        return wins

    def full_house() -> int:
        return sum(sorted(Counter(sample(RANKS, 5)).values()) == [2, 3] for _ in range(LOOPED))

    def high_sum() -> int:
        return sum(sum(sample(NUMBERS, 5)) >= 13 for _ in range(LOOPED))

    def outsums() -> int:
        deals = (sample(NUMBERS, 14) for _ in range(LOOPED))
        return sum(sum(cards[:7]) > sum(cards[7:]) for cards in deals)

    a, b, c = (card.letter for card in cl.random_cards(cl.CUBE, 3))
    mine, yours = (hand.sum("number") for hand in cl.random_hands(cl.CUBE, 7, 7))
    for name, loop, event in [
        ("3 cards, between", between, ((a < c) & (c < b)) | ((b < c) & (c < a))),
        ("5 cards, sum", high_sum, cl.random_hand(cl.CUBE, 5).sum("number") >= 13),
        (
            "5 cards, full house",
            full_house,
            cl.random_hand(cl.STANDARD, 5).pattern("rank") == (3, 2),
        ),
        ("14 cards, two sums", outsums, mine > yours),
    ]:
        assert abs(loop() / LOOPED - cl.P(event)) < 0.02, name
        times = ratio(loop, dealing(event, SIMULATED)) * SIMULATED / LOOPED
        report(f"simulated, to a loop: {name}", times, 50, "times", at_least=True)

    few, many = dealing(mine > yours, 300_000), dealing(mine > yours, 3_000_000)
    report("ten times the trials: time", ratio(many, few), 11, "times")
    report("ten times the trials: memory", peak(many) / peak(few), 1.05, "times")


def peak(work: Callable[[], object]) -> int:
    tracemalloc.start()
    work()
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return most


def refusals() -> None:
    hands = cl.random_hands(cl.STANDARD, 13, 13, 13, 13)
    nine = cl.random_cards(cl.CUBE, 9)
    for name, question in {
        "a function of 13 cards": hands[0].apply(len),
        "four bridge hands": cl.all_of(hand.sum("rank") > 80 for hand in hands),
        "their patterns": cl.all_of(
            a.pattern("rank") == b.pattern("suit") for a, b in pairwise(hands)
        ),
        "nine cards in order": cl.all_of(a.letter < b.letter for a, b in pairwise(nine)),
        "13 cards added in order": sum(card.rank for card in cl.random_cards(cl.STANDARD, 13)),
        "1,000 dice": cl.random_hand(range(1, 7), 1000, replace=True).sum(),
        "100,000 coins": cl.random_hand(["H", "T"], 100_000, replace=True).count("H"),
        "the pattern of 88 birthdays": cl.random_hand(range(365), 88, replace=True).pattern(),
    }.items():
        report(f"refusing {name}", 1000 * median(refusal(question) for _ in range(3)), 1000, "ms")


if __name__ == "__main__":
    exact()
    simulated()
    refusals()
