"""The casual bot: rules of thumb for each game, in a file named like its rules file.

Each file has `choose(view, rng)`, and `TIPS`, which say in words what it does.
"""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from random import Random
from types import ModuleType
from typing import Any, cast

from cardlab.engine import Game, Move, View


def casual_move(view: View[Any], rng: Random) -> Move:
    return cast(Move, _habits(type(view.game).__module__).choose(view, rng))


def tips(game: Game[Any]) -> tuple[str, ...]:
    return tuple(_habits(type(game).__module__).TIPS)


@cache
def _habits(rules_module: str) -> ModuleType:
    package, _, file = rules_module.rpartition(".")
    own = package == "cardlab.games" and find_spec(f"{__name__}.{file}")
    return import_module(f"{__name__}.{file if own else '_any_game'}")
