"""Exercises on paper, with an answer key that prints by itself."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from cardlab.questions.exercise_set import as_set
from cardlab.questions.parse_number import read_number
from cardlab.questions.problem import Exercise, Problem, parts_of
from cardlab.screens.kept import all_or_nothing, check_unchanged, seed_from
from cardlab.screens.questions.question import asked
from cardlab.text.refusal import Refusal
from cardlab.ui.controls import form, select, submit, text_box
from cardlab.ui.nodes import Child, Node, button, el
from cardlab.ui.pieces import print_button
from cardlab.ui.prose import paragraphs
from cardlab.ui.screen import Screen


class Worksheet(Screen):
    def __init__(self, sets: Mapping[str, Callable[[], Sequence[Exercise]]], seed: int) -> None:
        """`sets` gives the exercises for each title on offer."""
        super().__init__()
        self._sets, self._seed = sets, seed
        self._choose(next(iter(sets)))
        self._first = self._title, seed

    def keep(self) -> Any:
        """Not whether the key is showing: the next to open the page may be a student."""
        if (self._title, self._seed) == self._first:
            return None
        return {"lesson": self._title, "version": str(self._seed), "first": str(self._first[1])}

    def restore(self, kept: Any) -> None:
        check_unchanged(kept["first"], str(self._first[1]))
        with all_or_nothing(self):
            self._seed = seed_from(kept["version"])
            self._choose(kept["lesson"])

    def _choose(self, title: str) -> None:
        exercises = as_set(self._sets[title]())
        self.problems = [exercises.version(place, self._seed) for place in range(len(exercises))]
        self._title, self._key_shown = title, False

    def _go_to(self, version: int) -> None:
        self._seed = version
        self._choose(self._title)

    def _go_to_typed(self, fields: dict[str, str]) -> None:
        try:
            version = read_number(fields.get("version", ""), "count", plain=True).value
        except Refusal:
            raise Refusal("Type the whole number in the worksheet’s heading, such as 2.") from None
        self._go_to(int(version))

    def _show_key(self) -> None:
        self._key_shown = True

    def draw(self) -> Node:
        titles = {title: title for title in self._sets}
        menu = select(titles, self._title, self._choose, key="lesson")
        box = text_box("Version ", "version", value=self._seed, size=5, inputmode="numeric")
        go = submit("Go", main=False)
        heading = f"{self._title} (version {self._seed})"
        return el(
            ".cl-worksheets",
            el(
                ".cl-exercise-buttons",
                len(titles) > 1 and el("label.cl-worksheet-menu", "Lesson ", menu),
                form(".cl-exercise-entry", f"version {self._seed}", self._go_to_typed, box, go),
                button("Another version", lambda: self._go_to(self._seed + 1)),
                print_button("Print the worksheet", ".cl-worksheet"),
                print_button("Print the answer key", ".cl-answer-key")
                if self._key_shown
                else button("Show the answer key", self._show_key),
            ),
            el(
                ".cl-worksheet",
                el("h3", heading),
                el("p.cl-on-paper", "Name: ", "_" * 36),
                el("ol", [el("li", _on_paper(p)) for p in self.problems]),
            ),
            self._key_shown
            and el(
                ".cl-answer-key",
                el("h3", f"Answers: {heading}"),
                el("ol", [el("li", _key(problem)) for problem in self.problems]),
            ),
        )


def _on_paper(problem: Problem) -> Child:
    parts = parts_of(problem).items()
    return [
        asked(problem),
        [[name and asked(part, name, part.marks), part._kind.on_paper()] for name, part in parts],
    ]


def _key(problem: Problem) -> Child:
    return [
        [name and el("b", f"({name})"), part._kind.drawn_answer(), paragraphs(part.solution)]
        for name, part in parts_of(problem).items()
    ]
