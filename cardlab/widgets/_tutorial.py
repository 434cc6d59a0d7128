"""A walk-through, in a notebook."""

from typing import Any

from cardlab.engine import Game
from cardlab.games.walkthroughs import walkthrough
from cardlab.screens.tutorial.tutorial import Tutorial
from cardlab.widgets._host import Host


def tutorial(name: str | Game[Any] = "cube", *, seed: int | None = None, pace: float = 1) -> Host:
    """Learn a game's rules by playing it, or learn the cube deck with `tutorial("cube")`.

    `seed` fixes the closing questions and game. `pace` multiplies the computer's pauses.
    """
    return Host(Tutorial(walkthrough(name), seed, pace))
