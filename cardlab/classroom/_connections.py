"""The open pages of a class: which screen each may see, and what to send to each.

There is no network here. A reply is released only after what it reports has been committed.
"""

import json
import logging
import re
import secrets
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from cardlab.classroom._join_form import REMOVED, JoinForm
from cardlab.classroom._student_session import StudentSession, is_for_the_tag
from cardlab.classroom.room import Room
from cardlab.classroom.teacher.gradebook import BookPage
from cardlab.classroom.teacher.page import Teacher
from cardlab.classroom.teacher.projector import Projector
from cardlab.results.store import Json, NotSaved
from cardlab.ui.changes import changes
from cardlab.ui.nodes import Node
from cardlab.ui.screen import Screen

PRIVATE: dict[str, Callable[[Room], Screen]] = {  # by role, the pages that need the secret
    "teacher": Teacher,
    "projector": Projector,
    "gradebook": BookPage,
}
_TOKEN = re.compile(r"[\w-]{20,64}")
_NOT_THE_TEACHER = "This page is for the teacher. Open the private link that cardlab printed."
_NOT_SAVED = "That could not be saved on the teacher’s computer."
_WILL_RETRY = f"{_NOT_SAVED} This page has kept it, and will keep trying. Tell your teacher."
_HELD = "What you last did is kept, and will be sent when the class carries on."
_TROUBLE = (
    "{error} Make room on the disk that holds {path}. "
    "Students’ pages keep their work until then, and it is sent by itself."
)
# The boards are the teacher's page and the projector's. Drawing one is slow in a large class, so
# it then rests for many times as long as that took, and the time goes to the students.
_BOARD_REST = 40
_LEAST_REST = 0.3  # seconds
_MOST_REST_A_STUDENT = 0.006
_as_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_log = logging.getLogger(__name__)


@dataclass(eq=False, slots=True)
class Page:
    screen: Screen | None = None  # until it has said hello
    name: str = ""  # chosen by the page, and the same when it connects again
    origin: str = ""  # the site that its browser loaded it from
    address: str = ""  # of its device
    token: str = ""
    student: int | None = None
    takes_changes: bool = False  # in place of whole descriptions, after the first
    shown: Json | None = None  # the last description that it was sent
    rests_until: float = 0  # if it is a board
    art_sent: set[str] = field(default_factory=set)
    reply: Json = field(default_factory=dict)  # waiting to be released


class Pages:
    def __init__(self, room: Room) -> None:
        self.room = room
        room.screen_of = self._screen_of
        self._open: set[Page] = set()
        self._desks: dict[int, StudentSession] = {}
        self._shape = room.shape
        self._news = ""  # the last that the terminal was told
        self._used: set[Screen] = set()  # since they were last described
        self._boards: set[Page] = set()
        self._boards_behind: set[Page] = set()

    def tell_the_boards(self) -> None:
        """Something may have changed that they show."""
        self._boards_behind |= self._boards

    @property
    def boards_due(self) -> float | None:
        """When, by `time.monotonic`, a board next needs `release`."""
        return min((page.rests_until for page in self._boards_behind), default=None)

    def _screen_of(self, student: int) -> Node:
        desk = self._desk_of(student)
        if student not in self.room.online:  # so nothing has kept its drawing up to date
            desk.describe()
        return desk.likeness()

    def _desk_of(self, student: int) -> StudentSession:
        if student not in self._desks:
            self._desks[student] = StudentSession(self.room, student)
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
        elif not isinstance(number := message.get("number"), int):
            return
        elif isinstance(page.screen, BookPage):
            page.screen.take(message, lambda: page.reply.update(heard=number))
        else:
            page.reply["heard"] = number
            if not self.attempt(lambda: self._act(page, message, number)):
                page.reply |= {"again": False, "notice": f"{_NOT_SAVED} It does not count."}
        self.tell_the_boards()

    def _act(self, page: Page, message: Json, number: int) -> None:
        screen, file, notice = page.screen, None, ""
        assert screen is not None
        if screen in self._used:  # a message is judged by the last description
            self._redraw_used()
        if not isinstance(screen, StudentSession):
            file = screen.handle(message)
            if isinstance(screen, JoinForm) and message.get("turn") and not is_for_the_tag(message):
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
            page.reply["download"] = _as_json(file.as_json())
        if notice:
            page.reply["notice"] = notice
        if isinstance(screen, JoinForm) and screen.student is not None:
            self._seat(page, screen.student)
        self._used.add(page.screen or screen)

    def leave(self, page: Page) -> None:
        if isinstance(page.screen, BookPage):
            page.screen.close()
        for pages in (self._open, self._boards, self._boards_behind):
            pages.discard(page)
        self._count_online()
        self.tell_the_boards()

    def _greet(self, page: Page, hello: Json) -> None:
        role, room = str(hello.get("role")), self.room
        page.name = str(hello.get("page"))[:40]
        page.takes_changes = hello.get("changes") is True
        if role in PRIVATE:
            shown = str(hello.get("secret")).encode(errors="replace")
            if not secrets.compare_digest(shown, room.store.secret.encode()):
                self._refuse(page, _NOT_THE_TEACHER)
                return
            room.teacher_came_from(page.origin)
            page.screen = PRIVATE[role](room)
            if not isinstance(page.screen, BookPage):
                self._boards.add(page)
        elif _TOKEN.fullmatch(token := str(hello.get("token"))):
            page.token = token
            page.screen = JoinForm(room, token, str(hello.get("code") or ""))
        else:
            self._refuse(page, "This page did not start properly. Reload it.")
            return
        self._open.add(page)
        page.reply |= {"class": room.store.id, "now": time.time()}
        if page.token and (student := room.store.student_with(page.token)) is not None:
            self._seat(page, student)
        self._used.add(page.screen)

    def _refuse(self, page: Page, reason: str) -> None:
        page.reply = {"refused": reason}
        self._open.add(page)  # with no screen, so this is all that it is ever sent

    def _seat(self, page: Page, student: int) -> None:
        page.student, page.screen = student, self._desk_of(student)
        self.room.online.add(student)
        if not self.room.behind_proxy:
            self.room.places.seen_at(student, page.address)

    def _count_online(self) -> None:
        self.room.online = {page.student for page in self._open if page.student is not None}

    def _redraw(self, pages: Iterable[Page]) -> None:
        """Pages that share a screen share one description of it."""
        descriptions: dict[Screen, Json] = {}
        for page in pages:
            assert page.screen is not None
            if page.screen not in descriptions:
                self.room.behind.discard(page.student or 0)
                descriptions[page.screen] = page.screen.describe()
            page.reply["description"] = descriptions[page.screen]

    def _redraw_used(self) -> None:
        if used := self._used:
            self._used = set()
            self._redraw([page for page in self._open if page.screen in used])

    def _redraw_boards(self, due_by: float) -> None:
        for page in [page for page in self._boards_behind if page.rests_until <= due_by]:
            self._boards_behind.discard(page)
            began = time.thread_time()
            self._redraw([page])
            took = time.thread_time() - began
            rest = min(_BOARD_REST * took, _MOST_REST_A_STUDENT * len(self.room.online))
            page.rests_until = time.monotonic() + max(rest, _LEAST_REST)

    def release(self, boards_due_by: float = float("inf")) -> list[tuple[Page, str]]:
        """Commit, and only then give out the replies."""
        while self.room.sending:
            screen, file = self.room.sending.pop()
            self._used.add(screen)
            for page in self._open:
                if file and page.screen is screen:
                    page.reply["download"] = file
        self._redraw_used()
        try:
            self.room.note_who_is_here()
            if self.room.store.commit():
                self._report("")
            self.room.gradebook.carry_on()
        except NotSaved as error:
            self._report(_TROUBLE.format(path=self.room.store.path, error=error))
            self._forget_unsaved()
        if self._news != self.room.store.news:
            self._news = self.room.store.news
            self.tell_the_boards()
            if self._news:
                _log.error(self._news)
        if self._shape != self.room.shape:
            self._shape = self.room.shape
            self._follow_the_room(self._open)
            self._redraw(page for page in self._open if isinstance(page.screen, BookPage))
            self.tell_the_boards()
        if moved := self.room.places.moved:
            self.room.places.moved = set()
            self._follow_the_room({p for p in self._open if p.student in moved or p.token in moved})
            self.tell_the_boards()
        if behind := set(self.room.behind):
            self.room.behind.clear()
            self._redraw([page for page in self._open if page.student in behind])
            self.tell_the_boards()
        self._redraw_boards(boards_due_by)
        return [(page, self._reply_to(page)) for page in self._open if page.reply]

    def _report(self, trouble: str) -> None:
        if bool(trouble) != bool(self.room.trouble):
            _log.error(trouble or "The class is being saved again.")
            self.room.trouble = trouble
            self.tell_the_boards()

    def _forget_unsaved(self) -> None:
        """Go back to what is on the disk, and tell whoever was waiting."""
        room, work, students = self.room, self.room.work, self.room.students
        room.roll_back()
        waiting = {page for page in self._open if "heard" in page.reply}
        for page in waiting:
            failed, again = page.reply["heard"], bool(page.token)
            notice = _WILL_RETRY if again else _NOT_SAVED
            kept = {n: page.reply[n] for n in ("class", "now", "download") if n in page.reply}
            page.reply = kept | {"failed": failed, "again": again, "notice": notice}
            if isinstance(page.screen, BookPage):
                page.screen.begin()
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
        pages = {page for page in pages if page.token}
        for page in pages:
            if (student := room.store.student_with(page.token)) is not None:
                self._seat(page, student)
            elif page.student is not None:
                page.student, page.screen = None, JoinForm(room, page.token)
        self._count_online()
        self._redraw(pages)

    def _reply_to(self, page: Page) -> str:
        reply, page.reply = page.reply, {}
        if description := reply.pop("description", None):
            # A page keeps every picture, so each is sent once.
            fresh = {
                name: art for name, art in description["art"].items() if name not in page.art_sent
            }
            page.art_sent.update(fresh)
            if page.shown is None:
                reply["description"] = description | {"art": fresh}
            else:
                reply["changes"] = changes(page.shown, description) | {"art": fresh}
            if page.takes_changes:
                page.shown = description
        if file := reply.pop("download", ""):  # it is JSON already
            return f'{{"download":{file}{"," * bool(reply)}{_as_json(reply)[1:]}'
        return _as_json(reply)
