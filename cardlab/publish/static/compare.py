"""Run the teacher's pages in a browser's own Python, and compare them with this computer's run.

A cell whose result is different there is *frozen*: the page shows what it showed here. A question
or a screen that is different cannot be mended so, and is refused.
"""

import json
import re
from collections.abc import Mapping
from itertools import zip_longest
from pathlib import Path
from threading import Event

from cardlab.files.zips import zipped
from cardlab.hosts.pyodide import display
from cardlab.lessons.contents import NOTEBOOKS, files_in, plain_lessons
from cardlab.lessons.lesson import Lesson
from cardlab.lessons.notebook import as_json
from cardlab.publish import pyodide, runner, runtime
from cardlab.publish.check import Checked, run_here, run_pages
from cardlab.publish.needs import as_python
from cardlab.publish.runner import Run
from cardlab.publish.site import Site
from cardlab.text.wording import listed, quoted

_MORE_RUNS = 5  # on this computer, to tell a result that is left to chance from one that is wrong
_NUMPY = "numpy's integers have 32 bits there, so for large numbers add dtype=np.int64."
_FOR_VOILA = "Change that, or publish without --static or --scorm, for Voila."


def compare(site: Site, pages: Mapping[str, Checked], named: set[str]) -> None:
    """Give each page its code for a browser, its frozen cells and its packages, or a fault.

    The `named` packages are carried in any case.
    """
    for each in pages.values():
        each.lesson = _without_ipython(each.lesson)
    packages = {page: {*filter(runtime.can_carry, site.packages.get(page, ()))} for page in pages}
    for page, there in _run_in_pyodide(site, pages, packages, named).items():
        here, best = pages[page], there
        fuller = there.with_packages and Run(**there.with_packages)
        if fuller and _trouble(here.run, fuller) < _trouble(here.run, there):
            best, here.packages = fuller, packages[page]
        here.lesson = here.lesson.with_sources(best.kept)
        _judge(site, page, here, best)


def _without_ipython(lesson: Lesson) -> Lesson:
    """A browser has no IPython. Its cells have `display`, and the commonest things to give that."""

    def plain(code: str) -> str:
        ours = f"from {display.__name__} import"
        return re.sub(r"\bfrom IPython(?:\.core)?\.display import", ours, as_python(code))

    return lesson.with_sources({n: plain(c.source) for n, c in enumerate(lesson.cells) if c.runs})


def _run_in_pyodide(
    site: Site, pages: Mapping[str, Checked], packages: Mapping[str, set[str]], named: set[str]
) -> dict[str, Run]:
    """Pyodide is started once, and again only if a page stops it."""
    python = runtime.runtime_files()
    reads_all = any(each.run.reads_lessons for each in pages.values())
    shipped = files_in(NOTEBOOKS) if reads_all else plain_lessons()
    job = {name: python[name] for name in ("lazy.json", *json.loads(python["lazy.json"]).values())}
    job |= {
        "main.py": (pyodide.DATA / "run_pages.py").read_bytes(),
        "runner.py": Path(runner.__file__).read_bytes(),
        "cardlab.zip": runtime.cardlab_zip(named),
        "site.zip": zipped(site.data | shipped),
        "packages.zip": zipped(runtime.package_files(set().union(*packages.values()))),
    }
    runs: dict[str, Run] = {}
    while left := {
        p: [as_json(pages[p].lesson), bool(packages[p])] for p in pages if p not in runs
    }:
        files = pyodide.job_files(python, job | {"pages.json": json.dumps(left).encode()})
        runs |= run_pages(pyodide.command(), files, Event())
    return runs


def _differing(here: Run, there: Run) -> list[int]:
    def seen(run: Run, index: int) -> object:
        return run.results.get(index), run.lacking.get(index)

    return [index for index in here.html if seen(here, index) != seen(there, index)]


def _trouble(here: Run, there: Run) -> tuple[bool, bool, int]:
    """Less is better. A cell that is left to chance is different either way."""
    return bool(there.faults), here.asked != there.asked, len(_differing(here, there))


def _judge(site: Site, page: str, checked: Checked, there: Run) -> None:
    here = checked.run
    if there.faults:
        here.faults += [f"in a browser's Python, {fault}" for fault in there.faults]
        return
    differing = _differing(here, there)
    # Once a chart is frozen, the numbers beside it must be those that it was drawn from.
    suspects = {n for n in differing if n in here.with_screens or not there.reasons}
    suspects -= {*there.reasons, *there.lacking}
    for _ in range(_MORE_RUNS if here.asked == there.asked else 0):
        if suspects:
            by_chance = suspects & {*_differing(here, run_here(site, [page])[page])}
            differing = [index for index in differing if index not in by_chance]
            suspects -= by_chance
    checked.frozen = {index: there.reasons.get(index, "") for index in differing}

    screens = [index for index in differing if index in here.with_screens]
    if changed := [a or b for a, b in zip_longest(here.asked, there.asked) if a != b]:
        index, _, text, *_ = changed[0]
        what = f"the question {quoted(text)}, or its answer, is not the same"
    elif screens:
        index, what = screens[0], "it shows something to play or answer, which is not the same"
    else:
        return
    causes = [f"Cell {n + 1} cannot run there, as {why}." for n, why in there.reasons.items()][:3]
    if lacking := there.lacking.get(index):
        causes.append(f"It needs {listed(lacking)}, which a browser lacks.")
    if not causes and any("numpy" in cell.source for cell in checked.lesson.cells):
        causes.append(_NUMPY)
    said = [f"cell {index + 1}: {what} in a browser's Python.", *causes, _FOR_VOILA]
    here.faults.append(" ".join(said))
