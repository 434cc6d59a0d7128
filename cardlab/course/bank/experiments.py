"""Exam-style exercises on relative frequency and expected numbers."""

from fractions import Fraction
from random import Random

from cardlab.course._shared import some
from cardlab.course.bank._parts import NAMES, added, different, expected, question, table
from cardlab.engine import pick, shuffled
from cardlab.questions.problem import Problem


def drawing_pin(rng: Random) -> Problem:
    drops, more = pick((20, 25, 50), rng), pick((200, 300, 400), rng)
    up = some(rng, drops // 5, 2 * drops // 5)
    down = drops - up
    frequency = Problem(
        "Find the relative frequency of landing point up.",
        up / drops,
        slips={
            Fraction(1, 2): "A pin is not a fair coin. Use the results.",
            Fraction(up, down): "Divide by all the drops, and not by the others.",
        },
        hint="How many drops were there altogether?",
        solution=f"There were {added([up, down])} drops.\nSo it is {up}/{drops} = {up / drops}.",
    )
    again = f"The pin is dropped {more} more times. Estimate how many of those land point up."
    text = f"A drawing pin is dropped many times. It lands point up {up} times and point down"
    return question(f"{text} {down} times.", frequency, expected(again, more, Fraction(up, drops)))


def biased_die(rng: Random) -> Problem:
    twentieths = pick(((1, 3, 7, 9), (2, 3, 6, 9), (1, 4, 7, 8), (2, 4, 6, 8), (3, 4, 6, 7)), rng)
    chance, *known = (Fraction(n, 20) for n in shuffled(twentieths, rng))
    face, rolls = some(rng, 1, 4), 20 * some(rng, 3, 15)
    row: list[object] = [*map(float, known)]
    row.insert(face - 1, "?")
    missing = Problem(
        f"Find the probability that the score is {face}.",
        float(chance),
        marks=2,
        slips={
            0.25: "The die is biased, so the scores are not equally likely.",
            float(1 - chance): "That is the total of the other three. Take it from 1.",
        },
        hint="What must all four probabilities add up to?",
        solution=f"{added(known)}, and 1 − {float(1 - chance)} = {float(chance)}.",
    )
    return question(
        "A four-sided die is biased. The table gives the probabilities of three of its scores."
        + table(["Score", 1, 2, 3, 4], ["Probability", *row]),
        missing,
        expected(f"How many {face}s would you expect in {rolls} rolls?", rolls, chance),
    )


def bottle_flips(rng: Random) -> Problem:
    names, flips = shuffled(NAMES, rng)[:3], shuffled(pick(((10, 30, 60), (20, 30, 150)), rng), rng)
    lands = [n * tenths // 10 for n, tenths in zip(flips, different(rng, 3, 1, 5), strict=True)]
    best = names[flips.index(max(flips))]
    whose = Problem(
        "Whose results, on their own, give the most reliable estimate?",
        best,
        choices=names,
        hint="In which results would one lucky flip matter least?",
        solution=f"{best}’s.",
    )
    why = Problem(
        "Give a reason for your answer to (a).",
        marks=1,
        solution=f"1 mark: {best} did the most flips, and more trials give a more reliable "
        "estimate. None for “landed it most often”.",
    )
    mean = sum(map(Fraction, lands, flips)) / 3
    pooled = Problem(
        "Use all the results to find a better estimate.",
        Fraction(sum(lands), sum(flips)),
        marks=2,
        slips={mean: "That averages three estimates, as if each had the same number of flips."},
        hint="Treat it as one long experiment.",
        solution=f"It landed upright {added(lands)} times in {added(flips)} flips.\n"
        f"So the estimate is {sum(lands)}/{sum(flips)}.",
    )
    text = "Three friends flip a bottle, to estimate the probability that it lands upright."
    results = table(["Name", "Flips", "Upright"], *zip(names, flips, lands, strict=True))
    return question(text + results, whose, why, pooled)


EXERCISES = {
    drawing_pin: ("Dropping a drawing pin", 1),
    biased_die: ("A biased die", 1),
    bottle_flips: ("Whose estimate is best?", 2),
}
