"""A game for a class: each student plays the computer."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any, cast

from cardlab.bots.match_results import Finish
from cardlab.classroom._activity import Activity, Progress
from cardlab.classroom.store import Json
from cardlab.engine import Game
from cardlab.games import dumps, game, loads
from cardlab.screens.table.layout import Layout
from cardlab.screens.table.table import Table
from cardlab.ui.charts import bar_chart
from cardlab.ui.estimates import wilson
from cardlab.ui.nodes import Child, Node, el
from cardlab.ui.numbers import percent
from cardlab.ui.screen import Screen
from cardlab.ui.wording import counted

_VERBS = {"win": "won", "draw": "drew", "loss": "lost"}


class ClassGame(Activity):
    """The plan has the `game`, its `options`, and `same`: whether everyone gets the same deals."""

    reveals = "Show the deal numbers"

    def prepare(self, notebooks: Path) -> None:
        self.game = game(self.plan["game"], **self.plan["options"])
        deals = "the same deal for everyone" if self.plan["same"] else "a different deal for each"
        self.plan.setdefault("title", f"{self.game.title}, with {deals}")

    def screen(self, student: int, done: Json) -> Screen:
        return _ClassTable(self, student, done)

    def done(self, screen: Screen) -> Json:
        table = cast(_ClassTable, screen)
        return {
            "earlier": list(table.earlier),
            "latest": table.result,
            "saved": dumps(table.state),
            "paused": table.sitting.paused,
        }

    def progress(self, done: Json) -> Progress:
        results = _results(done)
        words = ", ".join(_VERBS[outcome] for outcome, _ in results[:6]) + ", …" * (
            len(results) > 6
        )
        return Progress(bool(results), words or "playing")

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
        average = fmean(score for _, score in results)
        return el(
            ".cl-pool",
            el(
                "p.cl-pool-total",
                f"The class has won {outcomes['win']} of {counted(games, 'game')}.",
                likely,
            ),
            el(
                ".cl-lab-pair",
                el(
                    ".cl-lab-stack",
                    el("b", "How they ended"),
                    bar_chart({verb: outcomes[each] / games for each, verb in _VERBS.items()}),
                ),
                el(
                    ".cl-lab-stack",
                    el("b", f"Scores, which average {average:.1f}"),
                    bar_chart({score: n / games for score, n in scores.items()}),
                ),
            ),
        )

    def facts(self, done: Json) -> Iterator[tuple[str, object]]:
        for number, (outcome, score) in enumerate(_results(done), 1):
            yield f"game {number} result", outcome
            yield f"game {number} score", score


def _results(done: Json) -> list[Any]:
    return [*done["earlier"], *filter(None, [done["latest"]])]


class _ClassTable(Table):
    """No undo, and nothing that would give the deal away until it is over.

    Of the coach, it has only the odds: one student's search would keep the whole class waiting.
    """

    def __init__(self, activity: ClassGame, student: int, done: Json) -> None:
        self._activity, self._student = activity, student
        self.earlier: list[Any] = list(done.get("earlier", ()))
        super().__init__(loads(done["saved"]) if done else activity.game.deal(self._next_seed))
        self.sitting.paused = done.get("paused", False)

    @property
    def _next_seed(self) -> int:
        whose = "everyone" if self._activity.plan["same"] else self._student
        return self._activity.seed(whose, len(self.earlier))

    @property
    def result(self) -> list[Any] | None:
        return list(Finish.of(self.state, 0)[1:]) if self.state.over else None

    def new_game(self, game: Game[Any] | None = None, seed: int | None = None) -> None:
        self.earlier.append(self.result)
        super().new_game(seed=self._next_seed)

    @property
    def _open(self) -> bool:
        """A shared deal is not over until the teacher says so: others may still be playing it."""
        return self.state.over and (self._activity.revealed or not self._activity.plan["same"])

    def _corner(self) -> str:
        return super()._corner() if self._open else ""

    def _hint_button(self, layout: Layout[Any]) -> None:
        return None

    def _review_button(self) -> None:
        return None

    def _files(self) -> list[Node]:
        return super()._files()[:1] if self._open else []
