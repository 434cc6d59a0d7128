"""A class in session: who is in it, what they are doing, and what they have done."""

import re
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from cardlab.classroom import _nicknames as nicknames
from cardlab.classroom._limits import MOST_PAGES, MOST_STUDENTS
from cardlab.classroom.activity import Activity, activity_for
from cardlab.classroom.book import ClassBook
from cardlab.classroom.lessons.shelf import Shelf
from cardlab.classroom.places import Places
from cardlab.classroom.searches.queue import Searches
from cardlab.files.spreadsheets import write_csv
from cardlab.results.store import Json, Row, Store
from cardlab.text.refusal import Refusal
from cardlab.ui.nodes import Node
from cardlab.ui.screen import Screen

_ORIGIN = re.compile(r"https?://[\w.:\[\]-]{1,200}", re.ASCII)
_DIRECT = re.compile(r"http://(localhost|127\.[\d.]+|\[::1\])[:/]")


class Job(NamedTuple):
    work: Callable[[], Any]
    then: Callable[[Any], None]
    apart: bool = False


class Room:
    """Used from one thread at a time. A change is kept only once the store is committed."""

    def __init__(
        self, store: Store, notebooks: Path, address: str, *, behind_proxy: bool = False
    ) -> None:
        self.store, self.notebooks, self.address = store, notebooks.absolute(), address
        self.base_url = urlsplit(address).path or "/"
        self.behind_proxy = behind_proxy
        self._address_given = address
        self._animals = nicknames.animals(store.id)
        self.places = Places(store, lambda: self.students, self.later)
        self.shelf = Shelf(self.notebooks)
        self.jobs: list[Job] = []
        self.timers: list[tuple[float, Callable[[], None]]] = []
        self.behind: set[int] = set()  # students whose screens have changed under them
        self.sending: list[tuple[Screen, str]] = []  # the teacher's, with any file as JSON
        self.gradebook = ClassBook(self)
        self.searches = Searches(self.later, self.behind.add)
        self.active: dict[int, float] = {}  # when each student last did something
        self.screen_of: Callable[[int], Node]  # a student's screen as it is now, for the teacher
        self.online: set[int] = set()
        self.as_of: float | None = None  # while a late message is judged: when it was made
        self.deleted = False
        self.most_pages = MOST_PAGES
        self.trouble = ""  # why changes cannot be saved, until one is
        self.stopped = ""  # why the activity that was on could not be carried on
        self.shape = 0  # raised by a change that every student's page must follow
        self.load()

    def load(self) -> None:
        self._ready: dict[int, Activity] = {}
        self._why_not: dict[int, str] = {}
        self._read()
        self._resume()
        for row in self.store.activities():
            if not row.ended and self.activity is None:
                self.stopped = self._cannot_carry_on(row)
        self.shape += 1

    def roll_back(self) -> None:
        """Go back to what is on the disk, without getting any activity ready again."""
        self.store.roll_back()
        self.gradebook.copy_again()
        rows = {row.id: row for row in self.store.activities()}
        self._ready = {n: activity for n, activity in self._ready.items() if n in rows}
        for activity in self._ready.values():
            activity.enter(self, rows[activity.id])
        self._read()

    def _read(self) -> None:
        self.students = self.store.students()
        self.names_hidden = self.store.is_on("names_hidden")
        self.places.read()
        on = [row.id for row in self.store.activities() if not row.ended]
        self._turn_to(self.ready(on[-1]) if on else None)

    def _turn_to(self, activity: Activity | None) -> None:
        self.activity = activity
        self.work: dict[int, Json] = self.store.work(activity.id) if activity else {}

    def teacher_came_from(self, origin: str) -> None:
        """Behind a proxy, only a page that has shown the secret may say where the class is."""
        address = origin + self.base_url
        weaker = self.address.startswith("https:") and not origin.startswith("https:")
        direct = address == self._address_given or _DIRECT.match(address)
        if self.behind_proxy and _ORIGIN.fullmatch(origin) and not (weaker or direct):
            self.address = address

    @property
    def address_unknown(self) -> bool:
        return self.behind_proxy and self.address == self._address_given

    @property
    def crowding(self) -> str:
        if self.most_pages >= MOST_STUDENTS:
            return ""
        return (
            f"This computer’s limit on open files leaves room for {self.most_pages} students "
            "at once. Any more are asked to wait."
        )

    def later(self, seconds: float, task: Callable[[], None]) -> None:
        """It is done in the room's own thread, and saved like a student's message."""
        self.timers.append((seconds, task))

    def slowly(
        self, work: Callable[[], Any], then: Callable[[Any], None], *, apart: bool = False
    ) -> None:
        """In another thread. `then` gets the result, or the error, in the room's own.

        Jobs take turns. One that is `apart` is pickled for a process of its own, and holds up none.
        """
        self.jobs.append(Job(work, then, apart))

    # Students.

    def join(self, token: str, name: str) -> int:
        if (student := self.store.student_with(token)) is not None:
            return student
        if not self.store.is_on("open"):
            raise Refusal("This class is closed to new students. Ask your teacher to open it.")
        self._check_for_room()
        name = nicknames.checked(name, self.students.values())
        student = self.store.add_student(token, name)
        self.students[student] = name
        self.places.changed(student, token)
        return student

    def _check_for_room(self) -> None:
        if len(self.students) >= MOST_STUDENTS:
            raise Refusal(
                f"This class is full: it has {MOST_STUDENTS} students. Tell your teacher."
            )

    def hide_names(self, hidden: bool) -> None:
        self.store.switch("names_hidden", hidden)
        self.names_hidden = hidden
        self.shape += 1

    def name_of(self, student: int) -> str:
        """For the teacher and the projector. A hidden name is an animal, and the same every day."""
        if not self.names_hidden:
            return self.students.get(student, "A student who left")
        lap, place = divmod(student - 1, len(self._animals))
        return f"{self._animals[place]} {lap + 1}" if lap else self._animals[place]

    def rename(self, student: int, name: str) -> None:
        others = (each for other, each in self.students.items() if other != student)
        self.students[student] = name = nicknames.checked(name, others)
        self.store.rename(student, name)
        self.shape += 1

    def remove(self, student: int) -> None:
        """Their results are left out of everything, but kept until they are erased."""
        self.store.set_removed(student, True)
        self.students.pop(student, None)
        self.work.pop(student, None)
        self.shape += 1

    def put_back(self, student: int) -> None:
        if name := self.store.students(removed=True).get(student):
            self._check_for_room()
            self.store.rename(student, nicknames.unused(name, self.students.values()))
            self.store.set_removed(student, False)
            self.students = self.store.students()
            self._turn_to(self.activity)
            self.shape += 1

    def keep(self, activity: Activity, student: int, done: Json) -> None:
        self.store.keep(activity.id, student, done)
        if activity is self.activity:
            self.work[student] = done

    # Activities.

    def prepared(self, plan: Json) -> Activity:
        """An activity that is ready to start. This is slow, and changes nothing in the room."""
        activity = activity_for({**plan, "seed": secrets.token_hex(16)})
        activity.prepare(self.notebooks)
        return activity

    def ready(self, number: int) -> Activity | None:
        """An activity that was started, if it can be carried on. Slow once after a restart."""
        tried = number in self._ready or number in self._why_not
        if not tried and any(row.id == number for row in self.store.activities()):
            try:
                activity = self.stored(number)
                activity.prepare(self.notebooks)
                self._ready[number] = activity
            except (ValueError, LookupError, OSError) as error:  # its results can still be read
                self._why_not[number] = str(error)
        return self._ready.get(number)

    def start(self, activity: Activity) -> None:
        self._begin(activity, self.store.start(activity.plan))

    def reopen(self, number: int) -> None:
        row = self.store.activity(number)
        self._why_not.pop(number, None)  # its notebook may have been put right since
        if (activity := self.ready(number)) is None:
            raise Refusal(self._cannot_carry_on(row))
        self.store.set_current(number)
        self._begin(activity, row)

    def _begin(self, activity: Activity, row: Row) -> None:
        activity.enter(self, row)
        self._turn_to(activity)
        self._resume()
        self._ready[row.id] = activity
        self.shape += 1

    def _resume(self) -> None:
        self.stopped = ""
        if self.activity:
            self.store.set_plan(self.activity.id, self.activity.plan)
            self.activity.resume()

    def _cannot_carry_on(self, row: Row) -> str:
        return (
            f"“{row.plan['title']}” cannot be carried on. {self._why_not[row.id]} Its results are "
            "kept. To carry on, put the notebook back as it was, and press Reopen."
        )

    def note_who_is_here(self) -> None:
        """Someone who was shown an activity has taken part, even if they pressed nothing."""
        if self.activity and not self.online.issubset(
            here := self.activity.records.get("here", ())
        ):
            self.activity.record("here", sorted(self.online.union(here)))

    def end(self) -> None:
        self.store.set_current(None)
        self._turn_to(None)
        self.shape += 1

    def activities(self) -> list[Activity]:
        """Every one that was started, in order."""
        return [self.stored(row.id) for row in self.store.activities()]

    def stored(self, number: int) -> Activity:
        """As it is on the disk, which is enough for its results."""
        row = self.store.activity(number)
        activity = activity_for(row.plan)
        activity.enter(self, row)
        return activity

    def as_csv(self) -> str:
        rows: list[tuple[object, ...]] = [
            ("activity", "started", "title", "student", "item", "value")
        ]
        rows += [(None, None, "The class", name, "joined", 1) for name in self.students.values()]
        for number, activity in enumerate(self.activities(), 1):
            about, work = (number, activity.started, activity.title), self.store.work(activity.id)
            if total := activity.total(list(work.values())):
                rows.append((*about, None, "the whole class", total))
            for student, done in work.items():
                rows += [(*about, self.students[student], *fact) for fact in activity.facts(done)]
        return write_csv(rows)
