"""A test in a class: when it ends for each student, what they then see, and the teacher's buttons.

A student's stored answers stay drafts for good, so one that was typed in time can arrive at any
time. Beside them is each as it would be if the test ended now, and all marks come from those.
"""

import time
from functools import partial
from typing import Any

from cardlab.classroom.questions.question import QuestionActivity
from cardlab.questions.attempt import Attempt, attempts_from
from cardlab.questions.exercise_set import ExerciseSet
from cardlab.questions.scoring import ended
from cardlab.results.store import Json
from cardlab.screens.questions.exercises import Exercises
from cardlab.text.wording import listed
from cardlab.ui.controls import form, select, submit
from cardlab.ui.nodes import Child, Node, button, el

_MOST_NAMED = 20


class Timing:
    """Its records are when the test `ended`, who was `present` then, and who sat it `later`.

    That has the time at which it ended for each of those, or None until it does.
    """

    def __init__(self, test: QuestionActivity) -> None:
        self._test, self._asking = test, False

    @property
    def _later(self) -> dict[str, float | None]:
        return dict(self._test.records.get("later", {}))

    def is_over_for(self, student: int) -> bool:
        """As of the moment being judged."""
        return self._test.stored.is_over_for(student, self._test.room.as_of)

    def shows(self, student: int, done: Json) -> bool:
        return self._test.stored.shows(student, done, self._test.room.as_of)

    def _end(self, show: bool) -> None:
        test, now, self._asking = self._test, time.time(), False
        if "ended" not in test.records:
            test.record("ended", now)
            test.record("present", sorted(test.room.online))
        test.record("later", {student: end or now for student, end in self._later.items()})
        test.room.shape += 1
        if show:
            test.reveal()

    def _let_in(self, fields: dict[str, str]) -> None:
        if (student := fields.get("student", "")) in map(str, self._may_sit()):
            self._test.record("later", self._later | {student: None})
            self._test.room.shape += 1

    def _practise(self) -> None:
        self._test.room.start(self._test.room.prepared({"kind": "practice"}))

    def _may_sit(self) -> dict[int, str]:
        """Those for whom it is over, and who have seen no answer."""
        room, work = self._test.room, self._test.work
        over = filter(self.is_over_for, room.students)
        names = {s: room.name_of(s) for s in over if not self.shows(s, work.get(s, {}))}
        return dict(sorted(names.items(), key=lambda each: each[1].casefold()))

    def controls(self) -> Child:
        test = self._test
        sitting = [each for each in test.room.students if not self.is_over_for(each)]
        is_open = bool(sitting) or "ended" not in test.records
        said = "The test has ended. " + (
            "Those who sat it can see their marks." if test.revealed else "No marks are shown yet."
        )
        if "ended" not in test.records:
            said = "The test is on. Students see no marks until you show them."
        elif sitting:
            said = f"Still sitting the test: {self._named(sitting)}."
        buttons: Child = None
        if self._asking:
            said, buttons = self._confirmation(sitting, is_open)
        elif is_open or not test.revealed:
            label = "End the test…" if is_open else "Show the marks…"
            buttons = self._button(label, partial(setattr, self, "_asking", True), main=True)
        else:
            buttons = self._button("Have them practise their mistakes", self._practise, main=True)
        return el(
            ".cl-lab-stack",
            el("p", said, role="status"),
            el(".cl-lab-buttons", buttons),
            not self._asking and self._way_in(),
            key=f"test {test.name}",
        )

    def _confirmation(self, sitting: list[int], is_open: bool) -> tuple[str, Child]:
        test, room = self._test, self._test.room
        work, whom = test.work, sitting if is_open else list(room.students)
        left = [s for s in whom if not (s in work and test.progress(work[s]).finished)]
        away = [each for each in whom if each not in room.online]
        said = f"Not finished: {self._named(left)}." if left else "Everyone has finished."
        if away:
            said += f" Offline: {self._named(away)}. What they typed in time counts when it comes."
        if not test.revealed:
            said += " Showing the marks also shows the right answers, and cannot be undone."
        show = "End it and show the marks" if is_open else "Yes, show the marks"
        return said, [
            self._button("Not yet", partial(setattr, self, "_asking", False), data_focus=True),
            is_open and self._button("End it", partial(self._end, False)),
            not test.revealed and self._button(show, partial(self._end, True)),
        ]

    def _way_in(self) -> Child:
        if not (names := self._may_sit()):
            return None
        label = "Someone who was away" + ", or needs more time" * (not self._test.revealed)
        menu = select(names, prompt="Choose a student", name="student", required=True)
        key, go = f"let in {self._test.name}", submit("Let them sit it", main=False)
        return form(".cl-class-menus", key, self._let_in, el("label", label, menu), go)

    def _named(self, students: list[int]) -> str:
        names = sorted(map(self._test.room.name_of, students), key=str.casefold)
        more = len(names) - _MOST_NAMED
        return listed(names[:_MOST_NAMED] + [f"{more} more"] * (more > 0))

    def _button(self, label: str, action: Any, **more: Any) -> Node:
        return button(label, action, key=f"{label} {self._test.name}", **more)


class Sitting(Exercises):
    """One student's test. Once their marks are shown, it draws its answers as they ended."""

    _shown = False  # it is set as the screen is drawn, and so holds for the message that follows

    def __init__(
        self, exercises: ExerciseSet, seed: int, timing: Timing, student: int, done: Json
    ) -> None:
        super().__init__(exercises, seed, test=True)
        self.student_ends_test, self._timing, self._student = False, timing, student
        self.ended = attempts_from({"attempts": done.get("ended", {})})
        self._answered, self._late = set(done.get("answered", ())), done.get("late", False)

    def results(self) -> Json:
        marked = {name: each.to_json() for name, each in self.ended.items()}
        return {"ended": marked, "answered": sorted(self._answered), "late": self._late}

    def _put(self, place: int, attempt: Attempt) -> None:
        name = self.exercises.ids[place]
        if self._shown:  # it follows the ending, so it is practice
            self.ended[name] = attempt.capped()
            return
        super()._put(place, attempt)
        self.ended[name], now = self.as_ended(place), self.current(place)
        self._answered = self._answered - {name} | ({name} if now.answered else set())
        self._late |= self._may_see_marks

    @property
    def _may_see_marks(self) -> bool:
        return self._timing.shows(self._student, {"ended": self.ended})

    def attempt(self, place: int) -> Attempt:
        own = super().attempt(place)
        if not self._shown:
            return own
        marked = self.ended.get(self.exercises.ids[place], own)
        return ended(marked, *self._version(place, *self._latest(marked)))

    def turn_back_to(self, key: str) -> None:
        self._shown = self._may_see_marks
        super().turn_back_to(key)

    def draw(self) -> Node:
        self._shown = self._may_see_marks
        if self._shown or not self._timing.is_over_for(self._student):
            return super().draw()
        said = "You gave no answers. If you were away, ask your teacher to let you sit it."
        if self.ended:
            said = f"You answered {len(self._answered)} of {len(self.exercises)} in full. "
            said += "Your teacher will show you your marks."
        notice = el(".cl-exercise", el("h2", "The test has ended"), el("p", said), role="status")
        return el(".cl-exercises", notice, key="ended")
