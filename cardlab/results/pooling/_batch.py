"""Results that arrived together, each with whether it counts and why."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from cardlab.screens.explorers.class_results import Result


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
    # These depend on all the other lines, and the collection sets them.
    repeats: "Line | None" = None
    doubt: str = ""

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
