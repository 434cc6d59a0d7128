"""Searches that are waiting or running. Those who asked take turns, and quick searches go first."""

import logging
import time
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any

from cardlab.bots.asking import SearchFailed
from cardlab.classroom.searches._slicer import Slicer
from cardlab.classroom.searches._worker import Finished, Worker

LONGEST_SEARCH = 30  # seconds
_QUICK = 0.25  # seconds
_log = logging.getLogger(__name__)


@dataclass(eq=False)
class Request:
    work: Callable[[], Any]
    kind: Hashable  # searches of one kind take about as long as each other
    then: Callable[[], None]
    search: "Future[Any]" = field(default_factory=Future)
    began: float = 0


class Pool:
    def __init__(self, runners: Sequence[Worker | Slicer]) -> None:
        self._runners = runners
        self._waiting: dict[Hashable, list[Request]] = {}  # by who asked, the next to go first
        self._running: dict[Worker | Slicer, Request] = {}
        self._took: dict[Hashable, float] = {}  # seconds, the last time, by kind

    def __len__(self) -> int:
        return len(self._running) + sum(map(len, self._waiting.values()))

    def waiting_for(self, asker: Hashable) -> int:
        return sum(not each.search.cancelled() for each in self._waiting.get(asker, ()))

    def add(self, asker: Hashable, request: Request) -> None:
        wanted = [each for each in self._waiting.get(asker, ()) if not each.search.cancelled()]
        self._waiting[asker] = [*wanted, request]

    def carry_on(self) -> list[Request]:
        """Gives those that have just finished, and are still wanted."""
        finished = []
        for runner, request in list(self._running.items()):
            if (outcome := self._outcome(runner, request)) is not None:
                del self._running[runner]
                finished.append((request, outcome))
        for runner in self._runners:
            if runner not in self._running and (chosen := self._next()):
                try:
                    runner.start(chosen.work)
                    self._running[runner], chosen.began = chosen, time.monotonic()
                except Exception:  # such as a computer that has run out of memory
                    _log.exception("A search could not be started.")
                    failure = SearchFailed("The class’s computer could not start the search.")
                    finished.append((chosen, Finished(error=failure)))
        wanted = [each for each in finished if not each[0].search.cancelled()]
        for request, outcome in wanted:
            if outcome.error is None:
                request.search.set_result(outcome.value)
            else:
                request.search.set_exception(outcome.error)
        return [request for request, _ in wanted]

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
        for asker, requests in list(self._waiting.items()):
            if all(each.search.cancelled() for each in requests):
                del self._waiting[asker]
        choices = [
            (self._rank(each), asker, each)
            for asker, requests in self._waiting.items()
            for each in requests
            if not each.search.cancelled()
        ]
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
