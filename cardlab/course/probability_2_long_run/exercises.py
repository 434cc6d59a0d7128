"""Chance in the long run: estimates, their error, streaks and fair lots."""

from fractions import Fraction
from itertools import groupby, product
from random import Random
from typing import Any

from cardlab.cards import CUBE
from cardlab.course._shared import LETTERS, of_a_function, some
from cardlab.course.bank import mixed
from cardlab.engine import pick
from cardlab.odds import P, all_of, any_of, random_cards
from cardlab.questions.problem import Problem


def estimate(rng: Random) -> Problem:
    games = pick((40, 50, 80), rng)
    won = some(rng, 7, 17)
    [game] = random_cards({"won": won, "lost": games - won}, 1)
    answer = P(game == "won")
    return Problem(
        f"You try out a new game of pure luck. You win {won} times and lose {games - won} times. "
        "From these results, what is your best estimate of the chance of winning?",
        answer,
        slips={
            1 - answer: "That is the share that you lost.",
            Fraction(1, 2): "Two results need not be equally likely. Use what you saw.",
            Fraction(won, games - won): "That is wins over losses. Divide by all the games.",
        },
        hint="What share of all the games did you win?",
        solution=f"You played {won} + {games - won} = {games} games.\n"
        f"The share won is {won}/{games}. More games would give a better estimate.",
    )


def how_many_times(rng: Random) -> Problem:
    size, draws = some(rng, 4, 11), 270 * some(rng, 1, 4)
    [card] = random_cards(CUBE, 1)
    answer = int(draws * P(card.letter.isin(LETTERS[:size])))
    return Problem(
        f"You draw one of the 27 cube cards, put it back and shuffle, {draws:,} times over. "
        f"On average, how many times will you get one of the first {size} letters?",
        answer,
        slips={
            draws - answer: "That is how many times you would miss.",
            draws // 27: f"That is for one letter, and {size} letters will do.",
        },
        hint="Find the chance for one draw. Then take that share of all the draws.",
        solution=f"One draw has chance {size}/27, and {draws:,} × {size}/27 = {answer}.\n"
        f"A real run will usually be a little above or below, but the average is {answer}.",
    )


def due(rng: Random) -> Problem:
    sides, misses = pick((4, 6, 8, 10), rng), some(rng, 2, 5)
    *past, roll = random_cards(range(1, sides + 1), misses + 1, replace=True)
    drought = all_of(each != 1 for each in past)
    answer = P(roll == 1, given=drought)
    slips = {}
    if misses < sides:
        slips[Fraction(1, sides - misses)] = "A die does not use up its sides."
    slips |= {
        1 - P(drought & (roll != 1)): "That is for at least one 1 in the whole run of rolls.",
        P(drought & (roll == 1)): "That is for the whole run, but the misses have happened.",
    }
    return Problem(
        f"A fair die has {sides} sides, numbered from 1. You need a 1, and you have missed "
        f"{misses} times in a row. What is the chance of a 1 on the next roll?",
        answer,
        slips=slips,
        hint="Has anything about the die changed since the first roll?",
        solution=f"The die has no memory. It still has {sides} equally likely sides.\n"
        f"The chance is 1/{sides}, as it was at the start.",
    )


def sharper(rng: Random) -> Problem:
    (deals, points), times = pick(((100, 10), (400, 5), (2500, 2)), rng), pick((2, 4, 5, 10), rng)
    answer = deals * times**2
    return Problem(
        f"An estimate from {deals:,} deals is good to about {points} percentage points. "
        f"How many deals in all do you need to bring that down to {points / times:g}?",
        answer,
        slips={
            answer - deals: "That is how many more. Give the number in all.",
            deals // times: "Fewer deals would make the error larger.",
            deals * times: "The error shrinks more slowly than that: it goes by a square root.",
        },
        hint="Halving the error takes 4 times the deals. A third of the error takes 9 times.",
        solution=f"The error must be divided by {times}, so multiply the deals by {times} × "
        f"{times}.\n{deals:,} × {times**2} = {answer:,}.",
    )


def streak(rng: Random) -> Problem:
    tosses, run = pick(((3, 2), (4, 2), (4, 3), (5, 3), (5, 4), (6, 5)), rng)
    side = pick(("heads", "tails"), rng)
    mark, starts = side[0].upper(), tosses - run + 1
    coins = random_cards(["H", "T"], tosses, replace=True)
    answer = P(any_of(all_of(c == mark for c in coins[i : i + run]) for i in range(starts)))
    rows = [row for row in map("".join, product("HT", repeat=tosses)) if mark * run in row]
    return Problem(
        f"You toss a fair coin {tosses} times. What is the chance of a streak of at least {run} "
        f"{side} in a row, somewhere among them?",
        answer,
        slips={
            Fraction(starts, 2**run): "That counts a longer streak more than once.",
            Fraction(1, 2**run): "That is for a streak at the very start. It could begin later.",
        },
        hint=f"There are {2**tosses} equally likely rows of H and T. List those with a streak.",
        solution=f"These rows have the streak: {', '.join(rows)}.\n"
        f"That is {len(rows)} of the {2**tosses} equally likely rows.",
    )


def last_slice(rng: Random) -> Problem:
    people, sides = pick(((4, 6), (5, 6), (3, 8), (5, 8), (3, 10), (4, 10), (5, 12), (6, 20)), rng)
    [roll] = random_cards(range(1, sides + 1), 1)
    answer = P(roll % people == 1)
    lucky = range(1, sides + 1, people)
    return Problem(
        f"{people} friends all want the last slice of pizza. They roll a fair die with {sides} "
        "sides, and count that many places round the table, going round again if need be. "
        "The count starts with you as 1. What is the chance that it stops on you?",
        answer,
        slips={
            Fraction(1, sides): "A roll of 1 is not your only way. The count comes round again.",
            Fraction(1, people): "That would be fair, but do the sides share out evenly?",
        },
        hint="Go through the rolls one by one, and write down who gets the slice.",
        solution=f"It stops on you for the rolls {', '.join(map(str, lucky))}: "
        f"a chance of {len(lucky)}/{sides}.\nTo make it fair, roll again after anything above "
        f"{sides - sides % people}. As it stands, your chance is {answer}.",
    )


def _longest_streak(work: Any) -> str:
    for size in range(1, 7):
        for row in map("".join, product("LW", repeat=size)):
            longest = max(len(list(run)) * (mark == "L") for mark, run in groupby(row))
            if (said := work(row)) != longest:
                return f'For "{row}" you gave {said}, but its longest run of L is {longest} long.'
    return ""


OWN = [estimate, how_many_times, due, sharper, streak, last_slice]
EXERCISES = [*OWN, *mixed(["drawing-pin"])]
CODING = {"longest-losing-streak": of_a_function(_longest_streak)}
