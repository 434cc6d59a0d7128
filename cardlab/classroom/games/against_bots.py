"""A game for a class: each student plays the computer."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import Any

from cardlab.classroom.activity import Activity
from cardlab.classroom.games.choices import help_allowed, planned_game
from cardlab.classroom.pieces import share_bars
from cardlab.classroom.progress import (
    VERBS,
    Column,
    GridCell,
    Progress,
    cells_of,
    columns_for,
    facts_of,
    marks_of,
    result_of,
)
from cardlab.engine import State
from cardlab.results.store import Json
from cardlab.screens.table.seats import PERSON, USUAL_BOT
from cardlab.screens.table.session import Session
from cardlab.screens.table.table import Table
from cardlab.text.numbers import formatted, percent
from cardlab.text.wording import counted
from cardlab.ui.charts import bar_chart
from cardlab.ui.estimates import wilson
from cardlab.ui.nodes import Child, Node, el
from cardlab.ui.screen import Screen

_APART = "You have a deal of your own, because you joined after play began or share a device."


class ClassGame(Activity):
    """The plan has the `game`, its `options`, and `same`: whether everyone gets the same deals."""

    reveals = "Show the deal numbers"

    def prepare(self, notebooks: Path) -> None:
        self.game = planned_game(self.plan, notebooks)
        if not self.id:  # one that was started with short seeds must go on with the same deals
            self.plan["long seeds"] = True
        deals = "the same deal for everyone" if self.plan["same"] else "a different deal for each"
        self.plan.setdefault("title", f"{self.game.title}, with {deals}")

    def screen(self, student: int, done: Json) -> Screen:
        shared = done["shared"] if done else self.plan["same"] and self._may_share(student)
        table = _OwnTable(self, student, list(done.get("earlier", ())), shared)
        self.room.searches.attend(table, student)
        if done.get("kept") is not None:
            table.restore(done["kept"])
        return table

    def _may_share(self, student: int) -> bool:
        """Not if they joined after play began, or the deal has gone to their device already."""
        if f"shared deal {student}" not in self.records:
            others = self.room.places.sharing_with(student)
            late = self.room.store.joined_after(student) >= self.id
            if late or any(f"shared deal {other}" in self.records for other in others):
                return False
            self.record(f"shared deal {student}", True)
        return True

    def results(self, screen: "_OwnTable", before: Json) -> Json:
        latest = result_of(screen.state, 0)
        return {"earlier": list(screen.earlier), "latest": latest, "shared": screen.shared}

    def progress(self, done: Json) -> Progress:
        results = _results(done)
        words = ", ".join(VERBS[outcome] for outcome, _ in results[:6]) + ", …" * (len(results) > 6)
        at = str(len(done["earlier"]) + 1)
        cells = {at: GridCell("seen", words="playing")} | cells_of(results)
        return Progress(bool(results), words or "playing", at, cells)

    def columns(self) -> list[Column]:
        return columns_for(len(done["earlier"]) + 1 for done in self.work.values())

    def reported(self, done: Json) -> Iterator[tuple[str, int]]:
        return marks_of(_results(done))

    def summary(self, everyone: Sequence[Json]) -> Child:
        results = [result for done in everyone for result in _results(done)]
        if not (games := len(results)):
            return el("p.cl-pool-total", "No game has finished yet.")
        outcomes = Counter(outcome for outcome, _ in results)
        low, high = wilson(outcomes["win"] / games, games)
        # On one deal, results say how people play it, and not what its chances are.
        likely = not self.plan["same"] and (
            f" The class’s chance of winning is probably {percent(low, 2)} to {percent(high, 2)}."
        )
        scores = Counter(score for _, score in results)
        average = formatted(fmean(score for _, score in results), ".1f")
        won = f"The class has won {outcomes['win']} of {counted(games, 'game')}."
        ends = share_bars({verb: outcomes[each] for each, verb in VERBS.items()}, games)
        spread = bar_chart({score: n / games for score, n in scores.items()})
        charts = {"How they ended": ends, f"Scores, which average {average}": spread}
        pair = [el(".cl-lab-stack", el("b", title), chart) for title, chart in charts.items()]
        return el(".cl-pool", el("p.cl-pool-total", won, likely), el(".cl-lab-pair", pair))

    def facts(self, done: Json) -> Iterator[tuple[str, object]]:
        if self.plan["same"] and not done["shared"]:
            yield "had a deal of their own", 1
        yield from facts_of(_results(done))


def _results(done: Json) -> list[Any]:
    return [*done["earlier"], *filter(None, [done["latest"]])]


class _OwnTable(Table):
    """One student's deals, and how the `earlier` ones ended. `shared` deals are everyone's."""

    def __init__(self, activity: ClassGame, student: int, earlier: list[Any], shared: bool) -> None:
        self._activity, self._student = activity, student
        self.earlier, self.shared = earlier, shared
        bots = [activity.plan.get("bot", USUAL_BOT)] * (activity.game.players - 1)
        super().__init__(Session(self._deal(), [PERSON, *bots], next_deal=self._deal_after))

    def _deal(self) -> State[Any]:
        activity = self._activity
        seed = activity.long_seed if "long seeds" in activity.plan else activity.seed
        whose = "everyone" if self.shared else self._student
        return activity.game.deal(seed(whose, len(self.earlier)))

    def _deal_after(self, ended: State[Any]) -> State[Any]:
        self.earlier.append(result_of(ended, 0))
        return self._deal()

    def draw(self, guide: Node | None = None) -> Node:
        """Nothing gives the deal away until it is over."""
        same, allowed = self._activity.plan["same"], help_allowed(self._activity.plan)
        # A shared deal is not over until the teacher says so: others may still be playing it.
        over = self.state.over and (self._activity.revealed or not same)
        review = allowed.review and over
        self.features = replace(
            allowed, review=review, play_again=True, deal_number=over, save=over
        )
        table = super().draw(guide)
        return el("div", table, el("p.cl-fine", _APART)) if same and not self.shared else table
