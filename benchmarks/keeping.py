"""What keeping work adds to a click: in Python, and then in Chromium's storage."""

import json
import shutil
import statistics
from collections.abc import Iterator
from random import Random
from time import process_time

from _report import report, running_app
from playwright.sync_api import sync_playwright

import cardlab as cl
from cardlab.engine.registry import built_in
from cardlab.screens.explorers.experiment import Experiment
from cardlab.screens.table.table import Table
from cardlab.ui.keeper import Keeper
from cardlab.ui.screen import Screen

CLICKS = 100
MOST_MOVES = 500
DEALS = 1_000_000
# The clock is too coarse for one write. Each text differs, since the same one is not written again.
TIMED_WRITES = """([text, clicks]) => {
    const start = performance.now();
    for (let click = 0; click < clicks; click++) cardlabWork.set("screen timed", text + click);
    const taken = (performance.now() - start) / clicks;
    if (cardlabWork.troubles.size || !localStorage.length) throw new Error("Nothing was stored.");
    return taken;
}"""


def long_game(name: str) -> Iterator[Screen]:
    """The table after each random move."""
    rules, chance = cl.game(name), Random(1)
    table = Table(rules.deal(1), ["person"] * rules.players)
    for _ in range(MOST_MOVES):
        if not (moves := table.state.moves()):
            break
        table.session.play(chance.choice(moves))
        yield table


def big_experiment() -> Iterator[Screen]:
    experiment = Experiment(cl.random_hand(cl.CUBE, 9).sum("number"), seed=1)
    experiment.dealing.waiting = DEALS
    while experiment.dealing.waiting:
        experiment.dealing.step()
        yield experiment


def in_python(clicks: Iterator[Screen]) -> tuple[float, str]:
    """The milliseconds that 19 clicks in 20 stay under, and the last text that is sent."""
    times = []
    for screen in clicks:
        start = process_time()
        work = Keeper(screen, "timed").work()
        json.dumps(work)
        times.append(process_time() - start)
    assert work["kept"], "Nothing was kept."
    return statistics.quantiles(times, n=20, method="inclusive")[-1] * 1000, work["kept"]


if __name__ == "__main__":
    games = {name: in_python(long_game(name)) for name in built_in()}
    slowest = max(games, key=lambda name: games[name][0])
    largest = max(games, key=lambda name: len(games[name][1]))
    cases = {
        f"largest game, {largest}": games[largest],
        f"slowest game, {slowest}": games[slowest],
        f"{DEALS:,} deals": in_python(big_experiment()),
    }
    with running_app() as (address, _), sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(f"{address}voila/render/lessons/probability-1-outcomes.ipynb")
        page.locator("[data-restored]").first.wait_for(state="attached")
        page.keyboard.press("Shift")  # an untouched page writes nothing
        for name, (python, text) in cases.items():
            browser = page.evaluate(TIMED_WRITES, [text, CLICKS])
            report(f"keeping: {name}", python + browser, 5, "ms")
            print(f"  Python {python:.2f} ms, browser {browser:.2f} ms, {len(text):,} characters")
