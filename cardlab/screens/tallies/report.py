"""The reader's own tally, later in a lesson, and in a live class the whole room's."""

from cardlab.screens.tallies._sheets import summary
from cardlab.screens.tallies.tally import Counts, Tally
from cardlab.ui.nodes import Node, el
from cardlab.ui.screen import Screen

NOTHING_YET = "Nothing has been counted yet. Go back and play, and the game will fill this in."


class TallyReport(Screen):
    def __init__(self, tally: Tally, luck: bool = False) -> None:
        super().__init__()
        self._tally, self._luck = tally, luck

    def draw(self) -> Node:
        followed, tally = self.followed, self._tally
        own, everyones = followed.own, followed.everyones
        return el(
            ".cl-tallies",
            own and self._part("Your tally", tally._added_up([own()])),
            everyones and self._part("The whole class", tally._added_up(everyones())),
        )

    def _part(self, whose: str, counts: Counts) -> Node:
        return el(
            ".cl-tally",
            el("p", el("b", f"{whose}: "), self._tally.title),
            summary(self._tally, counts, self._luck) if counts else el("p", NOTHING_YET),
        )
