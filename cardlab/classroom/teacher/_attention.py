"""Who needs the teacher: who is stuck, who is idle and who is offline."""

import time
from collections.abc import Mapping
from typing import Literal, NamedTuple
from weakref import WeakKeyDictionary

from cardlab.classroom.activity import Activity
from cardlab.classroom.games.seating import Seating
from cardlab.classroom.progress import GridCell, Progress
from cardlab.classroom.room import Room
from cardlab.results.store import Json

STUCK_TRIES = 3  # wrong, on exercises that are still unsolved
IDLE_SECONDS = 3 * 60
_SEEN_TO = "seen to"
_KNOWN: WeakKeyDictionary[Activity, dict[int, tuple[int, Json, Progress]]] = WeakKeyDictionary()

Flag = Literal["stuck", "idle", "offline", ""]


class Student(NamedTuple):
    id: int
    name: str
    progress: Progress
    flag: Flag = ""
    why: str = ""
    urgency: tuple[float, ...] = ()  # the stuck come first, and then the idle


def unsolved(progress: Progress) -> dict[str, GridCell]:
    states = ("part", "wrong", "gave up")
    return {key: cell for key, cell in progress.cells.items() if cell.state in states}


def _trouble(cell: GridCell) -> int:
    return cell.wrong_tries + STUCK_TRIES * (cell.state == "gave up")


def see_to(activity: Activity, student: Student) -> None:
    """Only what goes wrong from now on can make them stuck again."""
    so_far = {key: _trouble(cell) for key, cell in unsolved(student.progress).items()}
    activity.record(_SEEN_TO, activity.records.get(_SEEN_TO, {}) | {str(student.id): so_far})


def progress_in(activity: Activity, work: Mapping[int, Json]) -> dict[int, Progress]:
    """Of those who have begun. It is worked out again only where something has changed."""
    if isinstance(activity, Seating):  # there, it hangs on the other players too
        return {student: activity.progress(done) for student, done in work.items()}
    known, shape = _KNOWN.setdefault(activity, {}), activity.room.shape
    for student, done in work.items():
        if student not in known or known[student][:2] != (shape, done):
            known[student] = shape, done, activity.progress(done)
    return {student: known[student][2] for student in work}


def looking_back(activity: Activity, work: Mapping[int, Json]) -> list[Student]:
    # In a lesson, someone who has pressed nothing is reading the teacher's step.
    reading = activity is activity.room.activity and activity.plan["kind"] == "lesson"
    seatless = isinstance(activity, Seating)  # and so waiting for a table or a round
    untouched = activity.progress({}) if reading else Progress(False, "not begun", waiting=seatless)
    return _everyone(activity.room, progress_in(activity, work), untouched)


def as_it_is(room: Room) -> list[Student]:
    if (activity := room.activity) is None:
        ready = dict.fromkeys(room.online, Progress(False, "ready"))
        everyone = _everyone(room, ready, Progress(False, ""))
        return [s if s.id in ready else s._replace(flag="offline", why="offline") for s in everyone]
    now = time.time()
    return [_flagged(each, activity, now) for each in looking_back(activity, room.work)]


def _everyone(room: Room, known: Mapping[int, Progress], otherwise: Progress) -> list[Student]:
    """In the order of the names that are shown: any other order would give them away."""
    students = (Student(s, room.name_of(s), known.get(s, otherwise)) for s in room.students)
    return sorted(students, key=lambda student: student.name.casefold())


def _flagged(student: Student, activity: Activity, now: float) -> Student:
    room, progress = activity.room, student.progress
    offline = student.id not in room.online
    if offline or progress.waiting or progress.finished or activity.paused:
        room.active[student.id] = now  # the clock runs only while they have something to do
    cells, known = unsolved(progress), activity.records.get(_SEEN_TO, {}).get(str(student.id), {})
    trouble = sum(max(0, _trouble(cell) - known.get(key, 0)) for key, cell in cells.items())
    if trouble >= STUCK_TRIES:
        tries = sum(cell.wrong_tries for cell in cells.values())
        gave_up = any(cell.state == "gave up" for cell in cells.values())
        reasons = ["gave up"] * gave_up + [f"{tries} wrong"] * bool(tries) + ["offline"] * offline
        return student._replace(flag="stuck", why=", ".join(reasons), urgency=(2, gave_up, trouble))
    if offline:
        return student._replace(flag="offline", why="offline")
    if (quiet := now - room.active.setdefault(student.id, now)) >= IDLE_SECONDS:
        return student._replace(flag="idle", why=f"idle {quiet // 60:.0f} min", urgency=(1, quiet))
    return student
