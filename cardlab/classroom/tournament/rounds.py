"""A tournament's rounds: who is paired, what each table came to, and cutting a round short."""

import time
from random import Random
from typing import NamedTuple

from cardlab.classroom.games.live_table import FinishedGame, LiveTable
from cardlab.classroom.games.seating import Seating
from cardlab.classroom.room import Room
from cardlab.classroom.tournament.pairing import pair
from cardlab.classroom.tournament.standings import Meeting, Standing, standings
from cardlab.results.store import Row
from cardlab.text.refusal import Refusal

MOST_ROUNDS = 8
_HURRIED_PACE = 0.05
_REDRAWS_A_SECOND = 20  # of phones that only wait for the standings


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
