"""Random ways through a game, for the checks to look at."""

from random import Random
from typing import Any

from cardlab.engine import Game, State, pick

MOST_MOVES = 5_000


def require(holds: object, fault: str) -> None:
    """Like assert, which `python -O` would leave out."""
    if not holds:
        raise AssertionError(fault)


def variants_of(game: Game[Any]) -> list[Game[Any]]:
    """A game as it comes, and again with each other choice of each option."""
    others = [
        game.with_options(**{name: choice})
        for name, offer in game.offers.items()
        for choice in offer.choices
        if choice != game.options[name]
    ]
    return [game, *others]


def playout(game: Game[Any], seed: int) -> list[State[Any]]:
    """Every state of one game played at random, from the deal to the end."""
    return play_on(game.deal(seed=seed), Random(seed))


def play_on(state: State[Any], rng: Random) -> list[State[Any]]:
    """This state and all that follow it under random play."""
    states = [state]
    while not state.over:
        require(state.moves(), "the game is stuck: it is not over, but has no moves")
        require(len(states) <= MOST_MOVES, f"the game has not ended after {MOST_MOVES} moves")
        state = state.play(pick(state.moves(), rng))
        states.append(state)
    return states


def played(now: State[Any], *moves: str) -> State[Any]:
    for move in moves:
        now = now.play(move)
    return now
