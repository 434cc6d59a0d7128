"""The real table, run by a walk-through: it says whose moves are made, and when."""

from collections.abc import Callable, Iterable
from typing import Any

from cardlab.engine import IllegalMove, State
from cardlab.screens.table.assemble import verdict
from cardlab.screens.table.layout import Layout
from cardlab.screens.table.table import Table
from cardlab.ui.nodes import Child, Node, el


class Stage(Table):
    def __init__(self, state: State[Any], pace: float) -> None:
        super().__init__(state, pace=pace)
        self.sitting.plays_forced_moves = False
        self._opening = state
        self.script: list[str] = []
        # While this is set the learner may move. It gives the reason to turn a move down, or "".
        self.judge: Callable[[State[Any], State[Any]], str] | None = None
        self.coach: Child = None
        self.asking = False

    @property
    def refusal(self) -> str:
        return self._refusal

    def outcome(self, after: State[Any]) -> str:
        """What a move would settle, in words."""
        story = self.sitting.story(after)
        return f"{story.why} " if story.result and story.why else ""

    def draw(self) -> Node:
        return el(".cl-table", self._cloth(), self._timer())

    @property
    def _active(self) -> bool:
        return self.judge is not None and super()._active

    def _play(self, move: str) -> None:
        if self._refusal:  # one click may try several moves, and stops at the first refused
            return
        if self.judge is None or not self._active:
            self._refuse(
                "This is a question, not a move. Give your answer here, in this box."
                if self.asking
                else "There is no move to make just now."
            )
            return
        try:
            objection = self.judge(self.state, self.state.play(move))
        except IllegalMove as rule:
            objection = str(rule)
        if objection:
            self._refuse(objection)
        else:
            self.sitting.play(move)
            self._next_turn()

    def _play_unaided(self) -> None:
        self.sitting.play(self.script.pop(0))
        self._next_turn()

    def _timer(self) -> Node | None:
        return self._wait() if self.script and not self.sitting.paused else None

    def _news(self, layout: Layout[Any]) -> Iterable[Child]:
        ended = self.state.over and el("p.cl-verdict", verdict(layout), key="verdict")
        latest = list(self._latest())
        if self.state is self._opening:  # an older result would only distract
            latest = latest[-1:]
        return [*latest, ended, self.coach]

    def _coach(self, layout: Layout[Any]) -> Child:
        return None

    def _corner(self) -> str:
        return ""

    def _cover(self) -> Node | None:
        more_to_come = self.script or self.judge
        return super()._cover() if more_to_come else el("span") if self.sitting.paused else None

    def _buttons(self) -> Node | None:
        # Greyed-out buttons would seem to answer a question about what may be played.
        return None if self.judge else el("span")
