"""Which of a lesson's steps are open to students, and what is covered. Steps count from 0."""

import time
from collections.abc import Callable, Container, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, cast

from cardlab.classroom.activity import Activity
from cardlab.classroom.lessons.steps import TaughtLesson
from cardlab.classroom.questions.question import QuestionActivity
from cardlab.lessons.steps import Gate
from cardlab.results.store import Json
from cardlab.screens.explorers.uncovering import Uncovering

TOGETHER, RANGE, FREE = "together", "range", "free"


class Pace(NamedTuple):
    """A class's file stores these, field by field."""

    mode: str = TOGETHER
    first: int = 0
    last: int = 0

    def opens(self, step: int) -> bool:
        return self.first <= step <= self.last

    def nearest(self, step: int) -> int:
        return min(max(step, self.first), self.last)


def step_of(done: Json, paces: Sequence[Any]) -> int:
    """Where they last were, moved by each change of pace since, even if they were offline."""
    step: int = done.get("step", 0)
    for pace in paces[done.get("paces", 0) :]:
        step = Pace(*pace).nearest(step)
    return step


class PacedLesson(Activity):
    lesson: TaughtLesson  # once it is prepared
    parts: Mapping[str, QuestionActivity]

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
            self.note_what_is_open()

    def note_what_is_open(self) -> None:
        """Exercises count from then on, whoever tries them."""
        for step in self.plan["steps"][self.pace.first : self.pace.last + 1]:
            for name in step["parts"]:
                if "opened" not in self.parts[name].records:
                    self.parts[name].record("opened", True)

    def _leave_step(self, student: int) -> None:
        """Reading sends no message, so what a student has had open is noted as the class moves."""
        done = self.room.work.get(student, {})
        if self.progress(done).waiting:  # so not idle
            self.room.active[student] = time.time()
        if (step := step_of(done, self.paces)) not in (seen := done.get("seen", [])):
            self.room.keep(self, student, done | {"seen": sorted([*seen, step])})

    def working(self, name: str) -> tuple[Uncovering, int, Callable[[int], None]] | None:
        """For a screen to uncover: the screen, how many lines show, and how to change that."""
        if (recipe := self.lesson.recipes[name]).kind != "uncover":
            return None
        key = f"lines {name}"
        return cast(Uncovering, recipe()), self.records.get(key, 0), partial(self.record, key)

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

    def unusable(self, done: Json) -> set[str]:
        """The screens that are covered for a student, or that are only to be looked at."""
        if self is not self.room.activity:
            return set()
        blocks = (block for step in self.lesson.steps for block in step.blocks if block.screen)
        covered = {b.screen for b in blocks if not self.is_open(b.cover, done.get("answered", ()))}
        return self.lesson.passive | covered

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
