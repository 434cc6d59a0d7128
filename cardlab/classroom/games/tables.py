"""Friendly games: the room is dealt into tables, or students invite each other."""

import random
from collections.abc import Container, Iterable, Sequence
from functools import partial
from itertools import count
from math import ceil
from pathlib import Path

from cardlab.classroom.games.lobby import Lobby
from cardlab.classroom.games.seating import Seating
from cardlab.classroom.games.steering import table_list
from cardlab.results.store import Json
from cardlab.text.wording import counted, listed
from cardlab.ui.nodes import Child, button, el

_NO_TABLE_YET = "No other table has a free seat yet. You will be seated as soon as one does."


class ClassTables(Seating):
    """The plan also has the `seating`: "random" or "invite"."""

    def __init__(self, plan: Json) -> None:
        super().__init__(plan)
        self._lobby = Lobby(self) if plan.get("seating") == "invite" else None
        self._asking = False  # whether the teacher means to drop the games in progress

    def prepare(self, notebooks: Path) -> None:
        super().prepare(notebooks)
        self.plan.setdefault("title", f"{self.game.title}, against each other")

    # Finding everyone a seat.

    def welcome(self) -> None:
        if self._lobby:
            self._lobby.tell_hosts()
            return
        waiting = [s for s in self.unseated() if not self._take_a_bots_seat(s)]
        while waiting:
            group, met = set[int](), set[int | None]()  # met: by any of the group, last game
            for student in waiting:
                if student not in met and group.isdisjoint(last := self._last_met(student)):
                    group.add(student)
                    met.update(last)
            waiting = [student for student in waiting if student not in group]
            # Someone who has left a table of bots would only be given its like again.
            if len(group) > 1 or not self._has_left_bots(min(group)):
                self._deal(group, {game.table for game in map(self.last_game_of, group) if game})

    def _last_met(self, student: int) -> Sequence[int | None]:
        game = self.last_game_of(student)
        return game.students if game else ()

    def _has_just_met(self, student: int, seats: Iterable[int | None]) -> bool:
        """Whether one at a table was in this student's last game, or the student in theirs."""
        own = self._last_met(student)
        return any(each in own or student in self._last_met(each) for each in filter(None, seats))

    def _has_left_bots(self, student: int) -> bool:
        game = self.last_game_of(student)
        return game is not None and {*game.students} <= {student, None}

    def _take_a_bots_seat(self, student: int) -> bool:
        """In the newest game that has nobody whom they have just left, or who shares a device."""
        doubles = self.room.places.sharing_with(student) & self.room.students.keys()
        for number in sorted(self.tables, key=lambda each: -self.tables[each].deal):
            seats, bots = list(self.tables[number].students), self.tables[number].bots
            free = [seat for seat, sitter in enumerate(seats) if not self.is_in(sitter)]
            is_open = free and self.in_play(number) and doubles.isdisjoint(seats)
            if is_open and not self._has_just_met(student, seats):
                seats[free[0]] = student
                self.change(number, students=seats, bots=[seat for seat in bots if seat != free[0]])
                return True
        return False

    def _deal(self, students: Iterable[int], not_at: Container[int] = ()) -> None:
        """The tables are as even as they can be, and a bot is as likely as anyone to go first."""
        shuffler = random.Random(self.seed("seats", self.records.get("deals", 0)))
        everyone: list[int | None] = [*sorted(students)]
        shuffler.shuffle(everyone)
        tables = ceil(len(everyone) / self.game.players)
        everyone += [None] * (tables * self.game.players - len(everyone))
        for table in range(tables):
            number = next(n for n in count(1) if n not in self.tables and n not in not_at)
            self.seat(shuffler.sample(everyone[table::tables], self.game.players), number)

    def _deal_the_room(self, sure: bool = False) -> None:
        self._asking = not sure and any(map(self.in_play, self.tables))
        if not self._asking:
            for number in list(self.tables):
                self.close(number)
            self._deal_the_rest()

    def _deal_the_rest(self) -> None:
        waiting = self.unseated()
        if self._lobby:
            self._lobby.clear()
        self._deal(waiting)

    # What a student sees.

    def without_table(self, student: int) -> Child:
        if self._lobby:
            return self._lobby.draw(student)
        if not self._has_left_bots(student):
            return super().without_table(student)
        return el(
            ".cl-tables-note",
            el("p", _NO_TABLE_YET, role="status"),
            button("Play the computer again", partial(self._play_bots, student)),
        )

    def _play_bots(self, student: int) -> None:
        if self.table_of(student) is None:
            self._deal([student])

    def after_game(self, student: int) -> Child:
        leave = button("Find another table", partial(self._leave, student))
        number = self.table_of(student) or 0
        places = self.tables[number]
        again = [each for each in places.again if each in places.students]
        played = self.records[f"game {places.deal}"]["students"]
        gone = [each for each in played if each and each not in places.students]
        if student in again:
            note = f"Waiting for {self._names(self._undecided(number))}…"
        elif gone:
            note = f"Left the table: {self._names(gone)}. Bots will fill empty seats."
        else:
            note = f"Ready for another game: {self._names(again)}." if again else ""
        ask = button("Play again", partial(self._ask_again, student), main=True)
        return el(
            ".cl-tables-note", el("p", note, role="status"), student not in again and ask, leave
        )

    def _names(self, students: Iterable[int]) -> str:
        return listed([self.name(student) for student in students])

    def _undecided(self, number: int) -> list[int]:
        places = self.tables[number]
        return [s for s in places.students if s and self.is_in(s) and s not in places.again]

    def _ask_again(self, student: int) -> None:
        if number := self.table_of(student):
            self.change(number, again=[*self.tables[number].again, student])
            self._deal_if_agreed(number)

    def _leave(self, student: int) -> None:
        if number := self.table_of(student):
            self.unseat(student)
            self._deal_if_agreed(number)

    def _deal_if_agreed(self, number: int) -> None:
        """Everyone moves round one seat, so that they take turns to go first."""
        if number in self.tables and not self._undecided(number):
            first, *others = (s if self.is_in(s) else None for s in self.tables[number].students)
            if first or any(others):
                self.seat([*others, first], number)
                self.room.behind.update(self.unseated())  # a bot's seat may be theirs to take
            else:
                self.close(number)

    # What the teacher and the room see.

    def controls(self) -> Child:
        waiting = self.unseated()
        rest = bool(waiting) and [
            button("Deal them into tables", self._deal_the_rest),
            el("p", f"{counted(len(waiting), 'student')} with no table."),
        ]
        buttons: Child = [button("Deal the room again", self._deal_the_room), rest]
        if self._asking:
            playing = counted(sum(map(self.in_play, self.tables)), "game")
            buttons = [
                el("p", f"That drops {playing} in progress.", role="alert"),
                button("Drop and deal", partial(self._deal_the_room, True)),
                button("Keep playing", partial(setattr, self, "_asking", False), data_focus=True),
            ]
        return el(".cl-tables", el(".cl-tables-note", buttons), table_list(self))

    def board(self) -> Child:
        if self.shown:
            return self.spectate(self.shown)
        playing = counted(sum(map(self.in_play, self.tables)), "table")
        return self.summary((), f" {playing} in play.")

    def summary(self, everyone: Sequence[Json], more: str = "") -> Child:
        total = el("p.cl-pool-total", f"{counted(len(self.games), 'game')} finished.{more}")
        return el(".cl-pool", total, bool(self.games) and self.going_first())
