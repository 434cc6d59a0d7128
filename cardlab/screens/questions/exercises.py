"""A set of exercises, checked as they are answered. An answer is sent only once it is earned."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, Self

from cardlab.files.records import shaped
from cardlab.questions.attempt import Attempt, Event, Version, attempts_from
from cardlab.questions.exercise_set import ExerciseSet, as_set
from cardlab.questions.problem import TOLERANCE, Exercise, Mark, Problem
from cardlab.questions.scoring import Grade, as_seen, score
from cardlab.questions.worth import Worth, figure, out_of
from cardlab.screens.kept import all_or_nothing
from cardlab.ui.nodes import Child, Node, button, el, picture
from cardlab.ui.pieces import fan
from cardlab.ui.screen import Screen

_TRIES_AT_ANOTHER = 20
_UNTRIED = Attempt()


class _Kept(NamedTuple):
    """What is kept beside the attempts."""

    seed: str
    showing: str  # an exercise's id


class Current(NamedTuple):
    """The version of an exercise that the student has in front of them, and their events on it."""

    problem: Problem
    version: Version
    events: list[Event]
    predict: bool

    @property
    def wrong(self) -> list[str]:
        return [each.text for each in self.events if each.verdict == "wrong"]

    @property
    def right(self) -> bool:
        return any(each.verdict == "right" for each in self.events)

    @property
    def hinted(self) -> bool:
        """Whether there is no hint still to come."""
        return not self.problem.hint or any(each.kind == "hint" for each in self.events)

    @property
    def done(self) -> bool:
        ending = "try" if self.predict else "solution"
        return self.right or any(each.kind == ending for each in self.events)


class Exercises(Screen):
    def __init__(
        self, exercises: Sequence[Exercise], seed: int, predict: bool = False, fixed: bool = False
    ) -> None:
        """With `predict`, any honest guess earns the answer. A `fixed` seed is never replaced."""
        super().__init__()
        self.seed, self.predict, self._fixed = str(seed), bool(predict), fixed
        self.attempts: Mapping[str, Attempt] = {}  # by id, even of an exercise that has gone
        self._grades: dict[int, tuple[Attempt, Grade]] = {}  # each drawing needs them all
        self.place = 0
        # By place: adds what a host knows of tries that are on another device.
        self.elsewhere: dict[int, Callable[[Attempt, Version], Attempt]] = {}
        self._said: Mark | None = None  # of the last answer, which may have been no new try
        self.asking(as_set(exercises))

    def asking(self, exercises: ExerciseSet) -> Self:
        """Sets the exercises, before any work. Kept work may put a replaced one back."""
        self._given = self.exercises = exercises
        self._made: dict[object, tuple[Problem, Version]] = {}
        self.current(0)  # so that a teacher's mistake is found at once
        return self

    def attempt(self, place: int) -> Attempt:
        own = self.attempts.get(self.exercises.ids[place], _UNTRIED)
        if place not in self.elsewhere:
            return own
        return self.elsewhere[place](own, self._version(place, *self._latest(own))[1])

    def _latest(self, attempt: Attempt) -> tuple[str, int]:
        """The seed and number of the version that the student has reached."""
        events = attempt.counted
        return attempt.versions[events[-1].version][:2] if events else (self.seed, 0)

    def grade(self, place: int) -> Grade:
        attempt, known = self.attempt(place), self._grades.get(place)
        if known is None or known[0] is not attempt:
            known = self._grades[place] = attempt, score(attempt)
        return known[1]

    @property
    def solved(self) -> set[int]:
        return {place for place in range(len(self.exercises)) if self.grade(place).solved}

    def current(self, place: int) -> Current:
        attempt = self.attempt(place)
        which = self._latest(attempt)
        own = [each for each in attempt.counted if attempt.versions[each.version][:2] == which]
        return Current(*self._version(place, *which), own, self.predict)

    def _version(self, place: int, seed: str, number: int) -> tuple[Problem, Version]:
        if (key := (self.exercises.ids[place], seed, number)) not in self._made:
            problem = self.exercises.version(place, self.seed if self._fixed else seed, number)
            self._made[key] = problem, as_seen(problem, seed, number)
        return self._made[key]

    def progress(self) -> tuple[int, int]:
        places = range(len(self.exercises))
        done = [at for at in places if self.attempt(at).counted] if self.predict else self.solved
        return len(done), len(places)

    @property
    def parts(self) -> Sequence[str]:  # type: ignore[override]
        return self.exercises.ids

    def keep(self) -> Any:
        """Even before any try: the student may be working the question out on paper."""
        attempts = {name: each.to_json() for name, each in self.attempts.items()}
        return {"attempts": attempts, "seed": self.seed, "showing": self.exercises.ids[self.place]}

    def restore(self, kept: Any, *, mark_again: bool = True) -> None:
        """Adds to what is here. Only work that no browser has held may go without `mark_again`."""
        stored, attempts = attempts_from(kept), dict(self.attempts)
        seed, showing = shaped(_Kept, kept)
        with all_or_nothing(self):
            begun = {*stored, *attempts, *{showing}.difference(self._given.ids)}
            self.exercises = self._given.as_asked(begun)
            ids = self.exercises.ids
            for place, name in enumerate(ids):
                if mark_again and name in stored:
                    fixed = self.seed if self._fixed else None
                    stored[name] = self.exercises.marked(place, stored[name], fixed)
            for name, attempt in stored.items():
                attempts[name] = attempt.merged(attempts[name]) if name in attempts else attempt
            self.attempts, self._said = attempts, None
            self.seed = self.seed if self._fixed else seed
            self.place = ids.index(showing) if showing in ids else 0

    def _add(self, kind: str, version: Version, *about: str) -> None:
        attempt = self.attempt(self.place).then(kind, version, *about).capped()
        self.attempts = {**self.attempts, self.exercises.ids[self.place]: attempt}

    def _open(self, place: int) -> None:
        self.current(place)  # a teacher's function may fail, and the screen must then stay as it is
        self.place, self._said = place, None
        self.turn += 1

    def turn_back_to(self, key: str) -> None:
        """Show the exercise that this box or choice belongs to, if it can still be answered."""
        for place in range(len(self.exercises)):
            if (
                key.startswith((f"answer {place} ", f"choice {place} "))
                and not self.current(place).done
            ):
                self._open(place)

    def _another(self) -> None:
        old = self.current(self.place).version
        for number in range(old.number + 1, old.number + 1 + _TRIES_AT_ANOTHER):
            _, new = self._version(self.place, old.seed, number)
            if (new.text, new.cards) != (old.text, old.cards):
                break
        self._add("another", new)
        self._open(self.place)

    def _answer(self, given: str) -> None:
        """The same wrong answer again is no new try: it may be a double click."""
        now, given = self.current(self.place), given.strip().encode(errors="replace").decode()
        if now.done:
            return
        mark = self._said = now.problem.mark(given)
        if mark.verdict == "unclear":
            if not self.predict or now.problem.choices or not now.problem._reading(given):
                return
            mark = Mark("wrong", "")  # a guess may be as rough as it likes
        if given not in now.wrong or mark.verdict == "right":  # the key may have been mended
            self._add("try", now.version, given, *mark)
            if mark.verdict == "right":
                self.turn += 1
            elif now.wrong and not now.hinted:
                self._add("hint", now.version)

    def _help(self) -> None:
        now = self.current(self.place)
        self._add("solution" if now.hinted else "hint", now.version)
        self.turn += 1

    def draw(self) -> Node:
        now, varies = self.current(self.place), callable(self.exercises[self.place])
        worth, done = Worth(self.attempt(self.place), now.version, varies=varies), now.done
        at_stake = not self.predict and worth.of_answering(
            right=now.right, done=done, hinted=now.hinted and bool(now.problem.hint)
        )
        return el(
            ".cl-exercises",
            len(self.exercises) > 1 and self._tabs(),
            el(
                ".cl-exercise",
                el("div", question(now.problem), aria_live="polite"),
                None if done else self._entry(now),
                el(".cl-marking", self._feedback(now), key="marking", aria_live="polite"),
                at_stake and el("p.cl-worth", at_stake, key="worth", aria_live="polite"),
                el(".cl-exercise-buttons", self._buttons(now, worth)),
            ),
            data_revealed=done,
            data_predicting=self.predict and not done,
            data_scored=not self.predict and " ".join(self.exercises.short_ids),
        )

    def _tabs(self) -> Node:
        solved = self.solved
        points = {at: self.grade(at).points for at in solved if not self.predict}
        tabs = [
            el(
                "button.cl-button",
                f"{place + 1}{' ✓' * (place in solved)}",
                place in points and el("small", f"{figure(points[place])} pt"),
                type="button",
                on_click=partial(self._open, place),
                key=f"exercise {place + 1}",
                aria_label=f"Exercise {place + 1}{', solved' * (place in solved)}",
                aria_description=out_of(points[place], 1) if place in points else None,
                aria_pressed=place == self.place,
            )
            for place in range(len(self.exercises))
        ]
        total = not self.predict and f" · {out_of(sum(points.values()), len(tabs))}"
        so_far = el("span.cl-fine", f"{len(solved)} of {len(tabs)} solved", total)
        return el(
            ".cl-exercise-tabs", tabs, so_far, role="group", aria_label="Exercises, easiest first"
        )

    def _entry(self, now: Current) -> Node:
        problem = now.problem
        if problem.choices:
            choices = [
                button(
                    each,
                    partial(self._answer, each),
                    key=f"choice {self.place} {now.version.number} {each}",
                    data_any_turn=True,
                    data_deal="this",
                    aria_disabled=each in now.wrong,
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
            el("p.cl-fine", "A guess is fine." if self.predict else advice),
            key=f"answer {self.place} {now.version.number}",
            on_submit=lambda fields: self._answer(fields.get("answer", "")),
            data_any_turn=True,
            data_deal="this",
        )

    def _feedback(self, now: Current) -> Child:
        problem, tries = now.problem, [each for each in now.events if each.kind == "try"]
        if now.done:
            lead, said = "✓ Right." if now.right else "Here is how.", ""
            if self.predict and not now.right and tries:
                guess = tries[0]
                lead, said = f"You predicted “{guess.text.removesuffix('.')}”.", guess.response
                if not problem.choices and problem.mark(guess.text).verdict == "unclear":
                    said = "That is close."
            answer = problem._shown_answer.removesuffix(".")
            answer = f"“{answer}”" if problem.choices else answer
            return el(
                ".cl-worked",
                el("p", el("b", lead), f" The answer is {answer}."),
                said and el("p", said),
                [el("p", line) for line in problem.solution.splitlines()],
                data_right=now.right,
            )
        mark = self._said or (tries[-1] if tries else None)
        lead = "✗ Not quite. " if mark and mark.verdict == "wrong" else ""
        said = (mark.response or "Have another go.") if mark else ""
        return [
            said and el("p.cl-wrong", el("b", lead), said, key=f"said {len(now.wrong)} {said}"),
            now.hinted and problem.hint and el("p", el("b", "Hint: "), problem.hint, key="hint"),
        ]

    def _buttons(self, now: Current, worth: Worth) -> Child:
        varies, done = callable(self.exercises[self.place]), now.done
        if not done and self.predict:
            return None
        if not done:
            solution_next = now.hinted
            if solution_next and not now.wrong:  # a solution is earned by a try
                return None
            cost = worth.of_the_solution() if solution_next else worth.of_a_hint()
            label = "Show me how" if solution_next else "Hint"
            return [
                button(label, self._help, aria_description=cost, data_deal="any"),
                el("span.cl-fine.cl-help-cost", cost),
            ]
        last = self.place + 1 == len(self.exercises)
        onward = partial(self._open, self.place + 1)
        return [
            not last and button("Next exercise", onward, main=now.right, data_focus=True),
            varies and button("Try another like it", self._another, main=not now.right),
        ]


def question(problem: Problem) -> Child:
    cards = [
        el(".cl-card", picture(card._picture()), role="img", aria_label=card.label)
        for card in problem.cards
    ]
    lines = [el("p", line, key=line) for line in problem.text.splitlines()]
    return el(".cl-asked", lines, bool(cards) and fan(cards, "The cards in the question"))
