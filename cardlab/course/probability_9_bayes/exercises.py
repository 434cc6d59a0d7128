"""Exercises on Bayes' rule."""

from random import Random
from typing import Any

from cardlab.course.bank import mixed
from cardlab.engine import pick
from cardlab.odds import P, Quantity, random_cards, random_hand
from cardlab.questions.problem import Problem
from cardlab.text.numbers import formatted

_HABIT = "Your opponent claims every Jack, and bluffs with 1 in {} of the other cards."


def _happens(times: int, out_of: int) -> Quantity:
    """An event with this chance, independent of all others."""
    return random_hand({"yes": times, "no": out_of - times}, 1).count("yes") == 1


def from_a_tally(rng: Random) -> Problem:
    jacks, bluffs, discards = pick((18, 20, 22), rng), pick((5, 7, 9), rng), pick((31, 33), rng)
    (turn,) = random_cards({"Jack": jacks, "bluff": bluffs, "discard": discards}, 1)
    bluff, claim = turn == "bluff", turn != "discard"
    return Problem(
        f"You watch a friend play 5 Jacks. They claim {jacks} real Jacks, bluff with {bluffs} "
        f"other cards, and discard {discards} other cards. What share of their claims are bluffs?",
        P(bluff, given=claim),
        slips={
            P(
                bluff, given=turn != "Jack"
            ): "That is the share of other cards that they bluff with.",
            P(bluff): "That is out of all their turns. Look only at the claims.",
            P(~bluff, given=claim): "That is the share of claims that are true.",
        },
        hint="How many claims were there, true and false together?",
        solution=f"There were {jacks} + {bluffs} = {jacks + bluffs} claims.\n"
        f"Of those, {bluffs} were bluffs, so the share is {bluffs}/{jacks + bluffs}.",
    )


def any_claim(rng: Random) -> Problem:
    rate = pick((3, 4, 5, 6, 8, 10), rng)
    jack, daring = _happens(9, 27), _happens(1, rate)
    return Problem(
        f"{_HABIT.format(rate)} They take the first card of the game. "
        "What is the chance that they claim it?",
        P(jack | daring),
        slips={
            P(jack) + P(daring): "They can bluff only when the card is not a Jack.",
            P(~jack & daring): "That is the chance of a bluff. Add the true claims.",
            P(jack): "That is the chance of a true claim. Add the bluffs.",
        },
        hint="There are two ways: a Jack, or another card and then a bluff.",
        solution="A true claim has chance 1/3.\n"
        f"A bluff has chance 2/3 × 1/{rate}. Together they make {P(jack | daring)}.",
    )


def is_it_a_bluff(rng: Random) -> Problem:
    rate = pick((3, 4, 6, 7, 8, 10), rng)
    jack, daring = _happens(9, 27), _happens(1, rate)
    answer = P(~jack, given=jack | daring)
    return Problem(
        f"{_HABIT.format(rate)} They claim the first card of the game. "
        "What is the chance that it is a bluff?",
        answer,
        slips={
            P(daring): "That is a claim given no Jack. You want no Jack given a claim.",
            P(~jack & daring): "That is out of all turns. Divide by the chance of a claim.",
            1 - answer: "That is the chance that the claim is true.",
        },
        hint=f"Imagine {3 * rate} first cards. How many are Jacks, and how many become bluffs?",
        solution=f"Of {3 * rate} first cards, expect {rate} Jacks and {2 * rate} others.\n"
        f"They bluff with 2 of the others, so 2 of their {rate + 2} claims are bluffs.",
    )


def fewer_jacks(rng: Random) -> Problem:
    rate, jacks, unseen = pick((2, 4, 5), rng), pick((5, 6), rng), pick((19, 20, 22), rng)
    jack, daring = _happens(jacks, unseen), _happens(1, rate)
    answer, others = P(jack, given=jack | daring), unseen - jacks
    return Problem(
        f"{_HABIT.format(rate)} The stock has {unseen} cards, and you know that {jacks} are Jacks. "
        "They take one and claim it. What is the chance that it is a Jack?",
        answer,
        slips={
            P(jack): "That is the chance before the claim. The claim is evidence.",
            P(jack | daring): "That is the chance of a claim. What part of it comes from Jacks?",
            1 - answer: "That is the chance of a bluff.",
        },
        hint="Divide the chance of a true claim by the chance of any claim.",
        solution=f"A true claim has chance {jacks}/{unseen}, and a bluff "
        f"{others}/{unseen} × 1/{rate}.\nDivide the first by their sum, to get {answer}.",
    )


def trick_coin(rng: Random) -> Problem:
    fair, tosses = pick((5, 6, 9), rng), pick((2, 3, 4), rng)
    trick = _happens(1, fair + 1)
    lucky = random_hand(["heads", "tails"], tosses, replace=True).count("heads") == tosses
    answer = P(trick, given=trick | lucky)
    return Problem(
        f"A bag holds {fair} fair coins and one with two heads. You take a coin without looking, "
        f"toss it {tosses} times, and get heads every time. What is the chance that it has two "
        "heads?",
        answer,
        slips={
            P(trick): "That is the chance before you tossed it.",
            P(~lucky): "That forgets how many more fair coins there are than trick ones.",
            1 - answer: "That is the chance that it is fair.",
        },
        hint=f"Imagine trying every coin {2**tosses} times. How many tries give only heads?",
        solution=f"Try each coin {2**tosses} times. The trick coin gives only heads every time.\n"
        f"Expect each fair coin to do so once, which makes {fair} more.\n"
        f"So the chance is {2**tosses}/{2**tosses + fair}.",
    )


def screening(rng: Random) -> Problem:
    common, caught, alarms = pick((1, 2, 4), rng), pick((80, 90, 95), rng), pick((3, 6, 8), rng)
    ill = _happens(common, 100)
    positive = (ill & _happens(caught, 100)) | (~ill & _happens(alarms, 100))
    true, false = common * caught, (100 - common) * alarms
    return Problem(
        f"{common}% of people have an allergy. A test is positive for {caught}% of those who have "
        f"it, and for {alarms}% of those who do not. Someone picked at random tests positive. "
        "What is the chance that they have the allergy?",
        P(ill, given=positive),
        slips={
            P(positive, given=ill): "That is positive given the allergy. You want the reverse.",
            P(~positive, given=~ill): "That is the chance that someone without it tests negative.",
            P(ill & positive): "That is out of everyone. Look only at those who test positive.",
        },
        hint="Imagine 10,000 people, and count both kinds of positive test.",
        solution=f"Of 10,000 people, {100 * common} have it, and {true} of them test positive.\n"
        f"Of the other {100 * (100 - common):,}, {false} test positive.\n"
        f"So the chance is {true}/{true + false}.",
    )


def _bayes(work: Any) -> str:
    if not callable(work):
        return "Give a function of prior, if_true and if_false."
    for tenths in ((3, 9, 2), (1, 5, 4)):
        true, if_true, if_false = (_happens(each, 10) for each in tenths)
        answer = P(true, given=(true & if_true) | (~true & if_false))
        chances = [each / 10 for each in tenths]
        got = work(*chances)
        if got is None or got is ...:
            return "Your function gives no answer yet. Make it return a chance."
        if abs(got - P(true & if_true)) < 1e-9:
            return "That is the top of the fraction. Divide by the whole chance of the evidence."
        if abs(got - answer) > 1e-9:
            said, right = formatted(float(got), ".3f"), formatted(answer, ".3f")
            return f"For {tuple(chances)} it gives {said}, not {right}."
    return ""


EXERCISES = mixed(
    [from_a_tally, any_claim, is_it_a_bluff, fewer_jacks, trick_coin, screening, "two-machines"]
)
CODING = {"bayes-rule": _bayes}
