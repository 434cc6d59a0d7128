"""Where a class's screens ask for a search. All of this happens in the room's own thread."""

import os
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any
from weakref import WeakSet

from cardlab.bots.asking import SearchFailed, bot_name
from cardlab.classroom.searches._pool import Pool, Request
from cardlab.classroom.searches._slicer import Slicer
from cardlab.classroom.searches._worker import Worker, can_be_sent
from cardlab.engine import View
from cardlab.screens.searching import Search
from cardlab.screens.table.session import Session
from cardlab.screens.table.thinking_bots import Found, slow_move
from cardlab.ui.screen import Screen

MOST_SEARCHES = 600
MOST_EACH = 8
_WORKERS = 3 if (os.cpu_count() or 1) > 3 else 2  # each takes 25 to 45 MB, once it is needed
_SLICERS = 3
_LOOK_AGAIN = 0.02  # seconds
_FULL = "The class’s computer has too much to work out just now."


class Searches:
    def __init__(
        self, later: Callable[[float, Callable[[], None]], None], redraw: Callable[[int], None]
    ) -> None:
        """`later` does a task after some seconds, and `redraw` draws a student's screen again."""
        self._later, self._redraw = later, redraw
        self._workers = Pool([Worker() for _ in range(_WORKERS)])
        self._slices = Pool([Slicer() for _ in range(_SLICERS)])
        self._awake = False
        self._attended: WeakSet[Screen] = WeakSet()

    def attend(self, screen: Screen, student: int) -> None:
        """Do the searches that this student's screen asks for, if it is a kind that has any."""
        if (search_with := getattr(screen, "search_with", None)) and screen not in self._attended:
            self._attended.add(screen)
            search_with(partial(self.search, student))

    def search(self, student: int, work: "partial[Any]") -> Search:
        """The student's screen is drawn again when it is done."""
        request = _request(work, partial(self._redraw, student))
        pool = self._pool_for(work)
        if len(pool) >= MOST_SEARCHES or pool.waiting_for(student) >= MOST_EACH:
            request.search.set_exception(SearchFailed(_FULL))
        else:
            self._add(pool, student, request)
        return request.search

    def play_unaided(self, session: Session, then: Callable[[], None]) -> None:
        """Make the next move that no person chooses, unless the session has moved on first.

        A table waits for one move at a time, so this is never turned away.
        """
        if (work := slow_move(session)) is None:
            session.play_unaided()
            then()
            return
        turn = session.turn

        def play() -> None:
            if session.turn == turn:
                session.play_unaided(Found(session, request.search))
                then()

        request = _request(work, play)
        self._add(self._pool_for(work), session, request)

    def _pool_for(self, work: "partial[Any]") -> Pool:
        return self._workers if can_be_sent(work) else self._slices

    def _add(self, pool: Pool, asker: Hashable, request: Request) -> None:
        pool.add(asker, request)
        self._wake(0)

    def _wake(self, seconds: float) -> None:
        if not self._awake:
            self._awake = True
            self._later(seconds, self._carry_on)

    def _carry_on(self) -> None:
        self._awake = False
        for request in [*self._workers.carry_on(), *self._slices.carry_on()]:
            self._later(0, request.then)  # each by itself, so that one fault spoils no other
        if self._slices or self._workers:
            self._wake(0 if self._slices else _LOOK_AGAIN)


def _request(work: "partial[Any]", then: Callable[[], None]) -> Request:
    games = [each.game.name for each in work.args if isinstance(each, View)]
    return Request(work, (bot_name(work.func), *games), then)
