"""The contract, for every game and option. To run one game's share: pytest -k top-that."""

import json
import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cardlab as cl
from cardlab.testing import check_game, contract
from tests.games.support import fingerprints, playout, variant_id, variants

pytestmark = pytest.mark.parametrize("game", variants(), ids=variant_id)


def holds(check, games):
    """A test that the check passes on this many games of each variant."""

    @settings(max_examples=games)
    @given(seed=st.integers(0, 999_999))
    def test(game, seed):
        check(game, seed)

    return test


test_no_card_is_made_or_lost = holds(contract.no_card_is_made_or_lost, games=8)
test_the_game_ends = holds(contract.the_game_ends, games=12)
test_every_listed_move_plays_and_reads_back = holds(
    contract.every_listed_move_plays_and_reads_back, games=4
)
test_an_illegal_move_is_refused_with_a_reason = holds(
    contract.an_illegal_move_is_refused_with_a_reason, games=4
)
test_a_seed_gives_one_game = holds(contract.a_seed_gives_one_game, games=2)
test_a_saved_game_loads_equal = holds(contract.a_saved_game_loads_equal, games=3)
test_hidden_cards_do_not_change_a_view = holds(contract.hidden_cards_do_not_change_a_view, games=4)
test_undealt_cards_do_not_change_a_view = holds(
    contract.undealt_cards_do_not_change_a_view, games=3
)
test_a_sample_looks_the_same_and_plays_on = holds(
    contract.a_sample_looks_the_same_and_plays_on, games=4
)
test_the_true_cards_fit_the_clues = holds(contract.the_true_cards_fit_the_clues, games=6)
test_a_view_is_json_and_names_no_hidden_card = holds(
    contract.a_view_is_json_and_names_no_hidden_card, games=4
)
test_states_are_immutable_and_hashable = holds(contract.states_are_immutable_and_hashable, games=2)


@pytest.fixture(scope="module")
def here_and_elsewhere():
    code = "import json, tests.games.support as s; print(json.dumps(s.fingerprints()))"
    hash_seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    elsewhere = subprocess.run(
        [sys.executable, "-c", code],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTHONHASHSEED": hash_seed},
        stdout=subprocess.PIPE,
        check=True,
    )
    return fingerprints(), json.loads(elsewhere.stdout)


def test_a_seed_gives_the_same_game_in_another_process(game, here_and_elsewhere):
    here, elsewhere = here_and_elsewhere
    assert here[variant_id(game)] == elsewhere[variant_id(game)]


def test_it_describes_itself(game):
    for field in ("title", "summary", "teaches", "credit"):
        assert getattr(game, field).strip(), f"it has no {field}"
    assert isinstance(game.rules, tuple)
    assert game.rules
    assert all(rule.strip() for rule in game.rules)
    assert game.minutes > 0


def test_a_state_pickles_and_cannot_be_changed(game):
    states = playout(game, 1)
    for state in (states[0], states[len(states) // 2], states[-1]):
        assert len({state, pickle.loads(pickle.dumps(state))}) == 1
        for thing in (state, state.position, state.view(state.player)):
            with pytest.raises(AttributeError):
                thing.scores = ()


@pytest.mark.full
def test_it_passes_check_game(game):
    check_game(game, seed=1)


def test_it_is_found_by_name_and_by_title(game):
    assert cl.game(game.name, **game.options) == cl.game(game.title, **game.options) == game
