"""The standings as they are drawn: a rung for each number of points, and who is on it."""

from collections.abc import Callable, Mapping
from itertools import groupby

from cardlab.classroom.tournament.standings import Standing, ordinal
from cardlab.text.wording import counted
from cardlab.ui.nodes import Child, Node, el

_MOST_NAMES = 18  # on one rung


def ladder(
    standings: Mapping[int, Standing], name_of: Callable[[int], str] | None, you: int | None = None
) -> Node:
    """With no `name_of`, students are only counted."""
    rungs = []
    for standing, students in groupby(standings, standings.__getitem__):
        rungs.append(
            el(
                "li",
                el("b", ordinal(standing.place)),
                el("span.cl-cup-points", counted(standing.points, "point")),
                el(".cl-cup-names", _names(list(students), name_of, you)),
                data_top=standing.place == 1 and standing.points > 0,
            )
        )
    return el("ol.cl-cup-ladder", rungs, aria_label="Standings")


def _names(students: list[int], name_of: Callable[[int], str] | None, you: int | None) -> Child:
    others = [student for student in students if student != you]
    names = sorted(map(name_of, others), key=in_order)[:_MOST_NAMES] if name_of else []
    unnamed, mine = len(others) - len(names), you in students
    rest = f"and {unnamed} more" if names or mine else counted(unnamed, "student")
    return [
        mine and el("b.cl-cup-you", "You"),
        [[" ", el("bdi", name)] for name in names],
        unnamed > 0 and [" ", el("i", rest)],
    ]


def in_order(name: str) -> tuple[str, int, str]:
    """Alphabetical, but with "Student 9" before "Student 10"."""
    return name.rstrip("0123456789").casefold(), len(name), name
