"""A whole notebook for a class, as steps that the teacher paces."""

from collections.abc import Iterator, Mapping, Sequence, Set
from functools import cached_property, partial
from pathlib import Path
from typing import cast

from cardlab.classroom.activity import activity_for
from cardlab.classroom.lessons._as_begun import fit
from cardlab.classroom.lessons._board import Board
from cardlab.classroom.lessons._steering import steering
from cardlab.classroom.lessons._student import StudentsLesson
from cardlab.classroom.lessons.pace import PacedLesson, step_of
from cardlab.classroom.lessons.shelf import Shelf, file_of
from cardlab.classroom.lessons.steps import TaughtLesson, tried
from cardlab.classroom.menus import Menus
from cardlab.classroom.progress import Column, GridCell, Progress, facts_of, marks_of
from cardlab.classroom.questions.question import KINDS, QuestionActivity
from cardlab.classroom.room import Room
from cardlab.files.pictures import pictures_from
from cardlab.lessons.reader import read_once
from cardlab.results.store import Json, Row
from cardlab.text.refusal import Refusal
from cardlab.text.wording import counted
from cardlab.ui.nodes import Child, button, el
from cardlab.ui.screen import Screen

_DEALS = {str(number): str(number) for number in (20, 10, 50, 100)}
_ROOM_FOR_A_TITLE = 3  # columns
_OWN = "To teach from your own notebooks, start with: cardlab class --notebooks FOLDER"


class ClassLesson(PacedLesson):
    """The plan has a `notebook` and `deals`, and once prepared the `steps` and each of its `parts`.

    A step has a `title`, its questions' names as `parts`, and its other `screens`.
    Results are read from those alone. The notebook is needed only to carry on.
    """

    def __init__(self, plan: Json) -> None:
        super().__init__(plan)
        self.parts = {name: _part(each) for name, each in plan.get("parts", {}).items()}

    @classmethod
    def choose(cls, menus: Menus) -> tuple[Json | None, Child]:
        """Its notebook is run, and each screen tried, before it can be started."""
        shelf = menus.room.shelf
        titles = {
            name: title + " (does not run)" * (name in shelf.failures)
            for name, title in shelf.titles().items()
        }
        name, lessons = menus.menu("whole lesson", "Notebook", titles)
        read = partial(_lesson_or_failure, shelf, name)
        lesson = menus.slowly(("lesson", name, shelf.edition(name)), read)
        others = [why for other, why in shelf.failures.items() if other != name]
        notes = [el("p.cl-problem", why) for why in others]
        if not shelf.own():
            notes.append(el("p.cl-fine", _OWN))
        if isinstance(lesson, str):
            # Any press draws this again, which runs a notebook that has been saved since.
            again = button("I have saved it: try again", lambda: None, data_any_turn=True)
            notes[:0] = [el("p.cl-problem", lesson, role="alert"), el("div", again)]
        if not isinstance(lesson, TaughtLesson):
            return None, [lessons, el(".cl-lesson-preview", notes, key="preview")]
        deals, each = menus.menu("lesson deals", "Deals for each student", _DEALS)
        preview = el(
            ".cl-lesson-preview",
            el("b", counted(len(lesson.steps), "step")),
            el("ol", [el("li", step.title) for step in lesson.steps]),
            [el("p.cl-lesson-note", note) for note in lesson.notes],
            notes,
            key="preview",
        )
        deals_too = any(recipe.asked for recipe in lesson.recipes.values())
        plan = {"kind": "lesson", "notebook": name, "deals": int(deals)}
        return plan, [lessons, deals_too and each, preview]

    def prepare(self, notebooks: Path) -> None:
        plan, file = self.plan, file_of(notebooks, self.plan["notebook"])
        self.lesson = lesson = tried(read_once(file), file)
        if "steps" in plan:
            self._carry_on(file)
        else:
            self.parts = dict(self._new_parts())
        steps = [
            {
                "title": step.title,
                "parts": [name for name in step.screens if name in self.parts],
                "screens": [n for n in step.screens if n not in {*self.parts, *lesson.passive}],
                "awaits": {g.name: [*filter(self.parts.get, g.screens)] for g in step.covers},
            }
            for step in lesson.steps
        ]
        plan.update(steps=steps, parts={name: part.plan for name, part in self.parts.items()})
        plan.setdefault("title", lesson.title)
        self._board = Board(self)

    def _new_parts(self) -> Iterator[tuple[str, QuestionActivity]]:
        for name, recipe in self.lesson.recipes.items():
            if recipe.kind in KINDS:
                deals = {"deals": self.plan.get("deals", 20)} if recipe.asked else {}
                part = _part({"kind": recipe.kind, "seed": self.seed(name), **deals})
                part.take(recipe)
                yield name, part

    def _carry_on(self, file: Path) -> None:
        """It must still ask what it did, mended or not. A question keeps the id that it had."""
        lesson, begun = self.lesson, self.plan["steps"]
        # It keeps its length, whichever steps were left out at its start.
        if not any(step.screens for step in lesson.steps[len(begun) :]):
            del lesson.steps[len(begun) :]
        asked = [
            {n: lesson.recipes[n] for n in step.screens if lesson.recipes[n].kind in KINDS}
            for step in lesson.steps
        ]
        in_place = len(asked) == len(begun) and all(
            len(today) == len(step["parts"])
            and today.keys() & self.parts.keys() <= {*step["parts"]}
            for step, today in zip(begun, asked, strict=True)
        )
        if not in_place:  # then only its id can tell which a question is
            asked = [{n: recipe for each in asked for n, recipe in each.items()}] * len(begun)
            if self.parts.keys() - asked[0].keys():
                raise Refusal(f"{file.name} has lost a question since it was begun.")
        for step, today in zip(begun, asked, strict=True):
            for name in sorted(step["parts"], key=lambda each: each not in today):
                found = self.parts[name].take_from(today, name)
                lesson.rename(found, name)
                del today[found]
        if not in_place:
            fit(lesson, begun)

    def resume(self) -> None:
        if not self.work:
            self.note_what_is_open()
        for part in self.parts.values():
            part.resume()

    def enter(self, room: Room, row: Row) -> None:
        super().enter(room, row)
        for name, part in self.parts.items():
            part.enter_within(self, name)

    # Screens.

    def screen(self, student: int, done: Json) -> Screen:
        return StudentsLesson(self, student, done)

    def results(self, screen: StudentsLesson, before: Json) -> Json:
        return screen.work()

    def recall(self, screen: StudentsLesson, key: str) -> None:
        screen.recall(key)

    def controls(self) -> Child:
        return steering(self)

    def board(self) -> Child:
        with pictures_from(self.folder):
            return self._board.draw()

    # Results.

    @cached_property
    def _by_step(self) -> list[list[Column]]:
        return [self._columns(number) for number in range(len(self.plan["steps"]))]

    def _columns(self, number: int) -> list[Column]:
        step, columns = self.plan["steps"][number], []
        name = f"{number + 1}. {step['title']}"
        if step["screens"] or not step["parts"]:
            columns.append(
                Column(_key(number), "Try" if step["screens"] else "See", f"Step {name}")
            )
        for part in step["parts"]:
            columns += [c._replace(key=f"{part}/{c.key}") for c in self.parts[part].columns()]
        group = name if len(columns) >= _ROOM_FOR_A_TITLE else str(number + 1)
        return [column._replace(group=group) for column in columns]

    def columns(self) -> list[Column]:
        return [column for columns in self._by_step for column in columns]

    def progress(self, done: Json) -> Progress:
        steps = self.plan["steps"]
        number, closed = step_of(done, self.paces), self.closed_predictions()
        awaited = [  # their step is covered until these are answered
            name
            for gate, names in steps[number]["awaits"].items()
            for name in names
            if not (f"uncovered {gate}" in self.records or self.parts[name].revealed)
        ]
        parts = {n: self.parts[n].progress(work) for n, work in done.get("parts", {}).items()}
        cells = {f"{n}/{key}": cell for n in parts for key, cell in parts[n].cells.items()}
        seen = {*done.get("seen", ()), number}
        for each in seen:
            if self._by_step[each][0].key == _key(each):
                cells[_key(each)] = _cell(steps[each]["screens"], done)
        finished = {name for name in parts if parts[name].finished}
        here = steps[number]["parts"]
        left = [name for name in [*here, *awaited] if name not in finished | closed]
        if {*left} - {*here} and _key(number) in cells:
            cells[_key(number)] = GridCell("seen", words="covered, until they have predicted")
        # They are at the question that they last touched, or else at the first that is left.
        likely = [name for name in left or here if name == done.get("latest")] or left
        at = self._key_in(likely[0], parts) if likely else self._by_step[number][0].key
        brief = f"{len(finished)} of {len(self.parts)} done" if self.parts else ""
        words = ", ".join(filter(None, [f"step {number + 1}", brief]))
        over = self.parts.keys() <= finished | closed and len(steps) - 1 in seen
        waiting = {name for name in parts if parts[name].waiting}
        settled = waiting | finished | closed | self.unusable(done)
        busy = {*awaited} - settled or any(
            each not in seen or _has_work(steps[each], done, settled)
            for each in range(number, self.pace.last + 1)
        )
        attempts = {f"{n}/{key}": each for n in parts for key, each in parts[n].attempts.items()}
        return Progress(over, words, at, cells, not busy, brief, attempts)

    def _key_in(self, name: str, parts: Mapping[str, Progress]) -> str:
        return f"{name}/{parts[name].at if name in parts else self.parts[name].columns()[0].key}"

    def _each_part(
        self, everyone: Sequence[Json]
    ) -> Iterator[tuple[str, QuestionActivity, list[Json]]]:
        for number, step in enumerate(self.plan["steps"], 1):
            for name in step["parts"]:
                part, place = self.parts[name], step["parts"].index(name) + 1
                where = f"Step {number}" + f", part {place}" * (len(step["parts"]) > 1)
                work = [done["parts"][name] for done in everyone if name in done.get("parts", ())]
                yield f"{where}. {part.title}", part, work

    def summary(self, everyone: Sequence[Json]) -> Child:
        shown = [
            el("div", el("h3", title), part.summary(work))
            for title, part, work in self._each_part(everyone)
            if work
        ]
        return el(".cl-lesson-results", shown or el("p", "No question has been answered."))

    def private_summary(self, everyone: Sequence[Json]) -> Child:
        shown = [
            el("div", el("h3", title), summary, key=f"private {part.name}")
            for title, part, work in self._each_part(everyone)
            if work and (summary := part.private_summary(work))
        ]
        return bool(shown) and el(".cl-lesson-results", shown)

    def total(self, everyone: Sequence[Json]) -> str:
        totals = [(title, part.total(work)) for title, part, work in self._each_part(everyone)]
        return " ".join(f"{title} {total}" for title, total in totals if total)

    def reported(self, done: Json) -> Iterator[tuple[str, int]]:
        if games := _games_in(done):
            yield from marks_of(games)

    def facts(self, done: Json) -> Iterator[tuple[str, object]]:
        yield "steps opened", len({*done["seen"], step_of(done, self.paces)})
        yield from facts_of(_games_in(done))
        for title, part, work in self._each_part([done]):
            for each in work:
                yield from ((f"{title}: {item}", value) for item, value in part.facts(each))


def _part(plan: Json) -> QuestionActivity:
    return cast(QuestionActivity, activity_for(plan))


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


def _games_in(done: Json) -> list[tuple[str, int]]:
    screens = done.get("screens", {}).values()
    return [result for each in screens for result in each.get("games", {}).values()]


def _lesson_or_failure(shelf: Shelf, name: str) -> TaughtLesson | str:
    try:
        return shelf.lesson(name)
    except Refusal as failure:
        return str(failure)
