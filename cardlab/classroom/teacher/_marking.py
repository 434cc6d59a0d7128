"""The teacher's say in the marks: which exercises count, and whether a mended key changes any."""

from collections.abc import Callable
from functools import partial

from cardlab.classroom.activity import Activity
from cardlab.classroom.questions.exercises import ClassExercises, scored_in
from cardlab.questions.scoring import Grade
from cardlab.questions.worth import figure
from cardlab.ui.nodes import Child, Node, button, el
from cardlab.ui.pieces import sheet


def what_counts(activity: Activity) -> Child:
    if scored_in(activity) and not activity.on:  # another page may have changed it
        activity = activity.room.stored(activity.id)
    rows, first = [], 1
    for each in scored_in(activity):
        last = first + len(each.plan["ids"]) - 1
        which = f"Exercises {first} to {last}" if last > first else f"Exercise {first}"
        switch = button(
            "Leave out" if each.counts else "Count",
            partial(each.record, "counts", not each.counts),
            key=f"counts {activity.id} {each.name} {each.counts}",
            aria_label=f"{'Leave out' if each.counts else 'Count'} {which.lower()}",
        )
        state = "in everyone’s marks. " if each.counts else "in nobody’s marks. "
        about = el("p", el("b", f"{which}: {state}"), el("span.cl-fine", each.plan["texts"][0]))
        rows.append(el(".cl-class-row", switch, about))
        first = last + 1
    return bool(rows) and el(".cl-class-wide.cl-lab-stack", el("h3", "What counts"), rows)


def changed_keys(activity: Activity, name_of: Callable[[int], str]) -> Child:
    return [_choice(each, name_of) for each in scored_in(activity) if each.changes]


def _choice(exercises: ClassExercises, name_of: Callable[[int], str]) -> Node:
    rows = sorted(
        (name_of(student), exercises.plan["texts"][place], _words(before), _words(after))
        for student, place, before, after in exercises.changes
    )
    heads, key = ("Student", "Exercise", "Their mark", "If marked again"), exercises.name
    said = "The notebook would mark some answers differently now. No mark changes until you choose."
    return el(
        ".cl-class-news.cl-class-changes",
        el("p", el("b", said), role="alert"),
        el("div", sheet("Marks that would change", heads, rows), tabindex=0),
        el(
            ".cl-lab-buttons",
            button("Mark these again", exercises.mark_again, main=True, key=f"mark again {key}"),
            button("Keep their marks", exercises.keep_marks, key=f"keep marks {key}"),
        ),
        key=f"changes {key}",
    )


def _words(grade: Grade) -> str:
    return f"{figure(grade.points)}, {grade.outcome}"
