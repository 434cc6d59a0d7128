"""How one student got on with one exercise, in a form that needs no notebook to be read."""

from collections.abc import Container
from typing import NamedTuple

from cardlab.classroom.progress import GridCell
from cardlab.questions.scoring import Grade, Outcome, grade_of_right
from cardlab.results.store import Json
from cardlab.screens.questions.exercises import Exercises
from cardlab.text.wording import counted

_RIGHT = (Outcome.FIRST, Outcome.LATER, Outcome.HELPED)


class Tries(NamedTuple):
    """All that came before the first right answer. A class's file stores these, field by field."""

    outcome: str
    points: float
    wrong: int
    helped: bool
    gave_up: bool  # read the solution, and has not begun another like it

    @property
    def grade(self) -> Grade:
        return Grade(Outcome(self.outcome), self.points)

    def cell(self, predict: bool) -> GridCell:
        if predict and self.outcome != Outcome.UNTRIED:
            return GridCell("done", words="predicted")
        said = [counted(self.wrong, "wrong try", "wrong tries")] * bool(self.wrong)
        if self.outcome in _RIGHT:
            return GridCell("right", self.wrong, self.helped, ", ".join([self.outcome, *said]))
        if self.gave_up:
            return GridCell("gave up", self.wrong, True, ", ".join([*said, "read the solution"]))
        words = ", ".join(said + ["took help"] * self.helped) or "opened, not tried"
        return GridCell("wrong" if self.wrong else "seen", self.wrong, self.helped, words)


def tries_on(screen: Exercises, place: int) -> Tries:
    events, grade, now = screen.attempt(place).counted, screen.grade(place), screen.current(place)
    wrong = sum(each.verdict == "wrong" for each in events)
    helped = any(each.kind in ("hint", "solution") for each in events)
    return Tries(grade.outcome.value, grade.points, wrong, helped, now.done and not now.right)


def tries_in_version_1(done: Json, with_choices: Container[int]) -> dict[int, Tries]:
    """It has every wrong answer, but the help taken only on the latest version of an exercise."""
    found = {}
    for key, (number, latest, mark, had_hint, shown_how) in done.get("opened", {}).items():
        place, hinted = int(key), had_hint
        wrong = sum(each[0] == place for each in done["wrong"])
        if place not in done["solved"]:
            grade = Grade(Outcome.UNSOLVED if wrong or hinted else Outcome.UNTRIED)
        else:
            # A solution is earned by a wrong try, so an earlier version with none was solved.
            earlier = wrong - len(latest)
            if number and not (earlier and mark and mark[0] == "right"):
                wrong, hinted = earlier, False
            asked, spoilt = hinted and wrong < 2, bool(wrong) and place in with_choices
            grade = grade_of_right(
                wrong, hinted=hinted, asked=asked, shown_how=False, spoilt=spoilt
            )
        found[place] = Tries(grade.outcome.value, grade.points, wrong, hinted, shown_how)
    return found
