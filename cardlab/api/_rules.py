"""A game's rules."""

from functools import partial
from typing import Any

from cardlab.engine import Game
from cardlab.games import game as find_game
from cardlab.lessons.hosting import show
from cardlab.screens.table.rules_sheet import RulesSheet


def rules(game: str | Game[Any] | type[Game[Any]]) -> Any:
    """A game's rules on one page, with a button that prints them."""
    return show(partial(RulesSheet, find_game(game)), kind="rules")
