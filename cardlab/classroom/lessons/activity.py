"""A whole notebook for a class, as steps that the teacher paces."""

import json
import time
from collections.abc import Callable, Container, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from cardlab.classroom.activity import Activity
from cardlab.classroom.lessons import _set_up
from cardlab.classroom.lessons._board import Board
from cardlab.classroom.lessons._outline import Outline
from cardlab.classroom.lessons._steering import Steering
from cardlab.classroom.lessons._student import StudentsLesson
from cardlab.classroom.lessons.pace import FREE, Pace, step_of
from cardlab.classroom.lessons.shelf import file_of
from cardlab.classroom.lessons.steps import TaughtLesson, tried
from cardlab.classroom.menus import Menus
from cardlab.classroom.progress import Column, Progress
from cardlab.classroom.questions.parts import part_for, part_from
from cardlab.classroom.questions.question import QuestionActivity
from cardlab.classroom.room import Room
from cardlab.lessons.reader import read_once
from cardlab.lessons.steps import Gate
from cardlab.results.store import Json, Row
from cardlab.text.refusal import Refusal
from cardlab.ui.nodes import Child, el
from cardlab.ui.screen import Screen

_VERSION = 1  # of the plan, the records and what a student has done


class ClassLesson(Activity):
    """The plan has a `notebook` and `deals`, and once prepared the `steps` and each of its `parts`.

    Results are read from those alone. The notebook is needed only to carry on.
    """

    lesson: TaughtLesson  # once it is prepared

    def __init__(self, plan: Json) -> None:
        super().__init__(plan)
        self.parts = {name: part_from(each) for name, each in plan.get("parts", {}).items()}

    @classmethod
    def choose(cls, menus: Menus) -> tuple[Json | None, Child]:
        return _set_up.choose(menus)

    def prepare(self, notebooks: Path) -> None:
        plan, file = self.plan, file_of(notebooks, self.plan["notebook"])
        self.lesson = lesson = tried(read_once(file), file)
        begun = plan.get("parts", {})
        # A lesson that is carried on keeps its length, whichever steps were left out at its start.
        begun_with = len(plan.get("steps", lesson.steps))
        if not any(step.screens for step in lesson.steps[begun_with:]):
            del lesson.steps[begun_with:]
        found = {
            name: part_for(recipe, self.seed(name), plan.get("deals", 20), begun.get(name))
            for name, recipe in lesson.recipes.items()
        }
        self.parts = parts = {name: part for name, part in found.items() if part}
        steps = [
            {
                "title": step.title,
                "parts": [name for name in step.screens if name in parts],
                "screens": [name for name in step.screens if name not in {*parts, *lesson.passive}],
                "awaits": {gate.name: [*filter(parts.get, gate.screens)] for gate in step.covers},
            }
            for step in lesson.steps
        ]
        plans = {name: part.plan for name, part in parts.items()}
        now = json.loads(json.dumps({"steps": steps, "parts": plans}))
        if "steps" not in plan:
            plan.update(now, title=lesson.title, version=_VERSION)
        elif not _asks_the_same(plan, now):
            raise Refusal(f"The steps or questions in {file.name} have changed since it was begun.")
        self._board = Board(self)
        if self.id:  # it is being carried on
            self._enter_parts()

    def enter(self, room: Room, row: Row) -> None:
        super().enter(room, row)
        self._enter_parts()

    def _enter_parts(self) -> None:
        for name, part in self.parts.items():
            part.enter_within(self, name)

    def questions(self) -> list[QuestionActivity]:
        return [self.parts[name] for step in self.plan["steps"] for name in step["parts"]]

    def kept_by_everyone(self, screen: str) -> list[Any]:
        work = [self.room.work.get(student, {}) for student in self.room.students]
        return [done.get("screens", {}).get(screen, {}).get("kept") for done in work]

    # The pace.

    @property
    def paces(self) -> list[Any]:
        """Every one so far, for a student's step follows from them."""
        return list(self.records.get("paces", ()))

    @property
    def pace(self) -> Pace:
        return Pace(*self.records.get("paces", [()])[-1])

    @property
    def projected(self) -> int:
        return self.pace.nearest(self.records.get("projected", 0))

    def set_pace(self, pace: Pace, projected: int | None = None) -> None:
        self.record("projected", pace.nearest(self.projected if projected is None else projected))
        if pace != self.pace:
            for student in self.room.online & self.room.students.keys():
                self._leave_step(student)
            self.record("paces", [*self.paces, list(pace)])
            self.room.shape += 1

    def _leave_step(self, student: int) -> None:
        """Reading sends no message, so what a student has had open is noted as the class moves."""
        done = self.room.work.get(student, {})
        if self.progress(done).waiting:  # so not idle
            self.room.active[student] = time.time()
        if (step := step_of(done, self.paces)) not in (seen := done.get("seen", [])):
            self.room.keep(self, student, done | {"seen": sorted([*seen, step])})

    # What is covered for the class as a whole.

    def is_uncovered(self, gate: Gate | None) -> bool:
        if gate is None or f"uncovered {gate.name}" in self.records:
            return True
        experiments = [name for name in gate.screens if self.lesson.recipes[name].asked]
        return any(self.parts[name].revealed for name in experiments)

    def uncover(self, gate: Gate) -> None:
        if (key := f"uncovered {gate.name}") not in self.records:
            self.record(key, time.time())
        self.room.shape += 1

    def closed_predictions(self) -> set[str]:
        """Those whose answer the teacher has uncovered. An experiment closes its own."""
        return {
            name
            for step in self.plan["steps"]
            for gate, names in step["awaits"].items()
            for name in names
            if self.has_happened(f"uncovered {gate}") and self.parts[name].is_a_guess
        }

    def is_open(self, gate: Gate | None, answered: Container[str]) -> bool:
        """For a student who has answered these screens."""
        if gate is None or self.is_uncovered(gate):
            return True
        # While the class is held at an experiment, its answer is the teacher's to show.
        return any(
            name in answered and (self.has_passed(gate) or not self.lesson.recipes[name].asked)
            for name in gate.screens
        )

    def has_passed(self, gate: Gate | None) -> bool:
        return self.pace.mode == FREE or (gate is not None and self.pace.last > gate.step)

    def gates_in_the_way(self) -> list[Gate]:
        """The predictions that the projected step waits for next."""
        found = {}
        for cover in self.lesson.steps[self.projected].covers:
            gate: Gate | None = cover
            while gate and not self.is_uncovered(gate):
                if self.is_uncovered(gate.cover):
                    found[gate.name] = gate
                gate = gate.cover
        return list(found.values())

    def projected_screens(self) -> list[str]:
        """Those on the projected step, and the predictions that it waits for or first answers."""
        step = self.lesson.steps[self.projected]
        own = [each.screen for each in step.blocks if each.screen and self.is_uncovered(each.cover)]
        gates = self.gates_in_the_way()
        gates += [g for g in step.covers if g.step == self.projected - 1 and self.is_uncovered(g)]
        earlier = [name for gate in gates for name in gate.screens if name not in own]
        return list(dict.fromkeys(earlier + own))

    # Screens.

    def fresh(self, student: int, done: Json) -> Screen:
        return StudentsLesson(self, student, done)

    def results(self, screen: StudentsLesson, before: Json) -> Json:
        return screen.work()

    def recall(self, screen: StudentsLesson, key: str) -> None:
        screen.recall(key)

    def controls(self, name_of: Callable[[int], str]) -> Child:
        return Steering(self).draw(name_of)

    def board(self, name_of: Callable[[int], str]) -> Child:
        return self._board.draw(name_of)

    # Results.

    @cached_property
    def _outline(self) -> Outline:
        return Outline(self.plan["steps"], self.parts)

    def columns(self) -> list[Column]:
        return [column for columns in self._outline.by_step for column in columns]

    def progress(self, done: Json) -> Progress:
        step = step_of(done, self.paces)
        awaited = [
            name
            for gate, names in self.plan["steps"][step]["awaits"].items()
            for name in names
            if not (f"uncovered {gate}" in self.records or self.parts[name].revealed)
        ]
        closed, unusable = self.closed_predictions(), self._unusable(done)
        return self._outline.progress(
            done, step, self.pace, awaited=awaited, closed=closed, unusable=unusable
        )

    def _unusable(self, done: Json) -> set[str]:
        """The screens that are covered for a student, or that are only to be looked at."""
        if self is not self.room.activity:
            return set()
        blocks = (block for step in self.lesson.steps for block in step.blocks if block.screen)
        answered = done.get("answered", ())
        return self.lesson.passive | {
            b.screen for b in blocks if not self.is_open(b.cover, answered)
        }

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

    def facts(self, done: Json) -> Iterator[tuple[str, object]]:
        yield "steps opened", len({*done["seen"], step_of(done, self.paces)})
        for title, part, work in self._each_part([done]):
            for each in work:
                yield from ((f"{title}: {item}", value) for item, value in part.facts(each))


def _asks_the_same(plan: Json, now: Json) -> bool:
    """Its prose may be edited, but work is never carried over to another question."""
    if [step["parts"] for step in plan["steps"]] != [step["parts"] for step in now["steps"]]:
        return False
    return all(part.items() <= now["parts"][name].items() for name, part in plan["parts"].items())
