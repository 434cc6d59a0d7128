"""What a player finds after Undo, a reload or opening a saved game."""

import json

import pytest

import cardlab as cl
from cardlab.games.walkthroughs import walkthrough
from cardlab.screens.table.table import Table
from cardlab.screens.tutorial.tutorial import Tutorial
from tests.games.support import playout
from tests.screens.support import Visitor
from tests.screens.table.menus import pick
from tests.screens.table.test_visit import kept, visit

WITH_SHEETS = ["hipparchus", "short-zoot-suit", "of-whats-left", "pass-pass", "words"]


def saved(visitor):
    return visitor.click("Save game").text.encode()


def reloaded(visitor):
    return visit(visitor.screen.state.game.deal(0), visitor.screen._resumer._seats, kept(visitor))


@pytest.mark.parametrize("seats", [("person", "person"), ("expert", "person")])
def test_a_saved_game_keeps_its_seats(seats):
    state = playout(cl.game("cubic-battle"), 1)[3]
    file = saved(Visitor(Table(state, seats)))
    assert (json.loads(file)["format"], cl.loads(file)) == (2, state)
    other = Visitor(Table(state.game.deal(2)))
    other.upload(file)
    assert (other.screen.state, other.screen.session.seats) == (state, seats)
    assert bool(other.text("cl-cover")) == (seats[0] == "person")


def test_a_file_with_no_seats_takes_the_tables():
    visitor = Visitor(Table(cl.game("top-that").deal(2), ["random", "person"]))
    visitor.upload(cl.dumps(cl.game("top-that").deal(1)).encode())
    assert (visitor.screen.state.seed, visitor.screen.session.seats) == (1, ("random", "person"))


def test_a_bot_of_your_own_is_played_by_the_casual_one_where_it_is_unknown():
    seats = (lambda view: view.moves()[0], "person")
    home, away = (Visitor(Table(cl.game("top-that").deal(1), each)) for each in (seats, None))
    for visitor in (home, away):
        visitor.upload(saved(home))
    assert (home.screen.session.seats, away.screen.session.seats) == (seats, ("casual", "person"))


@pytest.mark.parametrize("reload", [False, True])
def test_undo_takes_back_a_whole_stash(reload):
    start = cl.game("short-zoot-suit").deal(1)
    visitor = visit(
        start, ["person" if s == start.player else "casual" for s in range(start.game.players)]
    )
    for card in start.view(start.player).hand[:5]:
        visitor.click(card.label)
    visitor.click("Stash 5 cards")
    assert len(visitor.screen.state.history) == 5
    session = (reloaded(visitor) if reload else visitor).screen.session
    session.undo()
    assert session.state == start


def at_a_sheet(name):

    game = cl.game(name)
    visitor = visit(game.deal(1), ["person"] * game.players)
    session = visitor.screen.session
    while not session.state.over:
        session.play(session.state.moves()[0])
        if session.paused:
            visitor.look()
            return visitor
    raise AssertionError("No round ended.")


@pytest.mark.parametrize("name", WITH_SHEETS)
def test_a_score_sheet_stays_until_it_has_been_read(name):
    visitor = at_a_sheet(name)
    sheet = visitor.text("cl-middle")
    assert visitor.text("cl-corners").startswith(("Round 1", "Hand 1"))
    assert reloaded(visitor).text("cl-middle") == sheet
    visitor.upload(cl.dumps(visitor.screen.state).encode())
    assert visitor.text("cl-middle") == sheet
    pick(visitor, "Seat 2", "Random bot")
    assert visitor.text("cl-cover") == "Continue"
    visitor.click("Continue")
    assert reloaded(visitor).text("cl-cover") != "Continue"


def test_undo_after_the_end_of_a_shared_game_covers_the_hand():
    *_, before, end = playout(cl.game("top-that"), 1)
    visitor = Visitor(Table(before, ["person", "person"]))
    visitor.click("I am")
    visitor.screen.play(end.history[-1].move)
    visitor.look()
    assert visitor.text("cl-verdict")
    visitor.click("Undo")
    assert "show my cards" in visitor.text("cl-cover")


def begun(visitor):
    table = getattr(visitor.screen, "table", visitor.screen)
    visitor.settle()
    table.play(table.state.moves()[0])
    visitor.look()
    return table.state


def type_a_deal(visitor):
    (box,) = [node for node in visitor.offering("change") if node["key"] == "Deal number"]
    visitor.send(box, "change", "7")


@pytest.mark.parametrize(
    "leave",
    [
        lambda visitor: [visitor.click("New game") for _ in range(2)],
        type_a_deal,
        lambda visitor: visitor.upload(cl.dumps(cl.game("top-that").deal(9)).encode()),
    ],
)
def test_a_game_that_made_way_can_be_gone_back_to(leave):
    visitor = visit(cl.game("top-that").deal(1))
    first = begun(visitor)
    leave(visitor)
    second = begun(visitor)
    visitor = reloaded(visitor)
    for wanted in (first, second):
        visitor.click("Back to last game")
        assert visitor.screen.state == wanted


@pytest.mark.parametrize("leave", ["Back", "Restart", "More checks"])
def test_a_walk_throughs_real_game_waits(leave):
    def to_the_game(visitor):
        while not visitor.screen.table:
            visitor.click("Skip")
        return visitor

    visitor = to_the_game(Visitor(Tutorial(walkthrough("top-that"), seed=1)))
    state = begun(visitor)
    visitor.click(leave)
    again = Tutorial(walkthrough("top-that"), seed=2)
    again.restore(json.loads(json.dumps(visitor.screen.keep())))
    for each in (visitor, Visitor(again)):
        assert to_the_game(each).screen.table.state == state
