"""Each student practises what they got wrong in the class's other activities. It earns no marks."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import cached_property

from cardlab.classroom.activity import Activity
from cardlab.classroom.progress import Progress
from cardlab.classroom.questions.exercises import ClassExercises, scored_in
from cardlab.questions.attempt import Version
from cardlab.results.practice.page import Practice
from cardlab.results.practice.schedule import Work
from cardlab.results.store import Json
from cardlab.text.wording import counted
from cardlab.ui.nodes import Child, el


class ClassPractice(Activity):
    def __init__(self, plan: Json) -> None:
        super().__init__({"title": "Practise my mistakes", **plan})

    def resume(self) -> None:
        vars(self).pop("_every", None)

    @cached_property
    def _every(self) -> list[Activity]:
        """Read once for the whole class."""
        return self.room.activities()

    def screen(self, student: int, done: Json) -> Practice:
        screen, work = Practice(), list[Work]()
        for activity in self._every:
            own = self.room.store.done_by(student, activity.id)
            if isinstance(activity, ClassPractice) and own.get("kept"):
                screen.restore(own["kept"])  # so that what is due follows from every day's
            for each in scored_in(activity):
                work += _work_in(each, each.within({student: own}).get(student, {}), activity.title)
        screen.take(work, date.today())
        return screen

    def results(self, screen: Practice, before: Json) -> Json:
        return {"tasks": list(screen.inner.progress() if screen.inner else (0, 0))}

    def recall(self, screen: Practice, key: str) -> None:
        if screen.inner:
            screen.inner.turn_back_to(key)

    def progress(self, done: Json) -> Progress:
        solved, tasks = done["tasks"]
        return Progress(solved == tasks, f"{solved} of {tasks} put right")

    def summary(self, everyone: Sequence[Json]) -> Child:
        solved = counted(sum(done["tasks"][0] for done in everyone), "mistake has", "mistakes have")
        return el("p.cl-pool-total", f"{solved} been put right.")

    def facts(self, done: Json) -> Iterator[tuple[str, object]]:
        yield "mistakes put right", done["tasks"][0]


def _work_in(exercises: ClassExercises, done: Json, title: str) -> Iterator[Work]:
    """Nothing from a test whose marks are still hidden, or this would give them away."""
    plan = exercises.plan
    if done and (not exercises.test or exercises.timing.shows(done["student"], done)):
        screen = plan.get("lesson") or plan.get("id") or exercises.name
        for place, tries in enumerate(exercises.every(done)):
            attempt = tries.attempt
            if exercises.test and not attempt.events:  # it was left blank, which is a mistake too
                attempt = attempt.then("end", Version("", 0, "", plan["texts"][place]))
            yield Work(screen, plan["ids"][place], attempt, title)
