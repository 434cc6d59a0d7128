"""A class under load: classroom.py [tables | lesson | test | term] [STUDENTS ...]

tables: students play each other at Cubic Battle, and then the server is killed.
lesson: they play the computer, and then all do an experiment.
test: they type in a test of trees and Venn diagrams, in bursts of a few keys.
term: they work while the teacher opens a term's gradebook, and downloads its marks.

They arrive within ten seconds, and the teacher's page and the projector's are open throughout.
The clients use real websockets on loopback, and run on the same cores as the server.
"""

import asyncio
import csv
import io
import re
import sys
import time
from pathlib import Path
from random import Random

from _clients import Class, Page, running_class, slowest_of_95, start
from _report import report

from cardlab.classroom.room import Room
from cardlab.lessons.contents import NOTEBOOKS
from cardlab.questions.attempt import Attempt
from cardlab.questions.scoring import as_seen
from cardlab.results.store import Store

ARRIVING, AT_TABLES, AGAINST_BOTS, EXPERIMENTING = 10, 40, 20, 10  # seconds
THINKING = (1, 3)  # seconds before each move
TYPING, WORKING_OUT, BETWEEN_KEYS = 20, (2, 10), 0.3  # seconds
MOVES_A_GAME = 14
IN_A_TERM, TASKS, LESSON = 35, 100, "probability-1-outcomes"
CARD = re.compile(r'"aria-disabled":"false"[^{}]*\},"key":"(card \w+)"')
BOX = re.compile(r'"key":"(answer [^"]+)","on":\["input"')
TAB = re.compile(r'"key":"(exercise \d+)"')
WAIT = re.compile(r'"data-wait":"(\d+)"')


async def tables(room: Class, size: int) -> None:
    rng, moves = Random(1), []
    size -= size % 2  # so that no bot plays, and every move on the disk is a student's
    teacher, _ = await room.boards()

    async def arrive(number: int) -> Page:
        await asyncio.sleep(ARRIVING * number / size)
        return await room.student(number)

    async def play(page: Page) -> None:
        while (left := end - time.perf_counter()) > 0:
            if cards := CARD.findall(page.text):
                if (thought := rng.uniform(*THINKING)) > left:
                    return
                await asyncio.sleep(thought)
                moves.append(await page.send(rng.choice(cards)))
            elif '"key":"Play again"' in page.text:
                await asyncio.sleep(rng.uniform(*THINKING))
                await page.send("Play again")
            else:
                await page.news(left)

    pages = await asyncio.gather(*map(arrive, range(size)))
    began = time.perf_counter()
    await start(teacher, kind="tables", game="cubic-battle")
    for page in pages:
        await page.until(lambda page=page: "Duel 1" in page.text)
    dealt, before = time.perf_counter() - began, room.seconds_used()
    end = time.perf_counter() + AT_TABLES
    await asyncio.gather(*map(play, pages))
    used, megabytes = room.seconds_used() - before, room.megabytes()
    room.process.kill()
    room.process.wait()

    print(f"{size} students playing each other made {len(moves):,} moves")
    report("  everyone has a hand after", dealt, 5, "s")
    report("  all of the server's time, for each move", 1000 * used / len(moves), 2, "ms")
    report("  95% of moves are answered within", slowest_of_95(moves), 200, "ms")
    report("  the server's memory at the end", megabytes, 300, "MB")
    report("  moves lost when it is killed", abs(len(moves) - moves_on_disk(room)), 1, "")


def moves_on_disk(room: Class) -> int:
    store = Store(next(room.folder.rglob("*.sqlite3")))
    records = store.records(store.activities()[-1].id)
    store.close()
    moves = {}
    for key, record in records.items():
        kind, _, deal = key.partition(" ")
        if kind == "game":
            moves[deal] = MOVES_A_GAME
        elif kind == "moves":
            moves.setdefault(deal, len(record["moves"].splitlines()))
    return sum(moves.values())


async def lesson(room: Class, size: int) -> None:
    rng, moves, lags = Random(1), [], []
    teacher, board = await room.boards()
    await start(teacher, kind="game", game="cubic-battle")
    began = time.perf_counter()

    async def play(number: int) -> tuple[Page, float]:
        await asyncio.sleep(ARRIVING * number / size)
        page = await room.student(number)
        await page.until(lambda: "Duel 1" in page.text)
        ready = time.perf_counter() - began
        while time.perf_counter() < began + ARRIVING + AGAINST_BOTS:
            if wait := WAIT.search(page.text):
                await asyncio.sleep(int(wait[1]) / 1000)
                moves.append(await page.send("timer", "timer"))
            else:
                await asyncio.sleep(rng.uniform(*THINKING))
                moves.append(await page.send(rng.choice(CARD.findall(page.text) or ["Play again"])))
        return page, ready

    before = room.seconds_used()
    pages, ready = zip(*await asyncio.gather(*map(play, range(size))), strict=True)
    used = room.seconds_used() - before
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
    rows = csv.DictReader(io.StringIO(await teacher.downloaded("Download everything as CSV")))
    kept = sum(int(row["value"]) for row in rows if row["item"].startswith("deals on screen"))

    print(f"{size} students playing the computer, and then pooling deals")
    report("  the last is ready after", max(ready), 15, "s")
    report("  all of the server's time, for each move", 1000 * used / len(moves), 2, "ms")
    report("  95% of moves are answered within", slowest_of_95(moves), 200, "ms")
    report("  the slowest result reaches the board in", max(lags), 1, "s")
    report("  the server's memory at the end", room.megabytes(), 300, "MB")
    report("  deals lost", abs(dealt - kept), 1, "")


async def test(room: Class, size: int) -> None:
    rng, keys = Random(1), []
    teacher, _ = await room.boards()
    for key, choice in {"kind": "exercises", "lesson": "the bank", "mode": "test"}.items():
        await teacher.send(key, "change", choice)
    for skill in ("trees", "venn"):
        await teacher.send(f"all {skill}")
    await start(teacher)

    async def arrive(number: int) -> Page:
        await asyncio.sleep(ARRIVING * number / size)
        page = await room.student(number)
        await page.until(lambda: "Question 2" in page.text)
        return page

    async def sit(page: Page) -> None:
        questions = TAB.findall(page.text)
        while time.perf_counter() + (thought := rng.uniform(*WORKING_OUT)) < end:
            await asyncio.sleep(thought)
            if (boxes := BOX.findall(page.text)) and rng.random() > 0.2:
                box, answer = rng.choice(boxes), f"{rng.randrange(1, 12)}/{rng.randrange(12, 99)}"
                for length in range(1, len(answer) + 1):
                    keys.append(await page.send(box, "input", answer[:length]))
                    await asyncio.sleep(BETWEEN_KEYS)
            else:
                keys.append(await page.send(rng.choice(questions)))

    pages = await asyncio.gather(*map(arrive, range(size)))
    before, end = room.seconds_used(), time.perf_counter() + TYPING
    await asyncio.gather(*map(sit, pages))
    used = room.seconds_used() - before

    print(f"{size} students in a test pressed {len(keys):,} keys")
    report("  all of the server's time, for each key", 1000 * used / len(keys), 2, "ms")
    report("  95% of keys are answered within", slowest_of_95(keys), 200, "ms")
    report("  the server's memory at the end", room.megabytes(), 300, "MB")


def fill_a_term(path: Path) -> None:
    room = Room(Store(path), NOTEBOOKS, "")
    activity, attempts = room.prepared({"kind": "exercises", "lesson": LESSON}), {}
    for place, name in enumerate(activity.plan["ids"]):
        seen = as_seen(activity.exercises.version(place, 1), 1)
        tries = Attempt().then("try", seen, "9", "wrong").then("try", seen, "1/2", "right")
        attempts[name] = tries.to_json()
    done = {"seen": [*attempts], "kept": {"attempts": attempts, "seed": "1", "showing": name}}
    places = [room.join(f"{n:020}", f"Earlier {n}") for n in range(IN_A_TERM)]
    for row in [room.store.start(activity.plan) for _ in range(TASKS)]:
        for place in places:
            room.store.keep(row.id, place, done | {"student": place})
    room.end()
    room.store.commit()
    room.store.close()


async def term(room: Class, size: int) -> None:
    rng, clicks, book = Random(1), [], Page()
    teacher, _ = await room.boards()
    await start(teacher, kind="exercises", lesson=LESSON)
    pages = await asyncio.gather(*map(room.student, range(size)))

    async def work(page: Page) -> None:
        await page.until(lambda: TAB.search(page.text))
        while True:
            await asyncio.sleep(rng.uniform(*THINKING))
            clicks.append(await page.send(rng.choice(TAB.findall(page.text))))

    async def open_it() -> None:
        await book.open(room.port, role="gradebook", secret=room.secret)
        await book.until(lambda: "Teach again" in book.text)
        await book.send("Download")

    working = [asyncio.create_task(work(page)) for page in pages]
    print(f"{size} students working, with {TASKS} earlier tasks of {IN_A_TERM} students")
    for what, wait in {
        "the teacher does nothing": lambda: asyncio.sleep(6),
        "the gradebook first opens": open_it,
        "its workbook is made": lambda: book.downloaded("Download workbook"),
        "the term's marks are made": lambda: teacher.downloaded("Download the term’s marks"),
    }.items():
        clicks.clear()
        began = time.perf_counter()
        await wait()
        took = time.perf_counter() - began
        await asyncio.sleep(1)  # for any click that it held up
        said = f"  95% of clicks, while {what} ({took:.1f} s)"
        report(said, slowest_of_95(clicks), 200, "ms")
    for each in working:
        each.cancel()


if __name__ == "__main__":
    every = [tables, lesson, test, term]
    runs = [run for run in every if run.__name__ in sys.argv] or every
    for students in [int(each) for each in sys.argv[1:] if each.isdecimal()] or [500]:
        for run in runs:
            with running_class(*[fill_a_term] * (run is term)) as running:
                asyncio.run(run(running, min(students, IN_A_TERM) if run is term else students))
