"""A lesson as one student sees it: a step at a time, with no answer that they have not earned."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from cardlab.classroom.lessons.pace import TOGETHER, Pace, PacedLesson, step_of
from cardlab.classroom.lessons.steps import prose_of
from cardlab.classroom.pieces import bare_button, inert
from cardlab.classroom.progress import result_of
from cardlab.classroom.questions.exercises import ClassExercises
from cardlab.classroom.questions.experiment import ClassExperiment
from cardlab.classroom.questions.question import QuestionActivity
from cardlab.lessons.steps import Gate
from cardlab.results.store import Json
from cardlab.screens.explorers.experiment import Experiment
from cardlab.screens.hosted import Hosted, Hosting
from cardlab.screens.table.table import Table
from cardlab.ui.nodes import Child, Node, button, el
from cardlab.ui.screen import Followed, Screen, log

_DEAL_NUMBERS = 1_000_000  # a table shows its own, which is this student's alone


class StudentsLesson(Hosting):
    def __init__(self, activity: PacedLesson, student: int, done: Json) -> None:
        super().__init__()
        self._activity, self._lesson, self._student = activity, activity.lesson, student
        self._place = {"step": done.get("step", 0), "paces": done.get("paces", 0)}
        self._parts: Json = dict(done.get("parts", {}))
        self._others: Json = dict(done.get("screens", {}))  # those that ask nothing
        self._answered = set(done.get("answered", ()))
        self._seen = set(done.get("seen", ()))
        self._latest: str = done.get("latest", "")
        self._recalled = ""  # the screen that late work is for
        self._tables: dict[str, Table] = {}
        self._borrowed: set[tuple[int, Gate]] = set()  # predictions shown on a later step

    @property
    def step(self) -> int:
        return step_of(self._place, self._activity.paces)

    def work(self) -> Json:
        for name in self._tables.keys() & self._others.keys():  # a bot may have moved since
            self._note(name)
        return {
            "step": self.step,
            "paces": len(self._activity.paces),
            "seen": sorted(self._seen),
            "answered": sorted(self._answered),
            "latest": self._latest,
            "parts": dict(self._parts),
            "screens": dict(self._others),
        }

    def _go(self, step: int) -> None:
        if self._activity.pace.opens(step):
            self._place = {"step": step, "paces": len(self._activity.paces)}
            self._seen.add(step)
            self.turn += 1

    # The notebook's screens. Each is made when it is first shown.

    def _host(self, name: str) -> Hosted:
        if name not in self._hosted:
            if part := self._activity.parts.get(name):
                screen = part.screen(self._student, self._parts.get(name, {}))
            else:
                screen = self._carried_on(name)
            self._hosted[name] = Hosted(name, screen, partial(self._after_use, name))
        return self._hosted[name]

    def _carried_on(self, name: str) -> Screen:
        seed = self._activity.seed(self._student, name) % _DEAL_NUMBERS
        screen = self._lesson.recipes[name](seed)
        if other := self._lesson.recipes[name].follows:
            everyones = partial(self._activity.kept_by_everyone, other)
            screen.followed = Followed(partial(self._kept, other), everyones)
        self._activity.room.searches.attend(screen, self._student)  # first, for restoring draws it
        if (kept := self._others.get(name, {}).get("kept")) is not None:
            try:
                screen.restore(kept)
            except Exception as error:  # the notebook's game may have been edited
                log.debug("Kept work was not restored.", exc_info=error)
        return screen

    def _kept(self, name: str) -> Any:
        return self.work()["screens"].get(name, {}).get("kept")

    def _after_use(self, name: str) -> None:
        hosted, part = self._hosted[name], self._activity.parts.get(name)
        self._latest = name
        if part:
            self._parts[name] = part.done(self._student, hosted.screen, self._parts.get(name, {}))
        else:
            self._note(name)
        if name in self._answered:
            return
        if part and not isinstance(part, ClassExercises):
            answered = part.progress(self._parts[name]).finished
        else:
            answered = self._gate_of(name) is not None and hosted.revealed
        if answered:
            self._answered.add(name)

    def _note(self, name: str) -> None:
        screen, games = self._hosted[name].screen, self._others.get(name, {}).get("games", {})
        if (table := self._tables.get(name)) and table.state.over and table.session.people:
            # By the deal, so that taking the last move back earns no second result.
            deal = f"{table.state.game.name} {table.state.seed}"
            games = games | {
                deal: games.get(deal) or result_of(table.state, min(table.session.people))
            }
        self._others[name] = {
            "kept": screen.keep(),
            "tasks": list(screen.progress()),
            "games": games,
        }

    def _screen(self, name: str) -> Node:
        hosted, part = self._host(name), self._activity.parts.get(name)
        screen = hosted.screen
        if part and name in self._activity.closed_predictions():
            return self._closed(hosted, part)
        if isinstance(screen, Experiment) and isinstance(part, ClassExperiment):
            if screen.answer is None and self._may_see_exact(name):
                screen.reveal(part.answer)
            return hosted.draw()
        table = screen if isinstance(screen, Table) else getattr(screen, "table", None)
        if isinstance(table, Table) and table is not self._tables.get(name):
            self._tables[name] = table
            table.features = replace(table.features, open=False, sharing=False)
            self._activity.room.searches.attend(table, self._student)
        return hosted.draw()

    def _closed(self, hosted: Hosted, part: QuestionActivity) -> Node:
        made = hosted.name in self._parts and part.progress(self._parts[hosted.name]).finished
        if made and isinstance(part, ClassExercises):  # it takes no second guess
            return hosted.draw()
        note = el("p.cl-class-done", "The answer has been shown, so predictions are closed.")
        return el(".cl-lab-stack", note, el(".cl-lesson-closed", inert(hosted.draw())))

    def recall(self, key: str) -> None:
        """Find the screen that has this control, on any step that the class has reached."""
        reached = max(Pace(*each).last for each in [(), *self._activity.paces])
        self._recalled = ""
        for step in self._lesson.steps[: reached + 1]:
            for block in step.blocks:
                name = block.screen
                if name and key.startswith(f"{name}/") and self._is_open(block.cover):
                    self._recalled = name
                    if part := self._activity.parts.get(name):
                        part.recall(self._host(name).screen, key.removeprefix(f"{name}/"))

    # What is covered.

    def _gate_of(self, name: str) -> Gate | None:
        return next((gate for gate in self._lesson.gates if name in gate.screens), None)

    def _may_see_exact(self, name: str) -> bool:
        return name in self._answered and self._activity.has_passed(self._gate_of(name))

    def _is_open(self, gate: Gate | None) -> bool:
        return self._activity.is_open(gate, self._answered)

    def _title(self, number: int) -> str:
        step = self._lesson.steps[number]
        return step.title if self._is_open(step.cover) else f"Step {number + 1}"

    def _lock(self, gate: Gate) -> Node:
        if not gate.screens or self._answered.intersection(gate.screens):
            return el(".cl-lesson-lock", el("p", "There is more here. Your teacher will open it."))
        there = gate.step != self.step and self._activity.pace.opens(gate.step)
        dealing = any(self._lesson.recipes[name].asked for name in gate.screens)
        task = "predicted and finished your deals" if dealing else "answered"
        return el(
            ".cl-lesson-lock",
            el("p", el("b", "Predict first!"), f" This opens once you have {task}."),
            there and self._way(f"Go to {self._title(gate.step)}", gate.step, main=True),
        )

    def _body(self, number: int) -> Iterator[Node]:
        step, locked = self._lesson.steps[number], set()
        if not self._is_open(step.cover):
            yield el("h2", self._title(number))
        for block in step.blocks:
            gate = block.cover
            while gate and not self._is_open(gate) and not self._is_open(gate.cover):
                gate = gate.cover
            closed = not self._is_open(gate)
            if gate and gate not in locked:
                locked.add(gate)
                if closed:
                    yield self._lock(gate)
                # Someone who came late is not shut out by a step that the class has left.
                if closed and not self._activity.pace.opens(gate.step):
                    self._borrowed.add((number, gate))
                used = self._answered.intersection(gate.screens)
                if (number, gate) in self._borrowed and (closed or used):
                    yield from map(self._screen, gate.screens)
            if not closed:
                yield self._screen(block.screen) if block.screen else prose_of(block)

    # Moving about.

    def draw(self) -> Node:
        if self._activity.room.as_of is not None:  # to take work that was slow to arrive
            return el("div", self._recalled and self._screen(self._recalled))
        number = self.step
        self._seen.add(number)
        many = len(self._lesson.steps) > 1
        return el(
            ".cl-lesson",
            el("p.cl-lesson-title", self._lesson.title),
            many and self._bar(number),
            el(".cl-lesson-step", self._body(number), key=f"step {number}", data_step=number),
            many and self._pager(number),
        )

    def _way(self, label: str, step: int, *, main: bool = False) -> Node:
        go = partial(self._go, step)
        return button(label, go, main=main, key=f"{label} {step}", data_any_turn=True)

    def _bar(self, number: int) -> Node:
        pace, count = self._activity.pace, len(self._lesson.steps)
        marks = [
            bare_button(
                "",
                f"to step {each + 1}",
                partial(self._go, each),
                each + 1,
                aria_label=f"{each + 1}: {self._title(each)}",
                aria_current="step" if each == number else None,
            )
            for each in range(pace.first, pace.last + 1)
        ]
        return el(
            "nav.cl-lesson-bar",
            el("p", f"Step {number + 1} of {count}", role="status"),
            len(marks) > 1 and el("div", marks),
            aria_label="Steps",
        )

    def _pager(self, number: int) -> Child:
        pace = self._activity.pace
        if pace.opens(number + 1):
            onward = self._way(f"Next: {self._title(number + 1)}", number + 1, main=True)
        elif number + 1 == len(self._lesson.steps):
            onward = el("p", "This is the last step.")
        elif pace.mode == TOGETHER:
            onward = el("p", "Your teacher will move the class on.")
        else:
            onward = el("p", "Your teacher will open the next step.")
        back = pace.opens(number - 1) and self._way("Back", number - 1)
        return el(".cl-lesson-pager", back, onward, key="pager")
