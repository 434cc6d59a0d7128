"""Nobody waits for anybody: class_odds.py [odds | hints] [SECONDS]

odds: thirty students keep Rummage's odds showing, and thirty others just play.
hints: the thirty ask for hints in Of What's Left instead, which is the slowest search.

The thirty all ask at the same moment, and again after every move. The clients use real websockets
on loopback, and run on the same cores as the server.
"""

import asyncio
import re
import statistics
import sys
import time
from random import Random

from _clients import Class, Page, running_class, slowest_of_95, start
from _report import report

ASKING, OTHERS = 30, 30
THINKING = (0.5, 1.5)  # seconds before each click; a move in Rummage takes three or more
WORKING = {"odds": "Working out the odds", "hints": "The coach is thinking"}
ARRIVED = {"odds": "cl-key-odds", "hints": "cl-hint"}
WAIT = re.compile(r'"data-wait":"(\d+)"\},"key":"([^"]+)"')
ENABLED = re.compile(r'"tag":"button","attributes":\{([^{}]*)\},"key":"([^"]+)"')
NOT_MOVES = ("Hint", "Show the odds", "follow", "own place", "Save", "Review")


async def one_click(page: Page, rng: Random) -> float | None:
    """Let a timer ring, or press anything on the table that can be pressed."""
    if wait := WAIT.search(page.text):
        await asyncio.sleep(int(wait[1]) / 1000)
        return await page.send(wait[2], "timer")
    await asyncio.sleep(rng.uniform(*THINKING))
    keys = {
        key: "cl-main" in attributes
        for attributes, key in ENABLED.findall(page.text)
        if '"aria-disabled":"true"' not in attributes and not key.startswith(NOT_MOVES)
    }
    best = [key for key, main in keys.items() if main] or list(keys)
    return await page.send(rng.choice(best)) if best else None


async def measure(room: Class, asked: str, seconds: int) -> None:
    rng, clicks, moves, waits, most_memory = Random(1), [], [], [], 0.0
    teacher, _ = await room.boards()
    pages = [await room.student(number) for number in range(ASKING + OTHERS)]
    game = "rummage" if asked == "odds" else "of-whats-left"
    await start(teacher, kind="game", game=game, hints="yes")
    for page in pages:
        await page.until(lambda page=page: "Show the odds" in page.text)
    end = time.perf_counter() + seconds

    async def play(page: Page) -> None:
        while time.perf_counter() < end:
            turn = page.turn
            if (took := await one_click(page, rng)) is not None:
                clicks.append(took)
                moves.extend([took] * (page.turn != turn))

    async def ask(page: Page) -> None:
        took = await page.send("Show the odds") if asked == "odds" else 0
        while time.perf_counter() < end:
            if asked == "hints" and "cl-hint" not in page.text and not WAIT.search(page.text):
                took = await page.send("Hint")
            if WORKING[asked] in page.text:
                began = time.perf_counter() - (took or 0)
                await page.until(lambda: WORKING[asked] not in page.text)
                if ARRIVED[asked] not in page.text and "no odds to show" not in page.text:
                    sys.exit(f"The {asked} did not arrive.")
                waits.append(time.perf_counter() - began)
            took = await one_click(page, rng)

    async def weigh() -> None:
        nonlocal most_memory
        while time.perf_counter() < end:
            await asyncio.sleep(1)
            most_memory = max(most_memory, room.megabytes())

    await asyncio.gather(*map(ask, pages[:ASKING]), *map(play, pages[ASKING:]), weigh())
    print(f"{ASKING} students asked for {len(waits)} {asked}, and {OTHERS} made {len(moves)} moves")
    report("  95% of the others' moves are answered in", slowest_of_95(moves), 200, "ms")
    report("  95% of all their clicks are answered in", slowest_of_95(clicks), 200, "ms")
    report("  the most memory, with the workers'", most_memory, 300, "MB")
    print(
        f"  the {asked} arrive after {statistics.median(waits):.2f} s as a rule, "
        f"95% within {slowest_of_95(waits) / 1000:.2f} s, and the slowest in {max(waits):.2f} s"
    )


if __name__ == "__main__":
    length = next((int(each) for each in sys.argv[1:] if each.isdecimal()), 40)
    for kind in [each for each in ARRIVED if each in sys.argv] or ARRIVED:
        with running_class() as running:
            asyncio.run(measure(running, kind, length))
