"""The Hipparchus table."""

import cardlab as cl
from cardlab.screens.table.table import Table
from tests.games.support import played, playout
from tests.screens.support import Visitor, attribute, name_of

GAME = cl.game("hipparchus")
CARDS = {card.name[0]: card for card in GAME.deck}


def table(*moves, seats=None):
    shuffle = [CARDS[letter] for letter in "SMMSEEEEESSMMM" + "MEESSSMESMESME"]
    return Visitor(Table(played(GAME.deal(shuffles=[[*shuffle, ...]]), *moves), seats))


def hand(visitor):
    return [name_of(node) for node in visitor.offering("click", "cl-blocks")]


def test_the_hand_is_picked_by_block_and_blocks_join():
    visitor = table()
    assert hand(visitor)[:3] == ["1 Sun at place 1", "2 Moons at place 2", "1 Sun at place 4"]
    visitor.click("2 Moons at place 2")
    assert hand(visitor)[:2] == ["2 Suns at place 1", "5 Earths at place 3"]


def test_a_long_block_asks_how_many_and_can_be_put_back():
    visitor = table()
    visitor.click("5 Earths")
    assert visitor.text("cl-how-many") == "Play 1 Earth Play 2 Earths Play 3 Earths"
    visitor.click("5 Earths")
    assert visitor.text("cl-how-many") == ""
    assert visitor.screen.state.history == ()


def test_a_forbidden_block_or_number_says_why():
    visitor = table("1 Sun at 1", "3 Sun at 4", "2 Earth at 2")
    assert visitor.text("cl-prompt") == "Answer with Earths: any number but 2."
    visitor.click("3 Moons")
    assert "different number of Earths, so you must" in visitor.text("cl-refusal")
    visitor.click("5 Earths")
    assert attribute(visitor.find("Play 2 Earths"), "aria-disabled") == "true"
    visitor.click("Play 2 Earths")
    assert "may not copy the lead of 2 Earths" in visitor.text("cl-refusal")


def test_both_collections_show_what_they_would_score():
    visitor = table("2 Moon at 2", "1 Moon at 1", "1 Earth at 3", "2 Earth at 1")
    assert "Computer 0 0 3 scoring +0 0 You 0 3 scoring +0 0 0" in visitor.text("cl-sky-sheet")
    assert visitor.text("cl-result") == "Computer won the trick. 2 Earths beat 1 Earth."


def test_the_second_seat_sees_its_own_blocks_and_a_watcher_none():
    assert hand(table(seats=["casual", "person"]))[1] == "2 Earths at place 2"
    assert hand(table(seats=["casual", "casual"])) == []


def test_a_round_ends_with_its_score_worked_out():
    first = next(state for state in playout(GAME, 0) if state.position.round == 1)
    visitor = Visitor(Table(first.previous, ["person", "person"]))
    visitor.screen.session.play(first.history[-1].move)
    visitor.look()
    assert visitor.text("cl-result").startswith("The round was tied at 3 points each.")
    assert "Player 1 9 scoring +0 3 6 scoring +3 3" in visitor.text("cl-sky-sheet")
