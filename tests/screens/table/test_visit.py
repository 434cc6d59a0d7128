"""Links to a deal, and games that a browser keeps."""

import json
import random

import pytest

import cardlab as cl
from cardlab.engine.registry import built_in
from cardlab.screens.table.table import Table
from cardlab.screens.table.viewers import Features
from tests.screens.support import Visitor, attribute

PAGE = "http://localhost/voila/render/play.ipynb"
SHARING = Features(sharing=True, open=True, setup=True)


def table(state=None, seats=None, **how):
    return Table(state or cl.game("cubic-battle").deal(1), seats, features=SHARING, **how)


def visit(state=None, seats=None, kept=None, query="", **how):
    screen = table(state, seats, **how)
    if kept:
        screen.restore(json.loads(kept))
    visitor = Visitor(screen)
    message = json.dumps({"page": PAGE, "embeds": True, "alone": True, "query": query})
    visitor.send(visitor.offering("visit")[0], "visit", message)
    return visitor


def kept(visitor):
    return json.dumps(visitor.screen.keep())


def after(moves, state=None, seats=None, **how):
    visitor, chance = visit(state, seats, **how), random.Random(1)
    session = visitor.screen.session
    while not session.state.over and len(session.steps) < moves:
        session.play(chance.choice(session.state.moves()))
    visitor.look()
    return visitor


def shared(visitor):
    return [attribute(n, "value") for n in visitor.nodes("cl-share") if n["tag"] == "input"]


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
    game = cl.game(name)
    seats = ("person", *["random"] * (game.players - 1))
    before = after(9, game.deal(10**18 - 1), seats)
    visitor = visit(game.deal(), seats, kept=kept(before))
    assert (visitor.screen.state, visitor.text("cl-problem")) == (before.screen.state, "")


@pytest.mark.parametrize("name", ["triads", "short-zoot-suit"])
def test_a_secret_move_is_not_kept_as_text(name):
    visitor = after(1, cl.game(name).deal(7))
    state, text = visitor.screen.state, kept(visitor)
    assert state.history[0].move.cards
    assert len(json.loads(text)["game"]["moves"]) == 1
    assert not [card for card in state.game.deck if f'"{card}' in text]


def test_a_bot_of_your_own_keeps_its_seat():
    seats = ("person", lambda view: view.moves()[0])
    assert visit(None, seats, kept=kept(after(1, None, seats))).screen.session.seats == seats


@pytest.mark.parametrize(
    "damage", [('"moves": [', '"moves": ["Z9Z", '), ("seed", "x"), ("casual", "")]
)
def test_a_damaged_game_changes_nothing(damage):
    fresh = table()
    with pytest.raises((ValueError, LookupError)):
        fresh.restore(json.loads(kept(after(3)).replace(*damage)))
    assert (fresh.state, fresh.keep()) == (table().state, None)


@pytest.mark.parametrize(
    "deal",
    [
        lambda: cl.game("cubic-battle").deal(shuffles=[list(cl.CUBE)]),
        lambda: cl.game("cubic-battle", order=cl.Order("mine", lambda a, b: 0)).deal(1),
    ],
)
def test_what_a_link_cannot_hold_is_still_kept(deal):
    before = after(3, deal(), any_deal=False)
    visitor = visit(deal(), kept=kept(before), any_deal=False)
    assert (shared(visitor), visitor.text("cl-problem")) == ([], "")
    assert visitor.screen.state.position == before.screen.state.position
    assert visitor.screen.state.seed == before.screen.state.seed


@pytest.mark.parametrize(
    "changed",
    [
        cl.game("top-that").deal(1),
        cl.game("cubic-battle", order="suit").deal(1),
        cl.game("cubic-battle").deal(2),
    ],
)
def test_a_game_does_not_come_back_to_a_table_that_the_lesson_has_changed(changed):
    with pytest.raises(ValueError, match="has changed"):
        visit(changed, kept=kept(after(2, any_deal=False)), any_deal=False)


def outdated(visitor):
    (note,) = [node for node in visitor.nodes() if attribute(node, "data-visit")]
    return attribute(note, "data-visited")


def test_a_link_gives_way_to_its_own_game_and_to_no_other():
    link = "game=top-that&deal=7"
    playing = after(2, query=link)
    assert visit(kept=kept(playing), query=link).screen.state == playing.screen.state
    for other in ("game=top-that&deal=8", "game=triads&deal=7"):
        assert (
            visit(kept=kept(playing), query=other).screen.state == visit(query=other).screen.state
        )
        with pytest.raises(ValueError, match="another game"):
            visit(query=other).screen.restore(playing.screen.keep())
    assert not outdated(playing)
    playing.click("New game")
    assert outdated(playing) == "deal"
    assert visit(kept=kept(playing), query="game=top-that").screen.state == playing.screen.state


def test_a_plain_table_hears_of_no_visit():
    assert not Visitor(Table(cl.game("triads").deal(1))).offering("visit")
