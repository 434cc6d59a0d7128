"""Each game's own layout, in a file named like its rules file. A game may do without."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any, cast

from cardlab.engine import Game
from cardlab.screens._layout import Layout


def layout_for(game: Game[Any]) -> type[Layout[Any]]:
    # A user's variation on one of our games gets the plain layout: ours might misreport it.
    package, _, file = type(game).__module__.rpartition(".")
    if package == "cardlab.games" and find_spec(f"{__name__}.{file}"):
        for value in vars(import_module(f"{__name__}.{file}")).values():
            is_layout = isinstance(value, type) and issubclass(value, Layout)
            if is_layout and value.game_name == game.name:
                return cast(type[Layout[Any]], value)
    return Layout
