"""The teacher's controls for a lesson: its pace, and the questions on the projected step."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from cardlab.classroom.lessons.pace import FREE, RANGE, TOGETHER, Pace, PacedLesson, step_of
from cardlab.text.wording import counted
from cardlab.ui.controls import select
from cardlab.ui.nodes import Child, Node, button, el

_MODES = {TOGETHER: "All on one step", RANGE: "A range of steps", FREE: "Run free"}


def steering(activity: PacedLesson) -> Node:
    """A button's key names what it does, so a press that comes late or twice does no harm."""
    questions = list(_questions(activity))
    return el(
        ".cl-pacing",
        len(activity.lesson.steps) > 1 and [_modes(activity), _strip(activity)],
        bool(questions) and el(".cl-pacing-questions", questions),
    )


def _set_mode(activity: PacedLesson, mode: str) -> None:
    shown, last = activity.projected, len(activity.lesson.steps) - 1
    ends = {TOGETHER: (shown, shown), RANGE: (0, shown), FREE: (0, last)}
    if mode != activity.pace.mode:
        activity.set_pace(Pace(mode, *ends[mode]))


def _turn_to(activity: PacedLesson, step: int) -> None:
    mode, first, last = activity.pace
    ends = (step, step) if mode == TOGETHER else (min(first, step), max(last, step))
    activity.set_pace(Pace(mode, *ends), step)


def _modes(activity: PacedLesson) -> Node:
    def set_first(step: int) -> None:
        activity.set_pace(Pace(RANGE, step, max(step, activity.pace.last)))

    def set_last(step: int) -> None:
        activity.set_pace(Pace(RANGE, min(step, activity.pace.first), step))

    pace = activity.pace
    modes = [
        button(words, partial(_set_mode, activity, mode), aria_pressed=mode == pace.mode)
        for mode, words in _MODES.items()
    ]
    numbers = {each: str(each + 1) for each in range(len(activity.lesson.steps))}
    ends = pace.mode == RANGE and [
        el("label", "From ", select(numbers, pace.first, set_first, key="first step")),
        el("label", "to ", select(numbers, pace.last, set_last, key="last step")),
    ]
    return el(
        ".cl-pacing-row",
        el("div", modes, role="group", aria_label="Pace"),
        el("div", ends),
        el("div", _move(activity, "Back", -1), _move(activity, "Next step", 1)),
    )


def _move(activity: PacedLesson, label: str, by: int) -> Node:
    step, main = activity.projected + by, by > 0
    possible = 0 <= step < len(activity.lesson.steps)
    return button(
        label,
        partial(_turn_to, activity, step if possible else activity.projected),
        main=main and possible,
        key=f"{label} {step}",
        aria_disabled=not possible,
        data_focus=main,  # so that Enter turns to the one after
    )


def _strip(activity: PacedLesson) -> Child:
    room, pace = activity.room, activity.pace
    here = Counter(step_of(room.work.get(each, {}), activity.paces) for each in room.students)
    # With names hidden this page may be projected, and a covered title may be an answer.
    titles = [
        "Covered" if room.names_hidden and not activity.is_uncovered(step.cover) else step.title
        for step in activity.lesson.steps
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
            on_click=partial(_turn_to, activity, number),
            aria_current="step" if number == activity.projected else None,
            data_open=pace.opens(number),
        )
        for number, title in enumerate(titles)
    ]
    about = "Move everyone to" if pace.mode == TOGETHER else "Show on the projector"
    return el(".cl-pacing-steps", tiles, role="group", aria_label=about)


def _questions(activity: PacedLesson) -> Iterator[Node]:
    names = activity.projected_screens()
    for name in filter(activity.parts.__contains__, names):
        part = activity.parts[name]
        if controls := part.controls():
            yield el("div", el("b", part.title), controls, key=f"controls {name}")
    for name in names:
        if working := activity.working(name):
            uncovering, shown, turn_to = working
            title = el("b", activity.lesson.recipes[name].title)
            yield el("div", title, uncovering.buttons(shown, turn_to, name), key=f"lines {name}")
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
