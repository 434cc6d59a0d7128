"""The time from asking for a page to its first playable card, beside an empty notebook.

python benchmarks/first_card.py [ROUNDS]. The pages take turns, so that a busy machine slows them
alike. Each finds a spare kernel, as in plain `cardlab`; `--no-spare` shows a page that does not.
"""

import shutil
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil
from _report import report, rounds
from playwright.sync_api import Browser, sync_playwright

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT))
from tests.browser.support import BROWSER_FLAGS, find_browser  # noqa: E402
from tests.cli.servers import Server, app_on, write_notebook  # noqa: E402

SPARES = 0 if "--no-spare" in sys.argv else 1
CARD = "document.querySelector('.cl-screen[data-restored]:has(.cl-setup) .cl-hand button')"
PAGES = {
    "an empty notebook": ("empty.ipynb", "document.querySelector('main #A-test')?.offsetParent"),
    "a shared link": ("play.ipynb?game=cubic-battle&deal=7", CARD),
    "a game's own page": ("games/cubic-battle.ipynb#play", CARD),
}
# Seconds since the request: when the page began, when its last cell had run, and now.
STAGES = """() => {
    const [page] = performance.getEntriesByType("navigation");
    return [page.responseStart, page.responseEnd, performance.now()].map((ms) => ms / 1000);
}"""


def work(server: Server) -> dict[int, float]:
    """The processor seconds that the server and each of its kernels has used."""
    used = {}
    for each in (psutil.Process(server.process.pid), *server.kernels()):
        with suppress(psutil.NoSuchProcess):
            used[each.pid] = sum(each.cpu_times()[:2])
    return used


def settle(server: Server) -> None:
    """Wait until the last page's kernel has gone and any spare is warm."""
    while True:
        before = work(server)
        time.sleep(0.4)
        if len(before) == 1 + SPARES and sum(work(server).values()) - sum(before.values()) < 0.03:
            return


def visit(browser: Browser, server: Server, path: str, ready: str) -> list[float]:
    """A first visit, with nothing in the browser's cache."""
    with browser.new_context() as context:
        page = context.new_page()
        before = work(server)
        page.goto(server.page_url(path), wait_until="commit", timeout=60_000)
        page.wait_for_function(ready, timeout=60_000)
        began, ran, drawn = page.evaluate(STAGES)
        used = sum(seconds - before.get(pid, 0) for pid, seconds in work(server).items())
        page.goto("about:blank")
    return [drawn, began, ran - began, drawn - ran, used]


def visits(folder: Path) -> Iterator[tuple[str, list[float]]]:
    command = app_on(folder, spare_kernels=SPARES)
    with Server(command, folder.parent) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser(), args=BROWSER_FLAGS)
        # A server's first page also compiles its template, and compresses its files.
        visit(browser, server, *PAGES["a game's own page"])
        for _ in range(rounds(3)):
            for name, page in PAGES.items():
                settle(server)
                yield name, visit(browser, server, *page)


def main() -> None:
    results = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(shutil.copytree(ROOT / "notebooks", Path(scratch, "site")))
        write_notebook(folder / "empty.ipynb")
        for name, figures in visits(folder):
            results[name].append(figures)
    medians = {n: [*map(statistics.median, zip(*r, strict=True))] for n, r in results.items()}
    columns = ("total", "server", "kernel", "browser", "host CPU")
    print(f"{'median seconds':<34}", *(f"{each:>9}" for each in columns))
    for name, figures in medians.items():
        print(f"{name:<34}", *(f"{each:>9.2f}" for each in figures))
    empty = medians.pop("an empty notebook")[0]
    for name, figures in medians.items():
        report(f"after the empty one: {name}", figures[0] - empty, 0.5, "s")


if __name__ == "__main__":
    main()
