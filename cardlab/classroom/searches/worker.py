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
from typing import Any, BinaryIO, NamedTuple

from cardlab.bots.asking import SearchFailed
from cardlab.games import WORDS
from cardlab.text.refusal import Refusal

_PATH = [str(Path(each).absolute()) for each in sys.path]  # now: reading a notebook changes it
_START = f"import sys; sys.path[:] = sys.argv[1:]; import {__name__} as worker; worker.serve()"
_NICENESS = 5


class Finished(NamedTuple):
    value: Any = None
    error: Exception | None = None
    seconds: float = 0  # of the processor's time


def outcome_of(work: Callable[[], Any]) -> Finished:
    began = time.thread_time()
    try:
        return Finished(work(), None, time.thread_time() - began)
    except Exception as error:
        return Finished(None, error, time.thread_time() - began)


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
        self._outcomes: list[Finished] = []
        self._edition = 0  # of the word list that the process has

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
        # A notebook may have changed the word list. Its changes can be long, so they go once.
        edition = WORDS.edition
        words = vars(WORDS) if edition != self._edition else {}
        asked = pickle.dumps((work, words))
        self._outcomes, self._edition = [], edition
        errand = self._process, asked, self._outcomes
        self.fetching = Thread(target=_fetch, args=errand, daemon=True)
        self.fetching.start()

    def carry_on(self) -> Finished | None:
        return self._outcomes[0] if self._outcomes else None

    def stop(self) -> None:
        if process := self._process:
            self._process, self._edition = None, 0
            process.kill()
            Thread(target=_clear_up, args=[process], daemon=True).start()


def done_apart(work: Callable[[], Any]) -> Any:
    """Waits for a process of its own, whose memory then goes back to the system."""
    worker = Worker()
    worker.start(work)
    worker.fetching.join()
    worker.stop()
    value, error, _ = worker.carry_on() or Finished()
    if isinstance(error, SearchFailed):
        raise Refusal("The class’s computer could not finish that. Try again.")
    return error or value


def _fetch(process: "subprocess.Popen[bytes]", work: bytes, outcomes: list[Finished]) -> None:
    assert process.stdin
    assert process.stdout
    try:
        pickle.dump(work, process.stdin)
        process.stdin.flush()
        outcomes.append(pickle.load(process.stdout))
    except Exception:
        process.kill()
        process.wait()
        outcomes.append(Finished(error=SearchFailed("The search stopped unexpectedly.")))


def _clear_up(process: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError), process:
        pass


# In the worker's own process.


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    questions, answers = _private_pipes()
    asked: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=[questions, asked], daemon=True).start()
    while True:
        work, words = pickle.loads(asked.get())
        vars(WORDS).update(words)
        answer = pickle.dumps(outcome_of(work))
        try:
            answers.write(answer)
            answers.flush()
        except OSError:
            os._exit(0)


def _private_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Moves the pipes to the server off the standard streams, which other code may touch.

    On Windows a compiled module looks at standard input as it loads, and waits for as long as
    another thread is reading from it.
    """
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    return pipes


def _listen(questions: BinaryIO, asked: "SimpleQueue[bytes]") -> None:
    """The pipe closes however the server ends, and this hears it even in mid-search."""
    try:
        while True:
            asked.put(pickle.load(questions))
    finally:
        os._exit(0)
