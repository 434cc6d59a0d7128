"""A lesson's exercises for a class. Each student has different numbers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, cast

from cardlab.classroom._activity import Activity, Progress
from cardlab.classroom.store import Json
from cardlab.course import exercises_of, title_of
from cardlab.course.released_exercises import RELEASED_EXERCISES
from cardlab.screens.exercises.practice import Exercises, Work
from cardlab.screens.exercises.problem import Mark
from cardlab.ui.charts import bar_chart
from cardlab.ui.nodes import Child, el
from cardlab.ui.pieces import sheet
from cardlab.ui.screen import Screen
from cardlab.ui.wording import counted

_MOST_WRONG_KEPT = 100  # for one student
_MOST_SLIPS_SHOWN = 12
_UNEXPECTED = "Some other wrong answer"


class ClassExercises(Activity):
    """The plan has the `lesson` and the `ids` of its exercises."""

    def prepare(self, notebooks: Path) -> None:
        plan, lesson = self.plan, self.plan["lesson"]
        if "count" in plan:  # it was started earlier, and the first release stored no ids
            self.exercises = exercises_of(lesson, plan.get("ids") or RELEASED_EXERCISES[lesson])
        else:
            self.exercises = exercises_of(lesson)
            title = f"Exercises. {title_of(lesson)}"
            plan.update(title=title, count=len(self.exercises), ids=self.exercises.ids)

    def screen(self, student: int, done: Json) -> Screen:
        return _Noted(self, student, done)

    def done(self, screen: Screen) -> Json:
        noted = cast(_Noted, screen)
        opened = {
            str(place): [
                work.number,
                list(work.wrong),
                work.mark and list(work.mark),
                work.hinted,
                work.shown_how,
            ]
            for place, work in noted.work.items()
        }
        return {
            "place": noted.place,
            "solved": sorted(noted.solved),
            "wrong": list(noted.wrong),
            "opened": opened,
        }

    def progress(self, done: Json) -> Progress:
        solved, count = len(done["solved"]), self.plan["count"]
        return Progress(solved == count, f"{solved} of {count} solved")

    def summary(self, everyone: Sequence[Json]) -> Child:
        solved = Counter(place for done in everyone for place in done["solved"])
        shares = {
            f"Exercise {place + 1}": solved[place] / max(1, len(everyone))
            for place in range(self.plan["count"])
        }
        people = counted(len(everyone), "person has", "people have")
        begun = f"{people} begun. This many have solved each:"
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


class _Noted(Exercises):
    """Remembers each wrong answer, for the teacher."""

    def __init__(self, activity: ClassExercises, student: int, done: Json) -> None:
        super().__init__(activity.exercises, activity.seed(student))
        self.wrong: list[Any] = list(done.get("wrong", ()))
        self.place, self.solved = done.get("place", 0), set(done.get("solved", ()))
        for key, (number, wrong, mark, *helped) in done.get("opened", {}).items():
            problem = activity.exercises.version(int(key), self._seed, number)
            self.work[int(key)] = Work(problem, number, list(wrong), mark and Mark(*mark), *helped)

    def _answer(self, given: str) -> None:
        work = self.work[self.place]
        tries = len(work.wrong)
        super()._answer(given)
        if work.mark and len(work.wrong) > tries and len(self.wrong) < _MOST_WRONG_KEPT:
            self.wrong.append([self.place, work.wrong[-1], work.mark.response])
