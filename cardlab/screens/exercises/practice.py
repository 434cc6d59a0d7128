"""A set of exercises, checked as they are answered. An answer is sent only once it is earned."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from cardlab.screens.exercises.exercise_set import as_set
from cardlab.screens.exercises.problem import TOLERANCE, Exercise, Mark, Problem
from cardlab.ui.nodes import Child, Node, button, el, picture
from cardlab.ui.pieces import fan
from cardlab.ui.screen import Screen

_TRIES_AT_ANOTHER = 20


@dataclass
class Work:
    """What a student has done on one version of a problem."""

    problem: Problem
    number: int = 0
    wrong: list[str] = field(default_factory=list)
    mark: Mark | None = None
    hinted: bool = False
    shown_how: bool = False

    @property
    def right(self) -> bool:
        return self.mark is not None and self.mark.verdict == "right"


class Exercises(Screen):
    def __init__(self, exercises: Sequence[Exercise], seed: int, predict: bool = False) -> None:
        """With `predict`, any honest guess earns the answer."""
        super().__init__()
        self._predict = predict
        self._exercises, self._seed = as_set(exercises), seed
        self.work = {0: Work(self._exercises.version(0, seed))}  # the rest are made when opened
        self.solved: set[int] = set()
        self.place = 0

    def _open(self, place: int) -> None:
        if place not in self.work:
            self.work[place] = Work(self._exercises.version(place, self._seed))
        self.place = place
        self.turn += 1

    def _another(self) -> None:
        old = self.work[self.place]
        for number in range(old.number + 1, old.number + 1 + _TRIES_AT_ANOTHER):
            problem = self._exercises.version(self.place, self._seed, number)
            if (problem.text, problem.cards) != (old.problem.text, old.problem.cards):
                break
        self.work[self.place] = Work(problem, number)
        self.turn += 1

    def _answer(self, given: str) -> None:
        work = self.work[self.place]
        work.mark = work.problem.mark(given)
        if self._predict and work.mark.verdict == "unclear" and work.problem._readable(given):
            work.mark = Mark("wrong", "That is close.")  # a guess may be as rough as it likes
        if work.right:
            self.solved.add(self.place)
            self.turn += 1
        elif work.mark.verdict == "wrong" and given.strip() not in work.wrong:
            work.wrong.append(given.strip())
            work.hinted |= len(work.wrong) > 1
            work.shown_how = self._predict

    def _help(self) -> None:
        work = self.work[self.place]
        work.shown_how = work.hinted or not work.problem.hint
        work.hinted = True
        self.turn += 1

    def draw(self) -> Node:
        work = self.work[self.place]
        problem, done = work.problem, work.right or work.shown_how
        return el(
            ".cl-exercises",
            len(self._exercises) > 1 and self._tabs(),
            el(
                ".cl-exercise",
                el("div", question(problem), aria_live="polite"),
                None if done else self._entry(work),
                el(".cl-marking", self._feedback(work), key="marking", aria_live="polite"),
                el(".cl-exercise-buttons", self._buttons(work, done)),
            ),
            data_revealed=done,
            data_predicting=self._predict and not done,
        )

    def _tabs(self) -> Node:
        tabs = [
            button(
                f"{place + 1}{' ✓' * (place in self.solved)}",
                partial(self._open, place),
                key=f"exercise {place + 1}",
                aria_label=f"Exercise {place + 1}{', solved' * (place in self.solved)}",
                aria_pressed=place == self.place,
            )
            for place in range(len(self._exercises))
        ]
        score = el("span.cl-fine", f"{len(self.solved)} of {len(tabs)} solved")
        return el(
            ".cl-exercise-tabs", tabs, score, role="group", aria_label="Exercises, easiest first"
        )

    def _entry(self, work: Work) -> Node:
        problem = work.problem
        if problem.choices:
            choices = [
                button(
                    each,
                    partial(self._answer, each),
                    key=f"choice {each}",
                    aria_disabled=each in work.wrong,
                )
                for each in problem.choices
            ]
            return el(".cl-exercise-buttons", choices, role="group", aria_label="Choose one")
        working = "Work it out in full." if problem.plain else "You may type your working."
        advice = f"{TOLERANCE[problem._wanted]} {working}"
        box = el("input", type="text", name="answer", size=20, autocomplete="off", data_focus=True)
        return el(
            "form.cl-exercise-entry",
            el("label", "Your answer ", box),
            el("button.cl-button.cl-main", "Check", type="submit"),
            el("p.cl-fine", "A guess is fine." if self._predict else advice),
            key=f"answer {self.place} {work.number}",
            on_submit=lambda fields: self._answer(fields.get("answer", "")),
        )

    def _feedback(self, work: Work) -> Child:
        problem, mark = work.problem, work.mark
        if work.right or work.shown_how:
            guessed = self._predict and not work.right and mark
            lead = "✓ Right." if work.right else "Here is how."
            lead = f"You predicted “{work.wrong[-1].removesuffix('.')}”." if guessed else lead
            return el(
                ".cl-worked",
                el(
                    "p", el("b", lead), f" The answer is {problem._shown_answer.removesuffix('.')}."
                ),
                guessed and guessed.response and el("p", guessed.response),
                [el("p", line) for line in problem.solution.splitlines()],
                data_right=work.right,
            )
        lead = "✗ Not quite. " if mark and mark.verdict == "wrong" else ""
        said = mark and (mark.response or "Have another go.")
        return [
            said and el("p.cl-wrong", el("b", lead), said, key=f"said {len(work.wrong)} {said}"),
            work.hinted and problem.hint and el("p", el("b", "Hint: "), problem.hint, key="hint"),
        ]

    def _buttons(self, work: Work, done: bool) -> Child:
        varies = callable(self._exercises[self.place])
        if not done and self._predict:
            return None
        if not done:
            solution_next = work.hinted or not work.problem.hint
            # A solution is earned by a try. A hint is free.
            offered = bool(work.wrong) or not solution_next
            return offered and button("Show me how" if solution_next else "Hint", self._help)
        last = self.place + 1 == len(self._exercises)
        onward = partial(self._open, self.place + 1)
        return [
            not last and button("Next exercise", onward, main=work.right, data_focus=True),
            varies and button("Try another like it", self._another, main=not work.right),
        ]


def question(problem: Problem) -> Child:
    cards = [
        el(".cl-card", picture(card._picture()), role="img", aria_label=card.label)
        for card in problem.cards
    ]
    lines = [el("p", line, key=line) for line in problem.text.splitlines()]
    return el(".cl-asked", lines, bool(cards) and fan(cards, "The cards in the question"))
