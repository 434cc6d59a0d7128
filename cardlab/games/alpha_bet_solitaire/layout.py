"""Alpha-Bet Solitaire: the same table, with triples won beside triples lost, and the target."""

from cardlab.games.alpha_bet.layout import AlphaBetLayout
from cardlab.games.alpha_bet.rules import TURNS
from cardlab.text.wording import counted
from cardlab.ui.nodes import Child, el
from cardlab.ui.pieces import tag


class AlphaBetSolitaireLayout(AlphaBetLayout):
    cover = "K1S K2S K3S"
    colour = "#14606e"

    def score(self, seat: int) -> str:
        return f"{self._won} won, {self._lost} lost"

    def beside(self, seat: int) -> Child:
        marks = [*"✓" * self._won, *[""] * (TURNS - self._won - self._lost), *"✗" * self._lost]
        boxes = [
            el("span", mark, data_mark=mark, data_target=number == self.game.target)
            for number, mark in enumerate(marks, 1)
        ]
        return [el(".cl-alpha-tally", boxes, aria_hidden=True), self._target()]

    def verdict(self) -> str:
        won = counted(self._won, "triple")
        if self.view.winners:
            return f"{self.name(0)} won the game, with {won}!"
        return f"No win this time: {won}, and the target was {self.game.target}."

    @property
    def _won(self) -> int:
        return self.now.scores[0]

    @property
    def _lost(self) -> int:
        return len(self.now.lost) // 3

    def _target(self) -> Child:
        target = self.game.target
        if self._won >= target:
            return tag(f"Target {target}: reached", strong=True)
        if TURNS - self._lost < target:
            return tag(f"Target {target}: out of reach")
        return tag(f"Target {target}: {target - self._won} to go")
