"""A process that does one search at a time, on another core and behind the class in priority.

It starts afresh on every system, as under `spawn`, and ends as soon as its server does.
"""

import os
import pickle
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Any, NamedTuple

from cardlab.bots.asking import SearchFailed

_PATH = [str(Path(each).absolute()) for each in sys.path]  # now: reading a notebook changes it
_START = f"import sys; sys.path[:] = sys.argv[1:]; import {__name__} as worker; worker.serve()"
_NICENESS = 5


class Outcome(NamedTuple):
    value: Any = None
    error: Exception | None = None
    seconds: float = 0  # of the processor's time


def outcome_of(work: Callable[[], Any]) -> Outcome:
    began = time.thread_time()
    try:
        return Outcome(work(), None, time.thread_time() - began)
    except Exception as error:
        return Outcome(None, error, time.thread_time() - began)


class _OwnCodeOnly(pickle.Pickler):
    def reducer_override(self, thing: Any) -> Any:
        package = str(getattr(thing, "__module__", "builtins")).partition(".")[0]
        if package != "cardlab" and package not in sys.stdlib_module_names:
            raise pickle.PicklingError
        return NotImplemented


def can_be_sent(work: Callable[[], Any]) -> bool:
    """A worker has cardlab's own code, and nothing that a notebook has defined."""
    try:
        _OwnCodeOnly(BytesIO()).dump(work)
    except Exception:
        return False
    return True


class Worker:
    """Its process starts with the first search. No method waits for it."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._outcomes: list[Outcome] = []

    def start(self, work: Callable[[], Any]) -> None:
        if self._process and self._process.poll() is not None:
            self.stop()
        self._process = self._process or subprocess.Popen(
            [sys.executable, "-c", _START, *_PATH],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            process_group=0,  # Ctrl-C is for the server
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        )
        self._outcomes = []
        errand = self._process, pickle.dumps(work), self._outcomes
        Thread(target=_fetch, args=errand, daemon=True).start()

    def carry_on(self) -> Outcome | None:
        return self._outcomes[0] if self._outcomes else None

    def stop(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
            Thread(target=_clear_up, args=[process], daemon=True).start()


def _fetch(process: "subprocess.Popen[bytes]", work: bytes, outcomes: list[Outcome]) -> None:
    assert process.stdin
    assert process.stdout
    try:
        pickle.dump(work, process.stdin)
        process.stdin.flush()
        outcomes.append(pickle.load(process.stdout))
    except Exception:
        process.kill()
        process.wait()
        outcomes.append(Outcome(error=SearchFailed("The search stopped unexpectedly.")))


def _clear_up(process: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError), process:
        pass


# In the worker's own process.


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    asked: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=[asked], daemon=True).start()
    while True:
        answer = pickle.dumps(outcome_of(pickle.loads(asked.get())))
        try:
            answers.write(answer)
            answers.flush()
        except OSError:
            os._exit(0)


def _listen(asked: "SimpleQueue[bytes]") -> None:
    """The pipe closes however the server ends, and this hears it even in mid-search."""
    try:
        while True:
            asked.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)
