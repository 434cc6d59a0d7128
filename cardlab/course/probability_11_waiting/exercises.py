"""Waiting: for one success, for a whole set, and for a gambler's ruin."""

from fractions import Fraction
from math import isclose
from numbers import Real
from random import Random
from typing import Any

from cardlab.course._shared import of_a_function, some
from cardlab.engine import pick
from cardlab.odds import DIE, E, P, chance, die, random_cards, repeat, roll, shade, tries_until
from cardlab.questions.problem import Problem
from cardlab.text.numbers import formatted
from cardlab.text.wording import listed


def average_wait(rng: Random) -> Problem:
    golden = some(rng, 2, 4)
    parts = golden * some(rng, 3, 7)
    answer = E(tries_until(roll(die(parts)) <= golden))
    return Problem(
        f"A spinner has {parts} equal parts, and {golden} are gold. On average, how many spins "
        "does it take to land on gold?",
        answer,
        slips={
            answer - 1: "Count the spin that lands on gold too.",
            parts: "That is the wait for one particular part.",
            Fraction(golden, parts): "That is the chance on one spin. Turn it upside down.",
        },
        hint="The average wait is 1 divided by the chance.",
        solution=f"The chance is {golden}/{parts}, so the wait averages "
        f"{parts}/{golden} = {answer}.",
    )


def still_waiting(rng: Random) -> Problem:
    sides, misses = pick((6, 8, 10, 12, 20), rng), some(rng, 2, 5)
    wait = tries_until(roll(die(sides)) == 1)
    answer = E(wait, given=wait > misses) - misses
    return Problem(
        f"You need a 1 on a die with {sides} sides, and have missed {misses} times. On average, "
        "how many more rolls will it take?",
        answer,
        slips={
            sides + misses: "That counts the rolls that you have already made.",
            sides - misses: "The die does not remember your misses.",
        },
        hint="Is the next roll any different from the first?",
        solution=f"Each roll still has chance 1/{sides}, so the wait is still {sides} more.",
        kind="number",
    )


def soon_enough(rng: Random) -> Problem:
    one_in, tries = some(rng, 4, 6), some(rng, 2, 3)
    answer = P(tries_until(chance(Fraction(1, one_in))) <= tries)
    miss = Fraction(one_in - 1, one_in)
    return Problem(
        f"A claw machine wins 1 time in {one_in}. What is the chance that you win within {tries} "
        "tries?",
        answer,
        slips={
            miss ** (tries - 1) / one_in: "That is the first win on the last try, and no sooner.",
            1 - answer: "That is the chance that every try misses.",
            Fraction(tries, one_in): "Adding counts twice the days when you would win twice.",
        },
        hint="Find the chance that every try misses.",
        solution=f"They all miss with chance ({miss})^{tries} = {1 - answer}.\n"
        f"Take that from 1, to get {answer}.",
    )


def finish_the_set(rng: Random) -> Problem:
    toys, missing = pick((6, 8, 10, 12), rng), some(rng, 2, 3)
    waits = [Fraction(toys, left) for left in range(missing, 0, -1)]
    answer = sum(waits, Fraction(0))
    return Problem(
        f"Each box holds one of {toys} toys, all equally likely. You have all but {missing}. On "
        "average, how many more boxes will finish the set?",
        answer,
        slips={
            missing * waits[0]: "Each new toy makes the next one harder to find.",
            toys * missing: "At first, any of the missing toys will do.",
            waits[0]: "That is the wait for the next new toy only.",
        },
        hint="Find the wait for each new toy in turn, and add.",
        solution=f"The waits average {' + '.join(f'{toys}/{n}' for n in range(missing, 0, -1))}"
        f" = {answer}.",
    )


def ruin(rng: Random) -> Problem:
    yours, theirs = some(rng, 1, 4), some(rng, 5, 9)
    total, bet = yours + theirs, die([1, -1])
    walk = repeat(yours, lambda coins: coins + roll(bet), until=lambda coins: coins in (0, total))
    answer = P(walk.end == 0)
    return Problem(
        f"You have {yours} of the counters and a friend has {theirs}. You bet one at a time on a "
        "fair coin, until someone has none. What is the chance that it is you?",
        answer,
        slips={
            Fraction(1, 2**yours): "That is losing every toss. You could win some on the way.",
            Fraction(1, 2): "Each toss is fair, but you have fewer counters to lose.",
            1 - answer: "That is the chance that you win them all.",
        },
        hint="In a fair game, your chance of winning is your share of the counters.",
        solution=f"You win with chance {yours}/{total}, so you lose with chance {theirs}/{total}.",
    )


def wait_for_a_total(rng: Random) -> Problem:
    least, most = pick(((2, 3), (2, 4), (3, 4), (4, 5), (9, 10), (10, 11), (10, 12), (11, 12)), rng)
    first, second = random_cards(DIE, 2)
    totals = range(least, most + 1)
    squares = shade((first + second).named("the total").isin(totals))
    ways = len(squares.right)
    shaded = Problem(
        "Shade every throw that frees you.",
        squares,
        hint="Throws with the same total lie along a diagonal.",
        solution=f"{ways} of the 36 throws have such a total.",
    )
    wait = Problem(
        "On average, how many throws does it take to get free?",
        Fraction(36, ways),
        slips={Fraction(ways, 36): "That is the chance on one throw. Turn it upside down."},
        hint="Find the chance from your grid. The average wait is 1 divided by that.",
        solution=f"The chance is {ways}/36, so the wait averages 36/{ways} = {36 / ways:.3g}.",
    )
    return Problem(
        f"You are stuck in a board game’s swamp until two dice total {listed(totals, 'or')}.",
        parts={"a": shaded, "b": wait},
    )


def _boxes_for(work: Any) -> str:
    for toys in (4, 1, 2, 10):
        said, boxes = work(toys), sum(toys / left for left in range(1, toys + 1))
        if not (isinstance(said, Real) and isclose(said, boxes)):
            right = formatted(boxes, ".2f")
            return f"For {toys} toys you gave {said!r}, not {right}. Add a wait for each toy."
    return ""


EXERCISES = [average_wait, still_waiting, soon_enough, finish_the_set, ruin, wait_for_a_total]
CODING = {"boxes-for-a-set": of_a_function(_boxes_for)}
