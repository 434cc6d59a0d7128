"""The casual bot: rules of thumb for each game, in a file named like its rules file.

Each file has `choose(view, rng)`, and `TIPS`, which say in words what it does.
"""

from random import Random
from typing import Any, cast

from cardlab.bots._by_game import module_for
from cardlab.engine import Game, Move, View


def casual_move(view: View[Any], rng: Random) -> Move:
    return cast(Move, module_for(view.game, __name__).choose(view, rng))


def tips(game: Game[Any]) -> tuple[str, ...]:
    return tuple(module_for(game, __name__).TIPS)
