"""A lesson's columns in the teacher's grid, and how far a student has got. It needs no notebook."""

from collections.abc import Mapping, Set

from cardlab.classroom.lessons.pace import PacedLesson, step_of
from cardlab.classroom.progress import Column, GridCell, Progress
from cardlab.results.store import Json

_ROOM_FOR_A_TITLE = 3  # columns


class Outline:
    """Each of the plan's `steps` has a `title`, its questions' names as `parts`, and `screens`."""

    def __init__(self, activity: PacedLesson) -> None:
        self._activity, self._steps, self._parts = activity, activity.plan["steps"], activity.parts
        self.by_step = [self._columns(number) for number in range(len(self._steps))]

    def _columns(self, number: int) -> list[Column]:
        step, columns = self._steps[number], []
        name = f"{number + 1}. {step['title']}"
        if step["screens"] or not step["parts"]:
            columns.append(
                Column(_key(number), "Try" if step["screens"] else "See", f"Step {name}")
            )
        for part in step["parts"]:
            columns += [c._replace(key=f"{part}/{c.key}") for c in self._parts[part].columns()]
        group = name if len(columns) >= _ROOM_FOR_A_TITLE else str(number + 1)
        return [column._replace(group=group) for column in columns]

    def progress(self, done: Json) -> Progress:
        activity = self._activity
        number, closed = step_of(done, activity.paces), activity.closed_predictions()
        awaited = [  # their step is covered until these are answered
            name
            for gate, names in self._steps[number]["awaits"].items()
            for name in names
            if not (f"uncovered {gate}" in activity.records or self._parts[name].revealed)
        ]
        parts = {n: self._parts[n].progress(work) for n, work in done.get("parts", {}).items()}
        cells = {f"{n}/{key}": cell for n in parts for key, cell in parts[n].cells.items()}
        seen = {*done.get("seen", ()), number}
        for each in seen:
            if self.by_step[each][0].key == _key(each):
                cells[_key(each)] = _cell(self._steps[each]["screens"], done)
        finished = {name for name in parts if parts[name].finished}
        here = self._steps[number]["parts"]
        left = [name for name in [*here, *awaited] if name not in finished | closed]
        if {*left} - {*here} and _key(number) in cells:
            cells[_key(number)] = GridCell("seen", words="covered, until they have predicted")
        # They are at the question that they last touched, or else at the first that is left.
        likely = [name for name in left or here if name == done.get("latest")] or left
        at = self._key_in(likely[0], parts) if likely else self.by_step[number][0].key
        brief = f"{len(finished)} of {len(self._parts)} done" if self._parts else ""
        words = ", ".join(filter(None, [f"step {number + 1}", brief]))
        over = self._parts.keys() <= finished | closed and len(self._steps) - 1 in seen
        waiting = {name for name in parts if parts[name].waiting}
        settled = waiting | finished | closed | activity.unusable(done)
        busy = {*awaited} - settled or any(
            each not in seen or _has_work(self._steps[each], done, settled)
            for each in range(number, activity.pace.last + 1)
        )
        attempts = {f"{n}/{key}": each for n in parts for key, each in parts[n].attempts.items()}
        return Progress(over, words, at, cells, not busy, brief, attempts)

    def _key_in(self, name: str, parts: Mapping[str, Progress]) -> str:
        return f"{name}/{parts[name].at if name in parts else self._parts[name].columns()[0].key}"


def _key(number: int) -> str:
    return f"step {number + 1}"


def _has_work(step: Json, done: Json, settled: Set[str]) -> bool:
    screens = [name for name in step["screens"] if name not in settled]
    return bool({*step["parts"]} - settled) or _cell(screens, done).state != "done"


def _cell(screens: list[str], done: Json) -> GridCell:
    if not screens:
        return GridCell("done", words="opened")
    work = done.get("screens", {})
    used = [work[name]["tasks"] for name in screens if name in work]
    finished, tasks = sum(each[0] for each in used), sum(each[1] for each in used)
    if finished < tasks:
        return GridCell("seen", words=f"{finished} of {tasks} done")
    return GridCell("done", words="tried") if used else GridCell("seen", words="opened, not tried")
