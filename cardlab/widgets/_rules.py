"""A game's rules, in a notebook."""

from typing import Any

from cardlab.engine import Game
from cardlab.games import game as find_game
from cardlab.screens.table.rules_sheet import RulesSheet
from cardlab.widgets._host import Host


def rules(game: str | Game[Any] | type[Game[Any]]) -> Host:
    """A game's rules on one page, with a button that prints them."""
    return Host(RulesSheet(find_game(game)))
