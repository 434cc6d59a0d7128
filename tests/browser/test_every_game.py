"""Every game, played to its end by clicking."""

import pytest
from playwright.sync_api import expect

import cardlab as cl
from cardlab.screens.table.table import Table
from tests.browser.tables import check_the_look, perform
from tests.games import gestures
from tests.screens.support import Visitor

SEED = 3


def rehearse(game):
    """Play a game with no browser. Returns the visitor, who remembers each click."""
    visitor = Visitor(Table(game.deal(SEED)))
    table, player = visitor.screen, cl.bot("casual", seed=SEED)
    visitor.settle()
    while not table.state.over:
        if table.session.paused:
            visitor.click("Continue")
        else:
            view = table.state.view(0)
            gestures.make(visitor, view, player(view))
        visitor.settle()
    return visitor


def next_action_fits(page):
    """On a phone, from the top of the cloth to the cards and buttons."""
    page.set_viewport_size({"width": 375, "height": 667})
    top = page.locator(".cl-felt").bounding_box()["y"]
    boxes = [each.bounding_box() for each in page.locator(".cl-hand, .cl-controls").all()]
    return all(box["y"] + box["height"] - top <= 667 for box in boxes if box)


def play(game, page, open_code, axe):
    rehearsal = rehearse(game)
    script = [message for message in rehearsal.sent if message["event"] != "timer"]
    page.emulate_media(reduced_motion="reduce")
    options = {name: game.offers[name].save(value) for name, value in game.options.items()}
    open_code(
        page, f"import cardlab as cl\ncl.play({game.name!r}, seed={SEED}, pace=0, **{options})"
    )
    for number, message in enumerate(script):
        if number == len(script) // 2:
            expect(page.locator(".cl-screen")).to_have_attribute("data-turn", str(message["turn"]))
            if game.players == cl.game(game.name).players:
                assert next_action_fits(page)
            check_the_look(page, axe)
        perform(page, message)
    expect(page.locator(".cl-verdict")).to_have_text(rehearsal.text("cl-verdict"))
    expect(page.locator(".cl-log li")).to_have_count(len(rehearsal.screen.state.history))
    axe(page)


QUICK = ("words", "hipparchus", "pass-pass")


@pytest.mark.parametrize(
    "name", [n if n in QUICK else pytest.param(n, marks=pytest.mark.full) for n in cl.GAMES]
)
def test_a_game_of_one_round(name, page, open_code, axe):
    game = cl.game(name)
    play(game.with_options(rounds=1) if "rounds" in game.offers else game, page, open_code, axe)


@pytest.mark.full
@pytest.mark.parametrize("name", [name for name in cl.GAMES if "rounds" in cl.GAMES[name].offers])
def test_a_game_of_every_round(name, page, open_code, axe):
    play(cl.game(name), page, open_code, axe)
