"""Random play through the public API, beside OpenSpiel's Python games in the same run."""

import statistics
import time
from collections.abc import Callable
from functools import partial
from itertools import count
from random import Random
from typing import Any

import open_spiel.python.games  # noqa: F401 (importing registers them)
import pyspiel

import cardlab as cl

TARGET = 150_000
HELD_TO_TARGET = ("cubic-battle", "triads", "hipparchus", "pass-pass", "short-zoot-suit")
PEERS = ("python_kuhn_poker", "python_liars_poker", "python_block_dominoes", "python_tic_tac_toe")
ROUNDS = 7
SECONDS = 0.25
seeds = count()


def play_ours(game: cl.Game[Any], rng: Random) -> int:
    state, moves = game.deal(next(seeds)), 0
    while not state.over:
        state = state.play(rng.choice(state.moves()))
        moves += 1
    return moves


def play_theirs(game: Any, rng: Random) -> int:
    """OpenSpiel deals a card at a time, and each of those counts as a move. Our deals do not."""
    state, moves = game.new_initial_state(), 0
    while not state.is_terminal():
        state.apply_action(rng.choice(state.legal_actions()))
        moves += 1
    return moves


def rate(play: Callable[[Random], int]) -> float:
    rng, moves, start = Random(1), 0, time.process_time()
    while (spent := time.process_time() - start) < SECONDS:
        moves += sum(play(rng) for _ in range(5))
    return moves / spent


if __name__ == "__main__":
    players = {name: partial(play_theirs, pyspiel.load_game(name)) for name in PEERS}
    players |= {name: partial(play_ours, game) for name, game in cl.GAMES.items()}
    # Taking turns spreads the machine's noise over every game alike.
    rounds = [{name: rate(play) for name, play in players.items()} for _ in range(ROUNDS)]
    rates = {name: statistics.median(each[name] for each in rounds) for name in players}
    peer = statistics.median(rates[name] for name in PEERS)
    print(f"{'random play':<24}{'moves/s':>9}  × the median of OpenSpiel's")
    for name, speed in rates.items():
        verdict = f"target {TARGET:,}: {'met' if speed >= TARGET else 'MISSED'}"
        print(f"{name:<24}{speed:>9,.0f}  {speed / peer:<7.3g}{verdict * (name in HELD_TO_TARGET)}")
