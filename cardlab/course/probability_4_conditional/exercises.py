"""Conditional probability: two-way tables, trees and the multiplication rule."""

from fractions import Fraction
from functools import cache
from itertools import combinations
from math import isclose
from numbers import Real
from random import Random
from typing import Any

from cardlab.cards import CUBE
from cardlab.course._shared import FACES, LETTERS, NUMBERS, SUITS, of_a_function, some
from cardlab.course.bank import mixed
from cardlab.engine import pick, shuffled
from cardlab.odds import P, random_cards
from cardlab.questions.problem import Problem

_BACKWARDS = "That is the other way round: B given A. Divide by the group that you are told about."
_BOTH = "That is the chance of both, out of everything. Keep only the group that you are given."


def in_the_gap(rng: Random) -> Problem:
    gap = some(rng, 3, 12)
    start = some(rng, 0, 24 - gap)
    ends, inside = (CUBE[start], CUBE[start + gap + 1]), LETTERS[start + 1 : start + gap + 1]
    [card] = random_cards(CUBE.without(ends), 1)
    answer = P(card.letter.isin(inside))
    return Problem(
        f"On the first turn of Alpha-Bet, {ends[0].letter} and {ends[1].letter} are turned up from "
        "the 27 cards. Given that, what is the chance that the next letter falls between them?",
        answer,
        cards=ends,
        slips={
            Fraction(gap + 1, 25): "That is one letter too many. Neither end is in the gap.",
            Fraction(1, 3): "That is the chance before you have seen the two cards.",
            Fraction(gap, 27): "The two cards on the table cannot come next.",
        },
        hint="Count the letters in the gap, and the cards that could still come.",
        solution=f"The gap holds {gap} letters: {', '.join(inside)}.\n"
        f"There are 25 cards left, so the chance is {gap}/25.",
    )


def a_peek(rng: Random) -> Problem:
    return _a_peek(pick(NUMBERS + SUITS, rng), pick((7, 8, 10, 11, 13, 14), rng))


@cache  # marking a class makes each version many times
def _a_peek(feature: Any, size: int) -> Problem:
    [card] = random_cards(CUBE, 1)
    early, both = card.letter.isin(LETTERS[:size]), feature.among(list(CUBE[:size]))
    answer = P(feature.of(card), given=early)
    return Problem(
        f"A friend draws one of the 27 cube cards and says, truly, that it is one of the {size} "
        f"below. Given that, what is the chance that it is {feature.words}?",
        answer,
        cards=CUBE[:size],
        slips={
            P(feature.of(card)): "That is the chance before your friend spoke.",
            P(early & feature.of(card)): _BOTH,
            P(early, given=feature.of(card)): _BACKWARDS,
        },
        hint="The cards shown are now the whole sample space.",
        solution=f"Only these {size} cards are possible, and {both} of them will do.\n"
        f"The chance is {both}/{size}.",
    )


def from_a_tally(rng: Random) -> Problem:
    a, b, c, d = some(rng, 24, 31), some(rng, 34, 42), some(rng, 2, 5), some(rng, 25, 31)
    [turn] = random_cards({"a": a, "b": b, "c": c, "d": d}, 1)
    differ, between = (turn == "a") | (turn == "b"), (turn == "a") | (turn == "c")
    if pick((True, False), rng):
        asked, told, group, total = between, differ, "the faces were different", a + b
        question = "the third card fell between"
    else:
        asked, told, group, total = differ, between, "the third card fell between", a + c
        question = "the faces were different"
    answer = P(asked, given=told)
    return Problem(
        "A class tallied some turns of Alpha-Bet by the faces of the first two cards.\n"
        f"Different faces: {a} between, {b} outside.\nSame face: {c} between, {d} outside.\n"
        f"One turn is picked at random. Given that {group}, what is the chance that {question}?",
        answer,
        slips={
            P(asked): "That uses all the turns, and ignores what you were given.",
            P(asked & told): _BOTH,
            P(told, given=asked): _BACKWARDS,
        },
        hint=f"Make a two-way table. Keep only the turns in which {group}.",
        solution=f"There were {a} + {total - a} = {total} turns in which {group}.\n"
        f"In {a} of them {question}, so the chance is {a}/{total}.",
    )


def one_then_another(rng: Random) -> Problem:
    (one, other, _), size = shuffled(FACES, rng), some(rng, 2, 4)
    ones, others = some(rng, 2, 4), some(rng, 2, 4)
    total = ones + others + size
    first, second = random_cards({"one": ones, "other": others, "rest": size}, 2)
    answer, then = P((first == "one") & (second == "other")), Fraction(others, total - 1)
    return Problem(
        f"A pile of {total} cards holds {ones} {one.words[2:]}s and {others} {other.words[2:]}s. "
        f"You deal two cards. What is the chance of {one.words} first and {other.words} second?",
        answer,
        slips={
            2 * answer: "That allows either order, and only one order will do.",
            then: "That is only the second step. The first must happen too.",
            Fraction(ones, total) + then: "Along a branch of a tree, multiply rather than add.",
            Fraction(ones * others, total**2): "That is the chance if the first card goes back.",
        },
        hint="Find the chance for the first card. Then find the second, given the first.",
        solution=f"The first step has chance {ones}/{total}. Given that, the second has chance "
        f"{others}/{total - 1}.\nMultiply: {ones * others}/{total * (total - 1)}.",
    )


def two_piles(rng: Random) -> Problem:
    return _two_piles(some(rng, 1, 2), some(rng, 3, 4), some(rng, 1, 3))


@cache  # marking a class makes each version many times
def _two_piles(low: int, left: int, right: int) -> Problem:
    [die] = random_cards(range(1, 7), 1)
    [from_left] = random_cards({"King": left, "other": 5 - left}, 1)
    [from_right] = random_cards({"King": right, "other": 10 - right}, 1)
    by_left, by_right = (die <= low) & (from_left == "King"), (die > low) & (from_right == "King")
    answer = P(by_left | by_right)
    return Problem(
        f"The left pile has {left} Kings among 5 cards. The right pile has {right} among 10. You "
        f"roll a six-sided die. On {'a 1' if low == 1 else 'a 1 or a 2'} you draw from the left "
        "pile, and otherwise from the right. What is the chance that you draw a King?",
        answer,
        slips={
            P(by_right): "That is only the right branch. Add the left one.",
            P(by_left): "That is only the left branch. Add the right one.",
            Fraction(left + right, 15): "That mixes the piles, but the die chooses one first.",
            Fraction(2 * left + right, 20): "That treats the two piles as equally likely.",
        },
        hint="Draw a tree: first the pile, then the card. Two of its paths end in a King.",
        solution=f"Left, then a King: {low}/6 × {left}/5 = {P(by_left)}.\n"
        f"Right, then a King: {6 - low}/6 × {right}/10 = {P(by_right)}.\n"
        f"Add the two paths, to get {answer}.",
    )


def late_for_school(rng: Random) -> Problem:
    riders, walkers = pick((20, 30, 40), rng), pick((60, 80), rng)
    share = pick((20, 30, 40), rng)
    late_riders, late_walkers = riders * share // 100, walkers // 20
    on_time = {"rider": riders - late_riders, "walker": walkers - late_walkers}
    [who] = random_cards({"late rider": late_riders, "late walker": late_walkers, **on_time}, 1)
    late = (who == "late rider") | (who == "late walker")
    answer, all_late = P(who == "late rider", given=late), late_riders + late_walkers
    return Problem(
        f"Today {riders} students came by bus, and {share}% of them were late. The other "
        f"{walkers} walked, and 5% of them were late. One of the late students is picked at "
        "random. What is the chance that they came by bus?",
        answer,
        slips={
            Fraction(share, share + 5): "The groups differ in size. Count the students first.",
            Fraction(riders, riders + walkers): "That is out of everyone, late or not.",
            P(who == "late rider"): _BOTH,
            Fraction(share, 100): "That is late given bus. You need bus given late.",
        },
        hint="Turn the percentages into numbers of students, and make a two-way table.",
        solution=f"Late by bus: {late_riders}. Late on foot: {late_walkers}.\n"
        f"Of the {all_late} late students, {late_riders} came by bus: {late_riders}/{all_late}.",
    )


def _chance_between(work: Any) -> str:
    pairs = list(combinations(range(1, 28), 2))
    for a, b in [(4, 20), *pairs, *(pair[::-1] for pair in pairs)]:
        gap, said = abs(a - b) - 1, work(a, b)
        if not isinstance(said, Real):
            return f"Your function should return a number, but it gave {said!r}."
        if isclose(said, gap / 25, abs_tol=1e-9):
            continue
        if a > b:
            return f"For places {a} and {b} you gave {said}. The later letter may come first."
        if isclose(said, gap / 27):
            return "Two cards are on the table, so fewer than 27 could come next."
        return f"For places {a} and {b} you gave {said}. The gap holds {gap} of the 25 cards left."
    return ""


EXERCISES = mixed(
    [
        in_the_gap,
        a_peek,
        from_a_tally,
        one_then_another,
        two_piles,
        late_for_school,
        "cinema-snacks",
    ]
)
CODING = {"chance-between": of_a_function(_chance_between)}
