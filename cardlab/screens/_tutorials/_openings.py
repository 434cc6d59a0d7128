"""Questions early in a fresh deal, for games that are too slow to play to the end."""

from collections.abc import Callable
from random import Random

from cardlab.bots import bot
from cardlab.engine import pick
from cardlab.screens._tutorials._steps import AnyState, Ask, Check, Stacked

_MOST_DEALS = 200


def from_opening(
    name: str, make: Callable[[AnyState, Random], Ask | None], moves: int = 0
) -> Check:
    """A question once the casual bot has made this many moves. `make` may pass a deal by."""

    def check(rng: Random) -> tuple[AnyState, Ask]:
        for _ in range(_MOST_DEALS):
            seed = pick(range(1_000_000), rng)
            state, player = Stacked(seed=seed).of(name), bot("casual", seed)
            while len(state.history) < moves and not state.over:
                state = state.play(player(state.view(state.player)))
            if not state.over and (question := make(state, rng)):
                return state, question
        raise ValueError("No position turned up to ask about. Skip this question.")

    return check
