"""Filling in the largest diagram, in Chromium under Voila, and building and marking a tree.

python benchmarks/diagrams.py. Each of 39 boxes is filled in turn, and every fourth one wrongly.
"""

import statistics
import sys
import tempfile
from pathlib import Path
from time import process_time

from _report import report
from playwright.sync_api import Page, sync_playwright

import cardlab as cl

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.browser.support import BROWSER_FLAGS, find_browser
from tests.cli.servers import Server, app_on, write_notebook

BAG, VERSIONS = {"red": 5, "blue": 4, "green": 3}, 300
LESSON = f"""import cardlab as cl
tree = cl.tree(*cl.random_cards({BAG}, 3))
cl.exercises([cl.Problem(f"Complete tree {{n}}.", tree) for n in range(10)], test=TEST)"""
# Until the frame that shows Python's reply, which gives the box its text as an attribute.
TIMED = """(box, [text, test]) => new Promise(done => setTimeout(() => {
    const start = performance.now();
    new MutationObserver((_, observer) => {
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
    }).observe(box, {attributeFilter: ["value"]});
    box.value = text;
    box.dispatchEvent(new Event("input", {bubbles: true}));
    if (!test) box.form.querySelector("button").click();
}, 50 + Math.random() * 50))"""


def repaint_times(page: Page, test: bool) -> list[float]:
    blanks = cl.Problem("?", cl.tree(*cl.random_cards(BAG, 3))).blanks
    page.locator("[data-restored]").first.wait_for()
    return [
        page.locator(f'input[name="{name}"]').evaluate(TIMED, [str(p if n % 4 else p / 2), test])
        for n, (name, p) in enumerate(blanks.items())
    ]


def version_time() -> float:
    """Every version has new numbers, and one wrong branch."""
    start = process_time()
    for red in range(3, 3 + VERSIONS):
        problem = cl.Problem("?", cl.tree(*cl.random_cards({"red": red, "blue": 3}, 2)))
        given = {name: str(chance) for name, chance in problem.blanks.items()}
        assert problem.mark(given | {"red after red": "1/9"}).verdict == "wrong"
    return (process_time() - start) * 1000 / VERSIONS


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        with Server(app_on(folder), folder) as server:
            browser = playwright.chromium.launch(executable_path=find_browser(), args=BROWSER_FLAGS)
            for test, what in ((True, "a key in a test"), (False, "a check in practice")):
                write_notebook(folder / f"{test}.ipynb", LESSON.replace("TEST", str(test)))
                page = browser.new_page(viewport={"width": 360, "height": 740})
                page.goto(server.page_url(f"{test}.ipynb"))
                times = repaint_times(page, test)
                slow = statistics.quantiles(times, n=20, method="inclusive")[-1]
                report(f"{what}, 95th percentile", slow, 50, "ms")
                print(f"  median {statistics.median(times):.0f} ms")
                page.close()
    report("building and marking a tree", version_time(), 2, "ms")
