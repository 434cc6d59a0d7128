"""The way in to the walk-through of a game that has no page of its own."""

import json
from typing import Any
from urllib.parse import parse_qsl

from cardlab.engine.registry import game, own_part, plug_ins
from cardlab.games.walkthroughs import walkthrough
from cardlab.screens.tutorial.tutorial import Tutorial
from cardlab.ui.nodes import Node, button, el
from cardlab.ui.refusal import Refusal
from cardlab.ui.screen import Download, Screen


class LinkedTutorial(Screen):
    """Shows nothing, unless the page's link names an installed game with a walk-through."""

    def __init__(self, seed: int | None, pace: float) -> None:
        super().__init__()
        self._seed, self._pace = seed, pace
        self._name: str | None = None  # until the browser has told of its visit
        self._tutorial: Tutorial | None = None

    def _arrive(self, message: str) -> None:
        self._name = ""
        if asked := dict(parse_qsl(str(json.loads(message).get("query", "")))).get("game"):
            try:
                rules = game(asked)
            except Refusal:  # the table says what is wrong with the link
                return
            ours = type(rules).__module__.startswith("cardlab.")
            if not ours and rules.name in plug_ins() and own_part(type(rules), "walkthrough"):
                self._name = rules.name

    def _begin(self) -> None:
        self._tutorial = Tutorial(walkthrough(str(self._name)), self._seed, self._pace)

    def draw(self) -> Node:
        if self._name is None:
            note: dict[str, Any] = {"hidden": True, "data_table": "tutorial", "data_any_turn": True}
            return el("span", key="visit", on_visit=self._arrive, **note)
        return el("div", self._name and button(f"Learn {game(self._name).title}", self._begin))

    def describe(self) -> dict[str, Any]:
        return self._tutorial.describe() if self._tutorial else super().describe()

    def handle(self, message: object) -> Download | None:
        return self._tutorial.handle(message) if self._tutorial else super().handle(message)
