"""A lesson's exercises for a class. Each student has different numbers."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from pathlib import Path
from textwrap import shorten
from typing import NamedTuple, cast

from cardlab.classroom.lessons.shelf import Shelf, file_of
from cardlab.classroom.menus import Menus
from cardlab.classroom.pieces import share_bars
from cardlab.classroom.progress import Column, Progress
from cardlab.classroom.questions.question import QuestionActivity, Unscored
from cardlab.classroom.questions.tries import Tries, tries_in_version_1, tries_on
from cardlab.course import LESSONS, exercises_of, title_of
from cardlab.course.released_exercises import RELEASED_EXERCISES
from cardlab.files.records import plain
from cardlab.lessons.hosting import Recipe
from cardlab.lessons.reader import read_once
from cardlab.questions.exercise_set import ExerciseSet
from cardlab.questions.problem import digest_of
from cardlab.questions.scoring import Grade, Outcome
from cardlab.results.migrations.kept_work import upgraded
from cardlab.results.store import Json
from cardlab.screens.questions.exercises import Exercises
from cardlab.text.refusal import Refusal
from cardlab.text.wording import counted
from cardlab.ui.nodes import Child, el
from cardlab.ui.pieces import sheet
from cardlab.ui.screen import Screen

_MOST_WRONG_KEPT = 100  # for one student
_MOST_SLIPS_SHOWN = 12
_UNEXPECTED = "Some other wrong answer"


_CHANGED = "The notebook has changed since these exercises were chosen. Reload this page."


class Slip(NamedTuple):
    place: int
    said: str  # what the students were told, or "" if the exercise did not expect it
    students: int
    typed: list[str]  # the commonest


class ClassExercises(QuestionActivity):
    """The plan has the `ids` of its exercises and a `lesson`, or a `notebook` and an `id`."""

    _recipe: Recipe | None = None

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
        plan, lesson = self.plan, self.plan.get("lesson", "")
        if "notebook" in plan:
            recipe = read_once(file_of(notebooks, plan["notebook"])).screens.get(plan["id"])
            ids = recipe and recipe.exercises and recipe.exercises.as_asked(plan.get("ids", ())).ids
            if not (recipe and ids) or plan.get("ids", ids) != ids:
                raise Refusal(_CHANGED)
            self.take(recipe)
        elif "count" in plan:  # it was started earlier, and the first release stored no ids
            self.exercises = exercises_of(lesson, plan.get("ids") or RELEASED_EXERCISES[lesson])
        else:
            self._set(exercises_of(lesson), f"Exercises. {title_of(lesson)}")

    def take(self, recipe: Recipe) -> None:
        assert recipe.exercises is not None
        self._recipe = recipe
        self.plan["predict"] = predict = bool(cast(Exercises, recipe(0)).predict)
        title = "Prediction" if predict else "Exercise"
        exercises = recipe.exercises.as_asked(self.plan.get("ids", ()))
        self._set(exercises, title + "s" * (len(exercises) > 1))

    def _set(self, exercises: ExerciseSet, title: str) -> None:
        self.exercises = exercises
        texts = [exercises.version(place, 0).text for place in range(len(exercises))]
        self.plan.setdefault("title", title)
        self.plan.update(count=len(exercises), ids=exercises.ids, texts=texts)

    @property
    def predict(self) -> bool:
        return bool(self.plan.get("predict"))

    @property
    def texts(self) -> list[str]:
        """One version of each. The first release stored none."""
        return list(self.plan.get("texts") or [""] * self.plan["count"])

    def fresh(self, student: int, done: Json) -> Screen:
        seed = self.seed(student)
        if not self._recipe:
            return Exercises(self.exercises, seed)
        return cast(Exercises, self._recipe(seed)).asking(self.exercises)

    def results(self, screen: Exercises, before: Json) -> Json:
        """They only grow, so they hold what a screen's own record has had to leave out."""
        place, wrong = screen.place, list(before.get("wrong", ()))
        if self.predict and before and place in self._finished(before):  # they know the answer
            return {name: before[name] for name in ("solved", "wrong", "tries")} | {"place": place}
        work = screen.current(place)
        if work.wrong and len(wrong) < _MOST_WRONG_KEPT:
            typed = work.wrong[-1]
            noted = sum(each[:2] == [place, typed] for each in wrong)
            if noted < sum(each.text == typed for each in screen.attempt(place).counted):
                wrong.append([place, typed, work.problem.mark(typed).response])
        tries = self.tries(before)
        if place not in before.get("solved", ()):  # the first right answer settles it
            tries[place] = tries_on(screen, place)
        return {
            "solved": sorted({*before.get("solved", ()), *(screen.solved & {place})}),
            "wrong": wrong,
            "place": place,
            "tries": {str(at): plain(each) for at, each in tries.items()},
        }

    def tries(self, done: Json) -> dict[int, Tries]:
        """By place, for each exercise that was opened."""
        if done and "tries" not in done:
            return tries_in_version_1(done, self._with_choices)
        return {int(place): Tries(*each) for place, each in done.get("tries", {}).items()}

    @cached_property
    def _with_choices(self) -> set[int]:
        lesson = self.plan["lesson"]
        released = exercises_of(lesson, self.plan.get("ids") or RELEASED_EXERCISES[lesson])
        return {place for place in range(len(released)) if released.version(place, 0).choices}

    def from_version_1(self, screen: Exercises, done: Json) -> None:
        """It has only the latest version of each, and not the right answer as it was typed."""
        exercises, versions = self.exercises, {}
        for key, (number, wrong, mark, hinted, shown_how) in done["opened"].items():
            place = int(key)
            ever = sum(each[0] == place for each in done.get("wrong", ()))
            tries = [["try", typed] for typed in ["?"] * (ever - len(wrong)) + wrong]
            steps = {number: tries + [["hint", ""]] * hinted + [["solution", ""]] * shown_how}
            if place in done["solved"]:
                solved = number if mark and mark[0] == "right" else 0
                steps = {solved: steps.get(solved, [])} | steps
                answer = exercises.version(place, screen.seed, solved).answer
                steps[solved].append(["try", str(answer)])
            versions[exercises.ids[place]] = [
                [at, digest_of(exercises.version(place, screen.seed, at)), each, 0]
                for at, each in steps.items()
            ]
        screen.restore(upgraded("exercises", [screen.seed, exercises.ids[done["place"]], versions]))

    def columns(self) -> list[Column]:
        name, letter = ("Prediction", "P") if self.predict else ("Exercise", "")
        return [
            Column(str(n), f"{letter}{n}", f"{name} {n}. {text}".strip())
            for n, text in enumerate(self.texts, 1)
        ]

    def _finished(self, done: Json) -> set[int]:
        guessed = (place for place, _, _ in done["wrong"] if self.predict)
        return {*done["solved"], *guessed}

    def progress(self, done: Json) -> Progress:
        finished, count = len(self._finished(done)), self.plan["count"]
        words = f"{finished} of {count} {'predicted' if self.predict else 'solved'}"
        cells = {str(at + 1): each.cell(self.predict) for at, each in self.tries(done).items()}
        ended = sum(cell.state in ("right", "done", "gave up") for cell in cells.values()) == count
        return Progress(finished == count, words, str(done.get("place", 0) + 1), cells, ended)

    def grades(self, done: Json) -> list[Grade]:
        found = {place: each.grade for place, each in self.tries(done).items()}
        return [found.get(place, Grade(Outcome.UNTRIED)) for place in range(self.plan["count"])]

    def unscored(self, work: dict[int, Json]) -> Unscored:
        for place, text in enumerate(self.texts if self.predict else ()):
            guesses = {
                s: t for s, d in work.items() for at, t, _ in d["wrong"][::-1] if at == place
            }
            right = {s: "right" for s, done in work.items() if place in done["solved"]}
            yield f"Prediction: {text}", right | guesses

    def slips(self, everyone: Sequence[Json]) -> list[Slip]:
        """Students' numbers differ, so wrong answers are alike if they got the same response."""
        students: Counter[tuple[int, str]] = Counter()
        typed: defaultdict[tuple[int, str], Counter[str]] = defaultdict(Counter)
        for done in everyone:
            students.update({(place, said) for place, _, said in done["wrong"]})
            for place, text, said in done["wrong"]:
                typed[place, said][text] += 1
        return [
            Slip(*slip, number, [text for text, _ in typed[slip].most_common(4)])
            for slip, number in sorted(students.items())
        ]

    def summary(self, everyone: Sequence[Json]) -> Child:
        if not everyone:
            return el("p.cl-pool-total", "Nobody has begun yet.")
        solved = Counter(place for done in everyone for place in done["solved"])
        name, verb = ("Prediction", "been right on") if self.predict else ("Exercise", "solved")
        counts = {f"{name} {place + 1}": solved[place] for place in range(self.plan["count"])}
        people = counted(len(everyone), "person has", "people have")
        begun = f"{people} begun. This many have {verb} each:"
        return el(".cl-pool", el("p.cl-pool-total", begun), share_bars(counts, len(everyone)))

    def private_summary(self, everyone: Sequence[Json]) -> Child:
        common = sorted(self.slips(everyone), key=lambda each: -each.students)[:_MOST_SLIPS_SHOWN]
        rows = [(each.place + 1, each.students, each.said or _UNEXPECTED) for each in common]
        heads = ("Prediction" if self.predict else "Exercise", "Students", "What they were told")
        return bool(rows) and sheet("Common wrong answers", heads, rows)

    def facts(self, done: Json) -> Iterator[tuple[str, object]]:
        for place in range(self.plan["count"]):
            yield f"exercise {place + 1} solved", int(place in done["solved"])
        for place, typed, said in done["wrong"]:
            yield f"exercise {place + 1} wrong answer", f"“{typed}” {said}".strip()


def _sets_in(shelf: Shelf, notebook: str) -> dict[str, str]:
    """What a menu calls each set of exercises, by id."""
    return {
        name: f"{counted(len(each.exercises), 'exercise')}: "
        + shorten(each.exercises.version(0, 0).text, 60, placeholder="…")
        for name, each in shelf.screens(notebook, "exercises").items()
        if each.exercises and not cast(Exercises, each(0)).predict
    }
