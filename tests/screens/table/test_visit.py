"""Links to a deal, and games that a browser keeps."""

import json
import random

import pytest

import cardlab as cl
from cardlab.engine.registry import built_in
from cardlab.screens.table.features import Features
from cardlab.screens.table.table import Table
from tests.screens.support import Visitor, attribute

PAGE = "http://localhost/voila/render/play.ipynb"
SHARING = Features(sharing=True, open=True, setup=True)


def visit(state=None, seats=None, **found):
    visitor = Visitor(Table(state or cl.game("cubic-battle").deal(1), seats, features=SHARING))
    message = json.dumps({"page": PAGE, "embeds": True, **found})
    visitor.send(visitor.offering("visit")[0], "visit", message)
    return visitor


def kept(visitor):
    (note,) = [node for node in visitor.nodes() if attribute(node, "data-table")]
    return attribute(note, "data-kept")


def shared(visitor):
    return [attribute(n, "value") for n in visitor.nodes("cl-share") if n["tag"] == "input"]


def played(game, moves):
    state, chance = game.deal(7), random.Random(1)
    while not state.over and len(state.history) < moves:
        state = state.play(chance.choice(state.moves()))
    return state


@pytest.mark.parametrize("name", built_in())
def test_a_link_gives_the_same_deal_with_any_option(name):
    usual = cl.game(name)
    changes = [{option: offer.choices[-1]} for option, offer in usual.offers.items()]
    if "order" in usual.offers:
        changes.append({"order": cl.majority("number", "suit", "kingdom")})
    for options in ({}, *changes):
        state = usual.with_options(**options).deal(7)
        link, frame = shared(visit(state))
        assert link.replace("&", "&amp;") in frame
        opened = visit(query=link.removeprefix(f"{PAGE}?") + "&embed=1&utm_source=mail")
        assert (opened.screen.state, opened.text("cl-problem")) == (state, "")


@pytest.mark.parametrize(
    ("query", "game", "message"),
    [
        ("game=top-taht&order=suit", "cubic-battle", 'Did you mean "top-that"'),
        ("game=top-that&order=colour", "top-that", "colour"),
        ("game=top-that&order=suit,", "top-that", "mistake"),
        ("game=top-that&self=1", "top-that", "self"),
        ("game=triads&players=99", "triads", "players"),
        ("game=triads&deal=seven", "triads", "is not a deal number"),
    ],
)
def test_a_bad_link_says_so_and_still_deals(query, game, message):
    visitor = visit(query=query)
    assert message in visitor.text("cl-problem")
    assert visitor.screen.state.game.name == game
    assert visitor.nodes("cl-felt")


@pytest.mark.parametrize("name", built_in())
def test_a_kept_game_comes_back(name):
    state = played(cl.game(name), 9)
    seats = ("person", *["random"] * (state.game.players - 1))
    visitor = visit(kept=kept(visit(state, seats)))
    session = visitor.screen.session
    assert (session.state, session.seats, visitor.text("cl-problem")) == (state, seats, "")


@pytest.mark.parametrize("name", ["triads", "short-zoot-suit"])
def test_a_secret_move_is_not_kept_as_text(name):
    state = played(cl.game(name), 1)
    cards, text = state.history[0].move.cards, kept(visit(state))
    assert cards
    assert len(json.loads(text)["moves"]) == 1
    assert not [card for card in state.game.deck if str(card) in text]


def test_a_bot_of_your_own_keeps_its_seat():
    seats = ("person", lambda view: view.moves()[0])
    assert visit(None, seats, kept=kept(visit(None, seats))).screen.session.seats == seats


@pytest.mark.parametrize("damage", [("}", ""), ("[]", '["Z9Z"]'), ("seed", "x"), ("casual", "")])
def test_a_damaged_game_gives_way_to_a_new_one(damage):
    visitor = visit(kept=kept(visit()).replace(*damage))
    assert "could not be brought back" in visitor.text("cl-problem")
    assert kept(visitor) == kept(visit())


def test_what_a_number_cannot_deal_is_neither_shared_nor_kept():
    stacked = cl.game("cubic-battle").deal(shuffles=[list(cl.CUBE)])
    own_order = cl.game("cubic-battle", order=cl.Order("mine", lambda a, b: 0)).deal(1)
    for state in (stacked, own_order):
        visitor = visit(state)
        assert (shared(visitor), kept(visitor), visitor.text("cl-problem")) == ([], "", "")


def test_a_plain_table_hears_of_no_visit():
    assert not Visitor(Table(cl.game("triads").deal(1))).offering("visit")
