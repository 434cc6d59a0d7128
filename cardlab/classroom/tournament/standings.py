"""A tournament's games as plain data, the points and places that they give, and their ladder."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from cardlab.text.wording import counted
from cardlab.ui.nodes import Child, Node, el

WIN, SHARED = 2, 1
SCORING = f"A win is {WIN} points. A draw or a shared win is {SHARED}."
VERBS = {"win": "won", "shared win": "shared the win", "draw": "drew", "loss": "lost"}
_MOST_NAMES = 18  # on one rung


class Meeting(NamedTuple):
    """One table in one round."""

    seats: Sequence[int | None]  # a student, or None for a bot
    first: int = 0  # the seat that moves first
    winners: Sequence[int] | None = None  # seats, once it is over. With none, it is a draw

    def points(self, seat: int) -> int:
        if self.winners is None or (self.winners and seat not in self.winners):
            return 0
        return WIN if len(self.winners) == 1 else SHARED

    def result(self, seat: int) -> str:
        if self.winners is None:
            return "unfinished"
        if len(self.winners) in (0, len(self.seats)):
            return "draw"
        return {WIN: "win", SHARED: "shared win", 0: "loss"}[self.points(seat)]


Round = Sequence[Meeting]


class Standing(NamedTuple):
    points: int
    place: int  # one more than the number of students with more points
    shared: bool

    @property
    def place_in_words(self) -> str:
        return "joint " * self.shared + ordinal(self.place)


def standings(rounds: Iterable[Round], students: Iterable[int]) -> dict[int, Standing]:
    """Best first. It has those of the students who have had a table."""
    counts, points = set(students), Counter[int]()
    for meeting in (meeting for tables in rounds for meeting in tables):
        for seat, student in enumerate(meeting.seats):
            if student is not None and student in counts:
                points[student] += meeting.points(seat)
    found: dict[int, Standing] = {}
    for total in sorted(set(points.values()), reverse=True):
        level = sorted(student for student in points if points[student] == total)
        found |= dict.fromkeys(level, Standing(total, len(found) + 1, len(level) > 1))
    return found


def ordinal(number: int) -> str:
    """
    >>> [ordinal(number) for number in (1, 2, 3, 4, 11, 12, 21, 113)]
    ['1st', '2nd', '3rd', '4th', '11th', '12th', '21st', '113th']
    """
    last = 0 if number % 100 in (11, 12, 13) else number % 10
    return f"{number}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(last, 'th') }"


def ladder(
    standings: Mapping[int, Standing], name_of: Callable[[int], str] | None, you: int | None = None
) -> Node:
    """A rung for each number of points. With no `name_of`, those on it are only counted."""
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
