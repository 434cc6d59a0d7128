"""Try a site's pages in a throwaway copy, where a cell that hangs or crashes can be named."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event
from typing import Literal, NamedTuple

from cardlab.lessons.folders import PACKAGE
from cardlab.publish import rehearsal

# cardlab's own pages need no guard. "browser" refuses whatever a browser's Python lacks.
Mode = Literal["trusted", "browser", "jupyter"]


class Failure(NamedTuple):
    cell: int  # its index
    error: str  # the exception's name, or "" if Python hung or stopped
    said: str
    missing: Sequence[str] = ()


@dataclass
class Result:
    """Cells are known by their index."""

    html: dict[int, str] = field(default_factory=dict)
    with_screens: set[int] = field(default_factory=set)
    failure: Failure | None = None  # the first
    modules: Sequence[str] = ()


def try_pages(
    files: Mapping[str, bytes], pages: Sequence[str], mode: Mode, give_up: Event
) -> dict[str, Result]:
    """Run the pages in one process. If it dies, those that it did not reach are left out."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        scratch = Path(name).resolve()
        for path, content in files.items():
            (scratch / "site" / path).parent.mkdir(parents=True, exist_ok=True)
            (scratch / "site" / path).write_bytes(content)
        ending = _run(scratch, [mode, *pages], give_up)
        # A process that is cut off may leave half a line.
        events = [json.loads(line) for line in (scratch / "log").read_bytes().split(b"\n")[:-1]]
        if not events:
            raise RuntimeError((scratch / "errors").read_text(errors="replace"))

    results: dict[str, Result] = {}
    for event in events:
        if "page" in event:
            result = results[event["page"]] = Result()
            number = 0
        elif "cell" in event:
            number = event["cell"]
        elif "html" in event:
            result.html[number] = event["html"]
            result.with_screens.update([number] if event["screens"] else [])
        elif "done" in event:
            result.modules = event["done"]
        else:
            failure = Failure(number, event["error"], event["said"], event["missing"])
            result.failure = result.failure or failure
    if "done" not in events[-1]:
        result.failure = result.failure or Failure(number, "", ending)
    return results


def _run(scratch: Path, arguments: list[str], give_up: Event) -> str:
    """Returns what to say of a cell that was still running at the end."""
    log = scratch / "log"
    log.touch()
    ours = {
        "CARDLAB_REHEARSAL": str(scratch),
        "IPYTHONDIR": str(scratch / "ipython"),
        "PYTHONPATH": os.pathsep.join(_search_path()),
        "PYTHONUTF8": "1",  # as in a browser
    }
    with (
        (scratch / "errors").open("wb") as errors,
        subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.trial", str(log), *arguments],
            cwd=scratch / "site",
            env={**os.environ, **ours},
            stdin=subprocess.DEVNULL,
            stdout=errors,
            stderr=errors,
        ) as process,
    ):
        try:
            size, since = 0, time.monotonic()
            while process.poll() is None and not give_up.is_set():
                with suppress(subprocess.TimeoutExpired):
                    process.wait(0.2)
                if not size or log.stat().st_size > size:
                    size, since = log.stat().st_size, time.monotonic()
                elif time.monotonic() - since > rehearsal.CELL_SECONDS:
                    return f"was still running after {rehearsal.CELL_SECONDS} seconds."
        finally:
            rehearsal.stop(process)
    return "stopped Python."


def _search_path() -> list[str]:
    """Of the teacher's PYTHONPATH, only cardlab's own place. A browser will have no other."""
    given = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    return [str(PACKAGE.parent) for each in given if Path(each).resolve() == PACKAGE.parent]
