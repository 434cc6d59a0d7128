"""From a click on a card to the frame that shows it played, in Chromium under Voila.

python benchmarks/repaint.py [GAMES], with seven clicks a game.
"""

import shutil
import statistics

from _report import report, rounds, running_app
from playwright.sync_api import sync_playwright

PLAYABLE = '.cl-hand button[aria-disabled="false"]'
TIMED_CLICK = """card => new Promise(done => setTimeout(() => {
    const start = performance.now();
    new MutationObserver((_, observer) => {
        observer.disconnect();
        // A task queued from a frame's callback runs once that frame is painted.
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
    }).observe(card.closest(".cl-screen"), {attributeFilter: ["data-turn"]});
    card.click();
}, Math.random() * 50))"""  # a person's click falls anywhere between two frames


def click_times(games: int) -> list[float]:
    times = []
    with running_app() as (address, _), sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(f"{address}voila/render/play.ipynb?game=cubic-battle")
        table = page.locator(".cl-host:has([data-work-id^=play])")  # not the walk-through
        table.get_by_text("Set-up").click()
        table.get_by_label("Computer’s pace").select_option("Quick")
        for _ in range(games):
            for _ in range(7):
                table.locator(PLAYABLE).first.wait_for()
                page.wait_for_function("() => document.getAnimations().length === 0")
                times.append(table.locator(PLAYABLE).first.evaluate(TIMED_CLICK))
            table.get_by_role("button", name="Play again").click()
    return times


if __name__ == "__main__":
    times = click_times(rounds(8))
    print(
        f"{len(times)} clicks: median {statistics.median(times):.0f} ms, most {max(times):.0f} ms"
    )
    report(
        "click to repaint, 95th percentile",
        statistics.quantiles(times, n=20, method="inclusive")[-1],
        50,
        "ms",
    )
