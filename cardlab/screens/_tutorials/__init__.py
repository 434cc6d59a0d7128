"""Each game's walk-through, as data, in a file named like its rules file."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any, cast

from cardlab._wording import unknown
from cardlab.engine import Game
from cardlab.games import game
from cardlab.games._registry import BUILT_IN
from cardlab.screens._tutorials._steps import Walkthrough

CUBE_DECK = "cube"
NAMES = (CUBE_DECK, *BUILT_IN)


def walkthrough(name: str | Game[Any]) -> Walkthrough:
    if str(name).strip().casefold() in (CUBE_DECK, "cube-deck", "cube deck", "deck"):
        name = CUBE_DECK
    else:
        try:
            name = game(name).name
        except ValueError:
            raise ValueError(unknown("tutorial", name, NAMES)) from None
    module = f"{__name__}.{name.replace('-', '_')}"
    if name not in NAMES or not find_spec(module):
        raise ValueError(f'"{name}" has no tutorial. Learn it at its table: cl.play("{name}").')
    return cast(Walkthrough, import_module(module).WALKTHROUGH)
