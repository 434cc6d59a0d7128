"""Dice, stages and waits: exact answers beside icepool, and simulation beside a plain loop."""

from fractions import Fraction
from random import Random
from statistics import median
from typing import Any

import icepool
from _ratios import chances, dealing, forget, ratio, refusal, seconds
from _report import report

import cardlab as cl

LOOPED, SIMULATED = 20_000, 500_000
NUMBERS = [card.number for card in cl.CUBE]
BET = cl.die([1, -1])


def our_dice(number: int) -> Any:
    return dict(cl.distribution(cl.roll(cl.DIE, number).sum()))


def their_dice(number: int) -> Any:
    return chances(number @ icepool.Die(range(1, 7)))  # a new die remembers no sums


def heads() -> Any:
    return cl.roll(cl.DIE).then(lambda n: cl.roll(cl.COIN, n).count("H"))


def their_heads() -> Any:
    return chances(icepool.Die(range(1, 7)).map(lambda n: n @ icepool.Die([0, 1])))


def our_dice_of_dice() -> Any:
    return dict(cl.distribution(cl.roll(cl.DIE, 2).sum().then(lambda n: cl.roll(cl.DIE, n).sum())))


def their_dice_of_dice() -> Any:
    die = icepool.Die(range(1, 7))
    return chances((2 @ die).map(lambda n: n @ die))


def illness() -> tuple[Any, Any]:
    ill = cl.chance(0.004)
    return ill, cl.where(ill, cl.chance(0.99), cl.chance(0.005))


def their_illness() -> Any:
    def both(ill: bool) -> Any:
        return icepool.tupleize(ill, icepool.coin(99, 100) if ill else icepool.coin(5, 1000))

    people = icepool.coin(4, 1000).map(both)
    return people.filter(lambda person: person[1], depth="inf").marginals[0].probability(True)


def ruin(start: int, goal: int, bet: Any = BET) -> Any:
    return cl.repeat(start, lambda money: money + cl.roll(bet), until=lambda m: m in (0, goal))


def their_ruin(start: int, goal: int) -> Any:
    bet = icepool.Die([1, -1])
    step = lambda money: money if money in (0, goal) else money + bet  # noqa: E731
    return icepool.Die([start]).map(step, repeat="inf").probability(0)


def our_run() -> Any:
    """What a lesson asks: for each size of hand, the chances of a few totals."""
    totals = [cl.random_hand(cl.CUBE, size).sum("number") for size in range(3, 10)]
    return [cl.P(total >= least) for total in totals for least in (10, 13, 16)]


def their_run() -> Any:
    """Its cache is empty for the first question, and left warm for the rest."""
    forget(icepool.evaluator.sum_evaluator)
    deck = icepool.Deck(NUMBERS)
    totals = [deck.deal(size).sum() for size in range(3, 10)]
    return [total.probability(">=", least) for total in totals for least in (10, 13, 16)]


def our_tables() -> Any:
    hands = [cl.random_hand(cl.CUBE, size) for size in range(3, 10)]
    return [dict(cl.distribution(hand.sum("number"))) for hand in hands]


def their_tables() -> Any:
    forget(icepool.evaluator.sum_evaluator)
    deck = icepool.Deck(NUMBERS)
    return [chances(deck.deal(size).sum()) for size in range(3, 10)]


def exact() -> None:
    questions = {
        "sum of 3 dice": (lambda: our_dice(3), lambda: their_dice(3)),
        "sum of 10 dice": (lambda: our_dice(10), lambda: their_dice(10)),
        "sum of 100 dice": (lambda: our_dice(100), lambda: their_dice(100)),
        "a die, then coins": (lambda: dict(cl.distribution(heads())), their_heads),
        "two dice, then dice": (our_dice_of_dice, their_dice_of_dice),
        "ill, given positive": (lambda: cl.P(*illness()), their_illness),
        "ruin, 3 of 10": (lambda: cl.P(ruin(3, 10).end == 0), lambda: their_ruin(3, 10)),
        "ruin, 30 of 100": (lambda: cl.P(ruin(30, 100).end == 0), lambda: their_ruin(30, 100)),
        "7 card distributions, warm": (our_tables, their_tables),
        "21 card questions, warm": (our_run, their_run),
    }
    for name, (ours, theirs) in questions.items():
        assert ours() == theirs(), name
        report(f"exact, to icepool: {name}", ratio(theirs, ours), 1, "times", at_least=True)
    for name, bet in {"fair": BET, "49%": cl.spinner({1: 0.49, -1: 0.51})}.items():
        walk = ruin(500, 1000, bet)
        took = seconds(lambda walk=walk: (cl.P(walk.end == 0), cl.E(walk.steps)))
        report(f"exact: ruin with 1,000 states, {name}", took, 2, "s")

    def matches() -> None:
        one, other = (cl.random_cards(cl.STANDARD, 52) for _ in range(2))
        assert cl.E(sum(a == b for a, b in zip(one, other, strict=True))) == 1

    report("exact: mean matches of two decks", seconds(matches), 1, "s")


def simulated() -> None:
    """The loops call `random()` alone, which is as quick as such a loop gets."""
    random = Random(1).random

    def coins() -> int:
        return sum(random() < 0.5 for _ in range(int(6 * random()) + 1))

    def positive() -> int:
        return random() < (0.99 if random() < 0.004 else 0.005)

    def rolls() -> int:
        tries = 1
        while int(6 * random()) != 5:
            tries += 1
        return tries

    def bets() -> int:
        money, steps = 3, 0
        while money not in (0, 10):
            money, steps = money + (1 if random() < 0.5 else -1), steps + 1
        return steps

    def boxes() -> int:
        have, steps = set(), 0
        while len(have) < 5:
            have.add(int(5 * random()))
            steps += 1
        return steps

    toys = cl.repeat(set(), lambda have: have | {cl.roll(cl.die(5))}, lambda have: len(have) == 5)
    for name, trial, question in [
        ("a die, then coins", coins, heads()),
        ("a positive test", positive, illness()[1]),
        ("rolls until a six", rolls, cl.tries_until(cl.roll(cl.DIE) == 6)),
        ("bets until ruin", bets, ruin(3, 10).steps),
        ("boxes for a set", boxes, toys.steps),
    ]:

        def loop(trial: Any = trial) -> Fraction:
            return Fraction(sum(trial() for _ in range(LOOPED)), LOOPED)

        assert abs(loop() - cl.E(question)) < 5 * cl.SD(question) / LOOPED**0.5, name
        times = ratio(loop, dealing(question, SIMULATED)) * SIMULATED / LOOPED
        report(f"simulated, to a loop: {name}", times, 20, "times", at_least=True)


def refusals() -> None:
    def six() -> Any:
        return cl.tries_until(cl.roll(cl.DIE) == 6)

    def toys() -> Any:
        return cl.repeat(set(), lambda have: have | {cl.roll(cl.die(50))}, lambda h: len(h) == 50)

    def history() -> Any:
        return cl.repeat((), lambda seen: (*seen, cl.roll(cl.DIE)), times=30).end

    for name, question in {
        "a walk that may never end": lambda: ruin(3, -(10**9)).steps,
        "a set of 50 toys": lambda: toys().steps,
        "30 rolls in order": history,
        "a race of two waits": lambda: six() < six(),
        "a billion tries": lambda: six() <= 10**9,
        "a stage of thousands of dice": lambda: cl.roll(cl.die(100)).then(
            lambda n: cl.roll(cl.DIE, 100 * n).sum()
        ),
    }.items():
        took = median(refusal(question()) for _ in range(3))
        report(f"refusing {name}", 1000 * took, 1000, "ms")


if __name__ == "__main__":
    exact()
    simulated()
    refusals()
