"""Any text gives a move or a game, or else a clear refusal."""

import json
from random import Random

import pytest

import cardlab as cl
from tests.engine.mangling import mangled_move, mangled_save, positions, try_a_move, try_a_save

every_game = pytest.mark.parametrize("name", list(cl.GAMES))


@every_game
def test_damaged_moves(name):
    rng, states = Random(1), positions(cl.game(name), 1)[:40]
    for state in rng.choices(states, k=150):
        try_a_move(state, mangled_move(state, rng))


@every_game
def test_damaged_saves(name):
    rng, states = Random(1), positions(cl.game(name), 1)[:12]
    for state in rng.choices(states, k=40):
        try_a_save(mangled_save(state, rng))


@every_game
def test_a_move_of_great_length_is_refused_unread(name):
    state, move = cl.game(name).deal(1), "A" * 900_000
    limit = "at most 1,000 characters"
    with pytest.raises(cl.BadSave, match=limit):
        cl.loads(json.dumps(json.loads(cl.dumps(state)) | {"moves": [move]}))
    with pytest.raises(cl.IllegalMove, match=limit):
        state.play(move)
    with pytest.raises(cl.IllegalMove, match=limit):
        state.game.read(state.position, move)
    assert limit in state.view(state.player).why_not(move)
