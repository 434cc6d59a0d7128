"""A walk-through."""

from typing import Any

from cardlab.engine import Game
from cardlab.games.walkthroughs import walkthrough
from cardlab.pages.hosting import show
from cardlab.screens.tutorial.tutorial import Tutorial


def tutorial(name: str | Game[Any] = "cube", *, seed: int | None = None, pace: float = 1) -> Any:
    """Learn a game's rules by playing it, or learn the cube deck with `tutorial("cube")`.

    `seed` fixes the closing questions and game. `pace` multiplies the computer's pauses.
    """
    return show(lambda: Tutorial(walkthrough(name), seed, pace))
