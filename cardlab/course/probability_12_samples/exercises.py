"""Samples: how a share and a mean vary, and the margin of error."""

from fractions import Fraction
from math import isclose
from random import Random
from typing import Any

from cardlab.course._shared import evenly, of_a_function, some
from cardlab.engine import pick, shuffled
from cardlab.questions.problem import Problem
from cardlab.text.numbers import formatted

_SIDES = ("More than half say yes", "Fewer than half say yes", "It is too close to call")


def scale_up(rng: Random) -> Problem:
    asked, school = pick((20, 40, 50), rng), 200 * some(rng, 3, 8)
    cyclists = some(rng, 3, asked // 2 - 1)
    answer = school * cyclists // asked
    return Problem(
        f"In a random sample of {asked} students, {cyclists} cycle to school. Estimate how many "
        f"of the school's {school:,} students cycle.",
        answer,
        slips={
            school * cyclists // 100: f"The sample had {asked} students, not a hundred.",
            school - answer: "That is how many do not cycle.",
        },
        hint="Suppose that the school has the same share as the sample.",
        solution=f"{cyclists}/{asked} of {school:,} is {answer:,}.",
    )


def the_margin(rng: Random) -> Problem:
    root = pick((4, 5, 8, 10, 20, 25, 40, 50), rng)
    answer = Fraction(1, root)
    return Problem(
        f"A poll asks {root**2:,} people at random. What is its margin of error?",
        answer,
        slips={answer**2: "Take the square root of the sample's size first."},
        hint="The margin is 1 divided by the square root of the sample's size.",
        solution=f"√{root**2} is {root}, so the margin is 1/{root}, or {100 / root:g}%.\n"
        f"That is {100 / root:g} percentage points.",
    )


def call_it(rng: Random) -> Problem:
    root, side = pick((10, 20, 25, 50), rng), pick((1, -1), rng)
    margin = 100 // root
    lead = pick((margin // 2, 2 * margin), rng)
    share, clear = 50 + side * lead, lead > margin
    leaning = _SIDES[side < 0]
    wrong = (_SIDES[2], "The whole interval is on one side of a half.")
    if not clear:
        wrong = (leaning, "That is true of the sample. The interval includes a half.")
    return Problem(
        f"Of {root**2:,} people asked at random, about {share}% say yes. What can you say about "
        "the whole town?",
        leaning if clear else _SIDES[2],
        choices=_SIDES,
        slips=dict([wrong]),
        hint="Go one margin each way from the sample's share. Is 50% inside?",
        solution=f"The margin is {margin} points: from {share - margin}% to {share + margin}%.",
    )


def call_the_poll(rng: Random) -> Problem:
    return evenly(call_it, range(3), rng)


def how_many_to_ask(rng: Random) -> Problem:
    root, sharper = pick((5, 10, 20), rng), some(rng, 2, 5)
    answer = (root * sharper) ** 2
    return Problem(
        f"You asked {root**2} people. How many must you ask for a margin {sharper} times smaller?",
        answer,
        slips={root**2 * sharper: "The margin shrinks only with the square root."},
        hint="Halving the margin takes four times the people.",
        solution=f"You need {sharper} × {sharper} times as many, which is {answer:,}.",
    )


def a_samples_mean(rng: Random) -> Problem:
    root, answer = some(rng, 3, 6), some(rng, 2, 4)
    spread = root * answer
    return Problem(
        f"Journeys to school have a standard deviation of {spread} minutes. You average "
        f"{root**2} of them, picked at random. What is the standard deviation of that mean?",
        answer,
        slips={
            Fraction(spread, root**2): "Divide by the square root of the sample's size.",
            spread: "That is for one journey. A mean strays less.",
        },
        hint="Four times the sample halves it, and nine times leaves a third.",
        solution=f"Divide by the square root of {root**2}: {spread} ÷ {root} = {answer} minutes.",
        kind="number",
    )


def within_the_margin(rng: Random) -> Problem:
    root, share = pick((10, 20, 25), rng), some(rng, 35, 65)
    margin = 100 // root
    gaps = sorted(shuffled((-2 * margin, -margin - 1, 1 - margin, margin - 1, margin + 2), rng)[:4])
    return Problem(
        f"Of {root**2} people asked at random, about {share}% walk to work. Which of these shares "
        "for the whole town are within the margin of error?",
        {f"{share + gap}%" for gap in gaps if abs(gap) < margin},
        choices=[f"{share + gap}%" for gap in gaps],
        hint="Find the margin, and go that far each way from the sample’s share.",
        solution=f"The margin is 1/{root}, or {margin} points: from {share - margin}% to "
        f"{share + margin}%.",
    )


def _interval(work: Any) -> str:
    for yeses, asked in ((45, 100), (100, 400), (10, 25)):
        said, share, margin = work(yeses, asked), yeses / asked, asked**-0.5
        wanted = share - margin, share + margin
        pair = isinstance(said, tuple | list) and len(said) == 2
        if not (pair and all(map(isclose, said, wanted))):
            low, high = (formatted(each, ".2f") for each in wanted)
            return f"For {yeses} of {asked} you gave {said!r}, not ({low}, {high})."
    return ""


EXERCISES = [
    scale_up,
    the_margin,
    call_the_poll,
    how_many_to_ask,
    a_samples_mean,
    within_the_margin,
]
CODING = {"margin-of-error": of_a_function(_interval)}
