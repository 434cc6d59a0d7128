"""Exercises on sums, the bell curve and when to stop."""

from fractions import Fraction
from functools import cache
from math import isqrt
from random import Random
from typing import Any

from cardlab.cards import CUBE
from cardlab.course.bank import mixed
from cardlab.engine import pick, shuffled
from cardlab.games.bludgeon.rules import BUST
from cardlab.odds import E, P, Quantity, Var, explain, random_cards, random_hand, random_hands
from cardlab.questions.problem import Problem


def two_dice(rng: Random) -> Problem:
    return _two_dice(pick(range(3, 12), rng))


@cache
def _two_dice(target: int) -> Problem:
    red, blue = random_cards(range(1, 7), 2, replace=True)
    ways = [f"{n} + {target - n}" for n in range(1, 7) if 1 <= target - n <= 6]
    return Problem(
        f"You roll two dice. What is the chance that they add up to {target}?",
        P(red + blue == target),
        slips={
            Fraction(1, 11): "There are 11 totals, but they are not equally likely.",
            P((red + blue == target) & (red <= blue)): "Two different numbers can fall two ways.",
        },
        hint="Think of a red die and a blue one. They can land in 36 ways.",
        solution=f"These make {target}: {', '.join(ways)}.\nThat is {len(ways)} of the 36 ways.",
    )


def one_more_card(rng: Random) -> Problem:
    numbers = pick(((1, 3, 3, 3), (2, 2, 3, 3), (2, 3, 3, 3), (1, 2, 2, 3, 3)), rng)
    deck = shuffled(CUBE, rng)
    hand = [c for n in (1, 2, 3) for c in [c for c in deck if c.number == n][: numbers.count(n)]]
    held, unseen = sum(numbers), len(CUBE) - len(hand)
    (card,), (fresh,) = random_cards(CUBE.without(hand), 1), random_cards(CUBE, 1)
    answer = P(held + card.number >= BUST)
    return Problem(
        f"In Bludgeon you hold {', '.join(card.label for card in hand)}. You hit. "
        f"What is the chance that you go bust, with {BUST} or more?",
        answer,
        cards=hand,
        slips={
            P(held + fresh.number >= BUST): "That is for a full deck. You hold some of its cards.",
            P(held + card.number > BUST): f"Exactly {BUST} is bust too.",
            1 - answer: "That is the chance that you are safe.",
        },
        hint="The deck has nine cards of each number. Which are too big, and how many are left?",
        solution=f"You have {held}, so a card of {BUST - held} or more makes you bust.\n"
        f"Of the {unseen} cards that you cannot see, {answer * unseen} are that big: {answer}.",
    )


def high_total(rng: Random) -> Problem:
    size, target = pick(((3, 7), (3, 8), (4, 10), (4, 11), (5, 13), (5, 14)), rng)
    total, replaced = (random_hand(CUBE, size, replace=r).sum("number") for r in (False, True))
    return Problem(
        f"You are dealt {size} cards from the cube deck. "
        f"What is the chance that their numbers add up to {target} or more?",
        P(total >= target),
        slips={
            P(total == target): f"That is exactly {target}. Higher totals count too.",
            P(total > target): f"A total of exactly {target} counts too.",
            P(replaced >= target): "That is the chance with replacement.",
        },
        hint="List the sets of numbers that are big enough, and count the hands for each.",
        solution=str(explain(total >= target)),
    )


def bell_curve(rng: Random) -> Problem:
    draws, (end, sign) = pick((24, 54, 96, 150), rng), pick((("top", 1), ("bottom", -1)), rng)
    (card,) = random_cards(CUBE, 1)
    mean, variance = int(draws * E(card.number)), int(draws * Var(card.number))
    deviation = isqrt(variance)
    return Problem(
        f"You draw a card and put it back, {draws} times, and add up the numbers. One draw has "
        "mean 2 and variance 2/3. About 95% of totals lie within two standard deviations of "
        f"their mean. What is the {end} of that range?",
        mean + sign * 2 * deviation,
        slips={
            mean + sign * deviation: "That is one standard deviation away. Go two.",
            mean + sign * 2 * variance: "You used the variance. Take its square root first.",
            mean: "That is the middle of the range.",
        },
        hint="Means add, and so do the variances of independent draws.",
        solution=f"The total has mean {draws} × 2 = {mean} and variance {draws} × 2/3 = {variance}."
        f"\nIts standard deviation is {deviation}, so the range is "
        f"{mean - 2 * deviation} to {mean + 2 * deviation}.\n"
        f"Its {end} is {mean + sign * 2 * deviation}.",
    )


def roll_again(rng: Random) -> Problem:
    held = pick((8, 11, 14, 17, 23, 26, 32), rng)
    (die,) = random_cards(range(1, 7), 1)
    answer = E((held + die) * (die != 1))
    return Problem(
        f"You have {held} points, and may roll a die once more. A 1 wipes out all your points. "
        "Any other number is added to them. If you roll, what is your expected final score?",
        answer,
        kind="number",
        slips={
            E(held + die): "A 1 does not add a point. It leaves you with nothing.",
            E(held + die, given=die != 1): "That is if you are safe. One roll in six leaves 0.",
            answer - held: "That is the expected change. Add it to the points that you have.",
        },
        hint="Write down your points after each of the six rolls, and average them.",
        solution=f"The six results are 0, {', '.join(str(held + n) for n in range(2, 7))}.\n"
        f"They average {answer}, so on average it pays to {'roll' if answer > held else 'stop'}.",
    )


def late_for_school(rng: Random, journeys: tuple[int, ...] = (3, 4)) -> Problem:
    step, buses = pick((2, 3, 4, 5), rng), pick(journeys, rng)
    delay = random_hand([0, step, 2 * step], buses, replace=True).sum()
    late = (2 * buses - 1) * step
    return Problem(
        f"You take {buses} buses. Each adds a delay of 0, {step} or {2 * step} minutes, all "
        "equally likely, whatever the others do. What is the chance that your total delay is "
        f"{late} minutes or more?",
        P(delay >= late),
        slips={
            Fraction(2, 2 * buses + 1): "The totals are not equally likely. The ends are rare.",
            P(delay == late): f"A delay of {late + step} minutes counts too.",
            Fraction(2, 3**buses): "Any one of the buses could be the one with the shorter delay.",
        },
        hint="Nearly every bus must have its worst delay. Count the ways.",
        solution=f"There are {3**buses} equally likely journeys.\nIn 1, every delay is {2 * step}. "
        f"In {buses} more, just one bus has a delay of {step} instead.\n"
        f"So the chance is {buses + 1}/{3**buses}.",
    )


def running_late(rng: Random) -> Problem:
    return late_for_school(rng, journeys=(2, 3, 4, 5))


def _bust_chance(work: Any) -> str:
    if not callable(work):
        return "Give a function that takes a total and returns a chance."
    held, extra = (hand.sum("number") for hand in random_hands(CUBE, 4, 1))
    for total in (10, 11, 12, 9):
        got, answer = work(total), P(held + extra >= BUST, given=held == total)
        if got is None or got is ... or isinstance(got, Quantity):
            return "Your function must return a chance. Use cl.P(..., given=...)."
        if abs(got - answer) > 1e-9:
            if got == P(held + extra > BUST, given=held == total):
                return f"Exactly {BUST} is bust too."
            if got == P(held + extra >= BUST):
                return "That is the chance before you look at your hand. Use given=."
            return f"For a total of {total} it gives {got}, but the chance is {answer}."
    return ""


OWN = (two_dice, one_more_card, high_total, bell_curve, roll_again, running_late)
EXERCISES = [*OWN, *mixed(["two-spinners"])]
CODING = {"bust-chance": _bust_chance}
