"""Which steps are open to students. Steps are counted from 0."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from cardlab.results.store import Json

TOGETHER, RANGE, FREE = "together", "range", "free"


class Pace(NamedTuple):
    """A class's file stores these, field by field."""

    mode: str = TOGETHER
    first: int = 0
    last: int = 0

    def opens(self, step: int) -> bool:
        return self.first <= step <= self.last

    def nearest(self, step: int) -> int:
        return min(max(step, self.first), self.last)


def step_of(done: Json, paces: Sequence[Any]) -> int:
    """Where they last were, moved by each change of pace since, even if they were offline."""
    step: int = done.get("step", 0)
    for pace in paces[done.get("paces", 0) :]:
        step = Pace(*pace).nearest(step)
    return step
