"""On a page of the app, a table can be shared by a link, and its game outlasts a reload.

Elsewhere no browser reports a visit, and none of this shows. See ui/static/visit.js.
"""

import json
from contextlib import suppress
from html import escape
from typing import Any

from cardlab.engine import Game
from cardlab.engine.registry import is_installed
from cardlab.screens.table._deal_links import deal_from, query_for
from cardlab.screens.table._resume import follows_its_number, kept, resumed
from cardlab.screens.table.session import Session
from cardlab.ui.nodes import Node, el
from cardlab.ui.refusal import Refusal


class Visit:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._name = session.state.game.name  # tells it from another table in the same cell
        self._page: dict[str, Any] | None = None
        self._linked: tuple[Game[Any], int] | None = None
        self._checked = (0, False)
        self.problem = ""

    def _arrive(self, message: str) -> None:
        session = self._session
        self._page = page = dict(json.loads(message))
        if page.get("query"):
            state, self.problem = deal_from(str(page["query"]), session.state.game)
            session.start(state)
            self._linked = state.game, state.seed
        if page.get("kept"):
            try:
                state, seats, session.pace, paused = resumed(
                    page["kept"], session.state.game, session.seats
                )
            except Refusal as refusal:
                self.problem = str(refusal)
                return
            session.open(state, seats, paused)
            if state.history:  # the link's mistake was shown before play began
                self.problem = ""

    def note(self) -> Node:
        """What the page's script reads and answers."""
        marks: dict[str, Any] = {"hidden": True, "data_table": self._name}
        if self._page is None:
            return el("span", key="visit", on_visit=self._arrive, data_any_turn=True, **marks)
        state = self._session.state
        left = self._linked is not None and self._linked != (state.game, state.seed)
        return el("span", data_kept=self._kept(), data_left_link=left, **marks)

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

    def _kept(self) -> str:
        with suppress(Refusal):  # an option that is a Python function
            if self._numbered:
                return kept(self._session)
        return ""

    def _panel(self, page: str, embeds: bool) -> Node:
        link = self._link(page)
        if not link:
            return el("p", "This game has cards or rules of its own, which a link cannot hold.")
        title = self._session.state.game.title
        frame = (
            f'<iframe src="{escape(link)}&amp;embed" title="{escape(title)}" '
            'width="100%" height="860" style="border:0"></iframe>'
        )
        return el(
            ".cl-share",
            el("p", "Whoever opens the link starts this game with the same deal."),
            _to_copy("Link", link),
            embeds and _to_copy("Embed code", frame),
            el("p", role="status", data_copied=True),
        )

    def _link(self, page: str) -> str:
        state = self._session.state
        with suppress(Refusal):
            if self._numbered and is_installed(state.game):
                return f"{page}?{query_for(state)}"
        return ""


def _to_copy(label: str, text: str) -> Node:
    return el(
        ".cl-share-row",
        el("label", el("span", label), el("input", type="text", readonly=True, value=text)),
        el("button.cl-button", f"Copy {label.lower()}", type="button", data_copy=True),
    )
