"""When the bots at a table make their moves."""

from cardlab.screens.searching import Search, Searcher
from cardlab.screens.table.session import Session
from cardlab.ui.nodes import Node, timer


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
            work = session.slow_move if session.moves_itself else None
            self._search = self._searcher(work) if work else None
            self._turn, self._waited = session.turn, False

    def timer(self) -> Node | None:
        session = self._session
        self._follow()
        if session.paused and not session.people:
            return timer(session.wait, session.carry_on)
        if self._search and self._waited:
            return timer(0, self.play, key="bot timer") if self._search.done() else None
        return timer(session.wait, self.play) if session.moves_itself else None

    def play(self) -> None:
        session = self._session
        if session.stuck:
            session.stuck, session.bot_fault, self._turn = False, "", -1
        self._follow()
        if self._search is None or self._search.done():
            session.play_unaided(self._search)
        else:
            self._waited = True
