"""A class under load, with real websocket clients on loopback: classroom.py [STUDENTS ...]

Students arrive within ten seconds, play Cubic Battle for twenty, and then all do an experiment.
The clients run on the same cores as the server.
"""

import asyncio
import csv
import io
import json
import os
import re
import secrets
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from random import Random
from typing import Any

import psutil
from _report import report
from tornado.websocket import websocket_connect

ARRIVING, PLAYING, EXPERIMENTING = 10, 20, 10  # seconds
THINKING = (1, 3)  # seconds before each move
CARD = re.compile(r'"aria-disabled":"false"[^{}]*\},"key":"(card \w+)"')
WAIT = re.compile(r'"data-wait":"(\d+)"')


class Page:
    """Reads descriptions as text, to leave the cores to the server."""

    def __init__(self) -> None:
        self.text, self.count, self.heard = "", 0, 0
        self.changed = asyncio.Event()

    async def open(self, port: str, **hello: str) -> "Page":
        url = f"ws://127.0.0.1:{port}/socket"
        self.socket = await websocket_connect(url, on_message_callback=self.receive)
        await self.socket.write_message(json.dumps({"page": secrets.token_hex(4), **hello}))
        await self.until(lambda: bool(self.text))
        return self

    def receive(self, text: str | bytes | None) -> None:
        if isinstance(text, str):
            self.text = text if '"description"' in text else self.text
            if '"download"' in text:
                self.download = json.loads(text)["download"]["text"]
            self.heard = max([self.heard, *map(int, re.findall(r'"heard":(\d+)', text))])
        self.changed.set()

    async def until(self, condition: Callable[[], bool]) -> None:
        while not condition():
            self.changed.clear()
            await asyncio.wait_for(self.changed.wait(), 60)

    async def send(self, key: str, event: str = "click", value: Any = None) -> float:
        """Returns the seconds until the server has saved it and answered."""
        self.count += 1
        turn = int(re.findall(r'"turn":(\d+)', self.text)[0])
        message = {"number": self.count, "turn": turn, "key": key, "event": event, "value": value}
        start = time.perf_counter()
        await self.socket.write_message(json.dumps(message))
        await self.until(lambda: self.heard >= self.count)
        return time.perf_counter() - start


async def play(page: Page, rng: Random, until: float, times: list[float]) -> None:
    while time.perf_counter() < until:
        if wait := WAIT.search(page.text):
            await asyncio.sleep(int(wait[1]) / 1000)
            times.append(await page.send("timer", "timer"))
        else:
            await asyncio.sleep(rng.uniform(*THINKING))
            times.append(await page.send(rng.choice(CARD.findall(page.text) or ["Play again"])))


async def start(teacher: Page, **choices: str) -> None:
    for name, value in choices.items():
        await teacher.send(name, "change", value)
    await teacher.until(lambda: '"key":"start"' in teacher.text)
    await teacher.send("start")


async def lesson(size: int, port: str, code: str, secret: str) -> dict[str, float]:
    rng, moves, lags = Random(1), [], []
    teacher = await Page().open(port, role="teacher", secret=secret)
    board = await Page().open(port, role="projector", secret=secret)
    await start(teacher, kind="game")
    began = time.perf_counter()

    async def student(number: int) -> tuple[Page, float]:
        await asyncio.sleep(ARRIVING * number / size)
        page = await Page().open(port, token=secrets.token_hex(16))
        await page.send("join", "submit", {"code": code, "name": f"Student {number}"})
        await page.until(lambda: "Duel 1" in page.text)
        ready = time.perf_counter() - began
        await play(page, rng, began + ARRIVING + PLAYING, moves)
        return page, ready

    pages, ready = zip(*await asyncio.gather(*map(student, range(size))), strict=True)
    await start(teacher, kind="experiment", notebook="games/cubic-battle")
    dealt = 0

    def on_the_board() -> int:
        return int([*re.findall(r'"([\d,]+) deals from', board.text), "0"][0].replace(",", ""))

    async def experiment(page: Page) -> None:
        nonlocal dealt
        await page.until(lambda: "Lock it in" in page.text)
        await asyncio.sleep(rng.uniform(0, EXPERIMENTING))
        await page.send("predict", "submit", {"prediction": "1/4"})
        dealt = wanted = dealt + 10
        sent = time.perf_counter()
        await page.send("Deal 10")
        await board.until(lambda: on_the_board() >= wanted)
        lags.append(time.perf_counter() - sent)

    await asyncio.gather(*map(experiment, pages))
    await teacher.send("Download everything as CSV")
    rows = csv.DictReader(io.StringIO(teacher.download))
    kept = sum(int(row["value"]) for row in rows if row["item"].startswith("deals on screen"))
    return {
        "ready": max(ready),
        "move": 1000 * statistics.quantiles(moves, n=20)[-1],
        "board": max(lags),
        "lost": dealt - kept,
    }


def measure(size: int) -> None:
    command = [sys.executable, "-m", "cardlab", "class", "--host", "127.0.0.1", "--port", "0"]
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(
            [*command, "--no-browser"],
            env={**os.environ, "CARDLAB_DATA": folder},
            stdout=subprocess.PIPE,
            text=True,
        ) as server,
    ):
        try:
            said = "".join(iter(server.stdout.readline, "Press Ctrl-C to stop.\n"))
            port, code, secret = re.findall(r"(?s):(\d+)/ .*code (\w+).*#(\S+)", said)[0]
            found = asyncio.run(lesson(size, port, code, secret))
            megabytes = psutil.Process(server.pid).memory_info().rss / 1e6
        finally:
            server.terminate()
    report(f"{size} students: the last is ready after", found["ready"], 15, "s")
    report("  95% of moves are answered within", found["move"], 200, "ms")
    report("  the slowest result reaches the board in", found["board"], 1, "s")
    report("  the server's memory at the end", megabytes, 500, "MB")
    report("  deals lost", found["lost"], 1, "")


if __name__ == "__main__":
    for students in sys.argv[1:] or ("200", "300"):
        measure(int(students))
