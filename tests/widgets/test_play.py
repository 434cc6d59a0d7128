"""The controls around the table."""

import json
import subprocess
import sys

import pytest
from ipywidgets.widgets.widget import _instances

import cardlab as cl


def control(table, label):
    (found,) = [each for each in table.children[1].children if each.description == label]
    return found


def sent(table):
    return json.dumps(table.children[0].description, ensure_ascii=False)


def act(table, key, event="click"):
    host = table.children[0]
    host._handle_custom_msg({"turn": host.description["turn"], "key": key, "event": event}, [])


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
            control(table, "New game").click()
        else:
            control(table, "Order").index = (control(table, "Order").index + 1) % 6
        assert table.state.history == ()
    assert set(_instances) <= widgets


def test_no_trait_holds_a_hidden_card():
    table = cl.play("cubic-battle", seed=7)
    widgets = [table, *table.children, *table.children[1].children]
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
    control(table, "Deal number").value = typed
    control(table, "New game").click()
    assert table.state == cl.game("cubic-battle").deal(12345)
    move(table)
    control(table, "New game").click()
    assert table.state.seed != 12345


def test_a_bad_deal_number_keeps_the_game():
    table = cl.play("cubic-battle", seed=7)
    control(table, "Deal number").value = "seven"
    control(table, "New game").click()
    assert table.state.seed == 7
    assert "is not a deal number" in sent(table)


def test_an_option_waits_for_a_new_game_once_play_has_begun():
    table = cl.play("cubic-battle", seed=7)
    control(table, "Order").label = "Suit"
    assert table.state == cl.game("cubic-battle", order="suit").deal(7)
    move(table)
    control(table, "Order").label = "Number"
    assert len(table.state.history) == 1
    control(table, "Apply: new game").click()
    assert table.state.game.order is cl.order("number")


def test_a_seat_changes_hands_in_mid_game():
    table = cl.play("cubic-battle", seed=7)
    move(table)
    control(table, "Seat 2").label = "A person"
    assert len(table.state.history) == 1
    assert "Pass the device to Player 2" in sent(table)


def test_undo_is_offered_only_when_there_is_something_to_undo():
    table = cl.play("cubic-battle", seed=7)
    assert control(table, "Undo").disabled
    move(table)
    move(table)
    control(table, "Undo").click()
    assert table.state.history == ()
    assert control(table, "Undo").disabled


def test_an_order_or_a_bot_of_your_own_is_in_the_menus():
    def lowest(view):
        return min(view.moves())

    vote = cl.majority("number", "suit", "kingdom")
    table = cl.play("top-that", order=vote, seats=["you", lowest])
    control(table, "New game").click()
    assert table.state.game.order == vote
    assert control(table, "Seat 2").label == "lowest"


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
