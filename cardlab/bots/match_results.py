"""How a match went, and how sure we can be of it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from html import escape
from math import inf, sqrt
from statistics import fmean
from typing import Any, NamedTuple

from cardlab.engine import Game, State
from cardlab.text.numbers import formatted
from cardlab.text.refusal import Refusal
from cardlab.text.wording import counted
from cardlab.ui.charts import BAR
from cardlab.ui.estimates import Interval, Z, wilson
from cardlab.ui.nodes import Node, el
from cardlab.ui.optional import optional
from cardlab.ui.plots import Label, Plot, across, chart, text_width

_OUTCOMES = ("win", "draw", "loss")


def outcome_for(seat: int, winners: Sequence[int], players: int) -> str:
    drawn = len(winners) == players > 1
    return "draw" if drawn else "win" if seat in winners else "loss"


class Finish(NamedTuple):
    """How one game ended for one bot."""

    deal: int
    outcome: str
    score: float
    seat: int = 0
    rounds: tuple[int, ...] = ()  # its points in each

    @classmethod
    def of(cls, end: State[Any], seat: int) -> "Finish":
        outcome = outcome_for(seat, end.winners, end.game.players)
        rounds = tuple(points[seat] for points in end.round_points)
        return cls(end.seed, outcome, end.scores[seat], seat, rounds)


@dataclass(frozen=True, repr=False)
class Record:
    """One bot's results. A game is a draw if every seat wins it; any other shared win counts."""

    name: str
    _finishes: tuple[Finish, ...]

    @property
    def games(self) -> int:
        return len(self._finishes)

    @property
    def wins(self) -> int:
        return self._count("win")

    @property
    def draws(self) -> int:
        return self._count("draw")

    @property
    def losses(self) -> int:
        return self._count("loss")

    @property
    def mean_score(self) -> float:
        return fmean(finish.score for finish in self._finishes)

    def interval(self, of: str = "win") -> Interval:
        """The 95% interval for the chance of a "win", "draw" or "loss", or for the mean "score"."""
        if of == "score":
            error = Z * sqrt(self._variance_of_mean(lambda finish: finish.score))
            return Interval(self.mean_score - error, self.mean_score + error)
        if of not in _OUTCOMES:
            raise Refusal(f'Ask for "win", "draw", "loss" or "score", not {of!r}.')
        share = self._count(of) / self.games
        deals = len({finish.deal for finish in self._finishes})
        # Games on the same deal may go alike, and are then worth less than separate games.
        variance = self._variance_of_mean(lambda finish: finish.outcome == of)
        worth = share * (1 - share) / variance if variance else deals
        return wilson(share, min(max(worth, deals), self.games))

    def _count(self, outcome: str) -> int:
        return sum(finish.outcome == outcome for finish in self._finishes)

    def _variance_of_mean(self, value: Callable[[Finish], float]) -> float:
        mean = fmean(map(value, self._finishes))
        by_deal: dict[int, float] = defaultdict(float)
        for finish in self._finishes:
            by_deal[finish.deal] += value(finish) - mean
        if (deals := len(by_deal)) < 2:
            return inf
        return sum(gap * gap for gap in by_deal.values()) * deals / (deals - 1) / self.games**2

    def __repr__(self) -> str:
        low, high = self.interval()
        return (
            f"{self.name}: won {self.wins}, drew {self.draws}, lost {self.losses}; "
            f"wins {formatted(self.wins / self.games, '.0%')} "
            f"(95% interval {formatted(low, '.0%')} to {formatted(high, '.0%')})"
        )


@dataclass(frozen=True, repr=False)
class Match:
    """A record for each bot, in the order that they were listed."""

    game: Game[Any]
    seed: int
    records: tuple[Record, ...]

    def __getitem__(self, place: int) -> Record:
        return self.records[place]

    def __iter__(self) -> Iterator[Record]:
        return iter(self.records)

    def __len__(self) -> int:
        return len(self.records)

    def to_pandas(self) -> Any:
        """A pandas table with a row for each bot in each game.

        `player` is the bot's place in the list. A game with rounds has each one's points too.
        """
        in_rounds = "rounds" in self.game.offers or any(
            len(f.rounds) > 1 for f in self[0]._finishes
        )
        rows = [
            {"game": number + 1, "deal": finish.deal, "player": place, "bot": record.name}
            | {"seat": finish.seat, "outcome": finish.outcome, "score": finish.score}
            | {f"round {n}": points for n, points in enumerate(finish.rounds, 1) if in_rounds}
            for number in range(self[0].games)
            for place, record in enumerate(self)
            for finish in [record._finishes[number]]
        ]
        return optional("pandas").DataFrame(rows)

    def plot(self, ax: Any = None) -> Any:
        """Draw each bot's share of wins and its 95% interval with matplotlib. Returns the axes."""
        ax = ax or optional("matplotlib.pyplot").subplots()[1]
        shares = [record.wins / record.games for record in self]
        ranges = [(share, *r.interval()) for share, r in zip(shares, self, strict=True)]
        errors = zip(*[(max(0, s - low), max(0, high - s)) for s, low, high in ranges], strict=True)
        ax.bar(range(len(self)), shares, yerr=list(errors), capsize=6)
        ax.set_xticks(range(len(self)), list(map(_label, self)), parse_math=False)
        ax.set_title(self._heading, parse_math=False)
        ax.set(ylabel="share of games won", ylim=(0, 1))
        return ax

    def __repr__(self) -> str:
        return "\n".join([self._heading, *map(repr, self.records)])

    @property
    def _heading(self) -> str:
        return f"{self.game.title}, {counted(self[0].games, 'game')}"

    def _repr_html_(self) -> str:
        blocks = "".join(
            f'<div style="flex:0 1 21.25rem"><b>{escape(record.name)}</b>, '
            f"mean score {formatted(record.mean_score, '.2f')}{_chart(record)._repr_html_()}</div>"
            for record in self.records
        )
        return (
            f"<p><b>{escape(self._heading)}</b>. Each dot is what happened. Each bar is a 95% "
            "interval: where the result would probably settle after very many games.</p>"
            f'<div style="display:flex;flex-wrap:wrap;gap:12px 32px">{blocks}</div>'
        )


def _label(record: Record) -> str:
    seats = {finish.seat for finish in record._finishes}
    return f"{record.name}, seat {seats.pop()}" if len(seats) == 1 else record.name


def _chart(record: Record) -> Node:
    plot, rows = Plot(25), []
    ticks = {0.0: "0%", 0.5: "50%", 1.0: "100%"}
    grid = [
        el("line", x1=x, x2=x, y2="100%", stroke="currentColor", opacity=0.25)
        for x in map(across, ticks)
    ]
    for verb, outcome in zip(("won", "drew", "lost"), _OUTCOMES, strict=True):
        count, (low, high) = record._count(outcome), record.interval(outcome)
        share = count / record.games
        bar = el("rect", x=across(low), y="26%", width=across(high - low), height="48%", fill=BAR)
        dot = el("circle", cx=across(share), cy="50%", r=".25em")
        rows += [
            el("span", f"{verb} {count} ({formatted(share, '.0%')})"),
            plot.draw(grid, bar, dot),
        ]
    scale = Plot(20, overhang=20)
    labels = [Label(words, place, text_width(words)) for place, words in ticks.items()]
    axis = el("div", scale.draw(scale.axis(labels, 15)), style="container-type:inline-size")
    columns = "display:grid;grid-template-columns:38% minmax(0,1fr);align-items:center"
    return chart(repr(record), rows, el("span"), axis, style=f"{columns};padding-right:1.45em")
