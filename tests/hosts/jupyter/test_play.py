"""The controls around the table."""

import json
import subprocess
import sys

import pytest
from ipywidgets.widgets.widget import _instances

import cardlab as cl
from tests.screens.support import Visitor, attribute
from tests.screens.table.menus import pick, picked


class InNotebook:
    """A widget as a Visitor needs it: messages go in, and descriptions come out."""

    def __init__(self, widget):
        self.widget = widget

    def describe(self):
        return self.widget.description

    def handle(self, message):
        self.widget._handle_custom_msg(message, [])


def at(table):
    return Visitor(InNotebook(table))


def sent(table):
    return json.dumps(table.description, ensure_ascii=False)


def act(table, key, event="click", value=None):
    at(table).send({"key": key}, event, value)


def move(table):
    if table.state.player == 0:
        act(table, f"card {table.state.moves()[0]}")
    else:
        act(table, "timer", "timer")


def test_a_hundred_games_make_no_new_widgets():
    table = cl.play("cubic-battle")
    widgets = set(_instances)
    for number in range(100):
        for _ in range(14):
            move(table)
        assert table.state.over
        if number % 2:
            at(table).click("New game")
        else:
            act(table, "menu Order", "change", str(number // 2 % 6))
        assert table.state.history == ()
    assert set(_instances) <= widgets


def test_closed_tables_leave_no_widgets():
    widgets = set(_instances)
    tables = [cl.play("triads") for _ in range(10)]
    assert repr(tables[0]) == "<A table for Triads>"
    for table in tables:
        table.close()
    assert set(_instances) <= widgets


def test_no_trait_holds_a_hidden_card():
    table = cl.play("cubic-battle", seed=7)
    widgets = [table, table.layout]
    everything = json.dumps([each.get_state() for each in widgets]) + repr(table)
    position = table.state.position
    assert all(card.label in everything for card in position.hands[0])
    for card in position.hands[1] + position.stock:
        assert card.label not in everything
        assert card.name not in everything
        assert json.dumps(card._picture()) not in everything


@pytest.mark.parametrize("typed", ["12345", " Deal 12345 ", "#12,345"])
def test_a_deal_number_reproduces_the_deal(typed):
    table = cl.play("cubic-battle")
    act(table, "Deal number", "change", typed)
    at(table).click("New game")
    assert table.state == cl.game("cubic-battle").deal(12345)
    move(table)
    at(table).click("New game")
    assert table.state.seed != 12345


def test_a_bad_deal_number_keeps_the_game():
    table = cl.play("cubic-battle", seed=7)
    act(table, "Deal number", "change", "seven")
    at(table).click("New game")
    assert table.state.seed == 7
    assert "is not a deal number" in sent(table)


def test_an_option_waits_for_a_new_game_once_play_has_begun():
    table = cl.play("cubic-battle", seed=7)
    pick(at(table), "Order", "Suit")
    assert table.state == cl.game("cubic-battle", order="suit").deal(7)
    move(table)
    pick(at(table), "Order", "Number")
    assert len(table.state.history) == 1
    at(table).click("Apply: new game")
    assert table.state.game.order is cl.order("number")


def test_a_seat_changes_hands_in_mid_game():
    table = cl.play("cubic-battle", seed=7)
    move(table)
    pick(at(table), "Seat 2", "A person")
    assert len(table.state.history) == 1
    assert "Pass the device to Player 2" in sent(table)


def test_undo_is_offered_only_when_there_is_something_to_undo():
    table = cl.play("cubic-battle", seed=7)
    assert attribute(at(table).find("Undo"), "aria-disabled") == "true"
    move(table)
    move(table)
    at(table).click("Undo")
    assert table.state.history == ()
    assert attribute(at(table).find("Undo"), "aria-disabled") == "true"


def test_an_order_or_a_bot_of_your_own_is_in_the_menus():
    def lowest(view):
        return min(view.moves())

    vote = cl.majority("number", "suit", "kingdom")
    table = cl.play("top-that", order=vote, seats=["you", lowest])
    at(table).click("New game")
    assert table.state.game.order == vote
    assert picked(at(table), "Seat 2") == "lowest"


def test_a_state_is_carried_on():
    state = cl.game("cubic-battle").deal(seed=7)
    state = state.play(state.moves()[0])
    assert cl.play(state).state is state
    with pytest.raises(ValueError, match="dealt already"):
        cl.play(state, seed=1)


def test_mistakes_are_named():
    with pytest.raises(ValueError, match='Did you mean "cubic-battle"'):
        cl.play("cubic-batle")
    with pytest.raises(ValueError, match='Did you mean "order"'):
        cl.play("cubic-battle", ordr="suit")
    with pytest.raises(ValueError, match="pace is a number"):
        cl.play("cubic-battle", pace="fast")


def test_importing_cardlab_loads_no_heavy_library():
    code = "import sys, cardlab; cardlab.home(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "cardlab.screens" in loaded
    assert not {"ipywidgets", "anywidget", "matplotlib", "numpy"} & set(loaded)
