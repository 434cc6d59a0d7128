"""What one more student costs, with `cardlab serve` and on JupyterHub.

Students open a game in a real browser, one after another, and stay. Memory is the proportional
set size (Linux only), which counts shared pages once. Processor time leaves out the browser's.
"""

import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import psutil
from playwright.sync_api import Browser, Page, sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.browser.support import BROWSER_FLAGS, find_browser
from tests.cli import hub
from tests.cli.servers import ANY_PORT, CARDLAB, Server

STUDENTS = [f"student{number}" for number in range(1, 5)]
PAGE = "voila/render/games/cubic-battle.ipynb"


def used(pid: int) -> tuple[float, float]:
    """The megabytes and processor seconds of a process and all that it has started."""
    family = [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]
    memory = sum(each.memory_full_info().pss for each in family) / 1e6
    return memory, sum(sum(each.cpu_times()[:4]) for each in family)


def measure(name: str, browser: Browser, pid: int, arrive: Callable[[Page, str], object]) -> None:
    totals, waits = [], []
    for student in STUDENTS:
        page = browser.new_context().new_page()
        page.set_default_timeout(120_000)
        start = time.perf_counter()
        arrive(page, student)
        page.locator(".cl-felt").first.wait_for()
        waits.append(time.perf_counter() - start)
        totals.append(used(pid))
    for context in browser.contexts:
        context.close()
    # The first student also pays for whatever is loaded once.
    memory, work = ((b - a) / (len(totals) - 1) for a, b in zip(totals[0], totals[-1], strict=True))
    for what, figure, unit in (
        ("with one student", totals[0][0], "MB"),
        ("each further student", memory, "MB"),
        ("processor time to arrive", work, "s"),
        ("link to table, median", statistics.median(waits), "s"),
    ):
        print(f"{f'{name}: {what}':<44}{figure:>9.{0 if unit == 'MB' else 1}f} {unit}", flush=True)


def main(home: Path, browser: Browser) -> None:
    with Server([*CARDLAB, "serve", *ANY_PORT, "--spare-kernels", "0"], home) as app:
        measure("serve", browser, app.process.pid, lambda page, _: page.goto(f"{app.url}/{PAGE}"))
    if not hub.installed():
        print(f"JupyterHub is not measured. {hub.MISSING}")
        return
    with hub.running_hub(home, STUDENTS) as school:
        measure("JupyterHub", browser, school.pid, lambda p, name: school.sign_in(p, name, PAGE))


if __name__ == "__main__":
    if sys.platform != "linux" or not (program := find_browser()):
        print("A deployment is not measured: that needs Linux, and Chromium, Chrome or Edge.")
    else:
        with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
            main(
                Path(folder),
                playwright.chromium.launch(executable_path=program, args=BROWSER_FLAGS),
            )
