"""For a game with no rules of thumb of its own: imagine a few endings for each move."""

from random import Random
from typing import Any

from cardlab.bots.choosing import best
from cardlab.engine import Move, State, View, pick, shuffled
from cardlab.engine.faults import explain

TIPS = ("Imagine a few ways that the game could go after each move, and pick the best.",)

_GUESSES = 8
_MOST_MOVES_WEIGHED = 20
_LOOK_AHEAD = 40  # moves


def choose(view: View[Any], rng: Random) -> Move:
    moves = shuffled(view.moves(), rng)[:_MOST_MOVES_WEIGHED]
    if len(moves) == 1:
        return moves[0]
    guesses = [view.sample(rng) for _ in range(_GUESSES)]

    def worth(move: Move) -> tuple[float, ...]:
        ends = [_outcome(guess.play(move), view.position.seat, rng) for guess in guesses]
        return tuple(map(sum, zip(*ends, strict=True)))

    return best(moves, worth, rng)


def _outcome(state: State[Any], seat: int, rng: Random) -> tuple[float, float]:
    """A seat's share of the win, and its lead in points, after some random play."""
    try:
        for _ in range(_LOOK_AHEAD):
            if state.over:
                break
            state = state.play(pick(state.moves(), rng))
        others = [score for each, score in enumerate(state.scores) if each != seat]
        share = 1 / len(state.winners) if seat in state.winners else 0
        return share, state.scores[seat] - max(others, default=0)
    except Exception as error:
        explain(error, state.game, state.position)
