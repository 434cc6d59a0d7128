"""A game's rules on one page."""

from typing import Any

from cardlab.bots.casual import tips
from cardlab.engine import Game, House
from cardlab.ui.nodes import Node, el
from cardlab.ui.pieces import print_button
from cardlab.ui.screen import Screen


class RulesSheet(Screen):
    def __init__(self, game: Game[Any]) -> None:
        super().__init__()
        self._game = game

    def draw(self) -> Node:
        top = el(".cl-on-paper", el("h3", self._game.title), el("p", self._game.summary), el("br"))
        sheet = el(".cl-rules-sheet", top, rules_page(self._game))
        return el("div", sheet, print_button("Print the rules", ".cl-rules-sheet"))


def rules_page(game: Game[Any]) -> Node:
    lines = [
        el("li", rule, isinstance(rule, House) and [" ", el("span.cl-house", "House ruling")])
        for rule in game.rules
    ]
    return el(
        ".cl-rules",
        el("ul", lines) if lines else el("p", game.summary or "This game lists no rules."),
        bool(game.house_rulings)
        and el("p.cl-fine", "A house ruling is our own, made where the original leaves a gap."),
        game.credit and el("p.cl-fine", game.credit),
    )


def tips_page(game: Game[Any]) -> Node:
    return el(
        ".cl-rules",
        el("ul", [el("li", tip) for tip in tips(game)]),
        el("p.cl-fine", "This is how the casual bot plays. You can do better."),
    )
