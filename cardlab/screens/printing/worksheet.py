"""Exercises on paper, with an answer key that prints by itself."""

from collections.abc import Callable, Mapping, Sequence

from cardlab.screens.exercises.exercise_set import as_set
from cardlab.screens.exercises.practice import question
from cardlab.screens.exercises.problem import Exercise, Problem
from cardlab.ui.controls import select
from cardlab.ui.nodes import Child, Node, button, el
from cardlab.ui.pieces import print_button
from cardlab.ui.screen import Screen


class Worksheet(Screen):
    def __init__(self, sets: Mapping[str, Callable[[], Sequence[Exercise]]], seed: int) -> None:
        """`sets` gives the exercises for each title on offer."""
        super().__init__()
        self._sets, self._seed = sets, seed
        self._choose(next(iter(sets)))

    def _choose(self, title: str) -> None:
        exercises = as_set(self._sets[title]())
        self.problems = [exercises.version(place, self._seed) for place in range(len(exercises))]
        self._title, self._key_shown = title, False

    def _next_version(self) -> None:
        self._seed += 1
        self._choose(self._title)

    def _show_key(self) -> None:
        self._key_shown = True

    def draw(self) -> Node:
        titles = {title: title for title in self._sets}
        menu = select(titles, self._title, self._choose, key="lesson")
        heading = f"{self._title} (version {self._seed})"
        return el(
            ".cl-worksheets",
            el(
                ".cl-exercise-buttons",
                len(titles) > 1 and el("label.cl-worksheet-menu", "Lesson ", menu),
                button("Another version", self._next_version),
                print_button("Print the worksheet", ".cl-worksheet"),
                print_button("Print the answer key", ".cl-answer-key")
                if self._key_shown
                else button("Show the answer key", self._show_key),
            ),
            el(
                ".cl-worksheet",
                el("h3", heading),
                el("p.cl-on-paper", "Name: ", "_" * 36),
                el("ol", [el("li", question(p), _room_to_answer(p)) for p in self.problems]),
            ),
            self._key_shown
            and el(
                ".cl-answer-key",
                el("h3", f"Answers: {heading}"),
                el("ol", [el("li", _key(problem)) for problem in self.problems]),
            ),
        )


def _room_to_answer(problem: Problem) -> Child:
    return [el("p", "☐ ", each) for each in problem.choices] or el(".cl-working")


def _key(problem: Problem) -> Child:
    return [el("p", el("b", problem._shown_answer)), el("p", problem.solution)]
