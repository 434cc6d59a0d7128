"""For games of several rounds: imagine only this one, and take the rest from a store of rounds."""

from functools import lru_cache
from operator import add
from random import Random
from typing import Any, TypeAlias

from cardlab.bots.advice import Measure
from cardlab.bots.coach import Coach, result
from cardlab.engine import Game, best_seats, pick
from cardlab.engine.position import P

RoundTotals: TypeAlias = tuple[int, ...]
_ROUNDS_KEPT = 100
_FUTURES = 4


class RoundsCoach(Coach[P]):
    measure: Measure = "points"
    meaning = "Expected points ahead of the others’ average, once this round is over"
    assumes = "It assumes that from here on, everyone plays much as the Tips say."

    def stops(self, now: Any) -> bool:
        return bool(now.round != self.now.round)  # type: ignore[attr-defined]

    def chance(self, end: Any, rng: Random) -> float:
        if end.player is None:
            return super().chance(end, rng)
        futures = [self.winners_later(end, rng) for _ in range(_FUTURES)]
        return sum(result(each, self.me, self.game.players) for each in futures) / _FUTURES

    def winners_later(self, start: Any, rng: Random) -> tuple[int, ...]:
        scores = start.scores
        for _ in range(start.round, self.game.round_count):
            end, shift = self.some_round(rng)
            scores = tuple(map(add, scores, turned(end.scores, shift)))
        return best_seats(scores)

    def some_round(self, rng: Random) -> tuple[P, int]:
        """How a first round once ended, and how far to turn the table, since no seat is special."""
        return pick(_first_rounds(type(self), self.game), rng), pick(range(self.game.players), rng)


def turned(by_seat: RoundTotals, shift: int) -> RoundTotals:
    return by_seat[shift:] + by_seat[:shift]


@lru_cache(maxsize=4)
def _first_rounds(expert: Any, game: Game[Any]) -> list[Any]:
    ends, rng = [], Random(0)
    for seed in range(_ROUNDS_KEPT):
        state = game.deal(seed)
        coach = expert(state.view(0), rng)
        while not (state.over or coach.stops(state.position)):
            state = state.play(coach.imagine(state.position, rng))
        ends.append(state.position)
    return ends
