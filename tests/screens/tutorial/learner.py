"""Go through a walk-through as a learner would: by clicking, and getting things wrong first."""

from cardlab.games.walkthroughs import walkthrough
from cardlab.screens.tutorial.tutorial import Tutorial
from cardlab.screens.tutorial.walkthrough import Do
from tests.games import gestures
from tests.screens.support import Visitor


class Learner(Visitor):
    def __init__(self, name, seed=1):
        super().__init__(Tutorial(walkthrough(name), seed))

    @property
    def attempt(self):
        return self.screen.attempt

    def choose(self, value):
        (label,) = [each.label for each in self.attempt.choices if each.value == value]
        (node,) = [n for n in self.offering("click", "cl-answers") if n["key"] == f"choice {label}"]
        self.click(node)

    def give(self, answer):
        if not self.attempt.choices:
            self.send(self.offering("submit", "cl-question")[0], "submit", {"answer": str(answer)})
        elif isinstance(answer, set):
            for each in self.attempt.choices:
                if (each.value in answer) != (each.value in self.attempt._picked):
                    self.choose(each.value)
            self.click("Check")
        else:
            self.choose(answer)

    def wrong_answers(self):
        answer, values = self.attempt.answer, [each.value for each in self.attempt.choices]
        if isinstance(answer, set):
            return [answer ^ {value} for value in values]
        return [value for value in values if value != answer] if values else [answer + 1]

    def get_it_right(self):
        if isinstance(self.attempt.step, Do):
            for move in self.attempt.step.moves:
                self.carry_on()
                gestures.make(self, self.attempt.table.state.view(0), self.as_move(move))
        else:
            self.give(self.attempt.answer)
        while not self.attempt.finished:
            assert self.attempt.right, self.text("cl-coach")
            assert self.carry_on() or self.wait()

    def carry_on(self):
        paused = self.attempt.table.session.paused
        if paused:
            self.click("Continue")
        return paused

    def as_move(self, text):
        return self.attempt.table.state.play(text).history[-1].move

    def onward(self):
        self.click(self.offering("click", "cl-progress")[-1])
