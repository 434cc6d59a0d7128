import re

import pytest

from cardlab.screens.table.table import Table
from tests.games.bludgeon.test_rules import THREE, TWO, after, bludgeon
from tests.games.support import playout
from tests.screens.support import Visitor, attribute, name_of


def cards(visitor, within):
    return [name_of(n) for n in visitor.nodes(within) if attribute(n, "class") == "cl-card"]


def test_the_pot_and_each_seats_stake_and_last_move_are_shown():
    visitor = Visitor(Table(after(THREE, "check, bet, fold")))
    assert visitor.text("cl-bludgeon-pot").startswith("Pot: 4 points")
    assert visitor.text("cl-score") == "put in 2 put in 1 put in 1"
    assert visitor.text("cl-bludgeon-last") == "Bet Folded Checked"


def test_the_buttons_say_what_answering_puts_in():
    visitor = Visitor(Table(after(THREE, "check, bet, call")))
    assert [*map(name_of, visitor.enabled())] == ["Call (put in 1)", "Raise (put in 2)", "Fold"]


def test_a_second_raise_can_be_clicked_and_gives_the_rule():
    visitor = Visitor(Table(after(THREE, "check, bet, raise")))
    assert [*map(name_of, visitor.enabled())] == ["Call (put in 2)", "Fold"]
    visitor.click("Raise")
    assert "only one raise" in visitor.text("cl-refusal")


@pytest.mark.parametrize(
    ("seats", "worth", "risk"),
    [
        (["person", "casual"], 10, "6 of the 23 unseen cards would make you bust."),
        (["casual", "person"], 6, "No single card can make you bust."),
    ],
)
def test_your_own_value_is_set_against_thirteen(seats, worth, risk):
    gauge = Visitor(Table(TWO, seats)).text("cl-bludgeon-gauge")
    assert gauge.startswith(f"Your hand is worth {worth} ")
    assert gauge.endswith(f"13 bust {risk}")


def test_a_player_who_has_folded_is_offered_no_moves():
    visitor = Visitor(Table(after(THREE, "check, bet, call, fold")))
    assert visitor.offering("click", "cl-felt") == []
    assert "You have folded" in visitor.text("cl-bludgeon-gauge")


def test_the_showdown_turns_up_and_totals_every_hand_still_in():
    state = bludgeon("3331", "1122", "2222", stock="3")
    visitor = Visitor(Table(after(state, "bet, call, fold, hit")))
    showdown = visitor.text("cl-bludgeon-showdown")
    assert "3+3+3+1+3 = 13, bust Won 0, put in 2: −2" in showdown
    assert "1+1+2+2 = 6 Won 5, put in 2: +3" in showdown
    assert "Folded Won 0, put in 1: −1" in showdown
    assert cards(visitor, "cl-bludgeon-showdown").count("Face-down card") == 4


def test_a_winner_by_folding_keeps_their_cards_secret():
    visitor = Visitor(Table(after(TWO, "check, bet, fold")))
    assert "Not shown" in visitor.text("cl-bludgeon-showdown")
    assert visitor.text("cl-result") == "Computer took the pot of 3 points. Everyone else folded."


def test_a_split_pot_says_who_got_the_odd_point():
    visitor = Visitor(Table(after(bludgeon("3311", "1111", "2222"), "bet, fold, call, lay down")))
    assert visitor.text("cl-result").startswith("You and Computer 3 split the pot of 5 points.")
    assert "The odd point went to you" in visitor.text("cl-result")
    assert visitor.text("cl-verdict") == "You and Computer 3 shared the win!"


def test_without_betting_the_table_has_no_pot():
    for state in playout(TWO.game.with_options(betting=False), 1):
        assert not re.search(r"pot|put in", Visitor(Table(state)).text("cl-felt"), re.IGNORECASE)


def test_the_table_speaks_of_points_and_never_of_money():
    for seed in range(5):
        for state in playout(THREE.game, seed):
            words = Visitor(Table(state)).text("cl-table").replace("points, never money", "")
            assert not re.search(
                r"money|cash|chip|coin|\bpa(y|id)|cost|[$£€]", words, re.IGNORECASE
            )
