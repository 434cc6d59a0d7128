"""The opponents, from easy to expert, and the player's record against them."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from cardlab.engine import Game
from cardlab.screens.table._record import LEVELS, Record, Result
from cardlab.screens.table.seats import facing
from cardlab.screens.table.session import Session
from cardlab.ui.nodes import Node, el, picture

_HOW_IT_PLAYS = {
    "random": "Easy picks its moves at random.",
    "casual": "Casual follows the tips under the table.",
    "expert": "Expert weighs its moves, as the coach does.",
}
_FEATURES = {
    "random": ("#8fe3a5", "M13 17v1M27 15v1M13 26q7 8 14-2z"),
    "casual": ("#8fd0ff", "M14 16v3M26 16v3M13 26q7 5 14 0"),
    "expert": ("#ffb38a", "M7 15h11v6h-9zM22 15h11l-2 6h-9zM18 16h4M16 29q6 1 9-2"),
}
_DEALS_TRIED, _MOVES_TRIED = 5, 200


def face(name: str) -> Node:
    colour, lines = _FEATURES[name]
    pen = 'fill="none" stroke="#1f2437" stroke-width="2.6" stroke-linecap="round"'
    art = f'<circle cx="20" cy="20" r="19" fill="{colour}"/><path d="{lines}" {pen}/>'
    return picture(art, "0 0 40 40", "cl-opponent-face")


def has_decisions(game: Game[Any]) -> bool:
    """Whether anyone is given a choice of moves, in a few trial deals."""
    with suppress(Exception):  # the table tells of faulty rules when play meets them
        for seed in range(_DEALS_TRIED):
            state = game.deal(seed)
            while len(state.moves()) == 1 and len(state.history) < _MOVES_TRIED:
                state = state.play(state.moves()[0])
            if not state.over:
                return True
        return False
    return True


class Ladder:
    """It is for one person, against bots that are all alike or alone."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._game: Game[Any] | None = None
        self.record = Record(session.state.game)

    def follow(self) -> None:
        """The session has changed."""
        session, game = self._session, self._session.state.game
        if game is not self._game:
            self._game, self.has_rungs = game, game.players > 1 and has_decisions(game)
        if game.name != self.record.game.name:
            self.record = Record(game)
        if not session.state.over and self.record.of_deal(session.state):
            session.note_help()  # its cards have been seen
        ended_here = len(session.steps) > session.opened_at and session.can_undo
        if ended_here and (result := self.result):
            self.record.add(session.state, result)

    @property
    def against(self) -> str | None:
        """The bots' name, "" if that makes no difference, or None if the ladder does not apply."""
        seats, people = self._session.seats, self._session.people
        bots = [each for seat, each in enumerate(seats) if seat not in people]
        if len(people) != 1 or any(callable(each) or each != bots[0] for each in bots):
            return None
        return str(bots[0]) if self.has_rungs else ""

    @property
    def result(self) -> Result | None:
        session, state = self._session, self._session.state
        if not state.over or (against := self.against) is None:
            return None
        helped = state.seed in session.helped
        return Result(against, session.people[0], tuple(state.scores), state.winners, helped)

    @property
    def suggested(self) -> str:
        """Whom to play next: one rung up after a win."""
        result, names = self.result, list(LEVELS)
        if not (result and result.against):
            return ""
        return names[min(names.index(result.against) + (result.outcome == "win"), len(names) - 1)]

    def _choose(self, name: str) -> None:
        session = self._session
        session.start(session.state._first(), facing(session.seats, name))

    def before_play(self) -> Node | None:
        against = self.against
        if against:
            return self.rungs(against, self._choose)
        if against is None or self._session.state.game.players > 1:
            return None
        return el("p.cl-ladder", self.record.line() or "Finish a game to set a score to beat.")

    def rungs(self, chosen: str, choose: Callable[[str], None]) -> Node:
        rungs = [
            el(
                "label",
                el("input", type="radio", name="opponent", value=name, checked=name == chosen),
                face(name),
                label,
                self.record.has_beaten(name) and el("span", "✓", role="img", aria_label="beaten"),
            )
            for name, label in LEVELS.items()
        ]
        return el(
            ".cl-ladder",
            el("form.cl-rungs", rungs),  # so that two tables on a page are two groups
            el("p", _HOW_IT_PLAYS[chosen], aria_live="polite"),
            key="ladder",
            role="radiogroup",
            aria_label="Opponent",
            on_change=lambda name: choose(name) if name in LEVELS else None,
            data_any_turn=True,
        )
