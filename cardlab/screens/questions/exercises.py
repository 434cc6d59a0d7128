"""A set of exercises, or a test. An answer is sent only once it is earned."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from secrets import token_hex
from typing import Any, NamedTuple, Self

from cardlab.files.records import shaped
from cardlab.questions.attempt import Attempt, Version, attempts_from
from cardlab.questions.current import Current
from cardlab.questions.exercise_set import ExerciseSet, as_set
from cardlab.questions.kinds.kind import LONGEST_STORED, Entry, Mark, stored
from cardlab.questions.kinds.number import Number
from cardlab.questions.kinds.parts import Parts
from cardlab.questions.problem import Exercise, Problem
from cardlab.questions.scoring import Grade, as_a_try, as_seen, ended, has_ended, score
from cardlab.questions.worth import Worth
from cardlab.screens.kept import all_or_nothing
from cardlab.screens.questions import _rows, question
from cardlab.text.refusal import Refusal
from cardlab.ui.controls import Confirm
from cardlab.ui.nodes import Child, Node, button, el
from cardlab.ui.prose import paragraphs
from cardlab.ui.screen import Screen

_TRIES_AT_ANOTHER = 20
_UNTRIED = Attempt()


class _Kept(NamedTuple):
    """What is kept beside the attempts."""

    seed: str
    showing: str  # an exercise's id
    taps: dict[str, str] = {}  # noqa: RUF012
    released: bool = False


class Exercises(Screen):
    # A notebook's widget does not offer these. The first two would give away a test's answers.
    _for_hosts = ("current", "as_ended", "asking", "turn_back_to", "keep_to_release")

    def __init__(
        self,
        exercises: Sequence[Exercise],
        seed: int,
        predict: bool = False,
        fixed: bool = False,
        test: bool = False,
    ) -> None:
        """With `predict`, any honest guess earns the answer. A `fixed` seed is never replaced."""
        super().__init__()
        self.seed, self.predict, self._fixed = str(seed), bool(predict), fixed
        self.test = bool(test)
        self.is_scored = self.offers_practice = not predict  # practice itself is neither
        self.student_ends_test = True  # a class leaves that to its teacher
        self._sitting, self._confirm = token_hex(8), Confirm()
        self._taps: dict[str, str] = {}  # answers that are not yet checked
        self.attempts: Mapping[str, Attempt] = {}  # by id, even of an exercise that has gone
        self._grades: dict[int, tuple[Attempt, Grade]] = {}  # each drawing needs them all
        self._currents: dict[int, tuple[Attempt, Current]] = {}  # and in a test, all of these
        self.place = 0
        self._released = False  # the work was begun under release 0.2, and keeps its total
        # By place: adds what a host knows of tries that are on another device.
        self.elsewhere: dict[int, Callable[[Attempt, Version], Attempt]] = {}
        self._said: dict[
            str, Mark
        ] = {}  # by part: of the last answer, which may have been no new try
        self.asking(as_set(exercises))

    def asking(self, exercises: ExerciseSet) -> Self:
        """Sets the exercises, before any work. Kept work may put a replaced one back."""
        self._given = self.exercises = exercises
        self._made: dict[object, tuple[Problem, Version]] = {}
        self.current(0)  # so that a teacher's mistake is found at once
        return self

    def keep_to_release(self) -> None:
        """Leaves out the exercises that the set has gained, before any work."""
        self._released, self.exercises = True, self._given.as_asked((), released=True)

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
            known = self._grades[place] = attempt, score(attempt, self.exercises.marks[place])
        return known[1]

    @property
    def solved(self) -> set[int]:
        return {place for place in range(len(self.exercises)) if self.grade(place).solved}

    def current(self, place: int) -> Current:
        attempt = self.attempt(place)
        which = self._latest(attempt)
        made, known = self._version(place, *which), self._currents.get(place)
        if known is None or known[0] is not attempt or known[1].version is not made[1]:
            own = [each for each in attempt.counted if attempt.versions[each.version][:2] == which]
            testing = self.test and not has_ended(attempt)
            known = self._currents[place] = attempt, Current(*made, own, self.predict, testing)
        return known[1]

    def _version(self, place: int, seed: str, number: int) -> tuple[Problem, Version]:
        if (key := (self.exercises.ids[place], seed, number)) not in self._made:
            problem = self.exercises.version(place, self.seed if self._fixed else seed, number)
            self._made[key] = problem, as_seen(problem, seed, number)
        return self._made[key]

    def progress(self) -> tuple[int, int]:
        places = range(len(self.exercises))
        return sum(map(self._is_done, places)), len(places)

    def is_answered(self, place: int) -> bool:
        """Whether every part of a test's question has an answer that can be read."""
        # A whole class starts at once, so make only the questions that are begun.
        return bool(self.attempt(place).events) and self.current(place).answered

    def _is_done(self, place: int) -> bool:
        if self.test:
            return has_ended(self.attempt(place)) or self.is_answered(place)
        if self.predict:
            return bool(self.attempt(place).counted)
        return self.grade(place).solved or not self.grade(place).out_of

    @property
    def parts(self) -> Sequence[str]:  # type: ignore[override]
        return self.exercises.ids

    def keep(self) -> Any:
        """Even before any try: the student may be working the question out on paper."""
        attempts = {name: each.to_json() for name, each in self.attempts.items()}
        kept = {"attempts": attempts, "seed": self.seed, "showing": self.exercises.ids[self.place]}
        more = {"taps": self._taps, "predict": self.predict}  # a wrong guess is not practised
        more["released"] = self._released and bool(self._given.gained)
        return kept | {name: each for name, each in more.items() if each}

    def restore(self, kept: Any, *, mark_again: bool = True) -> None:
        """Adds to what is here. Only work that no browser has held may go without `mark_again`."""
        found, attempts = attempts_from(kept), dict(self.attempts)
        seed, showing, taps, released = shaped(_Kept, kept)
        with all_or_nothing(self):
            begun = {*found, *attempts, *{showing}.difference(self._given.ids)}
            self._released |= released
            self.exercises = self._given.as_asked(begun, released=self._released)
            ids = self.exercises.ids
            for place, name in enumerate(ids):
                if mark_again and name in found:
                    fixed = self.seed if self._fixed else None
                    found[name] = self.exercises.marked(place, found[name], fixed)
            for name, attempt in found.items():
                attempts[name] = attempt.merged(attempts[name]) if name in attempts else attempt
            self.attempts, self._said, self._taps = attempts, {}, taps
            self.seed = self.seed if self._fixed else seed
            self.place = ids.index(showing) if showing in ids else 0

    def _put(self, place: int, attempt: Attempt) -> None:
        self.attempts = {**self.attempts, self.exercises.ids[place]: attempt.capped()}

    def _add(self, kind: str, version: Version, *about: Any) -> None:
        self._put(self.place, self.attempt(self.place).then(kind, version, *about))

    def open(self, place: int) -> None:
        self.current(place)  # a teacher's function may fail, and the screen must then stay as it is
        self.place, self._said = place, {}
        self.turn += 1

    def turn_back_to(self, key: str) -> None:
        """Show the exercise that this box or choice belongs to, if it can still be answered."""
        for place in range(len(self.exercises)):
            if (
                key.startswith((f"answer {place} ", f"choice {place} "))
                and not self.current(place).done
            ):
                self.open(place)

    def _another(self) -> None:
        old = self.current(self.place).version
        for number in range(old.number + 1, old.number + 1 + _TRIES_AT_ANOTHER):
            _, new = self._version(self.place, old.seed, number)
            if (new.text, new.cards) != (old.text, old.cards):
                break
        self._add("another", new)
        self.open(self.place)

    def _tap_name(self, now: Current, part: str) -> str:
        return f"{self.exercises.ids[self.place]} {now.version.key} {part}"

    def _given_for(self, now: Current, part: str) -> Any:
        """What stands in a part's controls."""
        kind = now.parts[part]._kind
        if not now.done and (taps := self._taps.get(self._tap_name(now, part))):
            with suppress(Refusal):
                return kind.read(taps)
        return now.answers.get(part, kind.nothing)

    def _change(self, part: str, change: Callable[[Any], Any]) -> None:
        """In a test that is the answer. Otherwise it is only kept until it is checked."""
        now = self.current(self.place)
        if now.done:
            return
        answer = change(self._given_for(now, part))
        if not now.testing:
            self._taps = self._taps | {self._tap_name(now, part): stored(answer)}
        elif len(text := now.text_with(part, answer)) > LONGEST_STORED:
            raise Refusal("That answer is too long to keep. Shorten it.")
        elif answer != self._given_for(now, part):
            attempt = self.attempt(self.place).writing(now.version, text, self._sitting, "draft")
            self._put(self.place, attempt)

    def _send(self, part: str, fields: dict[str, str]) -> None:
        now = self.current(self.place)
        answer = now.parts[part]._kind.typed(self._given_for(now, part), fields)
        if now.testing:
            self._change(part, lambda _: answer)
        else:
            self._answer(answer, part)

    def _answer(self, answer: Any, part: str = "") -> None:
        """The same wrong answer again is no new try: it may be a double click."""
        now = self.current(self.place)
        if now.done or now.testing:
            return
        answer = answer.strip() if isinstance(answer, str) else answer
        text, kind = now.text_with(part, answer), now.problem._kind
        own = mark = now.problem.mark(text or answer)
        if isinstance(kind, Parts):
            own = kind.marks_of(now.answers | {part: answer})[part]
        self._said = {part: own}
        if own.verdict == "unclear":
            if not (self.predict and isinstance(kind, Number) and kind.reading(text)):
                return
            mark = Mark("wrong", "")  # a guess may be as rough as it likes
        repeated = text in now.wrong or text in [each.text for each in now.tries[-1:]]
        if repeated and mark.verdict != "right":  # the key may have been mended
            return
        self._add("try", now.version, text, *as_a_try(mark))
        self._taps = {k: v for k, v in self._taps.items() if k != self._tap_name(now, part)}
        if mark.verdict == "right":
            self.turn += 1
        elif len(self.current(self.place).wrong_in(part)) > 1 and not now.hinted(part):
            self._add("hint", now.version, part)

    def _help(self, part: str = "") -> None:
        now = self.current(self.place)
        self._add("solution" if now.hinted(part) else "hint", now.version, part)
        self.turn += 1

    @property
    def testing(self) -> bool:
        """Whether it is a test that has not ended."""
        return self.test and not all(map(has_ended, map(self.attempt, range(len(self.exercises)))))

    def as_ended(self, place: int) -> Attempt:
        """A test's question as it would be if the test ended now."""
        now = self.current(place)
        return ended(self.attempt(place), now.problem, now.version)

    def end_test(self) -> None:
        """Marks the last answers, and shows the verdicts."""
        if self.testing:
            for place, attempt in enumerate(map(self.as_ended, range(len(self.exercises)))):
                self._put(place, attempt)
            self.turn += 1

    def draw(self) -> Node:
        now, marks = self.current(self.place), self.exercises.marks[self.place]
        worth = Worth(self.attempt(self.place), now, marks, varies=self._varies)
        at_stake = self.is_scored and not now.testing and worth.of_answering()
        shows_marks = self.is_scored and not now.problem.parts and (self.test or marks > 1)
        told: set[str] = set()  # what an earlier part has said, and need not be said again
        return el(
            ".cl-exercises",
            len(self.exercises) > 1 and _rows.tabs(self),
            el(
                ".cl-exercise",
                el(
                    "div",
                    question.asked(now.problem, marks=marks * shows_marks),
                    aria_live="polite",
                ),
                [self._part(now, name, worth, told) for name in now.parts],
                bool(now.problem.parts) and self._about_the_whole(now),
                at_stake and el("p.cl-worth", at_stake, key="worth", aria_live="polite"),
                el(".cl-exercise-buttons", self._buttons(now, worth, told)),
            ),
            now.testing and _rows.ending(self, self._confirm),
            self.offers_practice and now.done and _rows.practice(self),
            data_revealed=now.done,
            data_predicting=self.predict and not now.done,
            data_scored=self.is_scored and self.exercises.for_a_school,
        )

    @property
    def _varies(self) -> bool:
        return callable(self.exercises[self.place])

    def _part(self, now: Current, name: str, worth: Worth, told: set[str]) -> Child:
        part, mark, names = now.parts[name], now.marks.get(name), list(now.parts)
        entry = Entry(
            f"answer {self.place} {now.version.number} {name}".strip(),
            self._given_for(now, name),
            partial(self._change, name),
            None if now.testing else partial(self._answer, part=name),
            mark,
            now.wrong_in(name) if part._kind.labels else (),
            leads=name == names[0] or now.is_settled(names[names.index(name) - 1]),
        )
        entering, said = None, question.feedback(now, name, self._said.get(name, mark))
        if now.done:
            said = question.worked(now, name, entry)
        elif now.is_settled(name):
            entering = question.settled(part._kind, entry)
        else:
            guess = "A guess is fine." * self.predict
            advice = guess or question.advice(part._kind, now.testing, told)
            fault = now.faults.get(name, "") if now.testing else ""
            entering = question.answering(
                part._kind, entry, advice, partial(self._send, name), fault
            )
        marking = el(".cl-marking", said, key=f"marking {name}".strip(), aria_live="polite")
        if not name:
            return [entering, marking]
        helps = not (now.done or now.testing or self.predict or now.is_settled(name))
        hint = helps and not now.hinted(name) and self._help_button(now, name, worth, told)
        return el(
            "section.cl-part",
            question.asked(part, name, part.marks * self.is_scored),
            entering,
            marking,
            el(".cl-exercise-buttons", hint),
            role="group",
            aria_label=f"Part {name}",
            key=f"part {entry.key}",
        )

    def _about_the_whole(self, now: Current) -> Node:
        """The hint and the solution that a question with parts may have of its own."""
        solution = bool(now.problem.solution) and el(".cl-worked", paragraphs(now.problem.solution))
        said = solution if now.done else question.feedback(now, "", None)
        return el(".cl-marking", said, key="marking", aria_live="polite")

    def _help_button(self, now: Current, part: str, worth: Worth, told: set[str]) -> Child:
        cost = worth.of_the_solution() if now.hinted(part) else worth.of_a_hint()
        cost = cost if self.is_scored else ""
        label = "Show me how" if now.hinted(part) else "Hint"
        about: dict[str, Any] = {"key": f"{label} {part}".strip(), "aria_description": cost}
        is_new = cost not in told
        told.add(cost)
        return [
            button(label, partial(self._help, part), data_deal="any", **about),
            is_new and el("span.cl-fine.cl-help-cost", cost),
        ]

    def _buttons(self, now: Current, worth: Worth, told: set[str]) -> Child:
        last = self.place + 1 == len(self.exercises)
        onward = partial(self.open, self.place + 1)
        if now.testing:
            return not last and button("Next question", onward, main=True)
        if now.done:
            return [
                not last and button("Next exercise", onward, main=now.right, data_focus=True),
                self._varies and button("Try another like it", self._another, main=not now.right),
            ]
        if now.tries and now.tries[-1].verdict == "written":
            return not last and button("Next exercise", onward)
        earned = now.wrong or not now.hinted()  # a solution is earned by a try
        return not self.predict and bool(earned) and self._help_button(now, "", worth, told)
