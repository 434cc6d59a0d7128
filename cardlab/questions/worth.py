"""Tells a student what an exercise has earned, and what each next step would cost."""

from collections.abc import Sequence
from fractions import Fraction

from cardlab.questions.record import Step
from cardlab.questions.scoring import attempt_in
from cardlab.questions.work import Work

_PARTS = {Fraction(1, 4): "¼", Fraction(1, 2): "½", Fraction(3, 4): "¾"}
_WRONG, _HINT, _SOLUTION = Step("try"), Step("hint"), Step("solution")


class Worth:
    """`works` are the versions of one exercise, ending with the one on the screen."""

    def __init__(self, works: Sequence[Work], *, varies: bool) -> None:
        self._works, self._varies, self._now = works, varies, works[-1]

    def of_answering(self) -> str:
        if any(each.right for each in self._works):
            earned = f"You earned {out_of(self._points(), 1)}."
            if self._now.right and sum(each.right for each in self._works) == 1:
                return earned
            return f"{earned} This is extra practice, and does not change that."
        if self._now.done:
            return self._another() or "This earns no points now, but it is good practice."
        if now := self._if_right():
            wrong = f"A wrong {'pick' if self._now.problem.choices else 'try'}"
            after = _points(self._if_right(_WRONG))
            return f"A right answer now earns {_points(now)}. {wrong} cuts that to {after}."
        if another := self._another(_HINT, _SOLUTION):
            steps = (
                "See how it is done" if self._now.hinted else "Take the hint, see how it is done"
            )
            return (
                f"A right answer here now earns 0 points. {steps}, and then try another. {another}"
            )
        return "This earns no points now, but it is good practice."

    def of_a_hint(self) -> str:
        if self._is_settled() or (after := self._if_right(_HINT)) == self._if_right():
            return "This hint costs nothing."
        return f"The hint cuts it to {_points(after)}."

    def of_the_solution(self) -> str:
        if self._is_settled() or not self._if_right():
            return "This costs nothing more."
        return f"Then this question earns 0 points. {self._another(_SOLUTION)}".strip()

    def _is_settled(self) -> bool:
        return any(each.right for each in self._works)

    def _another(self, *steps: Step) -> str:
        most = self._varies and self._points(*steps, then_right="another version")
        return f"Another like it can earn {_points(most)}." if most else ""

    def _if_right(self, *steps: Step) -> float:
        return self._points(*steps, then_right=self._now.digest)

    def _points(self, *steps: Step, then_right: str = "") -> float:
        *earlier, now = (each.record for each in self._works)
        listed = [*earlier, now._replace(steps=(*now.steps, *steps))]
        problems = {each.number: each.problem for each in self._works}
        return attempt_in(listed, problems, then_right=then_right).grade.points


def figure(points: float) -> str:
    """Such as "3½"."""
    whole, part = divmod(Fraction(points), 1)
    return f"{whole or ''}{_PARTS[part]}" if part else str(whole)


def out_of(points: float, most: int) -> str:
    return f"{figure(points)} of {_points(most)}"


def _points(points: float) -> str:
    return f"{figure(points)} {'point' if 0 < points <= 1 else 'points'}"
