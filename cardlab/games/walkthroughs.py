"""Finds a walk-through: a game's, or the one that introduces the cube deck."""

from typing import Any

from cardlab.engine import Game
from cardlab.engine.registry import GAMES, game, part_of
from cardlab.screens.tutorial.walkthrough import Walkthrough
from cardlab.ui.refusal import Refusal
from cardlab.ui.wording import unknown

CUBE_DECK = "cube"


def walkthrough(name: str | Game[Any] | type[Game[Any]]) -> Walkthrough:
    if str(name).strip().casefold() in (CUBE_DECK, "cube-deck", "cube deck", "deck"):
        from cardlab.games._cube_walkthrough import WALKTHROUGH

        return WALKTHROUGH
    try:
        rules = game(name)
    except ValueError:
        raise Refusal(unknown("tutorial", name, (CUBE_DECK, *GAMES))) from None
    # Not inherited: it would teach the rules of another game.
    found: Walkthrough | None = part_of(rules, "walkthrough", inherited=False)
    if found is None:
        table = f'cl.play("{rules.name}")'
        raise Refusal(f'"{rules.name}" has no tutorial. Learn it at its table: {table}.')
    return found
