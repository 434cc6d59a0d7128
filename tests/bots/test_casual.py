"""The casual bot, in every game and in one that it has never seen."""

import pytest

import cardlab as cl
from cardlab.bots.casual import GENERAL_TIPS, look_ahead, tips
from cardlab.games.cubic_battle.rules import CubicBattle
from tests.games.support import variant_id, variants


@pytest.mark.parametrize("game", variants(), ids=variant_id)
def test_it_plays_legal_moves_and_repeats_from_a_seed(game):
    assert cl.match(game, ["casual"], games=2, seed=1) == cl.match(game, ["casual"], 2, 1)
    assert tips(game) != GENERAL_TIPS


@pytest.mark.usefixtures("own_registry")
def test_it_beats_random_in_a_game_that_has_no_rules_of_thumb():
    class Unheard(CubicBattle):
        pass

    cl.register(Unheard, casual=look_ahead, tips=GENERAL_TIPS)
    assert tips(Unheard()) == GENERAL_TIPS
    casual, random = cl.match(Unheard, ["casual", "random"], games=60, seed=1)
    assert casual.interval().low > random.interval().high


# A small edge takes many games to show. In Triads there is none to be had against random players.
GAMES_NEEDED = {name: 240 for name in cl.GAMES if name != "triads"}
GAMES_NEEDED |= {"top-that": 600, "crossword-solitaire": 300}


@pytest.mark.parametrize(
    "name",
    [pytest.param(n, marks=pytest.mark.full) if "crossword" in n else n for n in GAMES_NEEDED],
)
def test_it_beats_random_and_can_be_beaten(name):
    game = cl.game(name)
    game = game.with_options(rounds=1) if "rounds" in game.offers else game
    casual, random = cl.match(game, ["casual", "random"], GAMES_NEEDED[name], seed=1).records[:2]
    assert casual.interval().low > random.interval().high
    assert casual.losses > 0
