"""One student's screen as it is now, in a panel at the side of the teacher's page."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

from cardlab.classroom.games.seating import Seating
from cardlab.classroom.pieces import steady_button, without_actions
from cardlab.classroom.progress import Column, GridCell
from cardlab.classroom.room import Room
from cardlab.classroom.teacher._attention import Student, see_to, unsolved
from cardlab.classroom.teacher._grid import sign
from cardlab.questions.attempt import Attempt, Event
from cardlab.questions.scoring import answers_to, in_words, mistakes, spelt_out
from cardlab.ui.nodes import Child, Node, button, el
from cardlab.ui.prose import plain_words

_MOST_TYPED = 3


def panel(
    room: Room, students: Sequence[Student], watched: int | None, watch: Callable[..., None]
) -> Child:
    place = next((n for n, each in enumerate(students) if each.id == watched), None)
    if place is None:
        return None
    student, activity = students[place], room.activity
    before, after = students[place - 1], students[(place + 1) % len(students)]
    screen = room.screen_of(student.id)
    # Only tables put nicknames on a screen. In an exercise, "Jack" is a card.
    if room.names_hidden and isinstance(activity, Seating):
        screen = _disguised(screen, room)
    return el(
        "aside.cl-teach-panel",
        el(
            "header",
            el("h2", el("bdi", student.name), tabindex=-1, data_focus=True),
            steady_button("‹", partial(watch, before.id), aria_label="Previous student"),
            steady_button("›", partial(watch, after.id), aria_label="Next student"),
            steady_button("Close", partial(watch, None)),
        ),
        el(
            ".cl-teach-scroll",
            el("p", student.why and el("b", f"{student.why} · "), student.progress.words),
            _troubles(room, student),
            el(".cl-teach-screen", screen, key=f"screen {student.id}"),
            el("p.cl-fine", "This is their screen as it is now. Nothing here can change it."),
            tabindex=0,
            role="group",
            aria_label="Their screen",
        ),
        aria_label="One student",
        key="panel",
    )


def _troubles(room: Room, student: Student) -> Child:
    if (activity := room.activity) is None or not (cells := unsolved(student.progress)):
        return None
    items = [
        el("li", sign(cell), _trouble(cell, column, student.progress.attempts[column.key]))
        for column in activity.columns()
        if (cell := cells.get(column.key))
    ]
    stuck = student.flag == "stuck"
    seen = button(
        "I have helped them",
        partial(see_to, activity, student),
        key=f"see to {student.id}",
        aria_disabled=not stuck,
    )
    return el(".cl-teach-troubles", el("ul", items), seen, key="troubles")


def _trouble(cell: GridCell, column: Column, attempt: Attempt) -> Node:
    """Their latest wrong answers, each under the version that it was an answer to."""
    lines = []
    for key, tries in groupby(mistakes(attempt)[-_MOST_TYPED:], lambda each: each.version):
        typed = " · ".join(f"“{_missed(t)}” {plain_words(t.response)}".strip() for t in tries)
        seen = attempt.versions[key]
        asked = " ".join([plain_words(seen.text), *seen.cards])
        asked = asked or "The numbers that they saw were not stored."
        lines += [el("p", asked), el("p", el("b", "Wrong: "), typed)]
    return el("div", el("b", f"Exercise {column.label}: {cell.words}"), lines)


def _missed(wrong: Event) -> str:
    """Of several parts or blanks, only those that were wrong."""
    missed = answers_to(wrong, (each for each in wrong.pieces if each.miss))
    return spelt_out(missed.get("", missed)) if missed else in_words(wrong)


def _disguised(screen: Node, room: Room) -> Node:
    """A copy of a student's screen, with an animal wherever it had a nickname."""
    everyone = room.store.students(removed=True) | room.students
    animals = {name: room.name_of(student) for student, name in everyone.items()}
    names = "|".join(map(re.escape, sorted(animals, key=len, reverse=True)))
    pattern = re.compile(rf"(?<!\w)(?:{names})(?!\w)")
    return without_actions(screen, partial(pattern.sub, lambda found: animals[found[0]]))
