"""A lesson's exercises for a class. Each student has different numbers."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import takewhile
from pathlib import Path
from textwrap import shorten
from typing import Any, NamedTuple, cast

from cardlab.classroom.activity import Activity
from cardlab.classroom.lessons.shelf import Shelf, file_of
from cardlab.classroom.menus import Menus
from cardlab.classroom.pieces import share_bars
from cardlab.classroom.progress import Column, GridCell, Progress
from cardlab.classroom.questions.question import CHANGED, QuestionActivity, mended, questions_in
from cardlab.course import LESSONS, exercises_of, title_of
from cardlab.lessons.hosting import Recipe
from cardlab.lessons.reader import read_once
from cardlab.questions.attempt import Attempt, Event
from cardlab.questions.exercise_set import ExerciseSet
from cardlab.questions.scoring import Grade, Outcome, mistakes, score
from cardlab.results.store import Json
from cardlab.screens.questions.exercises import Exercises
from cardlab.text.refusal import Refusal
from cardlab.text.wording import counted
from cardlab.ui.nodes import Child, el
from cardlab.ui.pieces import sheet
from cardlab.ui.screen import log

_MOST_SLIPS_SHOWN = 12
_UNEXPECTED = "Some other wrong answer"


class Tries(NamedTuple):
    """An Attempt, summed up once for the grid, the projector and the marks."""

    attempt: Attempt
    grade: Grade
    first: Event | None  # of a prediction only this counts, since they then know the answer
    right: bool
    wrong: list[Event]  # with those that were only extra practice
    cell: GridCell

    @classmethod
    def of(cls, attempt: Attempt, predict: bool = False) -> "Tries":
        if (grade := score(attempt)).outcome == Outcome.UNMARKED:  # they have today's to answer
            grade = Grade(Outcome.UNTRIED)
        answers = [each for each in attempt.counted if each.kind == "try"][: 1 if predict else None]
        first = answers[0] if answers else None
        right = any(each.verdict == "right" for each in answers) if predict else grade.solved
        wrong = [each for each in answers if each.verdict == "wrong"]
        cell = GridCell("done", words="predicted") if predict and first else _cell(attempt, grade)
        return cls(attempt, grade, first, right, wrong, cell)


def _cell(attempt: Attempt, grade: Grade) -> GridCell:
    before = takewhile(lambda each: each.verdict != "right", attempt.counted)
    kinds, wrong = [each.kind for each in before], len(mistakes(attempt))
    helped = "hint" in kinds or "solution" in kinds
    said = [counted(wrong, "wrong try", "wrong tries")] * bool(wrong)
    if grade.solved:
        return GridCell("right", wrong, helped, ", ".join([grade.outcome, *said]))
    if kinds[-1:] == ["solution"]:
        return GridCell("gave up", wrong, True, ", ".join([*said, "read the solution"]))
    words = ", ".join(said + ["took help"] * helped) or "opened, not tried"
    return GridCell("wrong" if wrong else "seen", wrong, helped, words)


class Change(NamedTuple):
    """What marking one student's exercise by today's key would do."""

    student: int
    place: int
    before: Grade
    after: Grade


class ClassExercises(QuestionActivity):
    """The plan has a `lesson`, or a `notebook` and an `id`; then `ids`, and `texts` as samples.

    A student's work is their Attempts, as their screen keeps them, and the ids they have `seen`.
    """

    _recipe: Recipe | None = None
    _compared = False  # its stored work, with today's key

    def __init__(self, plan: Json) -> None:
        super().__init__(plan)
        # By student: what was stored when last asked, and what it came to. Reading is slow.
        self._read: dict[int, tuple[Json, dict[int, Tries]]] = {}
        self._live: dict[int, Mapping[str, Attempt]] = {}  # on each screen, so needing no reading
        self.changes: list[Change] = []  # that wait for the teacher to choose

    @classmethod
    def choose(cls, menus: Menus) -> tuple[Json | None, Child]:
        shelf, built_in = menus.room.shelf, {name: title_of(name) for name in LESSONS}
        titles = shelf.own() | built_in
        lesson, lessons = menus.menu("lesson", "Lesson", titles)
        if lesson in built_in:
            return {"kind": "exercises", "lesson": lesson}, lessons
        key = ("exercises", lesson, shelf.edition(lesson))
        found = menus.slowly(key, partial(_sets_in, shelf, lesson))
        if not found:
            return None, [lessons, found is not None and el("p", "That has no exercises.")]
        chosen, sets = menus.menu("set", "Exercises", found)
        plan = {"kind": "exercises", "notebook": lesson, "id": chosen}
        return plan | {"title": f"Exercises. {titles[lesson]}"}, [lessons, sets]

    def prepare(self, notebooks: Path) -> None:
        plan = self.plan
        if lesson := plan.get("lesson"):
            self._set(exercises_of(lesson, plan.get("ids")), f"Exercises. {title_of(lesson)}")
            return
        recipes = read_once(file_of(notebooks, plan["notebook"])).screens
        if "ids" not in plan and plan["id"] not in recipes:
            raise Refusal("The notebook has changed since these were chosen. Reload this page.")
        self.take_from(recipes, plan["id"])

    def take(self, recipe: Recipe) -> None:
        assert recipe.exercises is not None
        predict = cast(Exercises, recipe(0)).predict
        if self.plan.get("predict", predict) != predict:
            raise Refusal(CHANGED)
        exercises = self._under_stored_ids(recipe.exercises.as_asked(self.plan.get("ids", ())))
        self._recipe, self.plan["predict"] = recipe, predict
        title = "Prediction" if predict else "Exercise"
        self._set(exercises, title + "s" * (len(exercises) > 1))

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
        self.exercises = exercises
        texts = [exercises.version(place, 0).text for place in range(len(exercises))]
        self.plan.setdefault("title", title)
        self.plan.update(ids=exercises.ids, texts=texts)

    @property
    def predict(self) -> bool:
        return bool(self.plan.get("predict"))

    @property
    def counts(self) -> bool:
        """Whether it is in the marks. Until the teacher says, it is once they have opened it."""
        return bool(self.records.get("counts", self.records.get("opened", not self.name)))

    # A student's screen.

    def screen(self, student: int, done: Json) -> Exercises:
        seed = self.seed(student)
        screen = (
            cast(Exercises, self._recipe(seed)) if self._recipe else Exercises(self.exercises, seed)
        )
        screen.asking(self.exercises)
        if done:
            screen.restore(done["kept"], mark_again=False)
        return screen

    def done(self, student: int, screen: Any, before: Json) -> Json:
        self._live[student] = screen.attempts
        seen = {*before.get("seen", ()), self.exercises.ids[screen.place]}
        return super().done(student, screen, before) | {"seen": sorted(seen)}

    def recall(self, screen: Exercises, key: str) -> None:
        screen.turn_back_to(key)

    # A key that has changed under stored work.

    def resume(self) -> None:
        """Marking everyone again is slow, and the notebook is read only once."""
        if self._compared or self.predict:
            return
        self._compared, settled = True, set(self.records.get("marks kept", ()))
        for student, done in self.work.items():
            for place, tries in self.tries(done).items():
                change = Change(student, place, tries.grade, self._marked(place, tries).grade)
                if change.before != change.after and self._name_of(change) not in settled:
                    self.changes.append(change)

    def _marked(self, place: int, tries: Tries) -> Tries:
        try:
            return Tries.of(self.exercises.marked(place, tries.attempt))
        except Exception:  # a teacher's own function may fail for one seed
            log.exception("An exercise in %s could not be made.", self.title)
            return tries

    def _name_of(self, change: Change) -> str:
        return f"{change.student} {self.plan['ids'][change.place]} {change.after.outcome}"

    def mark_again(self) -> None:
        """Those whom the teacher was shown, as their work stands."""
        work, shares = self.work, dict[int, Json]()
        for student, place, *_ in self.changes:
            if done := shares.get(student, work.get(student)):
                marked = self._marked(place, self.tries(done)[place]).attempt
                again = {self.plan["ids"][place]: marked.to_json()}
                kept = done["kept"] | {"attempts": done["kept"]["attempts"] | again}
                shares[student] = done | {"kept": kept}
        self.rewrite(shares)
        self.changes = []

    def keep_marks(self) -> None:
        names = map(self._name_of, self.changes)
        self.record("marks kept", [*self.records.get("marks kept", ()), *names])
        self.changes = []

    # Results, which need no notebook.

    def tries(self, done: Json) -> dict[int, Tries]:
        """By place, for each exercise on which something was done."""
        if not done:
            return {}
        student, attempts = done["student"], done["kept"]["attempts"]
        before, known = self._read.get(student, ({}, {}))
        if attempts is not before:
            known = {
                place: known[place]
                if before.get(name) == attempts[name]
                else self._tries_in(student, name, attempts[name])
                for place, name in enumerate(self.plan["ids"])
                if name in attempts
            }
            self._read[student] = attempts, known
        return known

    def _tries_in(self, student: int, name: str, stored: Json) -> Tries:
        live = self._live.get(student, {}).get(name)
        attempt = live if live and live.to_json() == stored else Attempt.from_json(stored)
        return Tries.of(attempt, self.predict)

    def every(self, done: Json) -> list[Tries]:
        """For each exercise, in order."""
        tries = self.tries(done)
        return [tries.get(place, _UNTRIED) for place in range(len(self.plan["ids"]))]

    def columns(self) -> list[Column]:
        name, letter = ("Prediction", "P") if self.predict else ("Exercise", "")
        return [
            Column(str(n), f"{letter}{n}", f"{name} {n}. {text}".strip())
            for n, text in enumerate(self.plan["texts"], 1)
        ]

    def progress(self, done: Json) -> Progress:
        ids, cells, attempts = self.plan["ids"], {}, {}
        for number, (name, tries) in enumerate(zip(ids, self.every(done), strict=True), 1):
            if name in done["seen"]:
                cells[str(number)], attempts[str(number)] = tries.cell, tries.attempt
        states = Counter(cell.state for cell in cells.values())
        finished, at = states["right"] + states["done"], str(ids.index(done["kept"]["showing"]) + 1)
        words = f"{finished} of {len(ids)} {'predicted' if self.predict else 'solved'}"
        ended = finished + states["gave up"] == len(ids)
        return Progress(finished == len(ids), words, at, cells, ended, attempts=attempts)

    def given(self, done: Json) -> Iterator[tuple[str, str | None]]:
        if self.predict:
            for text, tries in zip(self.plan["texts"], self.every(done), strict=True):
                yield f"Prediction: {text}", tries.first.text if tries.first else None

    def summary(self, everyone: Sequence[Json]) -> Child:
        if not everyone:
            return el("p.cl-pool-total", "Nobody has begun yet.")
        tried = (each for done in everyone for each in self.tries(done).items())
        solved = Counter(place for place, tries in tried if tries.right)
        name, verb = ("Prediction", "been right on") if self.predict else ("Exercise", "solved")
        counts = {f"{name} {at + 1}": solved[at] for at in range(len(self.plan["ids"]))}
        people = counted(len(everyone), "person has", "people have")
        begun = f"{people} begun. This many have {verb} each:"
        return el(".cl-pool", el("p.cl-pool-total", begun), share_bars(counts, len(everyone)))

    def private_summary(self, everyone: Sequence[Json]) -> Child:
        """Students' numbers differ, so wrong answers are alike if they got the same response."""
        students = Counter(
            (place, said)
            for done in everyone
            for place, tries in self.tries(done).items()
            for said in {each.response for each in tries.wrong}
        )
        common = sorted(sorted(students), key=lambda each: -students[each])[:_MOST_SLIPS_SHOWN]
        rows = [(place + 1, students[place, said], said or _UNEXPECTED) for place, said in common]
        heads = ("Prediction" if self.predict else "Exercise", "Students", "What they were told")
        return bool(rows) and sheet("Common wrong answers", heads, rows)

    def facts(self, done: Json) -> Iterator[tuple[str, object]]:
        every = list(enumerate(self.every(done), 1))
        for number, tries in every:
            yield f"exercise {number} solved", int(tries.right)
        for number, tries in every:
            if self.predict and tries.first:
                yield f"exercise {number} predicted", f"“{tries.first.text}”"
            for each in tries.wrong:
                yield f"exercise {number} wrong answer", f"“{each.text}” {each.response}".strip()


_UNTRIED = Tries.of(Attempt())


def scored_in(activity: Activity) -> list[ClassExercises]:
    """Its sets of exercises that earn points."""
    sets = [each for each in questions_in(activity) if isinstance(each, ClassExercises)]
    return [each for each in sets if not each.predict]


def _sets_in(shelf: Shelf, notebook: str) -> dict[str, str]:
    """What a menu calls each set of exercises, by id."""
    return {
        name: f"{counted(len(each.exercises), 'exercise')}: "
        + shorten(each.exercises.version(0, 0).text, 60, placeholder="…")
        for name, each in shelf.screens(notebook, "exercises").items()
        if each.exercises and not cast(Exercises, each(0)).predict
    }
