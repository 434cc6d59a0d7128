"""Start Python on some pages, in a throwaway folder where a cell that hangs can be named."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event
from typing import Any, NamedTuple

import psutil

from cardlab.lessons.folders import PACKAGE
from cardlab.publish.runner import MARK

CELL_SECONDS = 120
_DEEP = "in/a/copy/site"  # so that a notebook which looks a few folders up is still in the copy
_INSTALL = "Install the package in the Python that runs cardlab."
_ADVICE = {
    "FileNotFoundError": "If the file is beside the notebook, add it or its folder with --files.",
    "ImportError": _INSTALL,
    "ModuleNotFoundError": f"{_INSTALL} If the module is your own, put it beside the notebook.",
}


class CellRun(NamedTuple):
    html: str
    has_screens: bool
    results: Sequence[str] = ()  # what two runs are compared by
    lacking: Sequence[str] = ()  # names and modules that a click may need, and that are not there


@dataclass
class Run:
    """What one page did. Cells are known by their index."""

    cells: dict[int, CellRun] = field(default_factory=dict)  # those whose outputs are shown
    asked: list[list[Any]] = field(default_factory=list)  # each cell, and `repeatable.asked_in`
    faults: list[str] = field(default_factory=list)
    missing: set[str] = field(default_factory=set)  # files, as seen from the page's folder
    modules: Sequence[str] = ()  # the installed ones that it imported
    # In a browser: what is left of each cell with statements that fail, and why they do.
    kept: dict[int, str] = field(default_factory=dict)
    reasons: dict[int, str] = field(default_factory=dict)
    with_packages: "Run | None" = None

    @classmethod
    def from_json(cls, facts: Mapping[str, Any]) -> "Run":
        faults = [
            ": ".join(filter(None, [f"cell {cell + 1}", kind, f"{said} {_ADVICE.get(kind, '')}"]))
            for cell, kind, said in facts["faults"]
        ]
        return cls(
            {int(index): CellRun(**each) for index, each in facts["cells"].items()},
            facts["asked"],
            [each.strip() for each in dict.fromkeys(faults)],
            set(facts["missing"]),
            facts.get("modules", ()),
            dict(facts.get("kept", ())),
            dict(facts.get("reasons", ())),
            cls.from_json(facts["with_packages"]) if "with_packages" in facts else None,
        )


def python(module: str, *arguments: str) -> list[str]:
    return [sys.executable, "-P", "-m", f"{__package__}.{module}", *arguments]


def run_pages(command: list[str], files: Mapping[str, bytes], give_up: Event) -> dict[str, Run]:
    """Run a command among copies of the files. If it dies, later pages are left out."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        scratch = Path(name).resolve()
        for path, content in files.items():
            (scratch / _DEEP / path).parent.mkdir(parents=True, exist_ok=True)
            (scratch / _DEEP / path).write_bytes(content)
        with _started(command, scratch) as process:
            ending = _wait(process, scratch / "log", give_up)
        said = (scratch / "log").read_text("utf-8", errors="replace")
    # A process that is cut off may leave half a line.
    lines = [line for line in said.split("\n")[:-1] if line.startswith(MARK)]
    if not lines:
        raise RuntimeError(f"{command[0]} stopped before it had run any page. It said:\n{said}")
    runs = {}
    for event in (json.loads(line.removeprefix(MARK)) for line in lines):
        if "run" in event:
            runs[event["page"]] = Run.from_json(event["run"])
        else:
            runs[event["page"]] = Run(faults=[f"cell {event['cell'] + 1} {ending}"])
    return runs


@contextmanager
def _started(command: list[str], scratch: Path) -> Iterator[subprocess.Popen[bytes]]:
    # The teacher's own IPython settings and PYTHONPATH are left out, as on any other computer.
    given = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    path = str(PACKAGE.parent) if PACKAGE.parent in (Path(p).resolve() for p in given) else ""
    ours = {"IPYTHONDIR": str(scratch / "ipython"), "PYTHONPATH": path, "PYTHONUTF8": "1"}
    with (
        (scratch / "log").open("ab") as log,
        psutil.Popen(
            command,
            cwd=scratch / _DEEP,
            env=os.environ | ours,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        ) as process,
    ):
        try:
            yield process
        finally:
            with suppress(psutil.Error):
                for each in (*process.children(recursive=True), process):
                    with suppress(psutil.Error):
                        each.kill()


def _wait(process: subprocess.Popen[bytes], log: Path, give_up: Event) -> str:
    """Returns what to say of a cell that was still running at the end."""
    since = None  # the latest event, of which there is none until Python has started
    with log.open("rb") as said:
        while process.poll() is None and not give_up.wait(0.05):
            if MARK.encode() in said.read():
                since = time.monotonic()
            elif since and time.monotonic() - since > CELL_SECONDS:
                return f"was still running after {CELL_SECONDS} seconds."
    return "stopped Python."
