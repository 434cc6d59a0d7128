"""Dice that beat in a circle, and Penney's game."""

from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import isclose
from numbers import Real
from random import Random
from typing import Any

from cardlab.course._shared import of_a_function, some
from cardlab.engine import pick, shuffled
from cardlab.odds import P, die, roll, shade
from cardlab.questions.problem import Problem
from cardlab.text.wording import listed

_CIRCLE = ((2, 4, 9), (1, 6, 8), (3, 5, 7))  # each beats the next
_OTHER = {"H": "T", "T": "H"}


def against_a_steady_die(rng: Random) -> Problem:
    highs, steady = pick((2, 4, 5), rng), some(rng, 3, 5)
    faces = [some(rng, 0, 2)] * (6 - highs) + [some(rng, 6, 9)] * highs
    answer = P(roll(die(faces)) > steady)
    return Problem(
        f"Your die has the faces {listed(faces)}. Mine has {steady} on every face. What is the "
        "chance that you roll higher?",
        answer,
        slips={
            Fraction(1, 2): "Your two numbers are not equally likely.",
            1 - answer: "That is the chance that I roll higher.",
        },
        hint="Count your faces that beat mine.",
        solution=f"{highs} of your 6 faces are higher than {steady}, so the chance is {answer}.",
    )


def nine_pairs(rng: Random) -> Problem:
    least, second, *rest = sorted(shuffled(range(1, 10), rng)[:6])
    a, b, c, d = shuffled(rest, rng)
    yours, mine = sorted((least, a, b)), sorted((second, c, d))
    if max(yours) < min(mine):
        yours, mine = mine, yours
    answer = P(roll(die(yours)) > roll(die(mine)))
    beaten = [sum(each > other for other in mine) for each in yours]
    return Problem(
        f"Your die shows {listed(yours, 'or')}, all equally likely. Mine shows "
        f"{listed(mine, 'or')}. What is the chance that you roll higher?",
        answer,
        slips={1 - answer: "That is the chance that I roll higher."},
        hint="For each of your numbers, count how many of mine it beats.",
        solution=f"You win {' + '.join(map(str, beaten))} = {sum(beaten)} of the 9 pairs, "
        f"so the chance is {answer}.",
    )


def choose_second(rng: Random) -> Problem:
    raised, taken = some(rng, 0, 6), some(rng, 0, 2)
    dice = ["-".join(str(face + raised) for face in faces) for faces in _CIRCLE]
    better, worse = dice[taken - 1], dice[taken - 2]
    return Problem(
        f"Each die has three equally likely numbers. I take {dice[taken]}. Which should you take?",
        better,
        choices=sorted((better, worse)),
        slips={worse: "That one wins only 4 of the 9 pairs."},
        hint="Count the pairs that each die wins against mine.",
        solution=f"{better} wins 5 of the 9 pairs against {dice[taken]}.",
    )


def pick_second(rng: Random) -> Problem:
    problem = choose_second(rng)
    return replace(problem, choices=shuffled(problem.choices, rng))


def lie_in_wait(rng: Random) -> Problem:
    a, b, c = (pick("HT", rng) for _ in range(3))
    pattern = a + b + c
    answer, following = _OTHER[b] + a + b, b + c + _OTHER[b]
    others = ["".join(each) for each in product("HT", repeat=3)]
    offered = [each for each in (following, *others) if each not in (answer, pattern)]
    wrong = list(dict.fromkeys(offered))[:2]
    return Problem(
        f"In Penney's game I pick {pattern}. Which pattern gives you the best chance?",
        answer,
        choices=sorted([answer, *wrong]),
        slips=dict.fromkeys(wrong, "End with my first two, and start with my second turned over."),
        hint="Your pattern should end as mine begins.",
        solution=f"Take my first two, {a}{b}, and put the opposite of {b} in front: {answer}.",
    )


def best_reply(rng: Random) -> Problem:
    problem = lie_in_wait(rng)
    return replace(problem, choices=shuffled(problem.choices, rng))


def a_head_start(rng: Random) -> Problem:
    length, side = some(rng, 2, 5), pick("HT", rng)
    yours, mine = side * length, _OTHER[side] + side * (length - 1)
    answer = Fraction(1, 2**length)
    return Problem(
        f"A coin is tossed until your {yours} or my {mine} appears. What is your chance?",
        answer,
        slips={
            1 - answer: "That is my chance.",
            Fraction(1, 2): "In a fresh set of tosses they are equally likely, but not in a race.",
        },
        hint=f"Once a {_OTHER[side]} has come, can your pattern ever be first?",
        solution=f"You win only if the first {length} tosses are all {side}: (1/2)^{length}"
        f" = {answer}.",
    )


def _chance_to_beat(work: Any) -> str:
    for mine, yours in (([2, 4, 9], [1, 6, 8]), ([1, 2], [1, 2, 3]), ([3] * 6, [4, 4, 0])):
        said, wanted = work(mine, yours), P(roll(die(mine)) > roll(die(yours)))
        if not (isinstance(said, Real) and isclose(said, wanted)):
            return f"For {mine} and {yours} you gave {said!r}, not {wanted}. A tie is not a win."
    return ""


def shade_the_wins(rng: Random) -> Problem:
    low, high = shuffled(range(1, 5), rng), shuffled(range(5, 10), rng)
    reds, blues = sorted([low[0], *high[:2]]), sorted([*low[1:3], high[2]])
    wins = (roll(die(reds, colour="red")) > roll(die(blues, colour="blue"))).named("red is higher")
    beaten = [sum(red > blue for blue in blues) for red in reds]
    return Problem(
        f"A red die shows {listed(reds, 'or')}, all equally likely. A blue die shows "
        f"{listed(blues, 'or')}, all equally likely.",
        parts={
            "a": Problem(
                "Shade the pairs in which red is higher.",
                shade(wins),
                hint="Take red's numbers one at a time.",
                solution=f"Red's numbers beat {listed(beaten)} of blue's, in turn.",
            ),
            "b": Problem(
                "What is the chance that red is higher?",
                lambda a: Fraction(len(a), 9),
                hint="The nine pairs are equally likely.",
                solution=f"Red wins {sum(beaten)} of the 9 pairs, so the chance is {P(wins)}.",
            ),
        },
    )


EXERCISES = [
    against_a_steady_die,
    nine_pairs,
    pick_second,
    best_reply,
    a_head_start,
    shade_the_wins,
]
CODING = {"die-against-die": of_a_function(_chance_to_beat)}
