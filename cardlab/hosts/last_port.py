"""Remember the app's port, because a browser keeps a learner's work by address."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil
from platformdirs import user_state_path

_VERSION = 1


class LastPort(NamedTuple):
    port: int
    still_running: bool


def last_port() -> LastPort | None:
    with suppress(OSError, ValueError, LookupError, TypeError, OverflowError):
        record = json.loads(_path().read_bytes())
        if record["version"] == _VERSION and 0 < record["port"] < 2**16:
            return LastPort(int(record["port"]), psutil.pid_exists(record["process"]))
    return None


def remember(port: int) -> None:
    record = {"version": _VERSION, "port": port, "process": os.getpid()}
    with suppress(OSError):  # with nowhere to write, the usual port is the best guess
        _path().parent.mkdir(parents=True, exist_ok=True)
        _path().write_text(json.dumps(record), encoding="utf-8")


def _path() -> Path:
    return user_state_path("cardlab", appauthor=False) / "last-port.json"
