"""Exercises on expectation and variance."""

from fractions import Fraction
from math import isqrt
from random import Random
from typing import Any

from cardlab.cards import CUBE
from cardlab.course.bank import mixed
from cardlab.engine import pick, shuffled
from cardlab.odds import E, Quantity, Var, random_cards, random_hand
from cardlab.questions.problem import Problem
from cardlab.text.wording import listed


def one_card(rng: Random) -> Problem:
    gain, loss = pick(range(5, 10), rng), pick((1, 2), rng)
    (card,) = random_cards(CUBE, 1)
    answer = E(gain * (card.face == "K") - loss * (card.face != "K"))
    return Problem(
        f"Draw one card from the cube deck. A King scores {gain}, and any other card loses {loss}. "
        "What is your expected score?",
        answer,
        kind="number",
        slips={
            Fraction(
                gain - loss, 2
            ): "That treats both results as equally likely. Kings are fewer.",
            Fraction(gain + 2 * loss, 3): "A loss counts as a negative score.",
            Fraction(gain, 3): "That is the Kings’ part. The other cards count too.",
        },
        hint="Multiply each score by its chance, and add.",
        solution="A third of the cards are Kings, and two thirds are not.\n"
        f"{gain} × 1/3 − {loss} × 2/3 = {answer}.",
    )


def score_sheet(rng: Random) -> Problem:
    fours, twos = pick((2, 3, 4), rng), pick((5, 6, 7), rng)
    ones = 20 - fours - twos
    (score,) = random_cards({4: fours, 1: ones, -2: twos}, 1)
    total = 4 * fours + ones - 2 * twos
    return Problem(
        f"Your score sheet shows {fours} tricks that gained 4 points, {ones} that gained 1, and "
        f"{twos} that lost 2. Going by this sheet, what is your expected score for a trick?",
        E(score),
        kind="number",
        slips={
            1: "That is the average of 4, 1 and −2. Some of them came up more often than others.",
            total: "That is the total. Share it among the tricks.",
        },
        hint="Find the total score, and the number of tricks.",
        solution=f"The total is {fours} × 4 + {ones} × 1 − {twos} × 2 = {total}.\n"
        f"There were 20 tricks, so the average is {total}/20.",
    )


def spread(rng: Random) -> Problem:
    values = sorted(shuffled(range(1, 10), rng)[:4])
    (value,) = random_cards(values, 1)
    mean, answer = E(value), Var(value)
    squares = " + ".join(f"{float(each - mean) ** 2:g}" for each in values)
    return Problem(
        f"Four cards are worth {listed([str(each) for each in values], 'and')} points. "
        "You draw one at random. What is the variance of your score?",
        answer,
        kind="number",
        slips={
            E(value * value): "You squared the scores. Square their distances from the mean.",
            E(abs(value - mean)): "That is the average distance. Square each distance first.",
            4 * answer: "That is the total of the squares. Now take their average.",
            4 * answer / 3: "Divide by 4, not 3: these are all the cards, not a sample of them.",
        },
        hint="Find the mean, then each score’s distance from it. Square those, and average them.",
        solution=f"The mean is {float(mean):g}.\n"
        f"The squared distances from it average ({squares}) ÷ 4 = {float(answer):g}.",
    )


def house_rules(rng: Random) -> Problem:
    gain, loss = pick((2, 3, 4), rng), pick((1, 2, 3), rng)
    suits, replaced = (random_hand(CUBE, 3, replace=r).distinct("suit") for r in (False, True))
    answer = E(gain * (suits == 3) - loss * (suits == 1))
    return Problem(
        f"Change Triads so that three different suits gain {gain} each, and three of one suit "
        f"lose {loss} each. Of the 2,925 sets of three cards, 729 show three suits and 252 show "
        "one. If all play at random, what is your expected score for a trick?",
        answer,
        kind="number",
        slips={
            0: "Everyone has the same chances, but these points do not come from another player.",
            E(gain * (replaced == 3) - loss * (replaced == 1)): "That is with replacement.",
            Fraction(729 * gain + 252 * loss, 2925): "Three of one suit is a loss: subtract it.",
        },
        hint="In the tricks with two suits, your gains and losses cancel out.",
        solution="With two suits, +4 is as likely as −4, and +2 as likely as −2. They cancel.\n"
        f"That leaves ({gain} × 729 − {loss} × 252)/2,925 = {answer}.",
    )


def many_rounds(rng: Random) -> Problem:
    deviation, rounds = pick((2, 3, 5), rng), pick((4, 9, 16, 25), rng)
    variance = int(Var(random_hand([-deviation, deviation], rounds, replace=True).sum()))
    return Problem(
        f"The score for one round of a game has a standard deviation of {deviation}. You play "
        f"{rounds} independent rounds. What is the standard deviation of your total?",
        isqrt(variance),
        slips={
            rounds * deviation: "Standard deviations do not add. Variances do.",
            variance: "That is the variance of the total. Take its square root.",
        },
        hint="Square to get a variance, add up the variances, and take the square root.",
        solution=f"One round has variance {deviation}² = {deviation**2}.\n"
        f"The total has variance {rounds} × {deviation**2} = {variance}, "
        f"and its square root is {isqrt(variance)}.",
    )


def raffle(rng: Random) -> Problem:
    tickets, price = pick((200, 250, 400), rng), pick((2, 3), rng)
    big, small = pick((50, 100), rng), pick((20, 30), rng)
    (prize,) = random_cards({big: 1, small: 4, 0: tickets - 5}, 1)
    answer = E(price - prize)
    return Problem(
        f"A school raffle sells {tickets} tickets at ${price} each. There is one prize of ${big}, "
        f"and four of ${small}. How many dollars does a buyer lose on a ticket, on average?",
        answer,
        kind="number",
        slips={
            E(prize): "That is the expected prize. Compare it with the price.",
            price: "That is the likeliest loss. The prizes bring the average down.",
            price - Fraction(big + small, tickets): "There are four of the small prizes.",
        },
        hint="Share all the prize money equally among the tickets.",
        solution=f"The prizes total ${big + 4 * small}, or {float(E(prize)):g} dollars a ticket.\n"
        f"The average loss is {price} − {float(E(prize)):g} = {float(answer):g} dollars.",
    )


def _expected_value(work: Any) -> str:
    if not callable(work):
        return "Give a function that takes a dictionary from each value to its chance."
    for deck in ({1: 3, 5: 1}, {-4: 1, 0: 2, 2: 5}):
        chances = {value: Fraction(n, sum(deck.values())) for value, n in deck.items()}
        answer, got = E(random_cards(deck, 1)[0]), work(chances)
        if got is None or got is ...:
            return "Your function gives no answer yet. Make it return a number."
        if got == sum(deck) / len(deck):
            return "That is the plain average. Multiply each value by its chance."
        if abs(got - answer) > 1e-9:
            shown = ", ".join(f"{value}: {chance}" for value, chance in chances.items())
            return f"For {{{shown}}} it gives {got}, but the expected value is {answer}."
    return ""


def _fair_game(work: Any) -> str:
    if not isinstance(work, Quantity):
        return 'Give a score that depends on the cards, such as 3 * (me.face == "K") - 2.'
    if Var(work) == 0:
        return "That score is the same on every deal. Make it depend on the cards."
    return f"Its expected value is {E(work)}, and a fair game’s is 0." if E(work) else ""


OWN = (one_card, score_sheet, spread, house_rules, many_rounds, raffle)
EXERCISES = [*OWN, *mixed(["fairground-game"])]
CODING = {"expected-value": _expected_value, "fair-game": _fair_game}
