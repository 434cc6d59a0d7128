"""Students who play each other over real websockets."""

import json
import shutil
import sqlite3
import time
from contextlib import closing

from tests.classroom.support import cardlab_after
from tests.cli.servers import PATIENCE

_SESSION = "from cardlab.screens.table.session import Session\n"
_TABLE = "from cardlab.classroom.games import live_table\n"
NO_WAITS = f"{_SESSION}{_TABLE}Session.wait = 0; live_table._AS_IF_THINKING = 0, 0"
HASTY = cardlab_after(NO_WAITS)
# Nothing happens by itself.
STILL = cardlab_after(f"{_SESSION}Session.wait = 600")


def fresh(page):
    """Catch up with all that the server has done so far."""
    page.screen.handle({})
    page.look()
    return page


def seated(room, names, **choices):
    pages, teacher = [room.student(name) for name in names], room.teacher()
    teacher.start(kind="tables", **choices)
    for page in pages:
        page.until("Moves so far")
    return teacher, pages


def play_until(words, *pages):
    """For games in which each click is a move. It ends when the first page shows the words."""
    deadline = time.monotonic() + PATIENCE
    while words not in fresh(pages[0]).words():
        assert time.monotonic() < deadline, pages[0].words()
        for page in pages:  # a bot moves at any time, so the first page is not looked at again
            if choices := (page if page is pages[0] else fresh(page)).enabled("cl-near"):
                page.click(choices[0])
                break


def stored(room):
    """The latest activity's plan and records, from the disk."""
    copy = room.home / "copy"  # the server keeps the file itself locked
    shutil.rmtree(copy, ignore_errors=True)
    (path,) = shutil.copytree(room.home / "kept", copy).rglob("*.sqlite3")
    with closing(sqlite3.connect(path)) as file:
        number, plan = file.execute("SELECT id, plan FROM activities ORDER BY id DESC").fetchone()
        rows = file.execute("SELECT key, value FROM records WHERE activity = ?", [number])
        return json.loads(plan), {key: json.loads(value) for key, value in rows}
