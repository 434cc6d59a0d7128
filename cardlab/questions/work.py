"""What a student has done on one version of a problem."""

from dataclasses import dataclass, field
from functools import cached_property

from cardlab.questions.problem import Mark, Problem
from cardlab.questions.record import MOST_WRONG_TRIES, Step, Version, digest_of


@dataclass
class Work:
    problem: Problem
    number: int = 0
    wrong: list[str] = field(default_factory=list)
    mark: Mark | None = None
    hinted: bool = False
    shown_how: bool = False
    steps: list[Step] = field(default_factory=list)
    unlisted: int = 0

    @property
    def right(self) -> bool:
        return self.mark is not None and self.mark.verdict == "right"

    @property
    def done(self) -> bool:
        return self.right or self.shown_how

    @cached_property
    def digest(self) -> str:
        return digest_of(self.problem)

    @property
    def record(self) -> Version:
        return Version(self.number, self.digest, tuple(self.steps), self.unlisted)

    def answer(self, given: str, predict: bool, *, counted: bool = False) -> None:
        """The same wrong answer again is no new try: it may be a double click.

        One that was `counted` when it was made is a try, however unclear.
        """
        given = given.strip()
        self.mark = self.problem.mark(given)
        if self.mark.verdict == "unclear":
            if predict and not self.problem.choices and self.problem._reading(given):
                self.mark = Mark("wrong", "That is close.")  # a guess may be as rough as it likes
            elif counted:
                self.mark = Mark("wrong", self.mark.response)
        if self.right:
            self.steps.append(Step("try", given))
        elif self.mark.verdict == "wrong" and given not in self.wrong:
            self.wrong.append(given)
            if len(self.wrong) > MOST_WRONG_TRIES:
                self.unlisted += 1
            else:
                self.steps.append(Step("try", given))
            if len(self.wrong) > 1:
                self.hint()
            self.shown_how = predict

    def hint(self) -> None:
        if self.problem.hint and not self.hinted:
            self.steps.append(Step("hint"))
        self.hinted = True

    def show_how(self) -> None:
        self.steps.append(Step("solution"))
        self.hinted = self.shown_how = True

    def replay(self, kept: Version, predict: bool) -> None:
        """Each try is marked again, so nothing is solved just because the browser says so."""
        for kind, typed in kept.steps:
            if self.done:
                break
            if kind == "try":
                self.answer(typed, predict, counted=True)
            elif kind == "hint":
                self.hint()
            else:
                self.show_how()
        self.unlisted = kept.unlisted
