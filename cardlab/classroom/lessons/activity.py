"""A whole notebook for a class, as steps that the teacher paces."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import cast

from cardlab.classroom.activity import activity_for
from cardlab.classroom.lessons._board import Board
from cardlab.classroom.lessons._outline import Outline
from cardlab.classroom.lessons._steering import Steering
from cardlab.classroom.lessons._student import StudentsLesson
from cardlab.classroom.lessons.pace import PacedLesson, step_of
from cardlab.classroom.lessons.shelf import Shelf, file_of
from cardlab.classroom.lessons.steps import TaughtLesson, tried
from cardlab.classroom.menus import Menus
from cardlab.classroom.progress import Column, Progress, facts_of, marks_of
from cardlab.classroom.questions.question import KINDS, QuestionActivity
from cardlab.classroom.room import Room
from cardlab.lessons.reader import read_once
from cardlab.results.store import Json, Row
from cardlab.text.refusal import Refusal
from cardlab.text.wording import counted
from cardlab.ui.nodes import Child, button, el
from cardlab.ui.screen import Screen

_DEALS = {str(number): str(number) for number in (20, 10, 50, 100)}
_OWN = "To teach from your own notebooks, start with: cardlab class --notebooks FOLDER"


class ClassLesson(PacedLesson):
    """The plan has a `notebook` and `deals`, and once prepared the `steps` and each of its `parts`.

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
        """Each step must ask what it did, mended or not. A question keeps the id that it had."""
        lesson, begun = self.lesson, self.plan["steps"]
        # It keeps its length, whichever steps were left out at its start.
        if not any(step.screens for step in lesson.steps[len(begun) :]):
            del lesson.steps[len(begun) :]
        asked = [
            {n: lesson.recipes[n] for n in step.screens if lesson.recipes[n].kind in KINDS}
            for step in lesson.steps
        ]
        if list(map(len, asked)) != [len(step["parts"]) for step in begun]:
            raise Refusal(
                f"{file.name} has gained or lost a step or a question since it was begun."
            )
        for step, today in zip(begun, asked, strict=True):
            for name in sorted(step["parts"], key=lambda each: each not in today):
                found = self.parts[name].take_from(today, name)
                lesson.rename(found, name)
                del today[found]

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
        return Steering(self).draw()

    def board(self) -> Child:
        return self._board.draw()

    # Results.

    @cached_property
    def _outline(self) -> Outline:
        return Outline(self)

    def columns(self) -> list[Column]:
        return [column for columns in self._outline.by_step for column in columns]

    def progress(self, done: Json) -> Progress:
        return self._outline.progress(done)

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


def _games_in(done: Json) -> list[tuple[str, int]]:
    screens = done.get("screens", {}).values()
    return [result for each in screens for result in each.get("games", {}).values()]


def _lesson_or_failure(shelf: Shelf, name: str) -> TaughtLesson | str:
    try:
        return shelf.lesson(name)
    except Refusal as failure:
        return str(failure)
