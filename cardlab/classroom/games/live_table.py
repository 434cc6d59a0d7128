"""One table's game in progress: played in memory, and written down move by move."""

import logging
import random
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from cardlab.bots.match_results import outcome_for
from cardlab.engine import State
from cardlab.results.store import Json
from cardlab.screens.table.seats import PERSON, USUAL_BOT
from cardlab.screens.table.session import Session

if TYPE_CHECKING:
    from cardlab.classroom.games.seating import Seating

READING_SECONDS = 20  # from the first Continue until play goes on without the others
_AS_IF_THINKING = (0.5, 3)  # seconds
UNPLAYED: Json = {"moves": "", "reading": [], "bots": []}
_log = logging.getLogger(__name__)


class Places(NamedTuple):
    """Who sits at a table, as it is stored."""

    students: list[int | None]  # by seat, with None for a bot's own
    deal: int  # no two games of an activity have the same
    bots: list[int]  # students' seats that have been handed to a bot
    again: list[int]  # students who have asked for another game
    about: Json


class FinishedGame(NamedTuple):
    table: int
    students: list[int | None]  # by seat, with None for a bot's own
    scores: list[int]
    winners: list[int]  # seats, as are `first` and `bots`
    first: int  # who made the first move
    bots: list[int]  # where a bot made any of the moves
    about: Json  # whatever the table was set with, such as a tournament's round

    def outcome(self, seat: int) -> str:
        """It is "win", "draw" or "loss"."""
        return outcome_for(seat, tuple(self.winners), len(self.students))


class LiveTable:
    """It can be thrown away at any time, and made again from the activity's records."""

    def __init__(self, activity: "Seating", number: int) -> None:
        self._activity, self.number = activity, number
        self.places = places = activity.tables[number]
        self.shape = activity.room.shape
        self.names = activity.seat_names(number, activity.room.students.__getitem__)
        self.saved = activity.records.get(self.key, UNPLAYED)
        bot, people = activity.plan.get("bot", USUAL_BOT), activity.people(number)
        sitters = [PERSON if seat in people else bot for seat in range(len(places.students))]
        self._count = len(moves := self.saved["moves"].splitlines())
        state = activity.game.deal(activity.long_seed("table", places.deal))
        for move in moves:
            state = state.play(move)
        self.session = session = Session(
            state, sitters, activity.plan.get("pace", 1), called=self.names, host=self._changed
        )
        if reading := self.saved["reading"]:
            session.pause()
            session.reading &= set(reading)
            session.reading = session.reading or set(session.people)
        self._written: State[Any] = state
        self._timed = -1  # the turn that a timer has been set for

    @property
    def key(self) -> str:
        return f"moves {self.places.deal}"

    @property
    def moment(self) -> int:
        """It changes with what may be done, and is the same after a restart."""
        return 2 * self._count + (not self.session.paused)

    @property
    def _in_use(self) -> bool:
        return self._activity.live_tables.get(self.number) is self

    def _changed(self) -> None:
        if not self._in_use:
            return
        activity, session = self._activity, self.session
        moves, bots, state = self.saved["moves"], self.saved["bots"], session.state
        if state is not self._written:
            moves, mover = f"{moves}{state._move}\n", self._written.position.seat
            if mover not in session.people and mover not in bots:
                bots = [*bots, mover]
            self._written, self._count = state, self._count + 1
        self.saved = {"moves": moves, "reading": sorted(session.reading), "bots": bots}
        activity.record(self.key, self.saved)
        activity.redraw(self.number)
        if state.over:
            activity.finish(self.number, state, bots)
        self.wake()

    def wake(self) -> None:
        """Set a timer for whatever is to happen by itself."""
        session = self.session
        if self._timed == session.turn or not self._running:
            return
        if session.moves_itself or (session.paused and not session.people):
            seconds = session.wait
        elif not session.paused and session.only_move:
            seconds = session.wait
            if len(session.people) > 1:  # a regular beat would tell the others that it was forced
                seconds += random.uniform(*_AS_IF_THINKING) * session.pace
        elif session.paused and len(session.reading) < len(session.people):
            seconds = READING_SECONDS
        else:
            return
        self._timed = session.turn
        self._activity.room.later(seconds, partial(self._ring, session.turn))

    @property
    def _running(self) -> bool:
        activity = self._activity
        return self._in_use and activity.room.activity is activity and not activity.paused

    def _ring(self, turn: int) -> None:
        session = self.session
        if turn != session.turn:
            return
        if not self._running:
            self._timed = -1  # so that it is set again when the table is next drawn
        elif session.paused:
            session.carry_on(session.people)
        elif move := session.only_move:
            session.play(move)
        else:
            self._activity.room.searches.play_unaided(session, self._after_a_bot)

    def _after_a_bot(self) -> None:
        """A fault in a teacher's own bot must not hold up the people at the table."""
        session = self.session
        if session.stuck and self._in_use:
            _log.error("A bot failed, so it made its first legal move. %s", session.bot_fault)
            self._activity.redraw(self.number)
            session.play(session.state.moves()[0])
