"""The way in to the walk-through of a game that has no page of its own."""

import json
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl

from cardlab.engine.registry import game, own_part, plug_ins
from cardlab.games.walkthroughs import walkthrough
from cardlab.screens.links import asking_where
from cardlab.screens.tutorial.tutorial import Tutorial
from cardlab.text.refusal import Refusal
from cardlab.ui.nodes import Node, button, el
from cardlab.ui.screen import Download, Screen


class LinkedTutorial(Screen):
    """Shows nothing, unless the page's link names an installed game with a walk-through."""

    def __init__(self, seed: int | None, pace: float) -> None:
        super().__init__()
        self._seed, self._pace = seed, pace
        self._name: str | None = None  # until the browser has told of its visit
        self._tutorial: Tutorial | None = None
        self._kept: Any = None  # it waits for the link to say which walk-through this is

    def keep(self) -> Any:
        return (self._tutorial and self._tutorial.keep()) or self._kept

    def restore(self, kept: Any) -> None:
        self._kept = kept
        self._carry_on()

    def _carry_on(self) -> None:
        if self._name and self._kept:
            tutorial = Tutorial(walkthrough(self._name), self._seed, self._pace)
            with suppress(ValueError, TypeError, LookupError):  # it was another game's
                tutorial.restore(self._kept)
                self._tutorial = tutorial

    def _arrive(self, message: str) -> None:
        self._name = ""
        page = json.loads(message)
        if asked := page.get("alone") and dict(parse_qsl(str(page.get("query", "")))).get("game"):
            try:
                rules = game(asked)
            except Refusal:  # the table says what is wrong with the link
                return
            ours = type(rules).__module__.startswith("cardlab.")
            if not ours and rules.name in plug_ins() and own_part(type(rules), "walkthrough"):
                self._name = rules.name
                self._carry_on()

    def _begin(self) -> None:
        self._tutorial = Tutorial(walkthrough(str(self._name)), self._seed, self._pace)

    def draw(self) -> Node:
        if self._name is None:
            return asking_where("tutorial", self._arrive)
        return el("div", self._name and button(f"Learn {game(self._name).title}", self._begin))

    def describe(self) -> dict[str, Any]:
        return self._tutorial.describe() if self._tutorial else super().describe()

    def handle(self, message: object) -> Download | None:
        return self._tutorial.handle(message) if self._tutorial else super().handle(message)
