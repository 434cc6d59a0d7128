"""The class's web server.

The event loop does all that changes the room, a batch of messages at a time with one commit for the
batch. Another thread does the slow work of getting an activity ready, so that play goes on.
"""

import asyncio
import gc
import json
import socket
import sys
import time
from collections import deque
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from threading import Thread
from typing import Any

from tornado.websocket import WebSocketClosedError, WebSocketHandler

from cardlab.classroom import _limits as limits
from cardlab.classroom._connections import PRIVATE, Page, Pages
from cardlab.classroom._web import ConnectionLimiter, web_server
from cardlab.classroom.room import Job, Room
from cardlab.classroom.searches.worker import done_apart
from cardlab.classroom.teacher.gradebook import BookPage

_GATHER_SECONDS = 0.05  # a busy class's messages wait this long for others, to share a commit
# Drawings come and go by the thousand, and hardly any need Python's collector to free them.
# It stops a large class for a moment, so it runs seldom. It looks at old objects too, for a
# finished game is freed only by it.
_COLLECTOR_THRESHOLDS = 500_000, 1, 1
_TIMERS_SECONDS = 0.03  # of each batch. A long run of deals must not hold up other people's clicks.
_READING_SECONDS = 0.002  # between batches, while timers are waiting
_SWITCH_SECONDS = 0.0005  # how long the other thread can make this one wait, at each read or write
_HELLO_SECONDS = 30
_LOOK_SECONDS = 2  # between looks at the class's file, while nothing is being saved
_FULL = "The class is full: too many pages are open. Close any spare tabs, and wait here."


class Server:
    def __init__(self, room: Room, most_sockets: int) -> None:
        self._places = max(most_sockets - limits.OWN_FILES, 2 * limits.LOADING)
        self.most_pages = min(limits.MOST_PAGES, self._places - limits.LOADING)
        room.most_pages = self.most_students = self.most_pages - limits.TEACHERS_PAGES
        self._room, self.pages = room, Pages(room)
        self.sockets: dict[Page, Socket] = {}
        self._tasks: list[Callable[[], None]] = []
        self._rung: deque[tuple[Page, dict[str, Any]]] = deque()  # messages from pages' timers
        self._waking = asyncio.Event()
        self._slow_thread = ThreadPoolExecutor(1)

    def soon(self, task: Callable[[], None]) -> None:
        self._tasks.append(task)
        self._waking.set()

    def hear(self, page: Page, message: dict[str, Any]) -> None:
        if message.get("event") == "timer" and page.screen is not None:
            self._rung.append((page, message))
            self._waking.set()
        else:
            self.soon(partial(self.pages.hear, page, message))

    async def run(self, listener: socket.socket, until: Awaitable[None]) -> None:
        """Serve until told to stop, or until the class is deleted."""
        http = web_server(self._room, Socket, server=self)
        gc.set_threshold(*_COLLECTOR_THRESHOLDS)
        sys.setswitchinterval(_SWITCH_SECONDS)
        gate = ConnectionLimiter(listener, http, self._places)
        waits = [asyncio.ensure_future(until), asyncio.ensure_future(self._work())]
        try:
            finished, _ = await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
            finished.pop().result()
        finally:
            gate.close()
            self.pages.release()  # in case the file has been taken away since the last look
            for each in waits:
                each.cancel()
            self._slow_thread.shutdown(cancel_futures=True)
            for each_socket in list(self.sockets.values()):
                if self._room.deleted:
                    each_socket.tell({"refused": "This class has been deleted."})
                each_socket.close()
            await asyncio.sleep(0)

    async def _work(self) -> None:
        loop = asyncio.get_running_loop()
        alarm = loop.call_later(0, self._waking.set)
        while not self._room.deleted:
            await self._waking.wait()
            self._waking.clear()
            batch, self._tasks = self._tasks, []
            done = self._do(batch)
            alarm.cancel()
            due = self.pages.boards_due
            wait = _LOOK_SECONDS if due is None else due - time.monotonic()
            alarm = loop.call_later(wait, self._waking.set)
            while self._room.timers:
                seconds, task = self._room.timers.pop(0)
                loop.call_later(seconds, self.soon, task)
            while self._room.jobs:
                if (job := self._room.jobs.pop(0)).apart:
                    waiting = job._replace(work=partial(done_apart, job.work))
                    Thread(target=self._do_job, args=[waiting, loop], daemon=True).start()
                else:
                    self._slow_thread.submit(self._do_slowly, job, loop)
            if self._rung:
                self._waking.set()
                await asyncio.sleep(_READING_SECONDS)
            elif done > 1:
                await asyncio.sleep(_GATHER_SECONDS)

    def _do_slowly(self, job: Job, loop: asyncio.AbstractEventLoop) -> None:
        gc.disable()  # looking through a term's marks would stop the class, again and again
        self._do_job(job, loop)
        gc.enable()

    def _do_job(self, job: Job, loop: asyncio.AbstractEventLoop) -> None:
        try:
            found = job.work()
        except Exception as error:
            found = error
        with suppress(RuntimeError):  # the class has been stopped
            loop.call_soon_threadsafe(self.soon, partial(job.then, found))

    def _do(self, batch: list[Callable[[], None]]) -> int:
        """Returns how many things were done."""
        for task in batch:
            self.pages.attempt(task)
        done, until = len(batch), time.monotonic() + _TIMERS_SECONDS
        while self._rung and time.monotonic() < until:
            page, message = self._rung.popleft()
            if page in self.sockets:
                self.pages.attempt(partial(self.pages.hear, page, message))
                done += 1
        if done:
            self.pages.tell_the_boards()
        self._send(self.pages.release(boards_due_by=-1))  # students first
        if (due := self.pages.boards_due) is not None and due <= (now := time.monotonic()):
            self._send(self.pages.release(boards_due_by=now))
        return done

    def _send(self, replies: list[tuple[Page, str]]) -> None:
        for page, text in replies:
            if page in self.sockets:
                self.sockets[page].tell(text)


class Socket(WebSocketHandler):
    def initialize(self, server: Server) -> None:
        origin, address = self.request.headers.get("Origin", ""), self.request.remote_ip or ""
        self._server, self._page = server, Page(origin=origin, address=address)
        self._greeted = False
        self._allowance, self._last_heard = 3.0 * limits.MESSAGES_A_SECOND, time.monotonic()

    def open(self, *args: str, **kwargs: str) -> None:
        if len(self._server.sockets) >= self._server.most_pages:
            self._turn_away()
            return
        self.set_nodelay(True)
        self._server.sockets[self._page] = self
        asyncio.get_running_loop().call_later(_HELLO_SECONDS, self._drop_if_silent)

    def _turn_away(self) -> None:
        self.on_close()
        self.tell({"again": True, "notice": _FULL})
        self.close()

    def _drop_if_silent(self) -> None:
        if self._page.screen is None:
            self.close()

    async def on_message(self, text: str | bytes) -> None:
        await self._keep_to_the_rate()
        if text == "ping":  # a page cannot see the protocol's own
            self.tell({})
            return
        try:
            message = json.loads(text)
        except (ValueError, RecursionError):
            message = None
        if not isinstance(message, dict) or self._page not in self._server.sockets:
            return
        first, self._greeted = not self._greeted, True
        crowded = len(self._server.sockets) > self._server.most_students
        if first and crowded and str(message.get("role")) not in PRIVATE:
            self._turn_away()
        elif len(text) > limits.LARGEST_MESSAGE and not isinstance(self._page.screen, BookPage):
            number = message.get("number")
            notice = "That is too long to send. Shorten it, and try again."
            self.tell({"failed": number if isinstance(number, int) else 0, "notice": notice})
        else:
            self._server.hear(self._page, message)

    async def _keep_to_the_rate(self) -> None:
        """Tornado reads no more from this page meanwhile, so a flood is slowed and none is lost."""
        now, rate = time.monotonic(), limits.MESSAGES_A_SECOND
        self._allowance = min(3 * rate, self._allowance + rate * (now - self._last_heard)) - 1
        self._last_heard = now
        if self._allowance < 0:
            await asyncio.sleep(-self._allowance / rate)

    def on_close(self) -> None:
        if self._server.sockets.pop(self._page, None):
            self._server.soon(partial(self._server.pages.leave, self._page))

    def tell(self, reply: str | dict[str, Any]) -> None:
        with suppress(WebSocketClosedError):
            # A page that goes away in mid-message is no news.
            self.write_message(reply).add_done_callback(lambda sent: sent.exception())
