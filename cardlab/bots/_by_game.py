"""Finds what a bot knows about one game."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any

from cardlab.engine import Game


def module_for(game: Game[Any], bot_package: str) -> ModuleType:
    """The bot's file that is named like the game's rules file, or else its `_any_game`."""
    return _module_for(type(game).__module__, bot_package)


@cache
def _module_for(rules_module: str, bot_package: str) -> ModuleType:
    package, _, file = rules_module.rpartition(".")
    own = package == "cardlab.games" and find_spec(f"{bot_package}.{file}")
    return import_module(f"{bot_package}.{file if own else '_any_game'}")
