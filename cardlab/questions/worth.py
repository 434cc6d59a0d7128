"""Tells a student what an exercise has earned, and what each next step would cost."""

from collections.abc import Iterable

from cardlab.questions.attempt import Attempt, Version
from cardlab.questions.current import Current
from cardlab.questions.problem import in_pieces
from cardlab.questions.scoring import has_ended, if_right, score

_PARTS = {0.25: "¼", 0.5: "½", 0.75: "¾"}
_UNSEEN = Version("", -1, "")


class Worth:
    def __init__(self, attempt: Attempt, now: Current, marks: int, *, varies: bool) -> None:
        self._attempt, self._now, self._marks, self._varies = attempt, now.version, marks, varies
        self._done, self._hinted = now.done, now.hinted() and bool(now.hint())
        self._in_pieces = in_pieces(now.problem)
        self._is_written, self._grade = now.problem._kind.written_share == 1, score(attempt, marks)
        self._settled = self._grade.solved or has_ended(attempt)

    def of_answering(self) -> str:
        grade, done, hinted = self._grade, self._done, self._hinted
        if self._is_written:
            return ""
        waiting = f"Your teacher will mark {marks_in_words(grade.waiting)}." * bool(grade.waiting)
        earned = f"You earned {out_of(grade.points, grade.out_of)}." * bool(grade.out_of)
        earned = f"{earned} {waiting}".strip()
        if self._settled:
            endings = (e for e in self._attempt.counted if e.verdict == "right" or e.kind == "end")
            if done and {each.version for each in endings} <= {self._now.key}:
                return earned
            return f"{earned} This is extra practice, and does not change that."
        if self._in_pieces and not done:
            rule = "A wrong try halves what you can earn for the answer that was wrong."
            return f"You have {out_of(grade.points, self._marks)} so far. {rule}"
        if done and grade.points:
            return earned
        if done:
            return self._another() or "This earns no marks now, but it is good practice."
        if now := self._if_right():
            wrong = f"A wrong {'pick' if self._now.choices else 'try'}"
            after = marks_in_words(self._if_right("try"))
            return f"A right answer now earns {marks_in_words(now)}. {wrong} cuts that to {after}."
        if another := self._another("hint", "solution"):
            steps = "See how it is done" if hinted else "Take the hint, see how it is done"
            return (
                f"A right answer here now earns 0 marks. {steps}, and then try another. {another}"
            )
        return "This earns no marks now, but it is good practice."

    def of_a_hint(self) -> str:
        if self._in_pieces and not self._settled:
            return "The hint halves what is still to be earned here."
        if self._settled or (after := self._if_right("hint")) == self._if_right():
            return "This hint costs nothing."
        return f"The hint cuts it to {marks_in_words(after)}."

    def of_the_solution(self) -> str:
        if self._in_pieces and not self._settled:
            return "Then you keep what you have earned, and this question earns no more."
        if self._settled or not self._if_right():
            return "This costs nothing more."
        return f"Then this question earns 0 marks. {self._another('solution')}".strip()

    def _another(self, *kinds: str) -> str:
        most = self._varies and self._if_right(*kinds, on=_UNSEEN)
        return f"Another like it can earn {marks_in_words(most)}." if most else ""

    def _if_right(self, *kinds: str, on: Version | None = None) -> float:
        first = [(kind, self._now) for kind in kinds]
        return self._marks * if_right(self._attempt, on or self._now, first).points


def figure(points: float, among: Iterable[float] = ()) -> str:
    """Such as "3½" or "1.67". It is a decimal if any that it stands `among` must be."""
    whole, part = int(points), points % 1
    in_quarters = part in _PARTS and not any(each % 0.25 for each in among)
    return f"{whole or ''}{_PARTS[part]}" if in_quarters else f"{round(points, 2):g}"


def out_of(points: float, most: float, among: Iterable[float] = ()) -> str:
    return f"{figure(points, among)} of {marks_in_words(most)}"


def marks_in_words(points: float, among: Iterable[float] = ()) -> str:
    return f"{figure(points, among)} {'mark' if 0 < points <= 1 else 'marks'}"
