"""From a click on a card to the frame that shows it played, in Chromium under Voila."""

import shutil
import statistics

from _report import report, running_app
from playwright.sync_api import sync_playwright

GAMES = 8
PLAYABLE = '.cl-hand button[aria-disabled="false"]'
TIMED_CLICK = """card => new Promise(done => {
    const start = performance.now();
    new MutationObserver((_, observer) => {
        observer.disconnect();
        // A task queued from a frame's callback runs once that frame is painted.
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
    }).observe(card.closest(".cl-screen"), {attributeFilter: ["data-turn"]});
    card.click();
})"""


def click_times() -> list[float]:
    times = []
    with running_app() as (address, _), sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(f"{address}voila/render/play.ipynb?game=cubic-battle")
        page.get_by_text("Set-up").click()
        page.get_by_label("Computer’s pace").select_option("Quick")
        for _ in range(GAMES):
            for _ in range(7):
                page.locator(PLAYABLE).first.wait_for()
                page.wait_for_function("() => document.getAnimations().length === 0")
                times.append(page.locator(PLAYABLE).first.evaluate(TIMED_CLICK))
            page.get_by_role("button", name="Play again").click()
    return times


if __name__ == "__main__":
    times = click_times()
    report("click to repaint, median", statistics.median(times), 50, "ms")
    report("click to repaint, 95th percentile", statistics.quantiles(times, n=20)[-1], 50, "ms")
