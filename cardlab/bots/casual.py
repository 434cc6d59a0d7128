"""The casual bot: a game's own rules of thumb, or else a short look ahead."""

from random import Random
from typing import Any

from cardlab.bots import look_ahead
from cardlab.engine import Game, Move, View
from cardlab.engine.registry import part_of


def casual_move(view: View[Any], rng: Random) -> Move:
    move: Move = (part_of(view.game, "casual") or look_ahead.choose)(view, rng)
    return move


def tips(game: Game[Any]) -> tuple[str, ...]:
    """What the casual bot does, in words."""
    return tuple(part_of(game, "tips") or look_ahead.TIPS)
