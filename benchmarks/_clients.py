"""A real class on loopback, and websocket clients that stand in for its pages."""

import asyncio
import json
import os
import re
import secrets
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import psutil
from tornado.websocket import websocket_connect

from cardlab.hosts.serving import most_sockets
from cardlab.ui.changes import SAME

PATIENCE = 60  # seconds


class Page:
    """It asks for changes, as a browser does. `text` is the JSON of all that it shows."""

    def __init__(self) -> None:
        self.count, self.heard, self.turn = 0, 0, 0
        self.download = ""
        self._root: Any = None
        self._text = ""
        self._changed = asyncio.Event()

    async def open(self, port: str, **hello: str) -> "Page":
        url = f"ws://127.0.0.1:{port}/socket"
        self._socket = await websocket_connect(url, on_message_callback=self._receive)
        greeting = {"page": secrets.token_hex(4), "changes": True, **hello}
        await self._socket.write_message(json.dumps(greeting))
        await self.until(lambda: self._root is not None)
        return self

    @property
    def text(self) -> str:
        self._text = self._text or json.dumps(self._root, separators=(",", ":"), ensure_ascii=False)
        return self._text

    def _receive(self, text: str | bytes | None) -> None:
        reply = json.loads(text or "{}")
        if sent := reply.get("description") or reply.get("changes"):
            self._root, self.turn, self._text = (
                _restored(self._root, sent["root"]),
                sent["turn"],
                "",
            )
        if "download" in reply:
            self.download = reply["download"].get("text") or reply["download"]["base64"]
        self.heard = reply.get("heard", self.heard)
        self._changed.set()

    async def until(self, condition: Callable[[], object]) -> None:
        async with asyncio.timeout(PATIENCE):
            while not condition():
                self._changed.clear()
                await self._changed.wait()

    async def news(self, seconds: float) -> None:
        """Wait until the server next says anything, or for this long."""
        self._changed.clear()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._changed.wait(), seconds)

    async def downloaded(self, key: str) -> str:
        self.download = ""
        await self.send(key)
        await self.until(lambda: self.download)
        return self.download

    async def send(self, key: str, event: str = "click", value: Any = None) -> float:
        """Returns the seconds until the server has saved it and answered."""
        self.count += 1
        message = {"turn": self.turn, "key": key, "event": event, "value": value}
        start = time.perf_counter()
        await self._socket.write_message(json.dumps({"number": self.count, **message}))
        await self.until(lambda: self.heard >= self.count)
        return time.perf_counter() - start


def _restored(old: Any, node: Any) -> Any:
    if node == SAME:
        return old
    if isinstance(node, dict) and "children" in node:
        before = dict(enumerate(old.get("children", ()))) if isinstance(old, dict) else {}
        node["children"] = [
            before[n - child] if isinstance(child, int) else _restored(before.get(n), child)
            for n, child in enumerate(node["children"])
        ]
    return node


class Class(NamedTuple):
    port: str
    code: str
    secret: str
    process: psutil.Process
    folder: Path

    async def boards(self) -> tuple[Page, Page]:
        """The teacher's page and the projector's."""
        teacher = await Page().open(self.port, role="teacher", secret=self.secret)
        return teacher, await Page().open(self.port, role="projector", secret=self.secret)

    async def student(self, number: int) -> Page:
        page = await Page().open(self.port, token=secrets.token_hex(16))
        await page.send("join", "submit", {"code": self.code, "name": f"Student {number}"})
        return page

    def seconds_used(self) -> float:
        """Processor time, in the server's own process."""
        return float(sum(self.process.cpu_times()[:2]))

    def megabytes(self) -> float:
        """The memory of the server and of any workers."""
        everyone = [self.process, *self.process.children(recursive=True)]
        return sum(each.memory_info().rss for each in everyone) / 1e6


@contextmanager
def running_class(fill: Callable[[Path], None] = lambda _: None) -> Iterator[Class]:
    """`fill` is given the path of the class's file, before it is opened."""
    most_sockets()  # each client's end of a connection is an open file too
    command = [sys.executable, "-m", "cardlab", "class", "Timed"]
    command += ["--host", "127.0.0.1", "--port", "0"]
    kept = tempfile.TemporaryDirectory()
    fill(Path(kept.name, "classes", "Timed.sqlite3"))
    with (
        kept as folder,
        subprocess.Popen(
            [*command, "--no-browser"],
            env={**os.environ, "CARDLAB_DATA": folder},
            stdout=subprocess.PIPE,
            text=True,
        ) as server,
    ):
        try:
            said = ""
            while "Press Ctrl-C" not in said:
                said += server.stdout.readline() or sys.exit("The class did not start.")
            port, code, secret = re.findall(r"(?s):(\d+)/ .*code (\w+).*#(\S+)", said)[0]
            yield Class(port, code, secret, psutil.Process(server.pid), Path(folder))
        finally:
            server.terminate()


async def start(teacher: Page, **choices: str) -> None:
    """Choose from the teacher's menus, by their keys, and start the activity."""
    for name, value in choices.items():
        await teacher.until(lambda name=name: f'"key":"{name}"' in teacher.text)
        await teacher.send(name, "change", value)
    await teacher.until(lambda: '"key":"start"' in teacher.text)
    await teacher.send("start")


def slowest_of_95(seconds: list[float]) -> float:
    """The milliseconds within which 95% were answered."""
    return 1000 * statistics.quantiles(seconds, n=20)[-1]
