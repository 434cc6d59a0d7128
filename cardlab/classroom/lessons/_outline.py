"""A lesson's columns in the teacher's grid, and how far a student has got. It needs no notebook."""

from collections.abc import Iterator, Mapping

from cardlab.classroom.lessons.pace import Pace
from cardlab.classroom.progress import Cell, Column, Progress
from cardlab.classroom.questions.question import Question
from cardlab.classroom.store import Json


class Outline:
    """Each of the plan's `steps` has a `title`, its questions' names as `parts`, and `screens`."""

    def __init__(self, steps: list[Json], parts: Mapping[str, Question]) -> None:
        self._steps, self._parts = steps, parts
        self.by_step = [list(self._columns(number)) for number in range(len(steps))]

    def _columns(self, number: int) -> Iterator[Column]:
        step = self._steps[number]
        group = f"{number + 1}. {step['title']}"
        if step["screens"] or not step["parts"]:
            label = "Try" if step["screens"] else "See"
            yield Column(_key(number), label, f"Step {group}", group)
        for name in step["parts"]:
            for column in self._parts[name].columns():
                yield column._replace(key=f"{name}/{column.key}", group=group)

    def progress(self, done: Json, number: int, pace: Pace) -> Progress:
        """`number` is the step that they are on."""
        work = done.get("parts", {})
        parts = {
            name: part.progress(work[name]) for name, part in self._parts.items() if name in work
        }
        cells = {
            f"{name}/{key}": cell
            for name, each in parts.items()
            for key, cell in each.cells.items()
        }
        left = []  # for each step, the questions that are not finished
        for each, step in enumerate(self._steps):
            left.append([n for n in step["parts"] if n not in parts or not parts[n].finished])
            reached = each == number or each in done.get("seen", ())
            if reached and self.by_step[each][0].key == _key(each):
                cells[_key(each)] = _cell(step, done)
        at, latest = self.by_step[number][0].key, done.get("latest")
        if name := latest if latest in left[number] else next(iter(left[number]), ""):
            at = f"{name}/{parts[name].at if name in parts else self._parts[name].columns()[0].key}"
        elif latest in self._steps[number]["parts"]:
            at = f"{latest}/{parts[latest].at}"
        words = f"step {number + 1} of {len(self._steps)}"
        if self._parts:
            words += f", {len(self._parts) - sum(map(len, left))} of {len(self._parts)} parts done"
        finished = not any(left) and number + 1 == len(self._steps)
        own = cells.get(_key(number))
        busy = left[number] or (own is not None and own.state != "done")
        return Progress(finished, words, at, cells, waiting=not busy and number >= pace.last)


def _key(number: int) -> str:
    return f"step {number + 1}"


def _cell(step: Json, done: Json) -> Cell:
    if not step["screens"]:
        return Cell("done", words="opened")
    work = done.get("screens", {})
    used = [work[name]["tasks"] for name in step["screens"] if name in work]
    finished, tasks = sum(each[0] for each in used), sum(each[1] for each in used)
    if finished < tasks:
        return Cell("seen", words=f"{finished} of {tasks} done")
    return Cell("done", words="tried") if used else Cell("seen", words="opened, not tried")
