"""The rows above and below a set of exercises: one to move between them, and one to end a test."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from cardlab.questions.scoring import Outcome, has_ended
from cardlab.questions.worth import marks_in_words, out_of
from cardlab.text.wording import listed
from cardlab.ui.controls import Confirm
from cardlab.ui.nodes import Child, Node, el

if TYPE_CHECKING:
    from cardlab.screens.questions.exercises import Exercises


def tabs(screen: Exercises) -> Node:
    places = range(len(screen.exercises))
    if screen.testing:
        return _test_tabs(screen)
    grades, solved, buttons = [screen.grade(at) for at in places], screen.solved, []
    earned = [each.points for each in grades]
    for at, grade in enumerate(grades):
        scored = screen.is_scored and grade.out_of > 0
        scored &= at in solved or grade.points > 0 or has_ended(screen.attempt(at))
        buttons.append(
            _tab(
                screen,
                at,
                " ✓" * (at in solved),
                scored and el("small", marks_in_words(grade.points, earned)),
                label=f"Exercise {at + 1}{', solved' * (at in solved)}",
                more=out_of(grade.points, grade.out_of) if scored else None,
            )
        )
    points, most = sum(earned), sum(each.out_of for each in grades)
    total = screen.is_scored and f" · {out_of(points, most, earned)}"
    waiting = sum(each.waiting for each in grades)
    rest = waiting > 0 and f", and {marks_in_words(waiting)} for your teacher to mark"
    so_far = el("span.cl-fine", f"{len(solved)} of {len(grades)} solved", total, rest)
    label = "Questions" if screen.test else "Exercises, easiest first"
    return el(".cl-exercise-tabs", buttons, so_far, role="group", aria_label=label)


def _test_tabs(screen: Exercises) -> Node:
    unfinished = _unfinished(screen)
    buttons = [
        _tab(
            screen,
            at,
            " •" * (at not in unfinished),
            label=f"Question {at + 1}{', answered' * (at not in unfinished)}",
        )
        for at in range(len(screen.exercises))
    ]
    so_far = el("span.cl-fine", f"{len(buttons) - len(unfinished)} of {len(buttons)} answered")
    return el(".cl-exercise-tabs", buttons, so_far, role="group", aria_label="Questions")


def _tab(screen: Exercises, at: int, *signs: Child, label: str, more: str | None = None) -> Node:
    return el(
        "button.cl-button",
        f"{at + 1}{signs[0]}",
        signs[1:],
        type="button",
        on_click=partial(screen.open, at),
        key=f"exercise {at + 1}",
        aria_label=label,
        aria_description=more,
        aria_pressed=at == screen.place,
    )


def _unfinished(screen: Exercises) -> list[int]:
    """The places of a test's questions with a part that is empty, or cannot be read."""
    return [at for at in range(len(screen.exercises)) if not screen.is_answered(at)]


def ending(screen: Exercises, confirm: Confirm) -> Node:
    if not screen.student_ends_test:
        said = "You can change any answer until your teacher ends the test."
        return el("p.cl-fine", said, key="ending")
    said = "You can change any answer until you finish. Then you see your marks."
    if confirm.asking:
        left = [at + 1 for at in _unfinished(screen)]
        said = "You cannot change an answer after this."
        which = f"question{'s' * (len(left) > 1)} {listed(left)}"
        said += f" Still to answer in full: {which}." * bool(left)
    buttons = confirm.draw("Finish the test", "Keep going", "Yes, finish", screen.end_test)
    return el(
        ".cl-test-ending",
        el("p.cl-fine", said, role="status"),
        el(".cl-exercise-buttons", buttons),
        key="ending",
    )


def practice(screen: Exercises) -> Child:
    """At the end of a set with mistakes. The browser shows it if the site has that page."""
    outcomes = {screen.grade(at).outcome for at in range(len(screen.exercises))}
    is_over = (
        screen.test or Outcome.UNTRIED not in outcomes or screen.place + 1 == len(screen.exercises)
    )
    missed = {Outcome.LATER, Outcome.HELPED, Outcome.UNSOLVED} | (
        {Outcome.UNTRIED} if screen.test else set()
    )
    link = el("a.cl-button", "Practise my mistakes", hidden=True, data_practise=True)
    return is_over and bool(outcomes & missed) and link
