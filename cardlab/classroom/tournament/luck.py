"""The points that luck alone would give, beside the room's.

By luck alone, each round has the results that it really had, draws included, but they fall to its
tables and seats at random. A student's chances are then the same whoever they meet, so the average
over all such tournaments can be counted exactly.

There is no verdict on skill. Where winners meet winners, half of them lose however good they are,
so the points spread in much the same way in a game of pure skill.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence

from cardlab.classroom.tournament.standings import Round
from cardlab.text.numbers import formatted, nearest_whole
from cardlab.text.wording import counted
from cardlab.ui.nodes import Node, el

_MOST_WITH_ROOM = 7  # pairs of bars


def spreads(
    rounds: Sequence[Round], students: Collection[int]
) -> tuple[Counter[int], dict[int, float]]:
    """How many students have each number of points: in the room, and on average by luck."""
    results: list[Counter[int]] = []  # for each round, how many seats earned each number of points
    played, points = defaultdict[int, list[int]](list), Counter[int]()
    for number, tables in enumerate(rounds):
        results.append(Counter())
        for meeting in (meeting for meeting in tables if meeting.winners is not None):
            for seat, student in enumerate(meeting.seats):
                results[number][meeting.points(seat)] += 1
                if student is not None and student in students:
                    played[student].append(number)
                    points[student] += meeting.points(seat)
    luck = defaultdict[int, float](float)
    for numbers, alike in Counter(map(tuple, played.values())).items():
        for total, chance in _totals([results[number] for number in numbers]).items():
            luck[total] += alike * chance
    return Counter(points.values()), dict(luck)


def _totals(results: list[Counter[int]]) -> dict[int, float]:
    chances = {0: 1.0}
    for result in results:
        before, chances = chances, defaultdict(float)
        for total, chance in before.items():
            for earned, seats in result.items():
                chances[total + earned] += chance * seats / result.total()
    return chances


def sentence(room: Mapping[int, int], luck: Mapping[int, float]) -> str:
    best = max(room)
    as_many = sum(students for points, students in luck.items() if points >= best)
    would = "would do as well" if best < max(luck) else "would"
    start = f"{room[best]} of you reached {counted(best, 'point')}. By luck alone,"
    if as_many >= 2 / 3:
        return f"{start} about {nearest_whole(as_many)} {would}."
    once = f"about once in {max(2, nearest_whole(1 / as_many)):,} tournaments"
    return f"{start} someone {would} {once}."


def luck_picture(rounds: Sequence[Round], students: Collection[int]) -> Node:
    room, luck = spreads(rounds, students)
    heading = el("h2", "How much of it is luck?")
    if not any(room):
        return el(".cl-luck", heading, el("p", "This is drawn once somebody has points."))
    tallest = max(*room.values(), *luck.values())

    def bar(whose: str, students: float) -> Node:
        label = (
            formatted(students, ".1f").removesuffix(".0")
            if students < 10
            else formatted(students, ".0f")
        )
        height = f"height:{students / tallest:.1%}"
        return el(".cl-luck-bar", el("span", label), style=height, data_whose=whose)

    totals = sorted(luck)
    crowded = len(totals) > _MOST_WITH_ROOM
    said = [
        f"{counted(n, 'point')}: {room[n]} here, {formatted(luck[n], '.1f')} by luck"
        for n in totals
    ]
    return el(
        ".cl-luck",
        heading,
        el(
            "p.cl-luck-key",
            el("span", "Students in this room", data_whose="room"),
            el("span", "By luck alone, on average", data_whose="luck"),
        ),
        el(
            ".cl-luck-chart",
            [
                el(
                    "div",
                    el(".cl-luck-pair", bar("room", room[n]), bar("luck", luck[n])),
                    el("b", n if crowded else counted(n, "point")),
                )
                for n in totals
            ],
            data_crowded=crowded,
            role="img",
            aria_label=f"Students with each number of points. {'; '.join(said)}",
        ),
        crowded and el("p.cl-luck-axis", "points", aria_hidden=True),
        el("p.cl-luck-sentence", sentence(room, luck)),
        el(
            "p.cl-luck-note",
            "Skill may have helped too. When winners play winners, it gives much the same shape.",
        ),
    )
