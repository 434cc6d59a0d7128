"""A table that keeps a tally, from one game to the next."""

from collections import Counter
from itertools import pairwise
from typing import Any

from cardlab.screens.kept import all_or_nothing
from cardlab.screens.table.table import Table
from cardlab.screens.tallies.report import counts_sheet
from cardlab.screens.tallies.tally import MOST_LINES, Counts, Tally, written
from cardlab.text.refusal import Refusal
from cardlab.ui.nodes import Child, el


class TallyingTable(Table):
    def __init__(self, tally: Tally, *given: Any, **named: Any) -> None:
        self._tally = tally
        self._earlier: Counts = Counter()
        self._this_game: Counts = Counter()
        self._deal: int | None = None
        self._unfinished: object = None  # its state, which is in the earlier counts
        super().__init__(*given, **named)

    @property
    def counts(self) -> Counts:
        """How often each thing has been noted, in all the games played here."""
        self._catch_up()
        return self._earlier + self._this_game

    def _start_turn(self) -> None:
        """The game in hand is counted afresh, so that a move taken back leaves no mark."""
        super()._start_turn()
        states = [*(step.before for step in self.session.steps), self.state]
        noted = Counter(each for pair in pairwise(states) for each in self._tally._noted(*pair))
        if self._deal != self.state.seed:
            self._earlier, self._deal = self._earlier + self._this_game, self.state.seed
            self._this_game = Counter()
            if self.state is self._unfinished:
                self._earlier -= noted
        self._unfinished = self.session.unfinished and self.session.unfinished[0]
        if len(noted + self._earlier) > MOST_LINES:
            raise Refusal(f"The limit is {MOST_LINES} different things in a tally. Group them.")
        self._this_game = noted

    def keep(self) -> Any:
        counts, kept = self.counts, super().keep()
        return kept and kept | {"tally": written(counts)}

    def restore(self, kept: Any) -> None:
        counts = self._tally._read(kept["tally"])
        with all_or_nothing(self):
            super().restore(kept)
            self._catch_up()
            self._earlier = counts - self._this_game

    def _under_the_cloth(self) -> Child:
        return el(".cl-tally", counts_sheet(self._tally, self.counts, self._tally.title))
