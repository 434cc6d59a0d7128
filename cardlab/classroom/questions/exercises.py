"""A lesson's exercises for a class. Each student has different numbers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import cast

from cardlab.classroom.progress import Column, Progress
from cardlab.classroom.questions.question import Question
from cardlab.classroom.questions.tries import Tries, tries_in_version_1, tries_on
from cardlab.classroom.store import Json
from cardlab.course import exercises_of, title_of
from cardlab.course.released_exercises import RELEASED_EXERCISES
from cardlab.pages.hosting import Recipe
from cardlab.screens.exercises.exercise_set import ExerciseSet
from cardlab.screens.exercises.practice import Exercises
from cardlab.screens.exercises.record import Step, Version
from cardlab.screens.exercises.work import Work
from cardlab.ui.charts import bar_chart
from cardlab.ui.nodes import Child, el
from cardlab.ui.pieces import sheet
from cardlab.ui.screen import Screen
from cardlab.ui.shapes import plain
from cardlab.ui.wording import counted

_MOST_WRONG_KEPT = 100  # for one student
_MOST_SLIPS_SHOWN = 12
_UNEXPECTED = "Some other wrong answer"


class ClassExercises(Question):
    """The plan has the `ids` of its exercises and, if they are cardlab's own, their `lesson`."""

    _recipe: Recipe | None = None

    def prepare(self, notebooks: Path) -> None:
        plan, lesson = self.plan, self.plan["lesson"]
        if "count" in plan:  # it was started earlier, and the first release stored no ids
            self.exercises = exercises_of(lesson, plan.get("ids") or RELEASED_EXERCISES[lesson])
        else:
            self._set(exercises_of(lesson), f"Exercises. {title_of(lesson)}")

    def take(self, recipe: Recipe) -> None:
        assert recipe.exercises is not None
        self._recipe = recipe
        self.plan["predict"] = predict = bool(cast(Exercises, recipe(0)).predict)
        title = "Prediction" if predict else "Exercise"
        self._set(recipe.exercises, title + "s" * (len(recipe.exercises) > 1))

    def _set(self, exercises: ExerciseSet, title: str) -> None:
        self.exercises = exercises
        texts = [exercises.version(place, 0).text for place in range(len(exercises))]
        self.plan.update(title=title, count=len(exercises), ids=exercises.ids, texts=texts)

    @property
    def predict(self) -> bool:
        return bool(self.plan.get("predict"))

    def fresh(self, student: int, done: Json) -> Screen:
        seed = self.seed(student)
        return self._recipe(seed) if self._recipe else Exercises(self.exercises, seed)

    def results(self, screen: Exercises, before: Json) -> Json:
        """They only grow, so they hold what a screen's own record has had to leave out."""
        place, wrong = screen.place, list(before.get("wrong", ()))
        work = screen.work[place]
        if work.wrong and len(wrong) < _MOST_WRONG_KEPT:
            typed = work.wrong[-1]
            noted = sum(each[:2] == [place, typed] for each in wrong)
            if noted < sum(typed in each.wrong for each in screen.tried(place)):
                wrong.append([place, typed, work.problem.mark(typed).response])
        tries = self.tries(before)
        if place not in before.get("solved", ()):  # the first right answer settles it
            tries[place] = tries_on(screen, place)
        return {
            "solved": sorted({*before.get("solved", ()), *screen.solved}),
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
        exercises, seed = self.exercises, cast(int, screen.seed)
        versions: dict[str, list[Version]] = {}
        for key, (number, wrong, mark, hinted, shown_how) in done["opened"].items():
            place = int(key)
            work = Work(exercises.version(place, seed, number), number)
            work.steps += [Step("try", typed) for typed in wrong]
            work.steps += [Step("hint")] * hinted + [Step("solution")] * shown_how
            work.unlisted = max(0, sum(each[0] == place for each in done["wrong"]) - len(wrong))
            works = [work]
            if place in done["solved"]:
                if not (mark and mark[0] == "right"):
                    works.insert(0, Work(exercises.version(place, seed)))
                works[0].steps.append(Step("try", str(works[0].problem.answer)))
            versions[exercises.ids[place]] = [each.record for each in works]
        screen.restore(plain([seed, exercises.ids[done["place"]], versions]))

    def columns(self) -> list[Column]:
        texts = self.plan.get("texts") or [""] * self.plan["count"]
        name, letter = ("Prediction", "P") if self.predict else ("Exercise", "")
        return [
            Column(str(n), f"{letter}{n}", f"{name} {n}. {text}".strip())
            for n, text in enumerate(texts, 1)
        ]

    def _finished(self, done: Json) -> set[int]:
        guessed = (place for place, _, _ in done["wrong"] if self.predict)
        return {*done["solved"], *guessed}

    def progress(self, done: Json) -> Progress:
        finished, count = len(self._finished(done)), self.plan["count"]
        words = f"{finished} of {count} {'predicted' if self.predict else 'solved'}"
        cells = {str(at + 1): each.cell(self.predict) for at, each in self.tries(done).items()}
        return Progress(finished == count, words, str(done.get("place", 0) + 1), cells)

    def summary(self, everyone: Sequence[Json]) -> Child:
        finished = Counter(place for done in everyone for place in self._finished(done))
        name, verb = ("Prediction", "made") if self.predict else ("Exercise", "solved")
        shares = {
            f"{name} {place + 1}": finished[place] / max(1, len(everyone))
            for place in range(self.plan["count"])
        }
        people = counted(len(everyone), "person has", "people have")
        begun = f"{people} begun. This many have {verb} each:"
        return el(".cl-pool", el("p.cl-pool-total", begun), bar_chart(shares))

    def private_summary(self, everyone: Sequence[Json]) -> Child:
        # Students' numbers differ, so wrong answers are alike if they got the same response.
        students: Counter[tuple[int, str]] = Counter()
        for done in everyone:
            students.update({(place, said or _UNEXPECTED) for place, _, said in done["wrong"]})
        common = sorted(students.items(), key=lambda each: (-each[1], each[0]))[:_MOST_SLIPS_SHOWN]
        rows = [(place + 1, number, said) for (place, said), number in common]
        heads = ("Exercise", "Students", "What they were told")
        return bool(rows) and sheet("Common wrong answers", heads, rows)

    def facts(self, done: Json) -> Iterator[tuple[str, object]]:
        for place in range(self.plan["count"]):
            yield f"exercise {place + 1} solved", int(place in done["solved"])
        for place, typed, said in done["wrong"]:
            yield f"exercise {place + 1} wrong answer", f"“{typed}” {said}".strip()
