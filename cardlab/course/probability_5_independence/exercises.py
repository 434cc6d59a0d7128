"""Independence: with and without replacement, and counting cards."""

from fractions import Fraction
from functools import cache
from random import Random
from typing import Any

from cardlab.cards import CUBE
from cardlab.course._shared import LETTERS, of_a_function, some
from cardlab.course.bank import mixed
from cardlab.engine import pick, shuffled
from cardlab.odds import P, all_of, independent, random_cards, random_hand
from cardlab.questions.problem import Problem
from cardlab.text.wording import listed

_WITH = "That is the chance with replacement. Here the cards stay out."
_YES, _NO = "Independent", "Not independent"


def _two_kings(kings: int, total: int, *, replace: bool) -> Fraction:
    hand = random_hand({"King": kings, "other": total - kings}, 2, replace=replace)
    return P(hand.count("King") == 2)


def put_back(rng: Random) -> Problem:
    kings, total = some(rng, 2, 4), some(rng, 7, 10)
    answer = _two_kings(kings, total, replace=True)
    return Problem(
        f"A pile of {total} cards holds {kings} Kings. You draw a card, put it back, shuffle and "
        "draw again. What is the chance that you get a King both times?",
        answer,
        slips={
            Fraction(kings, total): "That is for one draw. You need a King twice.",
            Fraction(2 * kings, total): "For both to happen, multiply rather than add.",
            _two_kings(kings, total, replace=False): "That is the chance without replacement.",
        },
        hint="The pile is the same both times, so the draws are independent.",
        solution=f"Each draw has chance {kings}/{total}, whatever the other one was.\n"
        f"{kings}/{total} × {kings}/{total} = {answer}.",
    )


def kept_out(rng: Random) -> Problem:
    kings, total = some(rng, 3, 5), some(rng, 7, 10)
    answer = _two_kings(kings, total, replace=False)
    return Problem(
        f"A pile of {total} cards holds {kings} Kings. You draw a card, keep it, and draw "
        "another. What is the chance that both are Kings?",
        answer,
        slips={
            Fraction(kings**2, total * (total - 1)): "After one King, there is one King fewer.",
            Fraction(kings * (kings - 1), total**2): "The whole pile is one card smaller too.",
            _two_kings(kings, total, replace=True): _WITH,
        },
        hint="After one King has gone, how many Kings are left, and how many cards?",
        solution=f"The first King leaves {kings - 1} Kings among {total - 1} cards.\n"
        f"{kings}/{total} × {kings - 1}/{total - 1} = {answer}.",
    )


def are_they(rng: Random) -> Problem:
    both, times = some(rng, 1, 3), some(rng, 1, 2)
    kings, threes = some(rng, 2, 4), both * times
    other = pick((kings * times, kings * times, kings * times - 1, kings * times + 2), rng)
    total = both + kings + threes + other
    [card] = random_cards({"both": both, "King": kings, "three": threes, "neither": other}, 1)
    king, three = (card == "both") | (card == "King"), (card == "both") | (card == "three")
    holds = bool(independent(king, three))
    slip = (
        {_NO: "Events can overlap and still be independent. Multiply their chances and compare."}
        if holds
        else {_YES: "They are in a full deck, but this is another pile. Multiply and compare."}
    )
    return Problem(
        f"A pile of {total} cube cards holds {both + kings} Kings and {both + threes} cards with "
        f"the number 3. Those counts include {both} that {'is' if both == 1 else 'are'} both. "
        "You draw one card. Are the events “a King” and “a 3” independent?",
        _YES if holds else _NO,
        choices=(_YES, _NO),
        slips=slip,
        hint="Is the chance of both equal to the two chances multiplied?",
        solution=f"P(King) × P(3) = {P(king)} × {P(three)} = {P(king) * P(three)}, and P(both) = "
        f"{P(king & three)}.\nThey are {'the same' if holds else 'different'}.",
    )


def at_least_one(rng: Random) -> Problem:
    return _at_least_one(some(rng, 2, 3), some(rng, 9, 12), some(rng, 2, 3))


@cache
def _at_least_one(kings: int, total: int, size: int) -> Problem:
    pile = {"King": kings, "other": total - kings}
    answer = P(random_hand(pile, size).count("King") >= 1)
    steps = " × ".join(f"{total - kings - gone}/{total - gone}" for gone in range(size))
    return Problem(
        f"In Top That, only a King will save you. There are {kings} among the {total} cards that "
        f"you have not seen. What is the chance that at least one of the next {size} cards in "
        "the stock is a King?",
        answer,
        slips={
            Fraction(size * kings, total): "Adding counts a hand with two Kings twice.",
            1 - answer: "That is the chance of no King. Take it from 1.",
            P(random_hand(pile, size, replace=True).count("King") >= 1): _WITH,
        },
        hint="First find the chance that every card misses. The pile shrinks each time.",
        solution=f"No King at all: {steps} = {1 - answer}.\nTake that from 1, to get {answer}.",
    )


def count_the_cards(rng: Random) -> Problem:
    start, gap, size = some(rng, 1, 8), some(rng, 9, 15), pick((6, 9), rng)
    ends, inside = (CUBE[start], CUBE[start + gap + 1]), LETTERS[start + 1 : start + gap + 1]
    gone = sorted(shuffled(CUBE.without(ends), rng)[:size], key=CUBE.index)
    [card] = random_cards(CUBE.without([*ends, *gone]), 1)
    answer, left = P(card.letter.isin(inside)), 25 - size
    used = sum(each.letter in inside for each in gone)
    return Problem(
        f"In Alpha-Bet, the letters {listed(each.letter for each in gone)} have gone from the 27. "
        f"Now {ends[0].letter} and {ends[1].letter} are turned up. What is the chance that the "
        "next letter falls between them?",
        answer,
        cards=ends,
        slips={
            Fraction(gap - used, left + 2): "The two cards on the table cannot come next.",
            Fraction(gap - used, 25): "Fewer than 25 cards are left.",
            Fraction(gap, left): "Some letters in the gap have gone too.",
            Fraction(gap, 25): "That is the chance if you forget the cards that have gone.",
        },
        hint="Write out the gap, and cross off what has gone. How many cards are left in all?",
        solution=f"The gap has {gap} letters. Crossing off {used} leaves {gap - used}.\n"
        f"There are 27 − {size} − 2 = {left} cards left, so the chance is {gap - used}/{left}.",
    )


def traffic_lights(rng: Random) -> Problem:
    tenths = shuffled(range(3, 9), rng)[:3]
    lights = [random_cards({"green": n, "red": 10 - n}, 1)[0] for n in tenths]
    clear = P(all_of(light == "green" for light in lights))
    answer, all_red = 1 - clear, P(all_of(light == "red" for light in lights))
    return Problem(
        f"You cycle through three traffic lights. They are green {listed(f'{n}0%' for n in tenths)}"
        " of the time, independently. What is the chance that at least one is not green?",
        answer,
        slips={
            1 - all_red: "That is the chance that at least one is green.",
            all_red: "That is the chance that all three stop you. One is enough.",
            clear: "That is the chance that all three are green. Take it from 1.",
        },
        hint="The complement is that all three are green.",
        solution=f"All green: {' × '.join(f'0.{n}' for n in tenths)} = {float(clear):g}.\n"
        f"At least one is not: 1 − {float(clear):g} = {float(answer):g}.",
    )


def _best_bet(work: Any) -> str:
    cases = [(4, 20, [5, 6, 25]), (4, 20, [1, 9, 25]), (10, 14, [11, 12, 13]), (2, 26, [1, 9, 27])]
    for low, high, unseen in cases:
        inside = sum(low < place < high for place in unseen)
        best = "between" if 2 * inside > len(unseen) else "outside"
        if (said := work(low, high, list(unseen))) not in ("between", "outside"):
            return f'Return "between" or "outside", not {said!r}.'
        if said != best:
            return f'With ends {low} and {high} and {unseen} unseen, "{best}" wins more often.'
    return ""


EXERCISES = mixed(
    [put_back, kept_out, are_they, at_least_one, count_the_cards, traffic_lights, "two-boxes"]
)
CODING = {"best-bet": of_a_function(_best_bet)}
