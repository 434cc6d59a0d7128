"""Exercises for a class, as practice or as a test. Each student has different numbers."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from functools import cache
from pathlib import Path
from typing import Any, cast

from cardlab.classroom.activity import Activity
from cardlab.classroom.lessons.shelf import file_of
from cardlab.classroom.pieces import share_bars
from cardlab.classroom.progress import Column, Progress
from cardlab.classroom.questions.question import (
    CHANGED,
    Change,
    QuestionActivity,
    mended,
    questions_in,
)
from cardlab.classroom.questions.sitting import Sitting, Timing
from cardlab.classroom.questions.tries import Tries, points_of
from cardlab.course import LESSONS, exercises_of, title_of
from cardlab.course.bank import mixed
from cardlab.lessons.hosting import Recipe
from cardlab.lessons.reader import read_once
from cardlab.questions.attempt import Attempt
from cardlab.questions.exercise_set import ExerciseSet
from cardlab.questions.scoring import in_words
from cardlab.results.store import Json
from cardlab.results.term.live import stored_attempts
from cardlab.results.term.workings import scheme_of
from cardlab.screens.questions.exercises import Exercises
from cardlab.text.refusal import Refusal
from cardlab.text.wording import counted
from cardlab.ui.nodes import Child, el
from cardlab.ui.pieces import sheet
from cardlab.ui.prose import plain_words
from cardlab.ui.screen import log

_MOST_SLIPS_SHOWN = 12
_MOST_WRITTEN = 100
_UNEXPECTED = "Some other wrong answer"


class ClassExercises(QuestionActivity):
    """The plan has a `lesson`, or a `notebook` and an `id`, or ids in the `bank`, or the last two.

    Then it has `ids`, `marks`, `texts` as samples, and whether it is a `test`. A student's work is
    their Attempts, as their screen keeps them, the ids they have `seen`, and what a `Sitting` adds.
    """

    _seed: Any = None  # for everyone, if the notebook has one

    def __init__(self, plan: Json) -> None:
        super().__init__(plan)
        # By student: what was stored when last asked, and what it came to. Reading is slow.
        self._read: dict[int, tuple[Json, dict[int, Tries]]] = {}
        self._live: dict[int, Mapping[str, Attempt]] = {}  # on each screen, so needing no reading
        self.timing = Timing(self)

    def prepare(self, notebooks: Path) -> None:
        plan = self.plan
        if lesson := plan.get("lesson"):
            self._set(exercises_of(lesson, plan.get("ids")), f"Exercises. {title_of(lesson)}")
            return
        if "notebook" not in plan:
            self._set(ExerciseSet(mixed(plan["bank"])), "Exercises from the bank")
            return
        recipes = read_once(file_of(notebooks, plan["notebook"])).screens
        if "ids" not in plan and plan["id"] not in recipes:
            raise Refusal("The notebook has changed since these were chosen. Reload this page.")
        self.take_from(recipes, plan["id"])

    def take(self, recipe: Recipe) -> None:
        assert recipe.exercises is not None
        plan, sample = self.plan, cast(Exercises, recipe(0))
        if plan.get("predict", sample.predict) != sample.predict:
            raise Refusal(CHANGED)
        exercises = recipe.exercises.as_asked(plan.get("ids", ()))
        if recipe.id in LESSONS and "ids" in plan and not plan.get("bank"):
            exercises = exercises_of(recipe.id, plan["ids"])  # an upgrade may have changed the set
        if plan.get("bank"):
            exercises = ExerciseSet([*mixed(plan["bank"]), *exercises])
        exercises = self._under_stored_ids(exercises)
        self._seed = None if recipe.takes_seed else sample.seed
        plan["predict"] = sample.predict
        plan.setdefault("test", sample.test and "ids" not in plan)  # it stays what it began as
        title = ("Prediction" if sample.predict else "Exercise") + "s" * (len(exercises) > 1)
        self._set(exercises, "Test" if self.test else title)

    def _under_stored_ids(self, exercises: ExerciseSet) -> ExerciseSet:
        """An exercise with no id of its own is known by its words, so mending them changes it."""
        stored = dict(zip(self.plan.get("ids", ()), self.plan.get("texts", ()), strict=True))
        ids = list(exercises.ids)
        new = {exercises.version(at, 0).text: at for at in range(len(ids)) if ids[at] not in stored}
        for name in [name for name in stored if name not in ids]:
            if (text := mended(stored[name], new)) is None:
                raise Refusal(CHANGED)
            ids[new.pop(text)] = name
        return exercises.known_as(ids)

    def _set(self, exercises: ExerciseSet, title: str) -> None:
        self._worth_today = exercises.marks
        self.exercises = exercises = copy(exercises)
        exercises.marks = self.marks if "texts" in self.plan else exercises.marks
        texts = [exercises.version(place, 0).text for place in range(len(exercises))]
        self.plan.setdefault("title", title)
        self.plan.update(ids=exercises.ids, texts=texts, marks=exercises.marks)
        schemes = zip(exercises.ids, map(scheme_of, exercises.samples), strict=True)
        if written := {name: scheme for name, scheme in schemes if scheme}:
            self.plan["schemes"] = written
        self._read.clear()

    @property
    def predict(self) -> bool:
        return bool(self.plan.get("predict"))

    @property
    def test(self) -> bool:
        return bool(self.plan.get("test"))

    @property
    def marks(self) -> list[int]:
        return self.stored.marks

    @property
    def texts(self) -> list[str]:
        return list(map(plain_words, self.plan["texts"]))

    def is_testing(self, student: int) -> bool:
        is_open = not self.name or "opened" in self.records
        return self.test and is_open and not self.timing.is_over_for(student)

    def controls(self) -> Child:
        return self.test and self.timing.controls()

    # A student's screen.

    def screen(self, student: int, done: Json) -> Exercises:
        seed = self.seed(student) if self._seed is None else self._seed
        screen = (
            Sitting(self.exercises, seed, self.timing, student, done)
            if self.test
            else Exercises(self.exercises, seed, self.predict, fixed=self._seed is not None)
        )
        screen.offers_practice = False  # that is an activity here, and not a page
        if done:
            screen.restore(done["kept"], mark_again=False)
        return screen

    def done(self, student: int, screen: Any, before: Json) -> Json:
        self._live[student] = screen.ended if self.test else screen.attempts
        seen = {*before.get("seen", ()), self.exercises.ids[screen.place]}
        return super().done(student, screen, before) | {"seen": sorted(seen)}

    def results(self, screen: Sitting, before: Json) -> Json:
        return screen.results() if self.test else {}

    def recall(self, screen: Exercises, key: str) -> None:
        screen.turn_back_to(key)

    # A key that has changed under stored work.

    def _differences(self) -> Iterator[Change]:
        for student, done in self.work.items() if not self.predict else ():
            for place, tries in enumerate(self.every(done)):
                yield Change(student, place, tries.grade, self._marked(place, tries).grade)

    def _marked(self, place: int, tries: Tries) -> Tries:
        try:
            return Tries.of(self.exercises.marked(place, tries.attempt), self._worth_today[place])
        except Exception:  # a teacher's own function may fail for one seed
            log.exception("An exercise in %s could not be made.", self.title)
            return tries

    def _reweigh(self) -> None:
        self.plan["marks"] = self.exercises.marks = list(self._worth_today)
        self._read.clear()

    def mark_again(self) -> None:
        """Those whom the teacher was shown, as their work stands."""
        work, shares = self.work, dict[int, Json]()
        for student, place, *_ in self.changes:
            if (done := shares.get(student, work.get(student))) and place in self.tries(done):
                marked = self._marked(place, self.tries(done)[place]).attempt
                again = {self.plan["ids"][place]: marked.to_json()}
                kept = done["kept"] | {"attempts": done["kept"]["attempts"] | again}
                change = {"ended": done["ended"] | again} if self.test else {"kept": kept}
                shares[student] = done | change
        self.rewrite(shares)
        super().mark_again()

    # Results, which need no notebook.

    def tries(self, done: Json) -> dict[int, Tries]:
        """By place, for each exercise on which something was done."""
        if not done:
            return {}
        student, attempts = done["student"], stored_attempts(done)
        before, known = self._read.get(student, ({}, {}))
        if attempts is not before:
            known = {
                place: known[place]
                if before.get(name) == attempts[name]
                else self._tries_in(student, place, attempts[name])
                for place, name in enumerate(self.plan["ids"])
                if name in attempts
            }
            self._read[student] = attempts, known
        return known

    def _tries_in(self, student: int, place: int, stored: Json) -> Tries:
        live = self._live.get(student, {}).get(self.plan["ids"][place])
        attempt = live if live and live.to_json() == stored else Attempt.from_json(stored)
        return Tries.of(attempt, self.marks[place], self.predict)

    def every(self, done: Json) -> list[Tries]:
        """For each exercise, in order."""
        tries = self.tries(done)
        return [tries.get(place) or _untried(marks) for place, marks in enumerate(self.marks)]

    @property
    def _noun(self) -> str:
        return "Prediction" if self.predict else "Question" if self.test else "Exercise"

    @property
    def _shows_points(self) -> bool:
        return self.test or (max(self.marks) > 1 and not self.predict)

    def columns(self) -> list[Column]:
        return [
            Column(str(n), f"{'P' * self.predict}{n}", f"{self._noun} {n}. {text}".strip())
            for n, text in enumerate(self.texts, 1)
        ]

    def progress(self, done: Json) -> Progress:
        ids, every, cells, attempts = self.plan["ids"], self.every(done), {}, {}
        for number, (name, tries) in enumerate(zip(ids, every, strict=True), 1):
            if name in done["seen"]:
                cells[str(number)], attempts[str(number)] = tries.cell, tries.attempt
        states = Counter(cell.state for cell in cells.values())
        finished, at = states["right"] + states["done"], str(ids.index(done["kept"]["showing"]) + 1)
        ended = finished + states["gave up"] == len(ids)
        verb = "predicted" if self.predict else "solved"
        if self.test:
            finished, verb = len(done["answered"]), "answered"
            ended = self.timing.is_over_for(done["student"])
        words, brief = f"{finished} of {len(ids)} {verb}", ""
        if self._shows_points:
            brief = points_of([each.grade for each in every]) + ", late" * done.get("late", False)
            words += f", {brief}"
        return Progress(finished == len(ids), words, at, cells, ended, brief, attempts)

    def given(self, done: Json) -> Iterator[tuple[str, str | None]]:
        if self.predict:
            for text, tries in zip(self.texts, self.every(done), strict=True):
                yield f"Prediction: {text}", tries.first.text if tries.first else None

    def summary(self, everyone: Sequence[Json]) -> Child:
        if not everyone:
            return el("p.cl-pool-total", "Nobody has begun yet.")
        if not self.test:
            return self._scores(everyone, "begun")
        # Or someone who is sitting it late could watch what each answer does to the bars.
        if shown := [done for done in everyone if self.timing.shows(done["student"], done)]:
            return self._scores(shown, "sat the test")
        answered = Counter(name for done in everyone for name in done["answered"])
        counts = {f"Question {n}": answered[name] for n, name in enumerate(self.plan["ids"], 1)}
        return _bars(counts, len(everyone), "begun. This many have answered each:")

    def _scores(self, everyone: Sequence[Json], what: str) -> Child:
        columns = enumerate(zip(*map(self.every, everyone), strict=True), 1)
        if not self._shows_points:
            counts = {f"{self._noun} {n}": sum(t.right for t in each) for n, each in columns}
            verb = "been right on" if self.predict else "solved"
            return _bars(counts, len(everyone), f"{what}. This many have {verb} each:")
        shares = {}
        for number, column in columns:
            most = sum(each.grade.out_of for each in column)
            label = f"{self._noun} {number}" + ", so far" * any(t.grade.waiting for t in column)
            shares[label] = sum(each.grade.points for each in column) / (most or 1)
        said = f"{what}. They earned this much of each one’s marks:"
        return _bars(shares, len(everyone), said, as_shares=True)

    def private_summary(self, everyone: Sequence[Json]) -> Child:
        """Students' numbers differ, so wrong answers are alike if they got the same response."""
        tried = [(done["student"], *each) for done in everyone for each in self.tries(done).items()]
        students = Counter(
            (place, said)
            for _, place, tries in tried
            for said in {line for each in tries.wrong for line in each.response.split("\n")}
        )
        common = sorted(sorted(students), key=lambda each: -students[each])[:_MOST_SLIPS_SHOWN]
        rows = [
            (place + 1, students[place, said], plain_words(said) or _UNEXPECTED)
            for place, said in common
        ]
        heads = (self._noun, "Students", "Why" if self.test else "What they were told")
        written = [(place + 1, student, t.written) for student, place, t in tried if t.written]
        if not (rows or written):
            return None
        return [bool(rows) and sheet("Common wrong answers", heads, rows), self._to_mark(written)]

    def _to_mark(self, written: list[tuple[int, int, str]]) -> Child:
        rows = sorted((n, self.room.name_of(student), text) for n, student, text in written)
        table = sheet("Written answers", (self._noun, "Student", "Answer"), rows[:_MOST_WRITTEN])
        rest = len(rows) > _MOST_WRITTEN and el("p", "The rest are in the workbook of marks.")
        folded = el("summary", f"Written answers waiting to be marked: {len(rows)}")
        return bool(rows) and el("details", folded, table, rest, key=f"written {self.name}")

    def facts(self, done: Json) -> Iterator[tuple[str, object]]:
        every = list(enumerate(self.every(done), 1))
        for number, tries in every:
            yield f"exercise {number} solved", int(tries.right)
        for number, tries in every:
            if self._shows_points and tries.grade.out_of:
                yield f"exercise {number} points", tries.grade.points
            if tries.written:
                yield f"exercise {number} to be marked", tries.written
            if self.predict and tries.first:
                yield f"exercise {number} predicted", f"“{in_words(tries.first)}”"
            for each in tries.wrong:
                said = f"“{in_words(each)}” {each.response}"
                yield f"exercise {number} wrong answer", said.strip()


def _bars(counts: Mapping[str, float], people: int, what: str, *, as_shares: bool = False) -> Child:
    said = f"{counted(people, 'person has', 'people have')} {what}"
    bars = share_bars(counts, None if as_shares else people)
    return el(".cl-pool", el("p.cl-pool-total", said), bars)


@cache
def _untried(marks: int) -> Tries:
    return Tries.of(Attempt(), marks)


def scored_in(activity: Activity) -> list[ClassExercises]:
    """Its sets of exercises that earn points."""
    sets = [each for each in questions_in(activity) if isinstance(each, ClassExercises)]
    return [each for each in sets if not each.predict]
