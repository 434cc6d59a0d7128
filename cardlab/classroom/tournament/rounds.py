"""A tournament's rounds: who is paired, what each table came to, and cutting a round short."""

import time
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import combinations, product
from random import Random
from typing import NamedTuple

from cardlab.classroom.games.live_table import FinishedGame, LiveTable
from cardlab.classroom.games.seating import Seating
from cardlab.classroom.room import Room
from cardlab.classroom.tournament.standings import Meeting, Round, Standing, standings
from cardlab.results.store import Row
from cardlab.text.refusal import Refusal

MOST_ROUNDS = 8
_HURRIED_PACE = 0.05
_REDRAWS_A_SECOND = 20  # of phones that only wait for the standings
_NEARBY = 24  # how far down the standings to look for an opponent
_EFFORT = 400  # attempts times students: only a small room has trouble avoiding repeats


class Sitting(NamedTuple):
    """One student's part in one round."""

    table: int
    seat: int
    seats: list[int | None]
    over: bool
    result: str
    points: int
    game: FinishedGame | None  # None while it is played, or if it was stopped


class Results(NamedTuple):
    rounds: list[list[Meeting]]
    sittings: dict[int, dict[int, Sitting]]  # by student, and then by the number of the round
    standings: dict[int, Standing]
    playing: list[int]  # the tables that this round waits for


class Rounds(Seating):
    """The plan has the number of `rounds`. The record "round 2" has that round's tables."""

    def enter(self, room: Room, row: Row) -> None:
        self._known: tuple[object, Results] | None = None
        super().enter(room, row)

    # Where things stand.

    @property
    def round(self) -> int:
        """It is 0 until the first is paired."""
        return int(self.records.get("round", 0))

    @property
    def last_round(self) -> int:
        return int(self.records.get("last round", int(self.plan["rounds"])))

    @property
    def over(self) -> bool:
        return self.round >= self.last_round and not self.so_far.playing

    @property
    def hurried(self) -> bool:
        return self.records.get("hurried") == self.round

    @property
    def so_far(self) -> Results:
        """Worked out again only after a change, since every phone's drawing asks for it."""
        room = self.room
        stage = self.records.get("deals"), len(self.games), len(self.tables), room.shape
        if self._known is None or self._known[0] != stage:
            self._known = stage, self._results()
        return self._known[1]

    def _results(self) -> Results:
        games = {(game.about["round"], game.table): game for game in self.games}
        rounds, playing, here = list[list[Meeting]](), [], self.room.students
        sittings: dict[int, dict[int, Sitting]] = {}
        for number in range(1, self.round + 1):
            rounds.append([])
            for table, seats in enumerate(self.records[f"round {number}"], 1):
                if game := games.get((number, table)):
                    meeting = Meeting(seats, game.first, game.winners)
                elif number == self.round and table in self.tables:
                    meeting = Meeting(seats)
                    playing += [table] * any(student in here for student in seats)
                else:
                    meeting = Meeting(seats, winners=[])  # stopped, so a draw
                rounds[-1].append(meeting)
                over = meeting.winners is not None
                for seat, student in enumerate(seats):
                    if student is not None:
                        result, points = meeting.result(seat), meeting.points(seat)
                        sitting = Sitting(table, seat, seats, over, result, points, game)
                        sittings.setdefault(student, {})[number] = sitting
        return Results(rounds, sittings, standings(rounds, here), playing)

    def sittings(self, student: int) -> dict[int, Sitting]:
        return self.so_far.sittings.get(student, {})

    def present(self) -> list[int]:
        return sorted(self.room.online & self.room.students.keys())

    def latecomers(self) -> list[int]:
        return [student for student in self.present() if self.round not in self.sittings(student)]

    def dropped_out(self) -> list[int]:
        seated = (each for table in self.so_far.playing for each in self.people(table).values())
        return [student for student in seated if student not in self.room.online]

    # What the teacher does.

    def start_round(self, number: int) -> None:
        """Pair whoever is here. Someone who is not misses the round, and holds nobody up."""
        if number != self.round + 1 or self.so_far.playing:
            return
        if len(self.present()) < 2:
            raise Refusal("A round needs two students with the class’s page open. Wait for them.")
        for table in list(self.tables):
            self.close(table)
        earlier = self.so_far.rounds
        self.record("round", number)
        self.record("last round", max(number, self.last_round))
        self.record(f"round {number}", [])
        self._pair(self.present(), earlier)
        self.project(None)
        self.room.behind.update(self.room.students)

    def seat_latecomers(self) -> None:
        if self.so_far.playing and not self.hurried:
            self._pair(self.latecomers(), self.so_far.rounds[:-1])

    def _pair(self, students: list[int], earlier: list[list[Meeting]]) -> None:
        before = self.records[key := f"round {self.round}"]
        tables = pair(students, self.game.players, earlier, Random(self.seed(key, len(before))))
        self.record(key, before + tables)
        for table, seats in enumerate(tables, len(before) + 1):
            self.seat(seats, table, round=self.round)
        self.room.active.update(dict.fromkeys(students, time.time()))
        self.simulate()

    def stand_in(self) -> None:
        for student in self.dropped_out():
            self.hand_to_bot(student)

    def hurry(self) -> None:
        """Bots play out every game from where it stands, quickly."""
        for table in self.so_far.playing:
            for student in filter(None, self.tables[table].students):
                self.hand_to_bot(student)
        self.record("hurried", self.round)
        for table in self.so_far.playing:
            self.live(table).wake()

    def call_draws(self) -> None:
        for table in self.so_far.playing:
            self.close(table)
        self._round_ended()

    def stop_here(self) -> None:
        """Make the standings final."""
        if self.round and not self.so_far.playing:
            self.record("last round", self.round)
            self._round_ended()

    def project(self, slide: str | None) -> None:
        """With None, the projector shows whichever slide suits the moment."""
        self.record("slide", slide)
        self.record("shown", None)

    # What the tables ask.

    def live(self, number: int) -> LiveTable:
        live = super().live(number)
        if self.hurried:
            live.session.pace = _HURRIED_PACE
        return live

    def hand_to_bot(self, student: int, handed: bool = True) -> None:
        if self.hurried and not handed:
            raise Refusal("This round has been cut short, so bots are finishing every game.")
        super().hand_to_bot(student, handed)

    def welcome(self) -> None:
        """Those who wait for a table are in the grid, and so do not look idle."""
        for student in self.present():
            if student not in self.room.work:
                self.enrol(student)
        self.simulate()

    def table_ended(self) -> None:
        if not self.so_far.playing:
            self._round_ended()
        else:
            self.soon(len(self.room.online) / _REDRAWS_A_SECOND, self._tell_those_who_wait)

    def _round_ended(self) -> None:
        self.record("slide", None)
        self.room.behind.update(self.room.students)

    def _tell_those_who_wait(self) -> None:
        waiting = (each for each in self.present() if not self.in_play(self.table_of(each) or 0))
        self.room.behind.update(waiting)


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
