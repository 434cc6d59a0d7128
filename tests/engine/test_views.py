import pickle

import pytest

from cardlab.cards import Hidden
from tests.engine.toys import COLOURS, HighCard, Stash
from tests.games.support import played

HANDS = ["Red 1", "Red 2", "Red 3", "Blue 6", "Blue 1", "Blue 2", "Blue 3", "Red 6"]
START = Stash().deal(seed=987654, shuffles=[[*HANDS, ...], ["Red 3", "Red 1", "Red 2"]])
STASHED = played(START, "stash Red 2", "stash Blue 1", "stash Red 1", "stash Blue 2", "stash Red 3")


def test_all_that_a_seat_is_told():
    assert STASHED.view(1).to_dict() == {
        "game": "stash",
        "options": {},
        "seat": 1,
        "player": 1,
        "over": False,
        "scores": [0, 0],
        "winners": [],
        "hand": ["Blue 3", "Red 6"],
        "moves": ["stash Blue 3", "stash Red 6"],
        "history": [
            {"seat": 0, "move": "stash"},
            {"seat": 1, "move": "stash Blue 1"},
            {"seat": 0, "move": "stash"},
            {"seat": 1, "move": "stash Blue 2"},
            {"seat": 0, "move": "stash"},
        ],
        "position": {
            "player": 1,
            "scores": [0, 0],
            "hands": [["?Blue"], ["Blue 3", "Red 6"]],
            "stashes": [["?", "?", "?"], ["Blue 1", "Blue 2"]],
            "stock": ["?", "?", "?", "?"],
            "shown": [],
        },
    }


def test_a_watcher_sees_only_backs():
    view = START.view(None)
    assert (view.hand, view.moves(), view.unseen) == ((), (), tuple(COLOURS))
    assert [card.back for card in view.position.hands[0]] == ["Red", "Red", "Red", "Blue"]
    assert {type(card) for hand in view.position.hands for card in hand} == {Hidden}


def test_an_owner_knows_the_cards_in_their_stock_but_not_the_order():
    assert STASHED.position.stashes[0] == COLOURS.cards(["Red 3", "Red 1", "Red 2"])
    assert STASHED.view(0).position.stashes[0] == COLOURS.cards(["Red 1", "Red 2", "Red 3"])


def test_a_secret_move_is_disguised_only_in_other_views():
    state = START.play("stash Red 2")
    assert state.history == state.view(0).history == ((0, "stash Red 2"),)
    assert state.view(1).history == state.view(None).history == ((0, "stash"),)
    assert state.view(1).history[0].move.cards == ()


def test_no_secret_can_be_reached_from_a_view():
    everything = pickle.dumps(STASHED.view(1))
    assert b"Blue 3" in everything
    for secret in (b"Red 1", b"Blue 6", b"Deal", (987654).to_bytes(4, "little")):
        assert secret not in everything


def test_only_the_mover_has_moves():
    assert START.view(1).moves() == ()
    assert START.view(1).why_not("stash Blue 1") == "It is not your turn."
    assert START.view(0).why_not("stash Red 1") is None


def test_a_view_draws_only_what_it_may_see():
    view = HighCard().deal(shuffles=["J1R J2R J3R K3S ..."]).view(0)
    assert repr(view) == "<High Card seen by seat 0: hand [J1R J2R J3R], scores [0, 0]>"
    assert "Jack 1 of Rock" in view._repr_html_()
    assert "King" not in view._repr_html_()


@pytest.mark.parametrize("seat", [2, -1, "0"])
def test_there_is_no_view_from_a_seat_that_is_not_there(seat):
    with pytest.raises(ValueError, match="Seats run from 0 to 1"):
        START.view(seat)
