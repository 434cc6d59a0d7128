"""Finds a walk-through: a game's, or the one that introduces the cube deck."""

from cardlab.engine.registry import GAMES, broken_plug_ins, game, own_part
from cardlab.screens.tutorial.walkthrough import AnyGame, Walkthrough
from cardlab.text.refusal import Refusal
from cardlab.text.wording import unknown

CUBE_DECK = "cube"


def walkthrough(name: AnyGame | Walkthrough) -> Walkthrough:
    if isinstance(name, Walkthrough):
        return name
    if str(name).strip().casefold() in (CUBE_DECK, "cube-deck", "cube deck", "deck"):
        from cardlab.games._cube_walkthrough import WALKTHROUGH

        return WALKTHROUGH
    try:
        rules = game(name)
    except Refusal:
        broken = broken_plug_ins().get(str(name))
        raise Refusal(broken or unknown("tutorial", name, (CUBE_DECK, *GAMES))) from None
    # Not inherited: it would teach the rules of another game.
    found: Walkthrough | None = own_part(type(rules), "walkthrough")
    if found is None:
        table = f'cl.play("{rules.name}")'
        raise Refusal(f'"{rules.name}" has no tutorial. Learn it at its table: {table}.')
    return found
