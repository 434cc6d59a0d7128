"""A table that keeps a tally, and the report of it: the reader's own, and a whole class's."""

from collections import Counter
from fractions import Fraction
from itertools import pairwise
from math import sqrt
from typing import Any

from cardlab.screens.kept import all_or_nothing
from cardlab.screens.table.table import Table
from cardlab.screens.tallies.tally import MOST_LINES, Counts, Tally, written
from cardlab.text.numbers import decimal, exact, formatted, in_order, is_number, shown
from cardlab.text.refusal import Refusal
from cardlab.ui.charts import bar_chart
from cardlab.ui.nodes import Child, Node, el
from cardlab.ui.pieces import sheet
from cardlab.ui.screen import Screen

NOTHING_YET = "Nothing has been counted yet. Play the game, and it will fill this in."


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


def rows_of(tally: Tally, counts: Counts) -> list[Any]:
    seen = {each[0] if tally.columns else each for each in counts}
    rows = [*tally.rows, *in_order(seen - set(tally.rows))]
    return sorted(rows) if all(map(is_number, rows)) else rows


def counts_sheet(tally: Tally, counts: Counts, caption: str) -> Node:
    rows = rows_of(tally, counts)
    if tally.columns:
        body: list[Any] = [
            [shown(row), *(counts[row, each] for each in tally.columns)] for row in rows
        ]
        return sheet(caption, ["", *tally.columns], body)
    chips = [el("li", shown(exact(row)), el("b", f" ×{counts[row]}")) for row in rows]
    return el("div", el("b", caption), el("ul", chips) if chips else el("p", "Nothing yet."))


def summary(tally: Tally, counts: Counts, luck: bool) -> Child:
    """The shares, and for numbers the mean."""
    rows, total = rows_of(tally, counts), counts.total()
    if tally.columns:
        return _two_way(tally, counts, rows, luck)
    if all(map(is_number, rows)):
        mean = Fraction(sum(exact(row) * counts[row] for row in rows), total)
        chart = bar_chart({exact(row): Fraction(counts[row], total) for row in rows})
        return [chart, el("p", f"{total:,} in all. Their mean is ", el("b", decimal(mean, 3)), ".")]
    body: list[Any] = [
        [shown(row), counts[row], formatted(counts[row] / total, ".0%")] for row in rows
    ]
    return sheet("", ["", "count", "share"], [*body, ["total", total, ""]])


def _two_way(tally: Tally, counts: Counts, rows: list[Any], luck: bool) -> Child:
    cells = {row: [counts[row, each] for each in tally.columns] for row in rows}
    body: list[Any] = [[shown(row), *each, sum(each)] for row, each in cells.items()]
    totals: list[Any] = ["total", *map(sum, zip(*cells.values(), strict=True)), counts.total()]
    groups = {row: (each[0], sum(each)) for row, each in cells.items() if any(each)}
    shares = [
        el(
            "li",
            f"{shown(row)}: {tally.columns[0]} in {n} of {of}, or ",
            el("b", formatted(n / of, ".0%")),
        )
        for row, (n, of) in groups.items()
    ]
    table = sheet("", ["", *tally.columns, "total"], [*body, totals])
    return [table, el("ul.cl-tally-shares", shares), luck and _gap(*groups.values())]


def _gap(*groups: tuple[int, int]) -> Node | None:
    if len(groups) != 2:
        return None
    (a, of_a), (b, of_b) = groups
    usual = min(1, sqrt(1 / of_a + 1 / of_b))  # two standard errors, at their widest
    gap = abs(a / of_a - b / of_b)
    return el(
        "p",
        f"The shares are {formatted(100 * gap, '.0f')} points apart. "
        "With groups of this size, luck alone can "
        f"make a gap of about {formatted(100 * usual, '.0f')}.",
    )
