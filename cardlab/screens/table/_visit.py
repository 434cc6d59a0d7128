"""On a page of the app, a table can be shared by a link, and opened by one.

Elsewhere no browser reports a visit, and none of this shows.
"""

import json
from contextlib import suppress
from html import escape
from typing import Any

from cardlab.engine import Game, State
from cardlab.engine.registry import is_installed
from cardlab.screens.links import arrived, asking_where, to_copy
from cardlab.screens.table._deal_links import asked_by, deal_from, query_for
from cardlab.screens.table._resume import follows_its_number
from cardlab.screens.table.session import Session
from cardlab.text.refusal import Refusal
from cardlab.ui.nodes import Node, el


class Visit:
    """Kept work may come before or after the visit. A link gives way only to its own game."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._usual = session.state.game, session.seats
        self._page: dict[str, Any] | None = None
        self._asked: dict[str, str] = {}
        self._linked: tuple[Game[Any], int] | None = None  # if the link has a deal number
        self._checked = (0, False)
        self.came_by: Any = None  # what the link to the game on the table asked, but for its deal
        self.problem = ""

    def _arrive(self, message: str) -> None:
        session, (game, seats) = self._session, self._usual
        self._page = dict(json.loads(message))
        query = str(self._page.get("query", "")) if self._page.get("alone") else ""
        if not (asked := asked_by(query)):
            return
        state, problem = deal_from(query, game)
        numbered = asked.get("deal", "").lstrip("-").isdigit()
        self._linked = (state.game, state.seed) if numbered else None
        self._asked = asked
        if not self.allows(self.came_by, session.state):
            session.start(state, seats)
            session.put_aside, self.problem = None, problem
            self.came_by = _but_the_deal(asked)

    @property
    def arrived(self) -> bool:
        return self._page is not None

    def allows(self, came_by: object, state: State[Any]) -> bool:
        """Whether a game may stand in for the one that the page's link asks for."""
        same_deal = self._linked in (None, (state.game, state.seed))
        return not self._asked or (came_by == _but_the_deal(self._asked) and same_deal)

    def note(self) -> Node:
        if self._page is None:
            return asking_where("table", self._arrive)
        state = self._session.state
        return arrived("table", ["deal"] * (self._linked not in (None, (state.game, state.seed))))

    def heading(self) -> Node | None:
        if not (self._page and self._page.get("alone")):
            return None
        game = self._session.state.game
        return el(".cl-table-heading", el("h1", game.title), el("p", game.summary), key="heading")

    def sharing(self) -> Node | None:
        if not (self._page and self._page.get("page")):
            return None
        panel = self._panel(self._page["page"], bool(self._page.get("embeds")))
        return el("details", el("summary", "Share"), panel, key="share")

    @property
    def _numbered(self) -> bool:
        if self._checked[0] != self._session.starts:  # it takes a deal to find out
            self._checked = self._session.starts, follows_its_number(self._session.state)
        return self._checked[1]

    def _panel(self, page: str, embeds: bool) -> Node:
        link = self._link(page)
        if not link:
            return el("p", "This game has cards or rules of its own, which a link cannot hold.")
        title = self._session.state.game.title
        frame = (
            f'<iframe src="{escape(link)}&amp;embed" title="{escape(title)}" '
            'width="100%" height="860" style="border:0"></iframe>'
        )
        texts = {"Link": link, "Embed code": frame} if embeds else {"Link": link}
        return to_copy("Whoever opens the link starts this game with the same deal.", texts)

    def _link(self, page: str) -> str:
        state = self._session.state
        with suppress(Refusal):
            if self._numbered and is_installed(state.game):
                return f"{page}?{query_for(state)}"
        return ""


def _but_the_deal(asked: dict[str, str]) -> dict[str, str]:
    return {name: text for name, text in asked.items() if name != "deal"}
