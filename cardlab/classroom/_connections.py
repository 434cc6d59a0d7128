"""The open pages of a class: which screen each may see, and what to send to each.

There is no network here. A reply is released only after what it reports has been committed.
"""

import json
import re
import secrets
import sqlite3
from dataclasses import dataclass, field
from typing import Any

from cardlab.classroom._projector import Projector
from cardlab.classroom._student import Desk, Door
from cardlab.classroom._teacher import Teacher
from cardlab.classroom.room import Room
from cardlab.classroom.store import Json
from cardlab.ui.screen import Screen

_TOKEN = re.compile(r"[\w-]{20,64}")
_NOT_THE_TEACHER = "This page is for the teacher. Open the private link that cardlab printed."
_NOT_SAVED = "That could not be saved on the teacher’s computer, so it does not count. Try again."


@dataclass(eq=False)
class Page:
    screen: Screen | None = None  # until it has said hello
    name: str = ""  # chosen by the page, and the same when it connects again
    token: str = ""
    student: int | None = None
    art_sent: set[str] = field(default_factory=set)
    reply: Json = field(default_factory=dict)  # waiting to be released


class Pages:
    def __init__(self, room: Room) -> None:
        self.room = room
        self._open: set[Page] = set()
        self._desks: dict[int, Desk] = {}
        self._shape = room.shape
        self.boards_are_behind = False  # the teacher's page and the projector's

    def hear(self, page: Page, message: Json) -> None:
        if page.screen is None:
            self._greet(page, message)
        elif isinstance(number := message.get("number"), int):
            screen = page.screen
            page.reply["heard"] = number
            if isinstance(screen, Desk):
                gone = page.student not in self.room.students
                file = None if gone else screen.take(message, page.name, number)
            else:
                file = screen.handle(message)
            if file:
                page.reply["download"] = file._asdict()
            if isinstance(screen, Door) and screen.student is not None:
                self._seat(page, screen.student)
            self._redraw(page)
        self.boards_are_behind = True

    def leave(self, page: Page) -> None:
        self._open.discard(page)
        self._count_online()
        self.boards_are_behind = True

    def _greet(self, page: Page, hello: Json) -> None:
        role, room = hello.get("role"), self.room
        page.name = str(hello.get("page"))[:40]
        if role in ("teacher", "projector"):
            shown = str(hello.get("secret")).encode(errors="replace")
            if not secrets.compare_digest(shown, room.store.secret.encode()):
                self._refuse(page, _NOT_THE_TEACHER)
                return
            page.screen = Teacher(room) if role == "teacher" else Projector(room)
        elif _TOKEN.fullmatch(token := str(hello.get("token"))):
            page.token = token
            page.screen = Door(room, token, str(hello.get("code") or ""))
        else:
            self._refuse(page, "This page did not start properly. Reload it.")
            return
        self._open.add(page)
        if page.token and (student := room.store.student_with(page.token)) is not None:
            self._seat(page, student)
        self._redraw(page)

    def _refuse(self, page: Page, reason: str) -> None:
        page.reply = {"refused": reason}
        self._open.add(page)  # with no screen, so this is all that it is ever sent

    def _seat(self, page: Page, student: int) -> None:
        if student not in self._desks:
            self._desks[student] = Desk(self.room, student)
        page.student, page.screen = student, self._desks[student]
        self.room.online.add(student)

    def _count_online(self) -> None:
        self.room.online = {page.student for page in self._open if page.student is not None}

    def _redraw(self, page: Page) -> None:
        """Describe a page's screen now, because its next message is judged by the description."""
        assert page.screen is not None
        description = page.screen.describe()
        for each in self._open:
            if each.screen is page.screen:
                each.reply["description"] = description

    def release(self, boards_too: bool = True) -> list[tuple[Page, str]]:
        """Commit, and only then give out the replies."""
        try:
            self.room.store.commit()
        except sqlite3.Error:
            self.forget_unsaved()
        if self._shape != self.room.shape:
            self._shape, self.boards_are_behind = self.room.shape, True
            self._follow_the_room()
        if boards_too and self.boards_are_behind:
            self.boards_are_behind = False
            for page in self._open:
                if isinstance(page.screen, Teacher | Projector):
                    self._redraw(page)
        return [(page, self._reply_to(page)) for page in self._open if page.reply]

    def forget_unsaved(self) -> None:
        """Go back to what is on the disk, and tell whoever was waiting."""
        self.room.store.roll_back()
        self.room.load()
        self._desks.clear()
        for page in self._open:
            if "heard" in page.reply:
                page.reply = {"failed": page.reply["heard"], "notice": _NOT_SAVED}
        self._follow_the_room()  # now, or the rest of the batch would be heard by stale screens

    def _follow_the_room(self) -> None:
        self._desks = {s: desk for s, desk in self._desks.items() if s in self.room.students}
        for page in self._open:
            if page.student in self.room.students:
                self._seat(page, page.student)
            elif page.student is not None:
                page.student, page.screen = (
                    None,
                    Door(self.room, page.token, "", removed="failed" not in page.reply),
                )
            if page.token:
                self._redraw(page)
        self._count_online()

    def _reply_to(self, page: Page) -> str:
        reply: dict[str, Any] = page.reply
        page.reply = {}
        if description := reply.get("description"):
            # A page keeps every picture, so each is sent once.
            fresh = {
                name: art for name, art in description["art"].items() if name not in page.art_sent
            }
            page.art_sent.update(fresh)
            reply["description"] = description | {"art": fresh}
        return json.dumps(reply, separators=(",", ":"))
