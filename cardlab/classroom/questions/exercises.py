"""A lesson's exercises for a class. Each student has different numbers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import cast

from cardlab.classroom.activity import Activity
from cardlab.classroom.progress import Progress
from cardlab.classroom.store import Json
from cardlab.course import exercises_of, title_of
from cardlab.course.released_exercises import RELEASED_EXERCISES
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

    def fresh(self, student: int, done: Json) -> Screen:
        return Exercises(self.exercises, self.seed(student))

    def results(self, screen: Exercises, before: Json) -> Json:
        """They only grow, so they hold what a screen's own record has had to leave out."""
        place, wrong = screen.place, list(before.get("wrong", ()))
        work = screen.work[place]
        if work.wrong and len(wrong) < _MOST_WRONG_KEPT:
            typed = work.wrong[-1]
            noted = sum(each[:2] == [place, typed] for each in wrong)
            if noted < sum(typed in each.wrong for each in screen.tried(place)):
                wrong.append([place, typed, work.problem.mark(typed).response])
        return {"solved": sorted({*before.get("solved", ()), *screen.solved}), "wrong": wrong}

    def from_version_1(self, screen: Exercises, done: Json) -> None:
        """It has only the latest version of each, and not the right answer as it was typed."""
        exercises, seed = self.exercises, cast(int, screen.seed)
        versions: dict[str, list[Version]] = {}
        for key, (number, wrong, mark, hinted, shown_how) in done["opened"].items():
            place = int(key)
            work = Work(exercises.version(place, seed, number), number)
            work.steps += [Step("try", typed) for typed in wrong]
            work.steps += [Step("hint")] * hinted + [Step("solution")] * shown_how
            works = [work]
            if place in done["solved"]:
                if not (mark and mark[0] == "right"):
                    works.insert(0, Work(exercises.version(place, seed)))
                works[0].steps.append(Step("try", str(works[0].problem.answer)))
            versions[exercises.ids[place]] = [each.record for each in works]
        screen.restore(plain([seed, exercises.ids[done["place"]], versions]))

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
