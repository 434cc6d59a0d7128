"""Who sits with whom in the next round: Swiss pairing, for tables of any size.

In order of importance: bots are shared out, nobody meets the same person twice, students meet
others on the same points, and the first move is shared out.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import combinations, product
from random import Random

from cardlab.classroom.tournament.standings import Round, standings

_NEARBY = 24  # how far down the standings to look for an opponent
_EFFORT = 400  # attempts times students: only a small room has trouble avoiding repeats


def pair(
    students: Collection[int], size: int, earlier: Sequence[Round], rng: Random
) -> list[list[int | None]]:
    """Tables of `size`, each in its order of play. None is a bot."""
    if not students:
        return []
    past = _Past(students, earlier)
    attempts = []
    for attempt in range(1 + _EFFORT // len(students)):
        attempts.append(past.groups(size, rng, blur=attempt / 4))
        if not any(map(past.repeats, attempts[-1])):
            break
    best = min(attempts, key=lambda groups: sum(map(past.repeats, groups)))
    return [past.in_order_of_play(group, size, rng) for group in best]


class _Past:
    def __init__(self, students: Collection[int], rounds: Sequence[Round]) -> None:
        self.students = sorted(students)
        self.points = Counter({s: each.points for s, each in standings(rounds, students).items()})
        self.met = Counter[tuple[int, int]]()
        self.bot_games = Counter[int]()
        self.firsts = defaultdict[int | None, int](int)  # above a fair share, or below it
        for meeting in (meeting for tables in rounds for meeting in tables):
            people = [student for student in meeting.seats if student is not None]
            self.met.update(product(people, people))
            for student in people:
                went_first = meeting.seats[meeting.first] == student
                self.firsts[student] += len(meeting.seats) * went_first - 1
                self.bot_games[student] += None in meeting.seats

    def repeats(self, group: Sequence[int]) -> int:
        """Squared, so that a third meeting is worse than two second ones."""
        return sum(self.met[two] ** 2 for two in combinations(group, 2))

    def groups(self, size: int, rng: Random, blur: float) -> list[list[int]]:
        """`blur` is how many points a student may be moved by, to find new opponents."""
        shuffled = rng.sample(self.students, len(self.students))
        ranked = sorted(shuffled, key=lambda student: rng.random() * blur - self.points[student])
        tables = -(-len(ranked) // size)
        # As few bots at a table as can be.
        sizes = [len(range(table, len(ranked), tables)) for table in range(tables)]
        short = [each for each in sizes if each < size]
        lowest_first = ranked[::-1]
        due_a_bot = sorted(lowest_first, key=self.bot_games.__getitem__)[: sum(short)]
        with_bots = [student for student in ranked if student in due_a_bot]
        others = [student for student in ranked if student not in due_a_bot]
        full = self._grouped(others, sizes[: tables - len(short)], by_points=not blur)
        return full + self._grouped(with_bots, short, by_points=not blur)

    def _grouped(self, waiting: list[int], sizes: list[int], by_points: bool) -> list[list[int]]:
        groups = []
        for size in sizes:
            group = [waiting.pop(0)]
            while len(group) < size:
                group.append(self._best_to_join(group, waiting[:_NEARBY], by_points))
                waiting.remove(group[-1])
            groups.append(group)
        for group in groups:
            while self.repeats(group) and self._swap_someone(group, groups):
                pass
        return groups

    def _best_to_join(self, group: list[int], nearby: list[int], by_points: bool) -> int:
        def cost(student: int) -> tuple[int, int, int]:
            gap = abs(self.points[student] - self.points[group[0]])
            # One who is owed the first move goes well with one who is not.
            owed = abs(sum(self.firsts[each] for each in (*group, student)))
            return gap * by_points, self.repeats([*group, student]), owed * by_points

        return min(nearby, key=cost)

    def _swap_someone(self, group: list[int], groups: list[list[int]]) -> bool:
        """With the table nearest in points at which that leaves fewer repeats."""
        points = sum(self.points[student] for student in group)
        others = [other for other in groups if other is not group]
        others.sort(key=lambda other: abs(sum(self.points[student] for student in other) - points))
        for other in others[:_NEARBY]:
            before = self.repeats(group) + self.repeats(other)
            for mine, theirs in product(range(len(group)), range(len(other))):
                group[mine], other[theirs] = other[theirs], group[mine]
                if self.repeats(group) + self.repeats(other) < before:
                    return True
                group[mine], other[theirs] = other[theirs], group[mine]
        return False

    def in_order_of_play(self, group: list[int], size: int, rng: Random) -> list[int | None]:
        seats: list[int | None] = [*group, *[None] * (size - len(group))]
        rng.shuffle(seats)
        first = seats.index(min(seats, key=self.firsts.__getitem__))
        return seats[first:] + seats[:first]
