"""Results that arrived together, each with whether it counts and why."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any

from cardlab.screens.explorers.class_results import Result
from cardlab.screens.kept import checked, count, fraction_from


@dataclass(eq=False)
class Line:
    """A row of a sheet, a code, or a typed tally."""

    place: str  # such as "Row 3"
    name: str = ""
    result: Result | None = None
    cells: list[str] = field(default_factory=list)
    who: Hashable = field(default_factory=object)  # equal for one person's results
    lateness: tuple[int, int] = (0, 0)
    aside: str = ""  # why it is not taken for a person's result
    problem: str = ""  # why the teacher has to look at it
    tick: bool | None = None  # the teacher's choice, which beats any guess
    # A sheet's row also has these. The first two are in small letters.
    label: str = ""  # its words that may call it a total
    group: str = ""
    time: str = ""  # which a form gave it
    # These depend on all the other lines, and the collection sets them.
    repeats: "Line | None" = None
    doubt: str = ""

    @property
    def counts(self) -> Mapping[str, int]:
        return self.result.counts if self.result else {}

    @property
    def ticked(self) -> bool:
        guess = not (self.aside or self.problem or self.repeats)
        return self.result is not None and (guess if self.tick is None else self.tick)


@dataclass(eq=False)
class Batch:
    title: str
    lines: list[Line] = field(default_factory=list)

    @property
    def problems(self) -> list[str]:
        """While there are any, none of it counts."""
        return []


def keep_result(result: Result | None) -> list[Any]:
    counts, prediction, pick = result or Result({})
    return [dict(counts), "" if prediction is None else str(prediction), pick]


def result_from(kept: list[Any]) -> Result:
    counts, prediction, pick = kept
    return Result(
        {label: count(times) for label, times in counts.items()},
        fraction_from(prediction) if prediction else None,
        checked(pick, str),
    )


def tick_from(kept: Any) -> bool | None:
    return None if kept is None else checked(kept, bool)


def keep_line(line: Line) -> list[Any]:
    """A typed tally, or a hand-in's result, which also says whose it is and how late."""
    whose = [line.who, *line.lateness] if isinstance(line.who, str) else []
    return [line.name, keep_result(line.result), line.tick, *whose]


def line_from(place: str, kept: list[Any]) -> Line:
    name, result, tick, *whose = kept
    line = Line(place, checked(name, str), result_from(result), tick=tick_from(tick))
    if whose:
        who, restarts, deals = whose
        line.who, line.lateness = checked(who, str), (count(restarts), count(deals))
    return line
