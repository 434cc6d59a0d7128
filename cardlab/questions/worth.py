"""Tells a student what an exercise has earned, and what each next step would cost."""

from cardlab.questions.attempt import Attempt, Version
from cardlab.questions.scoring import if_right, score

_PARTS = {0.25: "¼", 0.5: "½", 0.75: "¾"}
_UNSEEN = Version("", -1, "")


class Worth:
    def __init__(self, attempt: Attempt, on_screen: Version, *, varies: bool) -> None:
        self._attempt, self._now, self._varies = attempt, on_screen, varies
        self._grade = score(attempt)

    def of_answering(self, *, right: bool, done: bool, hinted: bool) -> str:
        """The three say how the version on the screen stands."""
        if self._grade.solved:
            earned = f"You earned {out_of(self._grade.points, 1)}."
            solved = {each.version for each in self._attempt.counted if each.verdict == "right"}
            if right and len(solved) == 1:
                return earned
            return f"{earned} This is extra practice, and does not change that."
        if done:
            return self._another() or "This earns no points now, but it is good practice."
        if now := self._if_right():
            wrong = f"A wrong {'pick' if self._now.choices else 'try'}"
            after = _points(self._if_right("try"))
            return f"A right answer now earns {_points(now)}. {wrong} cuts that to {after}."
        if another := self._another("hint", "solution"):
            steps = "See how it is done" if hinted else "Take the hint, see how it is done"
            return (
                f"A right answer here now earns 0 points. {steps}, and then try another. {another}"
            )
        return "This earns no points now, but it is good practice."

    def of_a_hint(self) -> str:
        if self._grade.solved or (after := self._if_right("hint")) == self._if_right():
            return "This hint costs nothing."
        return f"The hint cuts it to {_points(after)}."

    def of_the_solution(self) -> str:
        if self._grade.solved or not self._if_right():
            return "This costs nothing more."
        return f"Then this question earns 0 points. {self._another('solution')}".strip()

    def _another(self, *kinds: str) -> str:
        most = self._varies and self._if_right(*kinds, on=_UNSEEN)
        return f"Another like it can earn {_points(most)}." if most else ""

    def _if_right(self, *kinds: str, on: Version | None = None) -> float:
        return if_right(self._attempt, on or self._now, [(k, self._now) for k in kinds]).points


def figure(points: float) -> str:
    """Such as "3½"."""
    whole, part = int(points), points % 1
    return f"{whole or ''}{_PARTS[part]}" if part else str(whole)


def out_of(points: float, most: int) -> str:
    return f"{figure(points)} of {_points(most)}"


def _points(points: float) -> str:
    return f"{figure(points)} {'point' if 0 < points <= 1 else 'points'}"
