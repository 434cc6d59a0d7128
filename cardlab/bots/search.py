"""Means and margins from imagined games, in which every move met the same guesses and luck."""

from collections.abc import Callable, Sequence
from math import fsum, hypot, sqrt
from statistics import median_low
from typing import NamedTuple

from cardlab.engine import Move
from cardlab.ui.estimates import Z

_FEW = 20  # with fewer playouts than this, a move's own spread is not to be trusted
_OWN_WEIGHT = 0.1  # how far a glance at a move counts, against the average of all such moves


class Ending(NamedTuple):
    """How one imagined game went, and the effort that it took, in moves."""

    chance: float
    points: float
    effort: float


class Rating(NamedTuple):
    value: float
    error: float = 0
    gap_error: float = 0  # the margin of its distance from the best move
    rough: bool = False  # it was only glanced at


def ratings(
    endings: dict[Move, list[Ending]], value: Callable[[Ending], float]
) -> dict[Move, Rating]:
    """Means and margins. Each move is measured from the winner, on the guesses that both met."""
    values = {move: list(map(value, own)) for move, own in endings.items()}
    winner = next(iter(values.values()))
    top, top_error = estimate(winner)
    usual_spread = sqrt(2) * _spread(winner)
    rated: dict[Move, Rating] = {}
    for move, own in values.items():
        gaps = [mine - theirs for mine, theirs in zip(own, winner, strict=False)]
        gap, gap_error = estimate(gaps, usual_spread if len(own) < _FEW else 0)
        if len(own) == len(winner):
            rated[move] = Rating(*estimate(own), gap_error)
        else:  # a move that dropped out early may not pass the winner on a few lucky guesses
            rated[move] = Rating(top + min(gap, 0), hypot(top_error, gap_error), gap_error)
    return rated


def glances(values: dict[Move, list[float]], raced: list[float]) -> dict[Move, Rating]:
    """Rate moves that rules of thumb kept out of the race, from a few playouts each.

    So few are mostly luck, so each figure stays near the average of them all. The margin takes
    such moves to differ from each other by a quarter as much as single playouts do.
    """
    together = [value for own in values.values() for value in own]
    usual, usual_error = estimate(together)
    start = min(usual, median_low(raced))  # the rules of thumb count for something too
    error = hypot(usual_error, usual - start, Z * _spread(together) / 4)
    rated = {}
    for move, own in values.items():
        value = start + _OWN_WEIGHT * (fsum(own) / len(own) - usual)
        rated[move] = Rating(min(value, max(raced)), error, error, rough=True)
    return rated


def estimate(values: Sequence[float], least_spread: float = 0) -> tuple[float, float]:
    """A mean and its 95% margin, which is never 0: what has not happened yet still might."""
    count = len(values)
    error = Z * max(_spread(values), least_spread) / sqrt(count)
    return fsum(values) / count, max(error, 3 / (count + 3))


def _spread(values: Sequence[float]) -> float:
    mean = fsum(values) / len(values)
    return sqrt(fsum((value - mean) ** 2 for value in values) / max(1, len(values) - 1))
