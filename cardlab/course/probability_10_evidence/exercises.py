"""Exercises on decisions and evidence."""

from fractions import Fraction
from math import comb, isqrt
from random import Random
from typing import Any

from cardlab.bots import match
from cardlab.course.bank import mixed
from cardlab.engine import pick, shuffled
from cardlab.odds import E, P, Quantity, Var, random_cards, random_hand
from cardlab.questions.problem import Problem
from cardlab.text.numbers import formatted, nearest_whole

_BETTER, _UNCLEAR, _WORSE = "Yours looks better", "Too close to tell", "Yours looks worse"


def _lucky_wins(games: int) -> Quantity:
    return random_hand(["win", "loss"], games, replace=True).count("win")


def call_or_fold(rng: Random) -> Problem:
    pot, rate = pick((3, 5, 7), rng), pick((3, 5, 10), rng)
    (gain,) = random_cards({pot: 1, -1: rate - 1}, 1)
    answer = E(gain)
    return Problem(
        f"In Bludgeon you may fold, or call. A call gains {pot} points if you win, and loses 1 if "
        f"you do not. You win 1 time in {rate}. What is the expected gain from calling?",
        answer,
        kind="number",
        slips={
            Fraction(pot, rate): "That counts only the wins. Take off the losses.",
            Fraction(pot, rate) - 1: "You lose the point only when you do not win.",
            Fraction(pot - 1, 2): "That treats winning and losing as equally likely.",
        },
        hint="Multiply each result by its chance, and add. The answer may be negative.",
        solution=f"{pot} × 1/{rate} − 1 × {rate - 1}/{rate} = {answer}.\n"
        f"Folding gains nothing from here, so {'call' if answer > 0 else 'fold'}: "
        f"a call gains {answer} on average.",
    )


def luck_alone(rng: Random) -> Problem:
    games, lost = pick((6, 7, 8, 9), rng), pick((1, 2), rng)
    wins, won = _lucky_wins(games), games - lost
    ways = [comb(games, each) for each in range(won, games + 1)]
    return Problem(
        f"You play {games} games with no draws, and win {won}. If each game were a fair coin toss, "
        "what would be the chance of winning that many or more?",
        P(wins >= won),
        slips={
            P(wins == won): f"That is exactly {won}. Doing even better counts too.",
            P(wins > won): f"Exactly {won} counts too.",
            Fraction(won, games): "That is the share that you won, not the chance of doing so.",
        },
        hint=f"There are {2**games} equally likely lists of wins and losses. Count the good ones.",
        solution=f"The lists with {won} or more wins number {' + '.join(map(str, ways))} = "
        f"{sum(ways)}.\nThere are {2**games} lists in all, so it is {sum(ways)}/{2**games}.",
    )


def stronger_evidence(rng: Random) -> Problem:
    few, many = pick((3, 4, 5), rng), pick((30, 40, 50), rng)
    records = {f"{few} of {few}": (few, few), f"{many * 4 // 5} of {many}": (many * 4 // 5, many)}
    luck = {record: P(_lucky_wins(games) >= won) for record, (won, games) in records.items()}
    answer, other = sorted(luck, key=luck.__getitem__)
    return Problem(
        f"One player won {' games, and another won '.join(records)}. Which record would luck alone "
        "find harder to match?",
        answer,
        choices=list(records),
        slips={other: "It is the better share, but a few wins in a row often come by luck."},
        hint="Find the chance of the short run of wins. Would the long record be as easy?",
        solution=f"Luck matches {other} with chance {luck[other]}.\n"
        f"It matches {answer} only about once in {nearest_whole(1 / luck[answer]):,} tries.",
    )


def two_records(rng: Random) -> Problem:
    few, many, tenths = pick((4, 5, 6), rng), pick((20, 30, 40), rng), pick((6, 8), rng)
    won = many * tenths // 10 + (tenths == 8) * 2
    short, long = f"{few} of {few}", f"{won} of {many}"
    luck = {short: P(_lucky_wins(few) == few), long: P(_lucky_wins(many) >= won)}
    answer, other = sorted(luck, key=luck.__getitem__)
    records = shuffled(luck, rng)
    slips = {
        short: "It is the better share, but a few wins in a row often come by luck.",
        long: "It has more games, but luck often does a little better than half.",
    }
    return Problem(
        f"One player won {' games, and another won '.join(records)}. Which record would luck alone "
        "find harder to match?",
        answer,
        choices=records,
        slips={other: slips[other]},
        hint="Find the chance of the short run of wins. Is the long record far above half?",
        solution=f"Luck matches {other} about once in {nearest_whole(1 / luck[other]):,} tries.\n"
        f"It matches {answer} only about once in {nearest_whole(1 / luck[answer]):,} tries.",
    )


def read_the_interval(rng: Random) -> Problem:
    games, percent = pick((25, 100, 400, 2500), rng), pick((36, 44, 56, 64), rng)
    margin = isqrt(int(200**2 * Var(_lucky_wins(1)) / games))
    answer = _UNCLEAR if abs(percent - 50) <= margin else _BETTER if percent > 50 else _WORSE
    slips = dict.fromkeys((_BETTER, _WORSE), "Is the whole interval on that side of 50%?")
    slips[_UNCLEAR] = "With this many games, luck rarely moves the share so far from 50%."
    return Problem(
        f"Your bot plays {games:,} games against mine, with no draws, and wins {percent}% of them. "
        "Use a margin of 1/√n for n games. What does the interval say?",
        answer,
        choices=(_BETTER, _UNCLEAR, _WORSE),
        slips=slips,
        hint="Go one margin each way from your share. Is 50% inside?",
        solution=f"The margin is 1/{isqrt(games)}, or {margin} percentage points.\n"
        f"The interval from {percent - margin}% to {percent + margin}% "
        f"{'includes' if answer == _UNCLEAR else 'leaves out'} 50%.",
    )


def enough_games(rng: Random) -> Problem:
    games, times = pick((25, 100, 400), rng), pick((2, 4, 5), rng)
    margin = Fraction(1, isqrt(games) * times)
    answer = int(4 * Var(_lucky_wins(1)) / margin**2)
    return Problem(
        f"After {games} games your margin is about {100 // isqrt(games)} percentage points. How "
        f"many games in all would bring it down to {float(100 * margin):g}?",
        answer,
        slips={
            games * times: "The margin shrinks only with the square root of the number of games.",
            answer - games: "That is how many more. Count the games already played too.",
        },
        hint="The margin is about 1/√n. To halve it takes four times the games.",
        solution=f"You want to divide the margin by {times}.\n"
        f"That takes {times}² = {times**2} times the games: {answer:,}.",
    )


def someone_is_lucky(rng: Random) -> Problem:
    players, games = pick((10, 12, 15, 20), rng), pick((5, 6), rng)
    perfect = random_hand({"perfect": 1, "not": 2**games - 1}, players, replace=True)
    answer, one = P(perfect.count("perfect") > 0), Fraction(1, 2**games)
    return Problem(
        f"{players} students each play {games} games against the computer, and every game is a "
        "fair coin toss. What is the chance that at least one student wins every game?",
        float(answer),
        slips={
            one: "That is for one student, chosen in advance.",
            players * one: "Adding counts twice the times when two students both do it.",
            float(1 - answer): "That is the chance that nobody does.",
        },
        hint="First find the chance that nobody does.",
        solution=f"One student fails to with chance {1 - one}.\n"
        f"All fail with chance ({1 - one})^{players} ≈ {formatted(1 - answer, '.3f')}.\n"
        f"Take that from 1, to get {formatted(answer, '.3f')}.",
    )


def fair_test(rng: Random) -> Problem:
    half, well = pick((5, 6, 8), rng), pick((3, 4), rng)
    treated = random_hand({"passed": well, "failed": 2 * half - well}, half)
    answer = P(treated.count("passed") == well)
    steps = " × ".join(f"{half - n}/{2 * half - n}" for n in range(well))
    return Problem(
        f"Of {2 * half} students, {half} are chosen by lot to try a spelling app. Just {well} "
        "students get full marks, and all of them had the app. If it makes no difference, what is "
        "the chance that the lot would put them all in the app’s group?",
        answer,
        slips={
            Fraction(1, 2**well): "Each one in the group leaves one place fewer for the next.",
            2 * answer: "That is all in either group. You want the app’s group.",
        },
        hint="Take the top students one at a time. How many places in the group are left?",
        solution=f"Place the top students one at a time.\n{steps} = {answer}.",
    )


def _beats_random(work: Any) -> str:
    if not callable(work):
        return "Give a function that takes a view and returns one of view.moves()."
    record = match("cubic-battle", [work, "random"], games=200, seed=1, progress=False)[0]
    if record.interval("win").low > 0.5:
        return ""
    return (
        f"It won {record.wins} of {record.games} games, which luck could well have done. "
        "Try answering with a card that beats the one led."
    )


# read_the_interval and enough_games are not set now, but released class files may ask them.
OWN = (luck_alone, two_records, someone_is_lucky, call_or_fold, fair_test)
EXERCISES = [*OWN, *mixed(["soup-of-the-day"])]
CODING = {"beats-random": _beats_random}
