from collections import Counter

import pytest

import cardlab as cl
from cardlab.bots import BOTS
from tests.games.support import playout

GAME = cl.game("cubic-battle")
START = GAME.deal(seed=7)


def game_played_by(player, game=GAME):
    state = game.deal(seed=7)
    while not state.over:
        move = player(state.view(state.player))
        assert move in state.moves()
        state = state.play(move)
    return state


@pytest.mark.parametrize("name", BOTS)
def test_a_bot_with_a_seed_plays_the_same_legal_game_every_time(name):
    assert game_played_by(cl.bot(name, seed=1)) == game_played_by(cl.bot(name, seed=1))


def test_another_seed_plays_another_game():
    assert game_played_by(cl.bot("random", seed=1)) != game_played_by(cl.bot("random", seed=2))


def test_the_random_bot_has_no_favourite_move():
    player, view = cl.bot("random", seed=1), START.view(0)
    chosen = Counter(player(view) for _ in range(7_000))
    assert chosen == pytest.approx(dict.fromkeys(view.moves(), 1_000), abs=120)  # 4 deviations


def test_a_bots_name_may_be_in_any_case():
    assert repr(cl.bot(" Random ")) == "bot('random')"


def test_an_unknown_bot_gets_the_nearest():
    with pytest.raises(ValueError, match=r'no bot called "randon". Did you mean "random"'):
        cl.bot("randon")


@pytest.mark.parametrize(
    ("given", "error", "message"),
    [
        (START, TypeError, "a view, not the state"),
        (START.view(1), ValueError, "Seat 0 is to move"),
        (START.view(None), ValueError, "Seat 0 is to move"),
        (playout(GAME, 1)[-1].view(0), ValueError, "game is over"),
    ],
)
def test_a_bot_needs_the_movers_view(given, error, message):
    with pytest.raises(error, match=message):
        cl.bot("random")(given)
