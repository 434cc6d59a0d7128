"""Exercises or a test on paper, with answers that print by themselves."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any
from urllib.parse import parse_qsl

from cardlab.questions.exercise_set import as_set
from cardlab.questions.parse_number import read_number
from cardlab.questions.problem import Exercise, digest_of
from cardlab.screens.kept import all_or_nothing, check_unchanged, seed_from
from cardlab.screens.links import asking_where
from cardlab.screens.printing.papers import (
    answers,
    different_papers,
    mark_scheme,
    on_paper,
    question_paper,
)
from cardlab.text.refusal import Refusal
from cardlab.text.wording import listed
from cardlab.ui.controls import form, select, submit, text_box
from cardlab.ui.nodes import Child, Node, button, el
from cardlab.ui.pieces import print_button
from cardlab.ui.screen import Screen


class Worksheet(Screen):
    def __init__(
        self, sets: Mapping[str, Callable[[], Sequence[Exercise]]], seed: int, papers: int = 0
    ) -> None:
        """`sets` gives the exercises for each title on offer. With `papers`, it is a test."""
        super().__init__()
        self._sets, self._seed, self._papers = sets, seed, papers
        self._choose(next(iter(sets)))
        self._first, self._has_asked = (self._title, seed), len(sets) == 1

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
        self.papers = different_papers(exercises, self._seed, self._papers)
        self._title, self._key_shown = title, False

    def _arrive(self, told: str) -> None:
        """A lesson's plan links to its worksheet."""
        self._has_asked = True
        if (title := dict(parse_qsl(json.loads(told)["query"])).get("lesson", "")) in self._sets:
            self._choose(title)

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
        prints, pages = self._test() if self._papers else self._worksheet()
        return el(
            ".cl-worksheets",
            not self._has_asked and asking_where("worksheets", self._arrive),
            el(
                ".cl-exercise-buttons",
                len(titles) > 1 and el("label.cl-worksheet-menu", "Lesson ", menu),
                form(".cl-exercise-entry", f"version {self._seed}", self._go_to_typed, box, go),
                button("Another version", lambda: self._go_to(self._seed + 1)),
                prints,
            ),
            pages,
        )

    def _worksheet(self) -> tuple[Child, Child]:
        heading = f"{self._title} (version {self._seed})"
        prints = [
            print_button("Print the worksheet", ".cl-worksheet"),
            print_button("Print the answer key", ".cl-answer-key")
            if self._key_shown
            else button("Show the answer key", self._show_key),
        ]
        sheet = el(
            ".cl-worksheet",
            el("h3", heading),
            el("p.cl-on-paper", "Name: ", "_" * 36),
            el("ol", [el("li", on_paper(p, marks=p.marks > 1)) for p in self.problems]),
        )
        key = self._key_shown and el(
            ".cl-answer-key",
            el("h3", f"Answers: {heading}"),
            el("ol", [el("li", answers(p, scheme=False)) for p in self.problems]),
        )
        return prints, [sheet, key]

    def _test(self) -> tuple[Child, Child]:
        papers, shown = self.papers, self._key_shown
        several = len(papers) > 1
        prints = [
            el(
                ".cl-exercise-buttons.cl-prints",
                [print_button(f"Print {what} {name}", f".cl-{style}-{name}") for name in papers],
                several and print_button(f"Print all the {what}s", f".cl-{style}s"),
            )
            for what, style in [("paper", "test"), ("mark scheme", "scheme")][: 1 + shown]
        ]
        last = print_button("Print everything", ".cl-whole-test")
        same = several and [
            at
            for at, versions in enumerate(zip(*papers.values(), strict=True), 1)
            if len({*map(digest_of, versions)}) == 1
        ]
        about = [(self._title, self._seed, name, problems) for name, problems in papers.items()]
        return [prints, last if shown else button("Show the mark schemes", self._show_key)], [
            same
            and el("p.cl-fine", f"Questions that are the same on every paper: {listed(same)}."),
            el(
                ".cl-whole-test",
                el(".cl-tests", [question_paper(*each) for each in about]),
                shown and el(".cl-schemes", [mark_scheme(*each) for each in about]),
            ),
        ]
