"""What the desk can have plain `cardlab` do: run one live class, and build one site.

Each is a process of its own, which is sent its order as data. It ends when its pipe closes,
so it cannot outlive even a `cardlab` that is killed.
"""

import multiprocessing
import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from threading import Thread
from typing import Any

from cardlab.cli import _jobs

_WORK = {"class": _jobs.teach, "site": _jobs.build}
_PATIENCE = 20  # seconds, for a process to stop by itself


class _Job:
    def __init__(self, work: Callable[..., None], order: dict[str, Any]) -> None:
        self.status: dict[str, Any] = {"state": "running"}
        self.zip, self._scratch = b"", tempfile.mkdtemp(prefix="cardlab-")
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_jobs.run, args=(work, theirs, self._scratch))
        self._process.start()
        theirs.close()
        self.follower = Thread(target=self._follow, args=(order,), daemon=True)
        self.follower.start()

    def _follow(self, order: dict[str, Any]) -> None:
        with suppress(EOFError, OSError):
            self._pipe.send(order)
            while self.status["state"] == "running":
                if self._pipe.poll(0.1):
                    news = self._pipe.recv()
                    self.zip = news.pop("zip", b"")
                    self.status.update(news)
        self._pipe.close()
        self._process.join(_PATIENCE)
        self._process.kill()
        self._process.join()
        shutil.rmtree(self._scratch, ignore_errors=True)
        if self._process.exitcode and self.status["state"] == "running":
            self.status["refused"] = "It stopped unexpectedly. cardlab’s own window may say why."
        self.status.update(state="ended", size=len(self.zip))

    def stop(self) -> None:
        if self.status["state"] == "running":
            self.status["state"] = "stopping"


class Actions:
    def __init__(self) -> None:
        self._jobs: dict[str, _Job] = {}

    def __call__(self, asked: dict[str, Any]) -> dict[str, Any] | bytes:
        """Do what is `asked`, and say how each job stands. Starting one twice starts one."""
        do, kind = asked.get("do"), str(asked.get("job"))
        job = self._jobs.get(kind)
        if do == "download":
            return job.zip if job else b""
        if do == "start" and kind in _WORK and (not job or job.status["state"] == "ended"):
            self._jobs[kind] = _Job(_WORK[kind], asked)
        elif do == "stop" and job:
            job.stop()
        return {kind: dict(job.status) for kind, job in self._jobs.items()}

    def close(self) -> None:
        for job in self._jobs.values():
            job.stop()
        for job in self._jobs.values():
            job.follower.join()
