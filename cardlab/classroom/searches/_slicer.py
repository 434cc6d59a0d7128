"""Runs any function a slice at a time, between the class's messages.

This is for code that no other process could import, such as a game defined in a notebook. The
function has a thread of its own, where a trace function holds it still between slices.
"""

import sys
import time
from collections.abc import Callable
from threading import Event, Thread
from types import FrameType
from typing import Any

from cardlab.bots.asking import SearchFailed
from cardlab.classroom.searches.worker import Finished, outcome_of

_SLICE = 0.015  # seconds
_LONGEST_HOLD = 1  # seconds, in case the room is waiting for a lock that the search has
# The room needs their locks too, so a search is never held inside them.
_LOCKING = ("functools", "logging", "importlib._bootstrap", "_frozen_importlib")


class _Stopped(BaseException):
    pass


class Slicer:
    def start(self, work: Callable[[], Any]) -> None:
        self._run = _Run(work)

    def carry_on(self) -> Finished | None:
        self._run.one_slice()
        return self._run.outcome

    def stop(self) -> None:
        self._run.stop()


class _Run:
    def __init__(self, work: Callable[[], Any]) -> None:
        self.outcome: Finished | None = None
        self._go, self._still = Event(), Event()
        self._until, self._stopped = 0.0, False
        Thread(target=self._work, args=[work], daemon=True).start()

    def one_slice(self) -> None:
        if self.outcome is None:
            self._until = time.perf_counter() + _SLICE
            self._still.clear()
            self._go.set()
            self._still.wait(1.5 * _SLICE)  # no longer: it may be asleep, or deep in numpy

    def stop(self) -> None:
        self._stopped, self._until = True, 0
        self._go.set()

    def _work(self, work: Callable[[], Any]) -> None:
        sys.settrace(self._trace)
        try:
            outcome = outcome_of(work)
        except BaseException:  # it was stopped, or it called exit()
            outcome = Finished(error=SearchFailed("The search stopped unexpectedly."))
        sys.settrace(None)
        self.outcome = outcome
        self._still.set()

    def _trace(self, frame: FrameType, event: str, given: object) -> Any:
        if time.perf_counter() > self._until:
            self._hold(frame)
        # A user's own loop may call nothing and never end, so each of its lines is watched.
        ours = frame.f_globals.get("__name__", "").startswith(("cardlab.", "random"))
        return None if ours else self._trace

    def _hold(self, frame: FrameType) -> None:
        if not self._stopped:
            if _may_have_a_lock(frame):
                self._until = time.perf_counter() + _SLICE / 10
                return
            self._go.clear()
            self._still.set()
            if not self._go.wait(_LONGEST_HOLD):
                self._until = time.perf_counter() + _SLICE
        if self._stopped:
            raise _Stopped


def _may_have_a_lock(frame: FrameType | None) -> bool:
    while frame and frame.f_globals.get("__name__") not in _LOCKING:
        frame = frame.f_back
    return frame is not None
