"""A static game page, beside the release's and a stock Pyodide: static.py [ROUNDS] [--no-phone]

A first visit has a new browser profile, and a later one follows it in the same profile. Each site
is sent as GitHub Pages would: gzipped, and kept for ten minutes. The stock Pyodide runs nothing,
and its "card" is the moment that it is ready. The phone, which has one round, is a narrow page on a
10 Mbit/s line, whose process runs for a quarter of the time: Chromium's own throttles would spare
Python's worker.
"""

import gzip
import mimetypes
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil
from _report import report, rounds
from playwright.sync_api import BrowserType, Page, sync_playwright
from release import ROOT, unpack_release

sys.path.insert(0, str(ROOT))
from cardlab.publish.pyodide import as_released
from tests.browser.support import BROWSER_FLAGS, find_browser
from tests.cli.line import Line
from tests.cli.servers import CARDLAB

PAGES = {
    "static": "site/games/cubic-battle.html#play",
    "release": "site/games/cubic-battle.html#play",
    "stock": "site/index.html",
}
STOCK = b"""<!doctype html><p>Pyodide</p><script type="module">
import { loadPyodide } from "./pyodide.mjs";
window.textAt = 0;
await loadPyodide();
window.cardAt = performance.now();
</script>"""
TARGETS = [
    ("first visit", "stock", 0.6),
    ("later visit", "stock", 0.4),
    ("first visit", "release", 1),
    ("later visit", "release", 1),
    ("first visit, phone", "release", 0.667),
]
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
PATIENCE_MS = 180_000
# Notes the first frame with prose, and the first with a live table: its published picture is none.
WATCH = """{
    const shown = (css) => [...document.querySelectorAll(css)].filter(each => each.offsetParent);
    const isLive = (card) => !card.closest(".cl-first-look")
        && /Deal \\d/.test(card.closest(".cl-screen").querySelector(".cl-corners")?.textContent);
    const look = () => {
        if (shown(".jp-RenderedMarkdown p").length) window.textAt ??= performance.now();
        if (shown(".cl-hand button").some(isLive)) window.cardAt = performance.now();
        else requestAnimationFrame(look);
    };
    look();
}"""


@contextmanager
def hosting(site: Path) -> Iterator[int]:
    """Serve a folder, and give the port."""
    files = {
        f"/site/{path.relative_to(site).as_posix()}": gzip.compress(path.read_bytes(), 6)
        for path in site.rglob("*")
        if path.is_file()
    }

    class Files(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self) -> None:
            path = self.path.partition("?")[0]
            if path not in files:
                self.send_error(404)
                return
            self.send_response(200)
            self.send_header("Content-Type", mimetypes.guess_type(path)[0] or "text/plain")
            self.send_header("Content-Encoding", "gzip")
            self.send_header("Content-Length", str(len(files[path])))
            self.send_header("Cache-Control", "max-age=600")
            self.end_headers()
            self.wfile.write(files[path])

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Files) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.server_port
        server.shutdown()


def tabs() -> list[psutil.Process]:
    """The processes in which this program's browser runs pages and their workers."""
    found = []
    for each in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if "--type=renderer" in " ".join(each.cmdline()):
                found.append(each)
    return found


@contextmanager
def slowed() -> Iterator[None]:
    done = threading.Event()

    def hold_back() -> None:
        while not done.is_set():
            processes = tabs()
            for act, seconds in [("suspend", 0.03), ("resume", 0.01)] * 10:
                for each in processes:
                    with suppress(psutil.Error):
                        getattr(each, act)()
                time.sleep(seconds)

    thread = threading.Thread(target=hold_back)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def visit(page: Page, line: Line, host: str, phone: bool) -> dict[str, float]:
    before = line.bytes
    with slowed() if phone else nullcontext():
        page.goto(f"{line.url}/{PAGES[host]}", wait_until="commit")
        page.wait_for_function("window.cardAt")
        figures = {"MB": (line.bytes - before) / 1e6}
    painted = page.evaluate("performance.getEntriesByName('first-contentful-paint')[0].startTime")
    figures["text, s"] = max(painted, page.evaluate("textAt")) / 1000
    figures["card, s"] = page.evaluate("cardAt") / 1000
    if host != "stock":  # until every cell has run, and the site has been stored
        page.wait_for_function("document.body.dataset.python === 'ready'")
        page.wait_for_function("document.documentElement.dataset.offline")
    while before != (before := line.bytes):
        time.sleep(0.5)
    figures["tab, MB"] = max(each.memory_full_info().uss for each in tabs()) / 1e6
    page.goto("about:blank")
    return figures


def two_visits(
    chromium: BrowserType, host: str, port: int, phone: bool
) -> Iterator[tuple[str, dict[str, float]]]:
    options = {"executable_path": find_browser(), "args": BROWSER_FLAGS, **(PHONE if phone else {})}
    with (
        tempfile.TemporaryDirectory() as profile,  # a private window's cache takes no large file
        Line(port, 10e6 if phone else float("inf")) as line,
        chromium.launch_persistent_context(profile, **options) as context,
    ):
        context.set_default_timeout(PATIENCE_MS)
        if host != "stock":
            context.add_init_script(WATCH)
        for when in ("first", "later"):
            time.sleep(1)  # for the browser to start, or the last page to end
            name = f"{host}, {when} visit" + ", phone" * phone
            yield name, visit(context.pages[0], line, host, phone)


def write_site(host: str, scratch: Path) -> Path:
    site = scratch / f"{host}-site"
    if host == "stock":
        site.mkdir()
        for name, content in (as_released() | {"index.html": STOCK}).items():
            (site / name).write_bytes(content)
        return site
    tree = ROOT if host == "static" else scratch / "release"
    if host == "release":
        unpack_release(tree)
    publish = [*CARDLAB, "publish", str(site), "--static", "--games", "cubic-battle"]
    env = os.environ | {"PYTHONPATH": str(tree)}
    subprocess.run(publish, cwd=tree, env=env, check=True, stdout=subprocess.DEVNULL)
    return site


def measure(scratch: Path, count: int) -> dict[str, list[dict[str, float]]]:
    results = defaultdict(list)
    with ExitStack() as stack:
        ports = {host: stack.enter_context(hosting(write_site(host, scratch))) for host in PAGES}
        chromium = stack.enter_context(sync_playwright()).chromium
        for number, phone in enumerate([False] * count + [True] * ("--no-phone" not in sys.argv)):
            hosts = [host for host in PAGES if not (phone and host == "stock")]
            for host in sorted(hosts, reverse=bool(number % 2)):  # taking turns at going first
                for name, figures in two_visits(chromium, host, ports[host], phone):
                    results[name].append(figures)
    return results


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        results = measure(Path(scratch).resolve(), rounds(3))
    columns = ("text, s", "card, s", "MB", "tab, MB")
    medians = {
        name: {each: statistics.median(one[each] for one in visits) for each in columns}
        for name, visits in sorted(results.items())
    }
    print(f"{'medians':<30}", *(f"{each:>9}" for each in columns))
    for name, figures in medians.items():
        print(f"{name:<30}", *(f"{each:>9.2f}" for each in figures.values()))
    first = medians["static, first visit"]
    report("text readable", first["text, s"], 0.5, "s")
    for when, other, target in TARGETS:
        if f"{other}, {when}" in medians:
            ours, theirs = (medians[f"{host}, {when}"]["card, s"] for host in ("static", other))
            report(f"first card, {when}, ÷ {other}", ours / theirs, target, "×")
    report("fetched before the first card, gzipped", first["MB"], 6, "MB")
    most = max(medians[f"static, {when} visit"]["tab, MB"] for when in ("first", "later"))
    report("the tab's own memory, with every cell run", most, 250, "MB")


if __name__ == "__main__":
    main()
