"""Students at tables, each on their own device: what friendly games and tournaments share.

The records are "table N" (its `Places`), "moves D" for deal D, "game D" once that is over,
"deals" (how many there have been), "shown" (the table on the projector) and "first player".
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from cardlab.classroom.activity import Activity
from cardlab.classroom.games import first_player
from cardlab.classroom.games.choices import help_allowed, planned_game
from cardlab.classroom.games.first_player import SeatWins
from cardlab.classroom.games.live_table import UNPLAYED, FinishedGame, LiveTable, Places
from cardlab.classroom.progress import (
    VERBS,
    Column,
    GridCell,
    Progress,
    cells_of,
    columns_for,
    marks_of,
)
from cardlab.classroom.room import Room
from cardlab.classroom.searches.worker import can_be_sent
from cardlab.engine import State
from cardlab.results.store import Json, Row
from cardlab.screens.table.session import Session
from cardlab.screens.table.table import Table
from cardlab.screens.table.viewers import Features, Viewer
from cardlab.ui.nodes import Child, Node, button, el
from cardlab.ui.screen import Screen

_TURNS = 999_983  # a student's session has a million for each activity
_TURNS_A_DEAL = 7919


class Seating(Activity):
    """The plan has the `game` and its `options`, and may have a `bot`, `hints` and `reviews`."""

    def __init__(self, plan: Json) -> None:
        super().__init__(plan)
        self.live_tables: dict[int, LiveTable] = {}
        self._watched: tuple[LiveTable, dict[int, str], Table] | None = None
        self._due: set[Callable[[], None]] = set()
        self._simulating = False

    def prepare(self, notebooks: Path) -> None:
        self.game = planned_game(self.plan, notebooks)

    def enter(self, room: Room, row: Row) -> None:
        super().enter(room, row)
        self.tables: dict[int, Places] = {}
        self._numbers: dict[int, int] = {}  # of each student's table
        self.games: list[FinishedGame] = []  # those that are over, in the order that they ended
        self._played: dict[int, list[FinishedGame]] = {}  # by student
        for key, value in self.records.items():
            if key.startswith("table "):
                self._index(int(key.removeprefix("table ")), Places(**value))
            elif key.startswith("game "):
                self._note(FinishedGame(**value))
        for number, live in list(self.live_tables.items()):
            unsaved = self.records.get(live.key, UNPLAYED) != live.saved
            if unsaved or self.tables.get(number) != live.places:
                del self.live_tables[number]
                room.behind.update(filter(None, live.places.students))

    # What a kind of activity fills in.

    def welcome(self) -> None:
        """Some students are here, and have no table."""

    def table_ended(self) -> None:
        pass

    def without_table(self, student: int) -> Child:
        return el("p", "Finding you a seat…", role="status")

    def above_table(self, student: int) -> Child:
        return el("b", f"Table {self.table_of(student)}")

    def after_game(self, student: int) -> Child:
        return None

    # Who sits where.

    def seat(self, students: Sequence[int | None], number: int = 0, /, **about: Any) -> int:
        """Deal a game at this table, or at a new one. Bots fill the empty seats."""
        self.close(number)
        number = number or next(each for each in count(1) if each not in self.tables)
        for student in filter(None, students):
            self.unseat(student)
        self.record("deals", deal := self.records.get("deals", 0) + 1)
        seats = [*students, *[None] * (self.game.players - len(students))]
        self._set(number, Places(seats, deal, [], [], about))
        return number

    def change(self, number: int, **changes: Any) -> None:
        """Change some of a table's `Places`."""
        self._set(number, self.tables[number]._replace(**changes))

    def unseat(self, student: int) -> None:
        """Their seat becomes a bot's own. A table with no students left is closed."""
        if (number := self.table_of(student)) is None:
            return
        places = self.tables[number]
        students = [None if each == student else each for each in places.students]
        if any(students):
            bots = [seat for seat in places.bots if students[seat]]
            self.change(number, students=students, bots=bots)
        else:
            self.close(number)

    def close(self, number: int) -> None:
        """A game that is not over is dropped."""
        if number in self.tables:
            self.record(f"moves {self.tables[number].deal}", None)
            self._set(number, None)
            self.live_tables.pop(number, None)

    def hand_to_bot(self, student: int, handed: bool = True) -> None:
        if (number := self.table_of(student)) and self.in_play(number):
            places = self.tables[number]
            bots, seat = set(places.bots), places.students.index(student)
            self.change(number, bots=sorted(bots | {seat} if handed else bots - {seat}))
            self.live(number).wake()

    def _set(self, number: int, places: Places | None) -> None:
        self.record(f"table {number}", places._asdict() if places else None)
        if number in self.tables:
            self.redraw(number)
            for student in filter(None, self.tables.pop(number).students):
                del self._numbers[student]
        if places:
            self._index(number, places)
            self.redraw(number)
            for student in filter(None, places.students):
                self.enrol(student)

    def enrol(self, student: int) -> None:
        """Give them a row of work, which is what puts them in the grid and the marks."""
        if self.is_in(student) and not self.room.store.done_by(student, self.id):
            self.room.keep(self, student, {"student": student, "kept": None})

    def _index(self, number: int, places: Places) -> None:
        self.tables[number] = places
        self._numbers |= dict.fromkeys(filter(None, places.students), number)

    def table_of(self, student: int) -> int | None:
        return self._numbers.get(student)

    def is_in(self, student: int | None) -> bool:
        """The seat of a student who is removed from the class is a bot's."""
        return student in self.room.students

    def unseated(self) -> list[int]:
        """Those who are here, and have no table."""
        return sorted(filter(self.is_in, self.room.online - self._numbers.keys()))

    def people(self, number: int) -> dict[int, int]:
        """The students who make their own moves, by seat."""
        places = self.tables[number]
        return {
            seat: student
            for seat, student in enumerate(places.students)
            if student and self.is_in(student) and seat not in places.bots
        }

    def seat_names(self, number: int, name_of: Callable[[int], str]) -> dict[int, str]:
        """A finished game keeps the names of those who played it, though they may have left."""
        places = self.tables[number]
        ended = self.records.get(f"game {places.deal}")
        return {
            seat: name_of(student) + " (bot)" * (seat in places.bots)
            for seat, student in enumerate(ended["students"] if ended else places.students)
            if student and self.is_in(student)
        }

    def notice(self, student: int) -> None:
        """A drawing must change nothing, so one that finds a student without a seat says so."""
        if student in self.room.online:
            self.soon(0, self.welcome)

    def soon(self, seconds: float, task: Callable[[], None]) -> None:
        """Do it once, however often it is asked for meanwhile, if this activity is still on."""

        def do() -> None:
            self._due.discard(task)
            if self.room.activity is self:
                task()

        if task not in self._due:
            self._due.add(task)
            self.room.later(seconds, do)

    # The games.

    def in_play(self, number: int) -> bool:
        return number in self.tables and f"game {self.tables[number].deal}" not in self.records

    def live(self, number: int) -> LiveTable:
        live, places = self.live_tables.get(number), self.tables[number]
        if live and (live.places is not places or live.shape != self.room.shape):
            names = self.seat_names(number, self.room.students.__getitem__)
            same = live.places._replace(again=places.again) == places and live.names == names
            live.places, live.shape = places, self.room.shape
            live = live if same else None
        if live is None:
            live = self.live_tables[number] = LiveTable(self, number)
        return live

    def redraw(self, number: int) -> None:
        self.room.behind.update(filter(None, self.tables[number].students))

    def finish(self, number: int, end: State[Any], bots: list[int]) -> None:
        places = self.tables[number]
        first, about = end.history[0].seat, places.about
        ended = FinishedGame(
            number, places.students, list(end.scores), list(end.winners), first, bots, about
        )
        self.record(f"game {places.deal}", ended._asdict())
        self._note(ended)
        self.simulate()
        self.table_ended()

    def _note(self, ended: FinishedGame) -> None:
        self.games.append(ended)
        for student in filter(None, ended.students):
            self._played.setdefault(student, []).append(ended)

    def simulate(self) -> None:
        """Find how the first of a table of bots fares. That is kept, so it needs no game again."""
        if not self._simulating and "first player" not in self.records:
            self._simulating = True
            work = partial(first_player.simulated, self.game)
            self.room.slowly(work, self._simulated, apart=can_be_sent(work))

    def _simulated(self, found: SeatWins | Exception) -> None:
        self._simulating = False
        # Rules that fail say so at the tables. Here they only leave no figure to compare with.
        self.record("first player", list(SeatWins() if isinstance(found, Exception) else found))

    def going_first(self) -> Node:
        """Whether it has helped, in these games."""
        bots = SeatWins(*self.records.get("first player", ()))
        return first_player.draw(self.games, bots, self._simulating)

    def last_game_of(self, student: int) -> FinishedGame | None:
        return self._played[student][-1] if student in self._played else None

    def results_of(self, student: int) -> list[tuple[str, int]]:
        """The outcome and the score of each of a student's games."""
        seated = [(each, each.students.index(student)) for each in self._played.get(student, ())]
        return [(each.outcome(seat), each.scores[seat]) for each, seat in seated]

    # The projector.

    @property
    def shown(self) -> int | None:
        number: int | None = self.records.get("shown")
        return number if number in self.tables else None

    def spectate(self, number: int) -> Node:
        """What everyone at the table can see. Its story is told again, with the names shown."""
        live, names = self.live(number), self.seat_names(number, self.room.name_of)
        if self._watched is None or self._watched[:2] != (live, names):
            state, seats = live.session.state, live.session.seats
            session = Session(state, seats, called=names, host=lambda: None)  # nobody moves at it
            self._watched = live, names, Table(session, viewer=Viewer(), features=Features())
        table = self._watched[2]
        table.session.follow(live.session)
        return el(".cl-tables-watched", table.draw(), key=f"deal {live.places.deal}")

    # Each student's part.

    def screen(self, student: int, done: Json) -> Screen:
        return SeatScreen(self, student)

    def columns(self) -> list[Column]:
        return columns_for(map(self._game_number, {*self._numbers, *self._played}))

    def reported(self, done: Json) -> Iterator[tuple[str, int]]:
        return marks_of(self.results_of(done["student"]))

    def _game_number(self, student: int) -> int:
        return len(self._played.get(student, ())) + self.in_play(self.table_of(student) or 0)

    def progress(self, done: Json) -> Progress:
        student = done["student"]
        results, number = self.results_of(student), self.table_of(student) or 0
        cells, words = cells_of(results), [VERBS[outcome] for outcome, _ in results[-4:]]
        if not self.in_play(number):
            return Progress(bool(results), ", ".join(words) or "no table", "", cells, True)
        at, places = str(len(results) + 1), self.tables[number]
        seat, live = places.students.index(student), self.live_tables.get(number)
        awaited = live and (seat in live.session.reading or live.session.may_move(seat))
        doing = f"{'a bot is playing' if seat in places.bots else 'playing'} at table {number}"
        cells[at] = GridCell("seen", words=doing)
        return Progress(bool(results), ", ".join([*words, doing]), at, cells, not awaited)

    def name(self, student: int | None) -> str:
        return self.room.students.get(student, "someone who has left") if student else "a bot"

    def opponents(self, student: int, seats: Sequence[int | None]) -> str:
        return ", ".join(self.name(other) for other in seats if other != student)

    def facts(self, done: Json) -> Iterator[tuple[str, object]]:
        student = done["student"]
        for number, each in enumerate(self._played.get(student, ()), 1):
            seat = each.students.index(student)
            yield f"game {number} result", each.outcome(seat)
            yield f"game {number} score", each.scores[seat]
            yield f"game {number} against", self.opponents(student, each.students)
            yield f"game {number} moved first", int(each.first == seat)
            yield f"game {number} a bot stood in", int(seat in each.bots)


class SeatScreen(Screen):
    """A student's own seat, or their wait for one."""

    def __init__(self, activity: Seating, student: int) -> None:
        super().__init__()
        self._activity, self.student = activity, student
        self._table: Table | None = None

    @property
    def turn(self) -> int:
        """It follows from the stored game, so a move sent before a restart counts after it."""
        if (number := self._activity.table_of(self.student)) is None:
            return 0
        live = self._activity.live(number)
        return (live.places.deal * _TURNS_A_DEAL + live.moment) % _TURNS

    @turn.setter
    def turn(self, turn: int) -> None:
        pass

    def draw(self) -> Node:
        activity, student = self._activity, self.student
        if (number := activity.table_of(student)) is None:
            self._table = None
            activity.notice(student)
            return el(".cl-tables-away", activity.without_table(student), key="no table")
        live = activity.live(number)
        live.wake()
        seat = live.places.students.index(student)
        if self._table is None or self._table.session is not live.session:
            features, before = help_allowed(activity.plan), self._table
            self._table = Table(live.session, viewer=Viewer(seat), features=features)
            self._table.coaching.shows_odds = before is not None and before.coaching.shows_odds
            activity.room.searches.attend(self._table, student)
        if live.session.state.over:
            note = activity.after_game(student)
        else:
            note = seat in live.places.bots and self._stand_in()
        return el(
            ".cl-tables-seat",
            el(".cl-tables-top", activity.above_table(student), note, key="above the table"),
            el("div", self._table.draw(), key=f"deal {live.places.deal}"),
            key="seat",
        )

    def _stand_in(self) -> Child:
        take_back = partial(self._activity.hand_to_bot, self.student, False)
        return el(
            ".cl-tables-note",
            el("p", "A bot is playing for you.", role="status"),
            button("Take my seat back", take_back, main=True, data_any_turn=True),
        )
