"""Could it be chance? Comparing two groups by shuffling."""

from fractions import Fraction
from math import comb, isclose
from numbers import Real
from random import Random
from typing import Any

from cardlab.course._shared import of_a_function, some
from cardlab.engine import pick
from cardlab.odds import P, distribution, random_hand
from cardlab.questions.problem import Problem

_VERDICTS = ("It is good evidence", "It could be chance", "It proves that there is no effect")
_CONCLUSIONS = (
    "It is good evidence that music helps",
    "It could be chance",
    "The gap is real, but music may not be the cause",
)


def the_gap(rng: Random) -> Problem:
    size, good, others = pick((10, 20), rng), some(rng, 7, 9), some(rng, 10, 15)
    answer = 100 * good // size - 2 * others
    return Problem(
        f"With plant food, {good} of {size} cuttings grew. Without it, {others} of 50 grew. By how "
        "many percentage points did the fed ones do better?",
        answer,
        slips={
            100 * good // size: "That is the fed group's share. Take the other share from it.",
            others - good: "The groups differ in size, so compare shares and not counts.",
        },
        hint="Turn each group into a percentage.",
        solution=f"{100 * good // size}% − {2 * others}% leaves {answer} points.",
        kind="number",
    )


def by_luck_alone(rng: Random) -> Problem:
    treated, others, share = 10 * some(rng, 1, 2), 10 * some(rng, 3, 4), some(rng, 3, 8)
    wins, answer = (treated + others) * share // 10, treated * share // 10
    return Problem(
        f"One group has {treated} people and another has {others}. In all, {wins} passed a test. "
        "You shuffle the results. On average, how many passes does the first group get?",
        answer,
        slips={
            wins - answer: "That is for the second group.",
            Fraction(wins, 2): "The groups differ in size, so they do not get half each.",
        },
        hint="What share of everyone passed?",
        solution=f"{wins}/{treated + others} passed. That share of {treated} is {answer}.",
        kind="number",
    )


def read_the_shuffles(rng: Random) -> Problem:
    real, same, more = some(rng, 7, 9), some(rng, 4, 12), some(rng, 1, 3)
    answer = Fraction(same + more, 200)
    return Problem(
        f"The real group had {real} wins. In 200 shuffles, it got exactly {real} in {same} of "
        f"them, and more than that in {more}. Estimate the p-value.",
        answer,
        slips={
            1 - answer: "That is how often luck did worse.",
            Fraction(more, 200): "Count the shuffles that did just as well too.",
            Fraction(same, 200): "Count the shuffles that did even better too.",
        },
        hint="How many shuffles did at least as well?",
        solution=f"{same} + {more} = {same + more} did at least as well, out of 200.\n"
        f"So the p-value is about {same + more}/200.",
    )


def the_verdict(rng: Random) -> Problem:
    rare = pick((True, False), rng)
    matched = some(rng, 2, 15) if rare else some(rng, 180, 420)
    wrong = {
        _VERDICTS[2]: "A test can fail to find an effect, but cannot prove that there is none."
    }
    wrong[_VERDICTS[rare]] = f"Luck does as well about {matched / 10:g}% of the time."
    return Problem(
        "A lot decided who revised with music, and they did better. Luck matched the gap in "
        f"{matched} of 1,000 shuffles. What do you make of the result?",
        _VERDICTS[not rare],
        choices=_VERDICTS,
        slips=wrong,
        hint="Is that rare, or is it the kind of thing that luck often does?",
        solution=f"The p-value is about {matched / 10:g}%, which is {'not ' * (not rare)}rare.",
    )


def the_conclusion(rng: Random) -> Problem:
    helps, luck, unfair = _CONCLUSIONS
    answer = pick(_CONCLUSIONS, rng)
    matched = some(rng, 180, 420) if answer == luck else some(rng, 2, 15)
    by_lot = pick((True, False), rng) if answer == luck else answer == helps
    who = "A lot decided who revised" if by_lot else "Some students chose to revise"
    often = f"Luck does as well about {matched / 10:g}% of the time"
    wrong = {
        helps: "They chose for themselves, so the groups may differ in other ways.",
        unfair: "A lot made the groups, so only luck and the music can explain the gap.",
    }
    wrong |= dict.fromkeys((helps, unfair) if answer == luck else (luck,), f"{often}.")
    why = {
        helps: "That is rare, and a lot made the groups, so it points to the music.",
        luck: "That is not rare.",
        unfair: "That is rare, but keen students may be the ones who chose music.",
    }
    return Problem(
        f"{who} with music, and they did better. Luck matched the gap in {matched} of 1,000 "
        "shuffles. What do you make of the result?",
        answer,
        choices=_CONCLUSIONS,
        slips=wrong,
        hint="Does luck often do as well? If not, who decided on the groups?",
        solution=f"{often}. {why[answer]}",
    )


def a_clean_sweep(rng: Random) -> Problem:
    fed, others = some(rng, 2, 4), some(rng, 3, 6)
    answer = P(random_hand({"grew": fed, "died": others}, fed).count("grew") == fed)
    return Problem(
        f"All {fed} fed plants grew, and all {others} unfed ones died. If food made no difference, "
        "what is the chance that the lot would put every grower in the fed group?",
        answer,
        slips={
            Fraction(fed, fed + others) ** fed: "A plant that has been picked does not go back.",
            Fraction(fed, fed + others): "That is for one plant only.",
        },
        hint="In how many ways could the lot have chosen the fed group?",
        solution=f"There are C({fed + others}, {fed}) = {comb(fed + others, fed)} ways to choose "
        f"the group, and just one holds all the growers.\nSo the chance is {answer}.",
    )


def every_shuffle(rng: Random) -> Problem:
    grew, died = some(rng, 2, 4), some(rng, 3, 5)
    lots, ways = comb(grew + died, 2), (comb(died, 2), grew * died, comb(grew, 2))
    fed = random_hand({"grew": grew, "died": died}, 2).count("grew")
    table = Problem(
        "Suppose that food does nothing. Fill in the chance that 0, 1 or 2 fed plants grow.",
        distribution(fed.named("fed plants that grow")),
        hint="How many pairs could the lot pick? Count those with no grower, one and two.",
        solution=f"There are {lots} pairs: {ways[0]} with no grower, {ways[1]} with one and "
        f"{ways[2]} with two.\nDivide each by {lots}.",
    )
    p_value = Problem(
        "In fact, both fed plants grew. What is the p-value?",
        Fraction(ways[2], lots),
        hint="Which results in your table are at least as good as the real one?",
        solution=f"Only 2 is as good, so the p-value is {ways[2]}/{lots}.",
    )
    return Problem(
        f"A lot picks two of {grew + died} plants to be fed. In all, {grew} plants grow.",
        parts={"a": table, "b": p_value},
    )


def _p_value(work: Any) -> str:
    for real, shuffled, share in (
        (8, [5, 8, 6, 9], 0.5),
        (7, [4, 5, 6], 0),
        (3, [3, 1, 2, 2], 0.25),
    ):
        said = work(real, shuffled)
        if not (isinstance(said, Real) and isclose(said, share)):
            return f"For {real} and {shuffled} you gave {said!r}, not {share}. A tie counts too."
    return ""


EXERCISES = [
    the_gap,
    by_luck_alone,
    read_the_shuffles,
    the_conclusion,
    a_clean_sweep,
    every_shuffle,
]
CODING = {"p-value": of_a_function(_p_value)}
