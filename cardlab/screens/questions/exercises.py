"""A set of exercises, checked as they are answered. An answer is sent only once it is earned."""

from collections.abc import Sequence
from functools import partial
from numbers import Integral
from typing import Any, NamedTuple, Self

from cardlab.files.records import plain, shaped
from cardlab.questions.exercise_set import ExerciseSet, as_set
from cardlab.questions.problem import TOLERANCE, Exercise, Problem
from cardlab.questions.record import MOST_VERSIONS, Version
from cardlab.questions.scoring import Grade, attempt_in
from cardlab.questions.work import Work
from cardlab.questions.worth import Worth, figure, out_of
from cardlab.ui.nodes import Child, Node, button, el, picture
from cardlab.ui.pieces import fan
from cardlab.ui.screen import Screen

_TRIES_AT_ANOTHER = 20


class _Kept(NamedTuple):
    seed: int | str
    showing: str  # an exercise's id
    versions: dict[str, tuple[Version, ...]]  # by id. The last is the one on the screen.


class Exercises(Screen):
    def __init__(
        self, exercises: Sequence[Exercise], seed: int, predict: bool = False, fixed: bool = False
    ) -> None:
        """With `predict`, any honest guess earns the answer. A `fixed` seed is never replaced."""
        super().__init__()
        self._predict, self._fixed = predict, fixed
        self._seed = seed
        self.asking(as_set(exercises))
        self._earlier: dict[int, list[Work]] = {}  # before "Try another like it"
        self.solved: set[int] = set()
        self.place = 0

    def asking(self, exercises: ExerciseSet) -> Self:
        """Sets the exercises, before any work. Kept work may put a replaced one back."""
        self._given = self.exercises = exercises
        self.work = {0: Work(exercises.version(0, self._seed))}  # the rest are made when opened
        return self

    @property
    def seed(self) -> int | str:
        return int(self._seed) if isinstance(self._seed, Integral) else str(self._seed)

    @property
    def predict(self) -> bool:
        return self._predict

    def tried(self, place: int) -> list[Work]:
        """The versions of an exercise that have a try or any help, in order."""
        return [each for each in self._versions(place) if each.steps]

    def grade(self, place: int) -> Grade:
        works = self.tried(place)
        problems = {each.number: each.problem for each in works}
        return attempt_in([each.record for each in works], problems).grade

    def _versions(self, place: int) -> list[Work]:
        return [*self._earlier.get(place, ()), self.work[place]] if place in self.work else []

    def progress(self) -> tuple[int, int]:
        guessed = {place for place in self.work if self._predict and self.tried(place)}
        return len(self.solved | guessed), len(self.exercises)

    @property
    def parts(self) -> Sequence[str]:  # type: ignore[override]
        return self.exercises.ids

    def keep(self) -> Any:
        """Even before any try: the student may be working the question out on paper."""
        touched = [place for place in sorted(self.work) if self.tried(place)]
        ids = self.exercises.ids
        versions = {ids[at]: tuple(each.record for each in self._versions(at)) for at in touched}
        return plain(_Kept(self.seed, ids[self.place], versions))

    def restore(self, kept: Any) -> None:
        """Work on an exercise that has gone, or now asks something else, is left out."""
        stored = shaped(_Kept, kept)
        self.exercises = self._given.as_asked({*stored.versions, stored.showing})
        ids = self.exercises.ids
        seed: Any = self._seed if self._fixed else stored.seed
        showing = ids.index(stored.showing) if stored.showing in ids else 0
        work, earlier, solved = {}, {}, set()
        for place, name in enumerate(ids):
            found = self._replayed(place, seed, stored.versions.get(name, ()))
            if found or place == showing:
                *earlier[place], work[place] = found or [Work(self.exercises.version(place, seed))]
            if any(each.right for each in found):
                solved.add(place)
        self.work, self._earlier, self.solved = work, earlier, solved
        self._seed, self.place = seed, showing
        self.turn += 1

    def _replayed(self, place: int, seed: int, versions: Sequence[Version]) -> list[Work]:
        found = []
        for version in versions[:MOST_VERSIONS]:
            work = Work(self.exercises.version(place, seed, version.number), version.number)
            if work.digest == version.digest and min(version.number, version.unlisted) >= 0:
                work.replay(version, self._predict)
                found.append(work)
        return found

    def _open(self, place: int) -> None:
        if place not in self.work:
            self.work[place] = Work(self.exercises.version(place, self._seed))
        self.place = place
        self.turn += 1

    def _another(self) -> None:
        old = self.work[self.place]
        for number in range(old.number + 1, old.number + 1 + _TRIES_AT_ANOTHER):
            problem = self.exercises.version(self.place, self._seed, number)
            if (problem.text, problem.cards) != (old.problem.text, old.problem.cards):
                break
        earlier = self._earlier.setdefault(self.place, [])
        # The earliest versions decide a mark, and so does the first to be solved.
        if len(earlier) < MOST_VERSIONS - 1:
            earlier.append(old)
        elif old.right and not any(each.right for each in earlier):
            earlier[-1] = old
        self.work[self.place] = Work(problem, number)
        self.turn += 1

    def _answer(self, given: str) -> None:
        work = self.work[self.place]
        work.answer(given, self._predict)
        if work.right:
            self.solved.add(self.place)
            self.turn += 1

    def _help(self) -> None:
        work = self.work[self.place]
        if work.hinted or not work.problem.hint:
            work.show_how()
        else:
            work.hint()
        self.turn += 1

    def draw(self) -> Node:
        work = self.work[self.place]
        problem, done = work.problem, work.done
        worth = Worth(self._versions(self.place), varies=callable(self.exercises[self.place]))
        return el(
            ".cl-exercises",
            len(self.exercises) > 1 and self._tabs(),
            el(
                ".cl-exercise",
                el("div", question(problem), aria_live="polite"),
                None if done else self._entry(work),
                el(".cl-marking", self._feedback(work), key="marking", aria_live="polite"),
                not self._predict
                and el("p.cl-worth", worth.of_answering(), key="worth", aria_live="polite"),
                el(".cl-exercise-buttons", self._buttons(work, worth)),
            ),
            data_revealed=done,
            data_predicting=self._predict and not done,
        )

    def _tabs(self) -> Node:
        points = {at: self.grade(at).points for at in self.solved if not self._predict}
        tabs = [
            el(
                "button.cl-button",
                f"{place + 1}{' ✓' * (place in self.solved)}",
                place in points and el("small", f"{figure(points[place])} pt"),
                type="button",
                on_click=partial(self._open, place),
                key=f"exercise {place + 1}",
                aria_label=f"Exercise {place + 1}{', solved' * (place in self.solved)}",
                aria_description=out_of(points[place], 1) if place in points else None,
                aria_pressed=place == self.place,
            )
            for place in range(len(self.exercises))
        ]
        total = not self._predict and f" · {out_of(sum(points.values()), len(tabs))}"
        score = el("span.cl-fine", f"{len(self.solved)} of {len(tabs)} solved", total)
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
                for each in problem._labels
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
        if work.done:
            guessed = self._predict and not work.right and mark
            lead = "✓ Right." if work.right else "Here is how."
            lead = f"You predicted “{work.wrong[-1].removesuffix('.')}”." if guessed else lead
            answer = problem._shown_answer.removesuffix(".")
            answer = f"“{answer}”" if problem.choices else answer
            return el(
                ".cl-worked",
                el("p", el("b", lead), f" The answer is {answer}."),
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

    def _buttons(self, work: Work, worth: Worth) -> Child:
        varies, done = callable(self.exercises[self.place]), work.done
        if not done and self._predict:
            return None
        if not done:
            solution_next = work.hinted or not work.problem.hint
            if solution_next and not work.wrong:  # a solution is earned by a try
                return None
            cost = worth.of_the_solution() if solution_next else worth.of_a_hint()
            return [
                button(
                    "Show me how" if solution_next else "Hint", self._help, aria_description=cost
                ),
                el("span.cl-fine.cl-help-cost", cost),
            ]
        last = self.place + 1 == len(self.exercises)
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
