"""The casual bot: a game's own rules of thumb, or else a short look ahead."""

from inspect import signature
from random import Random
from typing import Any

from cardlab.bots.reasoning import best
from cardlab.engine import Game, Move, State, View, pick, shuffled
from cardlab.engine.faults import explain
from cardlab.engine.registry import changes, part_of

GENERAL_TIPS = ("Imagine a few ways that the game could go after each move, and pick the best.",)
_GUESSES = 8
_MOST_MOVES_WEIGHED = 20
_LOOK_AHEAD = 40  # moves


def look_ahead(view: View[Any], rng: Random) -> Move:
    """For a game with no rules of thumb of its own: imagine a few endings for each move."""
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


def by_rules_of_thumb(choose: Any, view: View[Any], rng: Random) -> object:
    """An ordinary bot takes only the view, even if it has other arguments with defaults."""
    if "rng" in (call := signature(choose)).parameters:
        return choose(view, rng=rng)
    try:
        call.bind(view)
    except TypeError:
        return choose(view, rng)
    return choose(view)


def tips(game: Game[Any]) -> tuple[str, ...]:
    """What the casual bot does, in words. Tips for other rules could mislead."""
    return tuple((not changes(game, "tips") and part_of(game, "tips")) or GENERAL_TIPS)
