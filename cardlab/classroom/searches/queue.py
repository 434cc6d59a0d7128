"""Where a class's screens ask for a search. All of this happens in the room's own thread."""

import logging
import os
import time
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial
from typing import Any
from weakref import WeakSet

from cardlab.bots.asking import SearchFailed, bot_name
from cardlab.classroom.searches._slicer import Slicer
from cardlab.classroom.searches.worker import Finished, Worker, can_be_sent
from cardlab.engine import View
from cardlab.screens.searching import Search
from cardlab.screens.table.session import Session
from cardlab.ui.screen import Screen

Task = Callable[[], None]

LONGEST_SEARCH = 30  # seconds
_QUICK = 0.25  # seconds
_log = logging.getLogger(__name__)
MOST_SEARCHES = 600
MOST_EACH = 8
_WORKERS = 3 if (os.cpu_count() or 1) > 3 else 2  # each takes 25 to 45 MB, once it is needed
_SLICERS = 3
_LOOK_AGAIN = 0.02  # seconds
_FULL = "The class’s computer has too much to work out just now."


@dataclass(eq=False)
class Request:
    work: Callable[[], Any]
    kind: Hashable  # searches of one kind take about as long as each other
    search: "Future[Any]" = field(default_factory=Future)
    began: float = 0

    def end(self, outcome: Finished) -> None:
        if self.search.cancelled():
            return
        if outcome.error is None:
            self.search.set_result(outcome.value)
        else:
            self.search.set_exception(outcome.error)


def _wanted(requests: list[Request]) -> list[Request]:
    return [each for each in requests if not each.search.cancelled()]


class Pool:
    """Searches that wait or run. Those who asked take turns, and quick searches go first."""

    def __init__(self, runners: Sequence[Worker | Slicer]) -> None:
        self._runners = runners
        self._waiting: dict[Hashable, list[Request]] = {}  # by who asked, the next to go first
        self._running: dict[Worker | Slicer, Request] = {}
        self._took: dict[Hashable, float] = {}  # seconds, the last time, by kind

    def __len__(self) -> int:
        return len(self._running) + sum(map(len, self._waiting.values()))

    def waiting_for(self, asker: Hashable) -> int:
        return len(_wanted(self._waiting.get(asker, [])))

    def add(self, asker: Hashable, request: Request) -> None:
        self._waiting[asker] = [*_wanted(self._waiting.get(asker, [])), request]

    def carry_on(self) -> None:
        for runner, request in list(self._running.items()):
            if (outcome := self._outcome(runner, request)) is not None:
                del self._running[runner]
                request.end(outcome)
        for runner in self._runners:
            if runner not in self._running and (chosen := self._next()):
                try:
                    runner.start(chosen.work)
                    self._running[runner], chosen.began = chosen, time.monotonic()
                except Exception:  # such as a computer that has run out of memory
                    _log.exception("A search could not be started.")
                    failure = SearchFailed("The class’s computer could not start the search.")
                    chosen.end(Finished(error=failure))

    def _outcome(self, runner: Worker | Slicer, request: Request) -> Finished | None:
        if (outcome := runner.carry_on()) is not None:
            self._took[request.kind] = outcome.seconds
            return outcome
        if time.monotonic() - request.began > LONGEST_SEARCH:
            runner.stop()
            self._took[request.kind] = LONGEST_SEARCH
            _log.error("A search was stopped after %s seconds: %s", LONGEST_SEARCH, request.kind)
            return Finished(error=SearchFailed("The search took too long, so it was stopped."))
        # A worker is left to finish, which is nearly always quicker than starting another.
        if request.search.cancelled() and isinstance(runner, Slicer):
            runner.stop()
            return Finished()
        return None

    def _rank(self, request: Request) -> int:
        """0 if its kind is quick, 1 if that is not known, 2 if it is slow, and 3 if endless."""
        if (took := self._took.get(request.kind)) is None:
            return 2 if any(each.kind == request.kind for each in self._running.values()) else 1
        return 0 if took < _QUICK else 2 if took < LONGEST_SEARCH else 3

    def _next(self) -> Request | None:
        """Slow searches never get the last runner, so a quick one need not wait for them."""
        waiting = {asker: left for asker, own in self._waiting.items() if (left := _wanted(own))}
        self._waiting = waiting
        choices = [(self._rank(each), asker, each) for asker in waiting for each in waiting[asker]]
        if not choices:
            return None
        slow = sum(self._rank(each) > 0 for each in self._running.values())
        # While no slow search is running it has an equal turn, or quick ones could starve it.
        rank, asker, request = min(choices, key=lambda each: each[0] if slow else each[0] == 3)
        if rank > 1 and slow >= len(self._runners) - 1:
            return None
        if rest := [each for each in self._waiting.pop(asker) if each is not request]:
            self._waiting[asker] = rest
        return request


class Searches:
    def __init__(self, later: Callable[[float, Task], None], redraw: Callable[[int], None]) -> None:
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
        pool = self._pool_for(work)
        if len(pool) < MOST_SEARCHES and pool.waiting_for(student) < MOST_EACH:
            return self._add(pool, student, work, partial(self._redraw, student))
        refused: Future[Any] = Future()
        refused.set_exception(SearchFailed(_FULL))
        return refused

    def play_unaided(self, session: Session, then: Task) -> None:
        """Make the next move that no person chooses, unless the session has moved on first.

        A table waits for one move at a time, so this is never turned away.
        """
        if (work := session.slow_move) is None:
            session.play_unaided()
            then()
            return
        turn = session.turn

        def play() -> None:
            if session.turn == turn:
                session.play_unaided(search)
                then()

        search = self._add(self._pool_for(work), session, work, play)

    def _pool_for(self, work: "partial[Any]") -> Pool:
        return self._workers if can_be_sent(work) else self._slices

    def _add(self, pool: Pool, asker: Hashable, work: "partial[Any]", then: Task) -> Search:
        games = [each.game.name for each in work.args if isinstance(each, View)]
        request = Request(work, (bot_name(work.func), *games))
        # As a task by itself, so that one fault spoils no other.
        request.search.add_done_callback(lambda done: done.cancelled() or self._later(0, then))
        pool.add(asker, request)
        self._wake(0)
        return request.search

    def _wake(self, seconds: float) -> None:
        if not self._awake:
            self._awake = True
            self._later(seconds, self._carry_on)

    def _carry_on(self) -> None:
        self._awake = False
        self._workers.carry_on()
        self._slices.carry_on()
        if self._slices or self._workers:
            self._wake(0 if self._slices else _LOOK_AGAIN)
