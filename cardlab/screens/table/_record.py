"""A player's finished games of one kind, which the browser keeps: see ui/static/record.js."""

import json
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from cardlab.bots.advice import figure
from cardlab.bots.match_results import outcome_for
from cardlab.engine import Game, State
from cardlab.files.records import shaped
from cardlab.screens.links import asking
from cardlab.text.ids import digest
from cardlab.text.wording import counted
from cardlab.ui.nodes import Node

LEVELS = {"random": "Easy", "casual": "Casual", "expert": "Expert"}


class Result(NamedTuple):
    """How a game ended for the person in `seat`."""

    against: str  # a bot's name, or "" where there is no opponent to choose
    seat: int
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    helped: bool  # by a hint, an undo or an earlier go at the deal

    @property
    def outcome(self) -> str:
        return outcome_for(self.seat, self.winners, len(self.scores))

    @property
    def is_possible(self) -> bool:
        return self.against in ("", *LEVELS) and {self.seat, *self.winners} <= {
            *range(len(self.scores))
        }


def by_luck(results: Iterable[Result]) -> float:
    """The chance of winning at least this often, if every seat were as likely to win.

    Where k of n players won, a seat's fair share is k/n. So a draw is no evidence either way,
    and with single winners this is the binomial's tail.
    """
    chances, wins = [1.0], 0  # of 0, 1, 2... wins
    for each in results:
        share = len(each.winners) / len(each.scores)
        pairs = zip([*chances, 0], [0, *chances], strict=True)
        chances = [same * (1 - share) + one_fewer * share for same, one_fewer in pairs]
        wins += each.seat in each.winners
    return min(1, sum(chances[wins:]))


def _deal_id(state: State[Any]) -> str:
    game = state.game
    return digest([state.seed, [game.offers[n].show(value) for n, value in game.options.items()]])


class Record:
    """A deal counts once, by its first result, however often and wherever it is played."""

    def __init__(self, game: Game[Any]) -> None:
        self.game = game
        self._stored: dict[str, Result] = {}
        self._new: dict[str, Result] = {}
        self._text = ""  # for the browser, until the record changes

    def add(self, state: State[Any], result: Result) -> None:
        self._new.setdefault(_deal_id(state), result)
        self._text = ""

    def of_deal(self, state: State[Any]) -> Result | None:
        return (self._new | self._stored).get(_deal_id(state))

    def _hear(self, text: str) -> None:
        self._text = ""
        for deal, stored in dict(json.loads(text)).items():
            with suppress(ValueError):  # one damaged game must not cost the rest
                if (result := shaped(Result, stored)).is_possible:
                    self._stored[deal] = result

    def _games(self, against: str | None, helped: bool = False) -> list[Result]:
        results = (self._new | self._stored).values()
        return [r for r in results if against in (None, r.against) and r.helped == helped]

    def has_beaten(self, against: str) -> bool:
        return any(each.outcome == "win" for each in self._games(against))

    def line(self, against: str | None = None) -> str:
        """Such as "2 wins in 3 games (and 1 with help).", against one opponent or all."""
        games, helped = self._games(against), len(self._games(against, helped=True))
        if not games:
            return f"{counted(helped, 'game')} with help, and none without." * bool(helped)
        outcomes = [each.outcome for each in games]
        draws = f" and {counted(outcomes.count('draw'), 'draw')}" * ("draw" in outcomes)
        line = f"{counted(outcomes.count('win'), 'win')}{draws} in {counted(len(games), 'game')}"
        line += f" (and {helped} with help)." if helped else "."
        if self.game.players == 1:
            line += f" Best score: {max(each.scores[0] for each in games)}."
        return line

    def luck(self, against: str | None = None) -> str:
        games = self._games(against)
        if self.game.players == 1 or not any(each.outcome == "win" for each in games):
            return ""
        return f"Luck alone does that well {figure(by_luck(games))} of the time."

    def note(self) -> Node:
        """The browser adds the new games to its own, and answers with them all."""
        if not self._text:
            summary = {
                "title": self.game.title,
                "beaten": [LEVELS[name] for name in LEVELS if self.has_beaten(name)],
                "line": self.line(),
                "luck": self.luck(),
            }
            self._text = json.dumps({"games": self._new, "summary": summary})
        return asking("record", self._hear, data_record=self.game.name, data_text=self._text)
