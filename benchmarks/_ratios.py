"""What the benchmarks of odds share."""

import time
from collections.abc import Callable
from fractions import Fraction
from statistics import median
from typing import Any

import cardlab as cl
from cardlab.odds import TooManyToCount

ROUNDS = 7


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def ratio(slow: Callable[[], object], quick: Callable[[], object]) -> float:
    """The two take turns, so that a busy moment slows both."""
    return median(seconds(slow) / seconds(quick) for _ in range(ROUNDS))


def chances(die: Any) -> dict[Any, Fraction]:
    return {value: die.probability(value) for value in die}


def forget(*evaluators: Any) -> None:
    """icepool's shared evaluators remember their answers. A new cardlab question knows none."""
    for evaluator in evaluators:
        vars(evaluator).pop("_cache", None)


def dealing(event: Any, trials: int) -> Callable[[], object]:
    return lambda: cl.simulate(event, trials, seed=1, progress=False)


def refusal(question: Any) -> float:
    start = time.process_time()
    try:
        cl.distribution(question)
    except TooManyToCount:
        return time.process_time() - start
    raise AssertionError(f"{question} was counted, so it no longer measures a refusal.")
