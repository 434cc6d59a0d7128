"""The moves that make themselves at a table. A host may do the bots' thinking elsewhere."""

from functools import partial
from typing import Any

from cardlab.bots.asking import bot_name
from cardlab.engine import View
from cardlab.screens.searching import Search, Searcher
from cardlab.screens.table.session import Session
from cardlab.ui.nodes import Node, timer

_RULES_OF_THUMB = ("casual", "random")


def slow_move(session: Session) -> "partial[Any] | None":
    """The search for the next unaided move, unless that is sure to take no time."""
    state = session.state
    if (bot := session.bot_to_move) is None:
        return None
    ours = type(state.game).__module__.startswith("cardlab.")
    if ours and session.seats[state.position.seat] in _RULES_OF_THUMB:
        return None
    return partial(bot, state.view(state.player))


class Found:
    """Stands in for a bot whose search is done, so that its move is checked like any other."""

    def __init__(self, session: Session, search: Search) -> None:
        assert session.bot_to_move is not None
        self.name, self._search = bot_name(session.bot_to_move), search

    def __call__(self, view: View[Any]) -> Any:
        return self._search.result()


class ThinkingBots:
    """A timer makes each move. With a `searcher`, the bot thinks during the pause before it."""

    def __init__(self, session: Session, searcher: Searcher | None = None) -> None:
        self._session, self._searcher = session, searcher
        self._search: Search | None = None
        self._turn = -1
        self._waited = False

    def _follow(self) -> None:
        session = self._session
        if self._searcher and self._turn != session.turn:
            if self._search:
                self._search.cancel()
            work = slow_move(session) if session.moves_itself else None
            self._search = self._searcher(work) if work else None
            self._turn, self._waited = session.turn, False

    def timer(self) -> Node | None:
        self._follow()
        if self._search and self._waited:
            return timer(0, self.play, key="bot timer") if self._search.done() else None
        return timer(self._session.wait, self.play) if self._session.moves_itself else None

    def play(self) -> None:
        session = self._session
        if session.stuck:
            session.stuck, session.bot_fault, self._turn = False, "", -1
        self._follow()
        if self._search is None:
            session.play_unaided()
        elif self._search.done():
            session.play_unaided(Found(session, self._search))
        else:
            self._waited = True
