"""The time from asking for a page to its first playable card, beside an empty notebook.

The pages take turns, so that a busy machine slows them alike. `--quick` makes one round.
"""

import shutil
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil
from _report import report
from playwright.sync_api import Browser, sync_playwright

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT))
from tests.browser.support import BROWSER_FLAGS, find_browser  # noqa: E402
from tests.cli.servers import Server, app_on, write_notebook  # noqa: E402

ROUNDS = 1 if "--quick" in sys.argv else 3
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


def settle(server: Server, spares: int) -> None:
    """Wait until the last page's kernel has gone and any spare is warm."""
    while True:
        before = work(server)
        time.sleep(0.4)
        if len(before) == 1 + spares and sum(work(server).values()) - sum(before.values()) < 0.03:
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
    with ExitStack() as stack:
        servers = []
        for spares in (0, 1):
            home = Path(tempfile.mkdtemp(dir=folder))
            servers.append(stack.enter_context(Server(app_on(folder, spare_kernels=spares), home)))
        chromium = stack.enter_context(sync_playwright()).chromium
        browser = chromium.launch(executable_path=find_browser(), args=BROWSER_FLAGS)
        for server in servers:  # the first page that a server draws also compiles its template
            visit(browser, server, *PAGES["an empty notebook"])
        for _ in range(ROUNDS):
            for name, page in PAGES.items():
                for spares, server in enumerate(servers):
                    settle(server, spares)
                    yield name + ", spare kernel" * spares, visit(browser, server, *page)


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
    for name, figures in medians.items():
        if "empty" not in name:
            report(f"first card: {name}", figures[0], 2, "s")


if __name__ == "__main__":
    main()
