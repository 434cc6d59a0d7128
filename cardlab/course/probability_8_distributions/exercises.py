"""Exercises on the binomial, hypergeometric and geometric distributions."""

from fractions import Fraction
from functools import cache
from math import comb
from random import Random
from typing import Any

from cardlab.cards import CUBE
from cardlab.course.bank import mixed
from cardlab.engine import pick
from cardlab.odds import P, distribution, first_of, random_cards, random_hand
from cardlab.questions.problem import Problem

_FACES = ("Jack", "Queen", "King")
_MODELS = {
    "Binomial": "a fixed number of independent tries, each with the same chance",
    "Hypergeometric": "a fixed number of draws, with nothing put back",
    "Geometric": "independent tries with the same chance, until the first success",
}
_STORIES = (
    ("You roll a die {} times, and count the sixes.", "Binomial"),
    ("You guess at {} true-or-false questions, and count the right answers.", "Binomial"),
    ("You are dealt {} cards, and count the Kings.", "Hypergeometric"),
    ("{} names are drawn from your class’s hat, and you count your friends.", "Hypergeometric"),
    ("You count the spins until a fair spinner with {} sides lands on 1.", "Geometric"),
    ("You count the throws of {} coins until they all land heads together.", "Geometric"),
)


def which_one(rng: Random) -> Problem:
    story, answer = pick(_STORIES, rng)
    return Problem(
        f"{story.format(pick(range(4, 9), rng))} Which distribution does your count have?",
        answer,
        choices=tuple(_MODELS),
        slips={name: f"That one is for {use}." for name, use in _MODELS.items()},
        hint="Is the number of tries fixed? Does one try change the chances for the next?",
        solution=f"This story has {_MODELS[answer]}.",
    )


def first_success(rng: Random) -> Problem:
    return _first_success(pick(_FACES, rng), pick((2, 3, 4, 5), rng))


@cache  # marking a class makes each version many times
def _first_success(face: str, draw: int) -> Problem:
    wait, dealt = (
        first_of([card.face == face[0] for card in random_cards(CUBE, draw, replace=replace)])
        for replace in (True, False)
    )
    return Problem(
        "You draw from the cube deck, putting the card back and shuffling each time. "
        f"What is the chance that your first {face} comes on draw {draw}?",
        P(wait == draw),
        slips={
            Fraction(1, 3): f"That is any {face} on that draw. The earlier draws must all miss.",
            P(wait == 0): "That is the chance that every draw misses. The last must be a hit.",
            P(wait > 0): "That is the chance of one by then. It must come on just that draw.",
            P(dealt == draw): "That is the chance without replacement.",
        },
        hint="Write out the misses and the hit in order, and multiply their chances.",
        solution="Each miss has chance 2/3, and the hit has chance 1/3.\n"
        f"{'2/3 × ' * (draw - 1)}1/3 = {P(wait == draw)}.",
    )


def exactly_so_many(rng: Random) -> Problem:
    bets, wanted = pick((5, 6, 7), rng), pick((2, 3, 4), rng)
    wins = random_hand({"win": 1, "loss": 2}, bets, replace=True).count("win")
    one_order, orders = Fraction(2 ** (bets - wanted), 3**bets), comb(bets, wanted)
    return Problem(
        f"You make {bets} independent bets, and each wins with chance 1/3. "
        f"What is the chance that you win exactly {wanted}?",
        P(wins == wanted),
        slips={
            one_order: "That is one order of wins and losses. How many orders are there?",
            Fraction(orders, 3**wanted): "The other bets must lose. Multiply by their chances too.",
            P(wins >= wanted): f"That is {wanted} or more.",
        },
        hint="Find the chance of one order of wins and losses. Then count the orders.",
        solution=f"One order has chance (1/3)^{wanted} × (2/3)^{bets - wanted} = {one_order}.\n"
        f"There are C({bets}, {wanted}) = {orders} orders, which gives {P(wins == wanted)}.",
    )


def in_a_hand(rng: Random) -> Problem:
    face, size, wanted = pick(_FACES, rng), pick((4, 5, 6), rng), pick((2, 3), rng)
    held, replaced = (random_hand(CUBE, size, replace=r).count(face=face[0]) for r in (False, True))
    hands, others = comb(27, size), size - wanted
    return Problem(
        f"You are dealt {size} cards from the cube deck. "
        f"What is the chance that exactly {wanted} are {face}s?",
        P(held == wanted),
        slips={
            P(replaced == wanted): "That is the binomial chance, with replacement.",
            Fraction(comb(9, wanted), hands): "Choose the rest of the hand too, from the other 18.",
            P(held >= wanted): f"That is {wanted} or more.",
        },
        hint=f"Choose the {face}s from 9 cards, and the rest of the hand from 18.",
        solution=f"C(9, {wanted}) × C(18, {others}) = {comb(9, wanted)} × {comb(18, others)} hands "
        f"have exactly {wanted}.\nDivide by all C(27, {size}) = {hands:,} hands.\n"
        f"So the chance is {P(held == wanted)}.",
    )


def still_stuck(rng: Random) -> Problem:
    good, draws = pick((4, 5, 6, 7), rng), pick((2, 3), rng)
    unseen = {"good": good, "bad": 19 - good}
    found, replaced = (random_hand(unseen, draws, replace=r).count("good") for r in (False, True))
    misses = " × ".join(f"{19 - good - n}/{19 - n}" for n in range(draws))
    return Problem(
        f"On the first turn of Top That you must draw. Of the 19 cards that you cannot see, {good} "
        f"beat the pile. What is the chance that you need more than {draws} draws?",
        P(found == 0),
        slips={
            P(replaced == 0): "That is with replacement. In Top That you keep what you draw.",
            P(found > 0): f"That is the chance that {draws} draws are enough.",
        },
        hint=f"You need more than {draws} just when the first {draws} all miss.",
        solution=f"Each miss leaves one bad card fewer.\n{misses} = {P(found == 0)}.",
    )


def guessing(rng: Random) -> Problem:
    questions, options = pick((4, 5, 6), rng), pick((3, 4, 5), rng)
    right = random_hand({"right": 1, "wrong": options - 1}, questions, replace=True).count("right")
    needed, papers, near = questions - 1, options**questions, questions * (options - 1)
    return Problem(
        f"A quiz has {questions} questions, each with {options} choices. You guess them all. "
        f"What is the chance that you get at least {needed} right?",
        P(right >= needed),
        slips={
            P(right == needed): "Getting them all right counts too.",
            Fraction(1, options**needed): "Any one of the questions could be the wrong one.",
        },
        hint="Add the chance of just one mistake to the chance of none.",
        solution=f"There are {papers:,} equally likely ways to fill in the quiz.\n"
        f"One has no mistake, and {questions} × {options - 1} = {near} have just one.\n"
        f"So the chance is {near + 1}/{papers:,}.",
    )


def _binomial(work: Any) -> str:
    if not callable(work):
        return "Give a function of n, k and p."
    for n, good, bad in ((4, 1, 3), (9, 1, 2)):
        p = Fraction(good, good + bad)
        wins = random_hand({"win": good, "loss": bad}, n, replace=True).count("win")
        for k, answer in distribution(wins).items():
            got = work(n, k, p)
            if got is None or got is ...:
                return "Your function gives no answer yet. Make it return a chance."
            if abs(got - answer) > 1e-9:
                if abs(got * comb(n, k) - answer) < 1e-9:
                    return "That is the chance of one order. Multiply by the number of orders."
                return f"For n = {n}, k = {k} and p = {p} it gives {got}, not {answer}."
    return ""


OWN = (which_one, first_success, exactly_so_many, in_a_hand, still_stuck, guessing)
EXERCISES = [*OWN, *mixed(["two-pies"])]
CODING = {"binomial-formula": _binomial}
