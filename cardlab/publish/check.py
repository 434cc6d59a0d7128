"""The check before publishing: run each page, and look for what it links to.

Python runs in a throwaway folder, where a cell that hangs can be named.
For a static site, static/compare.py goes on to run it in a browser's Python.
"""

import ast
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from threading import Event

import psutil
from tqdm import tqdm

from cardlab.lessons.contents import PACKAGE
from cardlab.lessons.lesson import Lesson
from cardlab.publish import progress
from cardlab.publish.links import is_relative, links_in, target_of
from cardlab.publish.runner import MARK, Run
from cardlab.publish.site import Site

_AT_ONCE = min(4, os.cpu_count() or 1)
CELL_SECONDS = 120
_DEEP = "in/a/copy/site"  # so that a notebook which looks a few folders up is still in the copy


@dataclass
class Checked:
    """A page that has been run. Cells are known by their index."""

    lesson: Lesson  # for a static site, with the code that the browser will run
    run: Run
    # These show what they showed on this computer. Each has why it cannot run in a browser, or ""
    # if it runs there but gives another result.
    frozen: dict[int, str] = field(default_factory=dict)
    packages: set[str] = field(default_factory=set)  # that a browser needs for it


def run_here(site: Site, pages: Sequence[str]) -> dict[str, Run]:
    """Each of the teacher's pages has a process of its own. cardlab's share a few."""
    files = site.files()
    # Those that register games go last, to stay out of the others' menus.
    ours = sorted({*pages} - {*site.sources}, key=lambda page: (page.startswith("make/"), page))
    python = [sys.executable, "-P", "-m"]
    commands = [
        [*python, f"{__package__}.run_here", page] for page in pages if page in site.sources
    ]
    shares = min(_AT_ONCE, (len(ours) + 3) // 4)
    commands += [[*python, f"{__package__}.runner", *ours[n::shares]] for n in range(shares)]
    runs = {page: Run(faults=["it was not reached."]) for page in pages}
    give_up = Event()
    bar = tqdm(desc="Running", total=len(pages), unit=" pages", leave=False, disable=None)
    done = count(1)

    def ran_one() -> None:
        bar.update()
        number = next(done)
        progress.report(f"Checked {number} of {len(pages)} pages.", 0.6 * number / len(pages))

    with bar, ThreadPoolExecutor(_AT_ONCE) as pool:
        try:
            for some in pool.map(lambda each: run_pages(each, files, give_up, ran_one), commands):
                runs |= some
        finally:
            give_up.set()  # after Ctrl-C
    return runs


def check_links(site: Site, page: str, run: Run) -> None:
    """Of the files that its outputs show or link to, hand out those that the site has."""
    files = site.data | site.linked
    links = [(index, *link) for index, html in run.html.items() for link in links_in(html)]
    for index, link, embedded in dict.fromkeys(links):
        where, target = f"cell {index + 1}", target_of(page, link) if is_relative(link) else ""
        if target in files:
            site.linked[target] = files[target]
        elif target not in site.pages:
            run.missing |= {link} if target and not link.endswith(".ipynb") else set()
            if not embedded:
                site.note(page, f"{where} links to {link}, which is not part of the site.")
            elif target:
                run.faults.append(
                    f"{where} shows {link}, but there is no such file. "
                    "Check its name, and put it beside the notebook."
                )
            else:
                run.faults.append(
                    f"{where} shows {link}, which a visitor cannot reach. "
                    "Put it beside the notebook, and use just its name."
                )


def run_pages(
    command: list[str],
    files: Mapping[str, bytes],
    give_up: Event,
    ran_one: Callable[[], None] = lambda: None,
) -> dict[str, Run]:
    """Run a command among copies of the files. If it dies, later pages are left out."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        scratch = Path(name).resolve()
        for path, content in files.items():
            (scratch / _DEEP / path).parent.mkdir(parents=True, exist_ok=True)
            (scratch / _DEEP / path).write_bytes(content)
        ending = _run(command, scratch, give_up, ran_one)
        said = (scratch / "log").read_text("utf-8", errors="replace")
    # A process that is cut off may leave half a line.
    lines = [line for line in said.split("\n")[:-1] if line.startswith(MARK)]
    if not lines:
        raise RuntimeError(f"{command[0]} stopped before it had run any page. It said:\n{said}")
    runs = {}
    for event in (ast.literal_eval(line.removeprefix(MARK)) for line in lines):
        if "run" in event:
            runs[event["page"]] = Run(**event["run"])
        else:
            runs[event["page"]] = Run(faults=[f"cell {event['cell'] + 1} {ending}"])
    return runs


def _run(command: list[str], scratch: Path, give_up: Event, ran_one: Callable[[], None]) -> str:
    """Returns what to say of a cell that was still running at the end."""
    # The teacher's own IPython settings and PYTHONPATH are left out, as on any other computer.
    given = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    path = str(PACKAGE.parent) if PACKAGE.parent in (Path(p).resolve() for p in given) else ""
    ours = {"IPYTHONDIR": str(scratch / "ipython"), "PYTHONPATH": path, "PYTHONUTF8": "1"}
    with (
        (scratch / "log").open("ab") as log,
        (scratch / "log").open("rb") as said,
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
            since = None  # the latest event, of which there is none until Python has started
            while process.poll() is None and not give_up.wait(0.05):
                news = said.read()
                for _ in range(news.count(b"', 'run': {")):
                    ran_one()
                if MARK.encode() in news:
                    since = time.monotonic()
                elif since and time.monotonic() - since > CELL_SECONDS:
                    return f"was still running after {CELL_SECONDS} seconds."
            return "stopped Python."
        finally:
            with suppress(psutil.Error):
                for each in (*process.children(recursive=True), process):
                    with suppress(psutil.Error):
                        each.kill()
