"""The teacher's controls for a lesson: its pace, and the questions on the projected step."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from cardlab.classroom.lessons.pace import FREE, RANGE, TOGETHER, Pace, PacedLesson, step_of
from cardlab.text.wording import counted
from cardlab.ui.controls import select
from cardlab.ui.nodes import Child, Node, button, el

_MODES = {TOGETHER: "All on one step", RANGE: "A range of steps", FREE: "Run free"}


class Steering:
    """A button's key names what it does, so a press that comes late or twice does no harm."""

    def __init__(self, activity: PacedLesson) -> None:
        self._activity, self._steps = activity, activity.lesson.steps

    def _set_mode(self, mode: str) -> None:
        shown = self._activity.projected
        ends = {TOGETHER: (shown, shown), RANGE: (0, shown), FREE: (0, len(self._steps) - 1)}
        if mode != self._activity.pace.mode:
            self._activity.set_pace(Pace(mode, *ends[mode]))

    def _turn_to(self, step: int) -> None:
        mode, first, last = self._activity.pace
        ends = (step, step) if mode == TOGETHER else (min(first, step), max(last, step))
        self._activity.set_pace(Pace(mode, *ends), step)

    def _set_first(self, step: int) -> None:
        self._activity.set_pace(Pace(RANGE, step, max(step, self._activity.pace.last)))

    def _set_last(self, step: int) -> None:
        self._activity.set_pace(Pace(RANGE, min(step, self._activity.pace.first), step))

    def draw(self) -> Node:
        questions = list(self._questions())
        return el(
            ".cl-pacing",
            len(self._steps) > 1 and [self._modes(), self._strip()],
            bool(questions) and el(".cl-pacing-questions", questions),
        )

    def _modes(self) -> Node:
        pace, shown = self._activity.pace, self._activity.projected
        modes = [
            button(words, partial(self._set_mode, mode), aria_pressed=mode == pace.mode)
            for mode, words in _MODES.items()
        ]
        numbers = {each: str(each + 1) for each in range(len(self._steps))}
        ends = pace.mode == RANGE and [
            el("label", "From ", select(numbers, pace.first, self._set_first, key="first step")),
            el("label", "to ", select(numbers, pace.last, self._set_last, key="last step")),
        ]
        return el(
            ".cl-pacing-row",
            el("div", modes, role="group", aria_label="Pace"),
            el("div", ends),
            el("div", self._move("Back", shown - 1), self._move("Next step", shown + 1, main=True)),
        )

    def _move(self, label: str, step: int, *, main: bool = False) -> Node:
        possible = 0 <= step < len(self._steps)
        return button(
            label,
            partial(self._turn_to, step if possible else self._activity.projected),
            main=main and possible,
            key=f"{label} {step}",
            aria_disabled=not possible,
            data_focus=main,  # so that Enter turns to the one after
        )

    def _strip(self) -> Child:
        activity = self._activity
        room, pace = activity.room, activity.pace
        here = Counter(step_of(room.work.get(each, {}), activity.paces) for each in room.students)
        # With names hidden this page may be projected, and a covered title may be an answer.
        titles = [
            "Covered" if room.names_hidden and not activity.is_uncovered(step.cover) else step.title
            for step in self._steps
        ]
        tiles = [
            el(
                "button",
                el("b", number + 1),
                " ",
                el("span", title),
                " ",
                el("small", here[number] > 0 and counted(here[number], "student")),
                type="button",
                title=title,
                key=f"step {number + 1}",
                on_click=partial(self._turn_to, number),
                aria_current="step" if number == activity.projected else None,
                data_open=pace.opens(number),
            )
            for number, title in enumerate(titles)
        ]
        about = "Move everyone to" if pace.mode == TOGETHER else "Show on the projector"
        return el(".cl-pacing-steps", tiles, role="group", aria_label=about)

    def _questions(self) -> Iterator[Node]:
        activity = self._activity
        names = activity.projected_screens()
        for name in filter(activity.parts.__contains__, names):
            part = activity.parts[name]
            if controls := part.controls():
                yield el("div", el("b", part.title), controls, key=f"controls {name}")
        for gate in activity.gates_in_the_way():
            if not any(activity.lesson.recipes[name].asked for name in gate.screens):
                uncover = partial(activity.uncover, gate)
                yield el(
                    "div",
                    el("b", "Part of this step waits for a prediction."),
                    el("div", button("Uncover it for everyone", uncover, key=gate.name)),
                    key=f"gate {gate.name}",
                )
        if any(name in activity.parts for name in names):
            only = "results only" in activity.records
            switch = partial(activity.record, "results only", None if only else True)
            label = "Project only the results"
            yield el("div", button(label, switch, aria_pressed=only), key="results only")
