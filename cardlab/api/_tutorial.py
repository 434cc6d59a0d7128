"""A walk-through."""

from functools import partial
from typing import Any

from cardlab.api._linked_tutorial import LinkedTutorial
from cardlab.games import game
from cardlab.games.walkthroughs import walkthrough
from cardlab.lessons.hosting import show
from cardlab.screens.tutorial.tutorial import Tutorial
from cardlab.screens.tutorial.walkthrough import AnyGame, Walkthrough


def tutorial(
    name: AnyGame | Walkthrough | None = "cube", *, seed: int | None = None, pace: float = 1
) -> Any:
    """Learn a game's rules by playing it, or learn the cube deck with `tutorial("cube")`.

    `seed` fixes the closing questions and game. `pace` multiplies the computer's pauses.
    It also takes a `Walkthrough`. With None, it offers that of another package's game, if the
    link to the app's play page names one.
    """
    steps = None if name is None else walkthrough(name)
    make = LinkedTutorial if steps is None else partial(Tutorial, steps)
    title = (steps.title or game(steps.game).title) if steps else ""
    return show(
        lambda seed=seed: make(seed, pace), kind="tutorial", title=title, takes_seed=seed is None
    )
