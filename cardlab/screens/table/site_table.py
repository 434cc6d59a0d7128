"""A table that, on a page of the app, can be shared by a link and outlasts a reload.

Elsewhere no browser reports a visit, and it is a plain table. See static/visit.js.
"""

import json
from collections.abc import Iterable
from contextlib import suppress
from html import escape
from typing import Any

from cardlab.engine import State
from cardlab.engine.registry import built_in
from cardlab.screens.table._deal_links import deal_from, query_for
from cardlab.screens.table._resume import follows_its_number, kept, resumed
from cardlab.screens.table.seats import Sitter
from cardlab.screens.table.table import Table
from cardlab.ui.nodes import Node, el


class SiteTable(Table):
    def __init__(
        self, state: State[Any], seats: Iterable[Sitter] | None = None, pace: float = 1
    ) -> None:
        super().__init__(state, seats, pace)
        self._name = state.game.name  # tells it from another table in the same cell
        self._visit: dict[str, Any] | None = None

    def _sit(self, state: State[Any], seats: tuple[Sitter, ...]) -> None:
        super()._sit(state, seats)
        self._numbered = follows_its_number(state)

    def _arrive(self, message: str) -> None:
        self._visit = visit = dict(json.loads(message))
        if visit.get("query"):
            state, self.problem = deal_from(str(visit["query"]), self.state.game)
            self.new_game(state.game, state.seed)
        if visit.get("kept"):
            state, seats, self.pace = resumed(visit["kept"], self.state.game, self.sitting.seats)
            self._sit(state, seats)
            if state.history:  # the link's mistake was shown before play began
                self.problem = ""

    def draw(self) -> Node:
        table = super().draw()
        if self._visit is None:
            note = el("span", key="visit", on_visit=self._arrive, data_any_turn=True)
        else:
            note = el("span", data_kept=self._kept())
            if self._visit.get("alone"):
                table.children.insert(0, self._heading())
        note.attributes |= {"hidden": "", "data-table": self._name}
        table.children.append(note)
        return table

    def _heading(self) -> Node:
        game = self.state.game
        return el(".cl-table-heading", el("h1", game.title), el("p", game.summary), key="heading")

    def _kept(self) -> str:
        with suppress(ValueError):  # an option that is a Python function
            if self._numbered:
                return kept(self.sitting, self.pace)
        return ""

    def _footer(self) -> Node:
        footer = super()._footer()
        if self._visit and self._visit.get("page"):
            panel = self._sharing(self._visit["page"], bool(self._visit.get("embeds")))
            footer.children.insert(-1, el("details", el("summary", "Share"), panel, key="share"))
        return footer

    def _sharing(self, page: str, embeds: bool) -> Node:
        link = self._link(page)
        if not link:
            return el("p", "This game has cards or rules of its own, which a link cannot hold.")
        frame = (
            f'<iframe src="{escape(link)}&amp;embed" title="{escape(self.state.game.title)}" '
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
        game = self.state.game
        with suppress(ValueError):
            if self._numbered and type(built_in().get(game.name)) is type(game):
                return f"{page}?{query_for(self.state)}"
        return ""


def _to_copy(label: str, text: str) -> Node:
    return el(
        ".cl-share-row",
        el("label", el("span", label), el("input", type="text", readonly=True, value=text)),
        el("button.cl-button", f"Copy {label.lower()}", type="button", data_copy=True),
    )
