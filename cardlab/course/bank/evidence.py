"""Exam-style exercises on what a sample shows."""

from fractions import Fraction
from random import Random

from cardlab.course._shared import some
from cardlab.course.bank._parts import credible, question
from cardlab.course.bank.distributions import at_least, binomial
from cardlab.engine import pick, shuffled
from cardlab.questions.problem import Problem

_REJECT = "There is evidence that it has gone up"
_KEEP = "There is not enough evidence that it has gone up"
_PROVED = "The test proves that it has stayed the same"


def fish_in_a_lake(rng: Random) -> Problem:
    tagged, found, scale = 10 * some(rng, 3, 8), some(rng, 3, 8), some(rng, 5, 9)
    caught, fish = found * scale, tagged * scale
    estimate = Problem(
        "Estimate the number of fish in the lake.",
        fish,
        marks=3,
        slips={tagged + caught - found: "That counts only the fish that were seen."},
        hint="The share with tags should be about the same in the lake as in the second catch.",
        solution=f"{found}/{caught} = 1/{scale} of the second catch have tags.\n"
        f"So {tagged} is about 1/{scale} of the lake’s fish, and {tagged} × {scale} = {fish}.",
    )
    why = Problem(
        "State one assumption that you made.",
        marks=1,
        solution="1 mark for any one of: the number of fish did not change; no tags came off; the "
        "tagged fish mixed with the rest; every fish was equally likely to be caught.",
    )
    return question(
        f"A ranger catches {tagged} fish in a lake, tags them and lets them go. A week later she "
        f"catches {caught} fish, and finds that {found} of them have tags.",
        estimate,
        why,
    )


def soup_of_the_day(rng: Random) -> Problem:
    asked, percent = pick((20, 25, 30), rng), pick((20, 25, 30, 40), rng)
    chances, level = binomial(asked, percent), Fraction(1, 20)
    critical = next(k for k in range(asked) if sum(chances[k:]) < level)
    chose, p = critical + some(rng, -2, 1), percent / 100
    conclusion = Problem(
        "What should the café conclude about $p$, at the 5% level?",
        lambda a: _REJECT if credible(a) < level else _KEEP,
        choices=shuffled((_REJECT, _KEEP, _PROVED), rng),
        slips={_PROVED: "A test can fail to find a change, but cannot prove that there is none."},
        hint="Compare your p-value with the significance level.",
        solution=f"The p-value is {'less' if chose >= critical else 'more'} than 0.05, so "
        f"{'reject' if chose >= critical else 'do not reject'} H₀.",
    )
    return question(
        f"In the past, {percent}% of a café’s customers chose soup. With a new recipe, {chose} of "
        f"a random sample of {asked} choose it. The café tests H₀: $p = {p}$ against "
        f"H₁: $p > {p}$, where $p$ is the proportion who now choose soup.",
        at_least("Find the p-value", chose, chances, f"B({asked}, {p}), if H₀ is true"),
        conclusion,
    )


EXERCISES = {fish_in_a_lake: ("Fish in a lake", 2), soup_of_the_day: ("A binomial test", 3)}
