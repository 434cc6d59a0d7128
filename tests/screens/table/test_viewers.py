"""Several tables on one session, and one table that several people share."""

import json
from dataclasses import fields

import pytest

import cardlab as cl
from cardlab.screens.table.session import Session
from cardlab.screens.table.table import Table
from cardlab.screens.table.viewers import Features, Viewer
from cardlab.ui.screen import Screen
from tests.games.support import playout
from tests.screens.support import Visitor, name_of
from tests.screens.table.menus import pick, picked

BATTLE = cl.game("cubic-battle").deal(7)


def apart(state, seats=("person", "person")):
    session = Session(state, seats, called={0: "North", 1: "South"})
    viewers = Viewer(0), Viewer(1), Viewer()
    return session, *[Visitor(Table(session, viewer=viewer)) for viewer in viewers]


def cards(visitor):
    return visitor.offering("click", "cl-hand")


def round_ends(game, seed):
    """Each state that is one move from a pause, with that move."""
    end = playout(game, seed)[-1]
    steps = Session(end, ["person"] * game.players).steps
    pairs = zip(steps[:-1], end.history, strict=False)
    return [(step.before, turn.move) for step, turn in pairs if step.story.panel]


def test_each_viewer_is_sent_only_their_own_cards():
    _, *visitors = apart(BATTLE)
    for visitor, own in zip(visitors, [*BATTLE.position.hands, ()], strict=True):
        sent = json.dumps(visitor.description)
        assert {card for card in BATTLE.game.deck if card.label in sent} == set(own)
        assert not [word for word in ("Deal 7", "Save game", "Undo", "Set-up") if word in sent]


def test_a_move_shows_at_every_table_and_outdates_what_they_sent():
    session, north, south, watcher = apart(BATTLE)
    assert south.text("cl-thinking") == "North is thinking…"
    led = name_of(cards(north)[0])
    north.click(led)
    south.click(cards(south)[0])  # before South has been shown that move
    assert len(session.state.history) == 1
    watcher.look()
    assert all(f"North led {led}." in each.text("cl-news") for each in (north, south, watcher))
    south.click(cards(south)[0])
    assert len(session.state.history) == 2


def test_a_refusal_and_a_hint_are_the_viewers_own():
    session, north, south, _ = apart(BATTLE)
    south.click(cards(south)[0])
    north.click("Hint")
    north.wait()
    south.look()
    assert (north.text("cl-refusal"), south.text("cl-refusal")) == ("", "Wait for your turn.")
    assert north.text("cl-hint")
    assert not south.text("cl-hint")
    assert session.state is BATTLE


def test_a_draft_is_the_viewers_own():
    session = Session(cl.game("short-zoot-suit").deal(7))
    one, other = (Visitor(Table(session, viewer=Viewer(0))) for _ in range(2))
    one.settle()
    other.look()
    before = other.description
    one.click(cards(one)[0])
    other.look()
    assert one.nodes("cl-hand") != other.nodes("cl-hand")
    assert other.description == before


class Holder(Screen):
    """A screen around a table, which knows nothing of the table's turns."""

    def __init__(self, table):
        super().__init__()
        self.table = table

    def draw(self):
        return self.table.draw()


@pytest.mark.parametrize("held", [lambda table: table, Holder], ids=["alone", "held"])
def test_a_bot_moves_once_however_many_timers_ring(held):
    session = Session(BATTLE, ["random", "random"])
    visitors = [Visitor(held(Table(session, viewer=Viewer()))) for _ in range(3)]
    assert all(visitor.wait() for visitor in visitors)
    assert len(session.state.history) == 1


def test_play_goes_on_when_everyone_has_read_the_end_of_a_round():
    before, move = round_ends(cl.game("hipparchus"), 0)[0]
    session, north, south, watcher = apart(before)
    session.play(move)
    for visitor in (north, south, watcher):
        visitor.look()
    assert not watcher.offering("click", "cl-felt")
    north.click("Continue")
    assert north.text("cl-cover") == "Waiting for the other players…"
    south.click("Continue")
    assert not session.paused


@pytest.mark.parametrize("name", cl.GAMES)
def test_a_shared_device_is_covered_after_every_round(name):
    game = cl.game(name)
    for before, move in [each for seed in range(2) for each in round_ends(game, seed)]:
        visitor = Visitor(Table(before, ["person"] * game.players))
        table = visitor.screen
        if game.players == 1 or not table.session.has_secrets:
            continue
        if table.viewer.covered(table.session):
            visitor.click("I am")
        table.session.play(move)
        visitor.look()
        assert table.viewer.sees(table.session) is None
        visitor.click("Continue")
        assert table.viewer.sees(table.session) is None


def test_a_person_who_sits_down_before_the_first_move_gets_a_fresh_deal():
    visitor = Visitor(Table(BATTLE))
    pick(visitor, "Seat 2", "Random bot")
    assert visitor.screen.state is BATTLE
    pick(visitor, "Seat 2", "A person")
    assert visitor.screen.state.seed != BATTLE.seed
    assert [name_of(node) for node in cards(visitor)] == ["I am Player 1: show my cards"]


def test_a_saved_game_of_another_kind_has_a_notice_and_a_way_back():
    state = BATTLE.play(BATTLE.moves()[0])
    visitor = Visitor(Table(state, ["person", "random"]))
    for name in ("bludgeon", "alpha-bet-solitaire"):
        visitor.upload(cl.dumps(cl.game(name).deal(1)).encode())
        assert f"You opened a game of {cl.game(name).title}." in visitor.text("cl-notice")
    visitor.click("Back to Cubic Battle")
    assert (visitor.screen.state, picked(visitor, "Seat 2")) == (state, "Random bot")
    assert not visitor.nodes("cl-notice")


@pytest.mark.parametrize("feature", [each.name for each in fields(Features)])
def test_each_feature_adds_to_a_bare_table(feature):
    def shown(features):
        states = BATTLE, playout(BATTLE.game, 1)[-1]
        return [Table(state, features=features).describe() for state in states]

    assert shown(Features(**{feature: True})) != shown(Features())
