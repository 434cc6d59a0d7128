"""The open pages of a class: which screen each may see, and what to send to each.

There is no network here. A reply is released only after what it reports has been committed.
"""

import json
import logging
import re
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from cardlab.classroom._desk import Desk
from cardlab.classroom._door import REMOVED, Door
from cardlab.classroom.room import Room
from cardlab.classroom.store import Json, NotSaved
from cardlab.classroom.teacher.page import Teacher
from cardlab.classroom.teacher.projector import Projector
from cardlab.ui.nodes import Node
from cardlab.ui.screen import Screen

_TOKEN = re.compile(r"[\w-]{20,64}")
_NOT_THE_TEACHER = "This page is for the teacher. Open the private link that cardlab printed."
_NOT_SAVED = "That could not be saved on the teacher’s computer."
_WILL_RETRY = f"{_NOT_SAVED} This page has kept it, and will keep trying. Tell your teacher."
_HELD = "What you last did is kept, and will be sent when the class carries on."
_TROUBLE = (
    "{error} Make room on the disk that holds {path}. "
    "Students’ pages keep their work until then, and it is sent by itself."
)
_log = logging.getLogger(__name__)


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
        room.screen_of = self._screen_of
        self._open: set[Page] = set()
        self._desks: dict[int, Desk] = {}
        self._shape = room.shape
        self.boards_are_behind = False  # the teacher's page and the projector's

    def _screen_of(self, student: int) -> Node:
        desk = self._desk_of(student)
        if student not in self.room.online:  # so nothing has kept its drawing up to date
            desk.describe()
        return desk.likeness()

    def _desk_of(self, student: int) -> Desk:
        if student not in self._desks:
            self._desks[student] = Desk(self.room, student)
        return self._desks[student]

    def attempt(self, task: Callable[[], None]) -> bool:
        """Returns whether it was free of bugs. One bad moment must not end the lesson."""
        try:
            task()
        except NotSaved:
            pass  # the commit will fail too
        except Exception:
            _log.exception("A message could not be handled.")
            self._forget_unsaved()
            return False
        return True

    def hear(self, page: Page, message: Json) -> None:
        if page.screen is None:
            self._greet(page, message)
        elif isinstance(number := message.get("number"), int):
            page.reply["heard"] = number
            if not self.attempt(lambda: self._act(page, message, number)):
                page.reply |= {"again": False, "notice": f"{_NOT_SAVED} It does not count."}
        self.boards_are_behind = True

    def _act(self, page: Page, message: Json, number: int) -> None:
        screen, file, notice = page.screen, None, ""
        assert screen is not None
        if not isinstance(screen, Desk):
            file = screen.handle(message)
            if isinstance(screen, Door) and message.get("turn"):
                notice = "You are not in this class now, so your last work did not count."
        elif page.student in self.room.students:
            # Work that outlasted a reload still bears the name of the page that it was done on.
            done_on = str(message.get("page", page.name))[:40]
            file, notice, held = screen.take(message, done_on, number)
            if held:
                del page.reply["heard"]
                page.reply |= {"failed": number, "again": True, "notice": _HELD}
                return
        else:
            notice = REMOVED
        if file:
            page.reply["download"] = file.as_json()
        if notice:
            page.reply["notice"] = notice
        if isinstance(screen, Door) and screen.student is not None:
            self._seat(page, screen.student)
        self._redraw(page)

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
        page.reply["class"] = room.store.id
        if page.token and (student := room.store.student_with(page.token)) is not None:
            self._seat(page, student)
        self._redraw(page)

    def _refuse(self, page: Page, reason: str) -> None:
        page.reply = {"refused": reason}
        self._open.add(page)  # with no screen, so this is all that it is ever sent

    def _seat(self, page: Page, student: int) -> None:
        page.student, page.screen = student, self._desk_of(student)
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
            if self.room.store.commit():
                self._report("")
        except NotSaved as error:
            self._report(_TROUBLE.format(path=self.room.store.path, error=error))
            self._forget_unsaved()
        if self._shape != self.room.shape:
            self._shape, self.boards_are_behind = self.room.shape, True
            self._follow_the_room(self._open)
        if behind := self.room.behind:
            self.room.behind, self.boards_are_behind = set(), True
            for page in self._open:
                if page.student in behind:
                    self._redraw(page)
        if boards_too and self.boards_are_behind:
            self.boards_are_behind = False
            for page in self._open:
                if isinstance(page.screen, Teacher | Projector):
                    self._redraw(page)
        return [(page, self._reply_to(page)) for page in self._open if page.reply]

    def _report(self, trouble: str) -> None:
        if bool(trouble) != bool(self.room.trouble):
            _log.error(trouble or "The class is being saved again.")
            self.room.trouble, self.boards_are_behind = trouble, True

    def _forget_unsaved(self) -> None:
        """Go back to what is on the disk, and tell whoever was waiting."""
        room, work, students = self.room, self.room.work, self.room.students
        room.roll_back()
        waiting = {page for page in self._open if "heard" in page.reply}
        for page in waiting:
            failed, again = page.reply["heard"], bool(page.token)
            notice = _WILL_RETRY if again else _NOT_SAVED
            kept = {name: page.reply[name] for name in ("class", "download") if name in page.reply}
            page.reply = kept | {"failed": failed, "again": again, "notice": notice}
        # Rebuilding every desk is slow, so only those that may have changed are.
        stale = {page.student for page in waiting} | (students.keys() - room.students.keys())
        stale |= {student for student in work if work[student] != room.work.get(student)}
        if self._shape != room.shape:
            stale |= self._desks.keys()
        self._desks = {s: desk for s, desk in self._desks.items() if s not in stale}
        # Now, or the rest of the batch would be heard by stale screens.
        self._follow_the_room({page for page in self._open if page.student in stale})

    def _follow_the_room(self, pages: set[Page]) -> None:
        room = self.room
        self._desks = {s: desk for s, desk in self._desks.items() if s in room.students}
        for page in pages:
            if not page.token:
                continue
            if (student := room.store.student_with(page.token)) is not None:
                self._seat(page, student)
            elif page.student is not None:
                page.student, page.screen = None, Door(room, page.token)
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
