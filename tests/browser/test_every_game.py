"""Every game, played to its end by clicking."""

import json
import re

import pytest
from playwright.sync_api import expect

import cardlab as cl
from cardlab.screens._table import Table
from tests.browser.tables import fits_the_window
from tests.screens import gestures
from tests.screens.support import Visitor

SEED = 3
PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 900}


def rehearse(game):
    """Play a game with no browser. Returns the visitor, who remembers each click."""
    visitor = Visitor(Table(game.deal(SEED)))
    table, player = visitor.screen, cl.bot("casual", seed=SEED)
    visitor.settle()
    while not table.state.over:
        if table.sitting.paused:
            visitor.click("Continue")
        else:
            view = table.state.view(0)
            gestures.make(visitor, view, player(view))
        visitor.settle()
    return visitor


def perform(page, message):
    expect(page.locator(".cl-screen")).to_have_attribute("data-turn", str(message["turn"]))
    target = page.locator(f"[data-key={json.dumps(message['key'], ensure_ascii=False)}]")
    if message["event"] == "click":
        # Near the corner, because the next card in a hand may cover the middle.
        target.click(position={"x": 8, "y": 14})
    elif message["event"] == "input":
        target.fill(message["value"])
    else:
        for name, text in message["value"].items():
            target.locator(f"[name={name}]").fill(text)
        target.locator("[type=submit]").click()


def check_the_look(page, axe):
    for size, scheme in ((PHONE, "dark"), (DESKTOP, "light")):
        page.set_viewport_size(size)
        page.emulate_media(color_scheme=scheme)
        expect(page.locator("body")).to_have_attribute(
            "data-jp-theme-name", re.compile(scheme, re.IGNORECASE)
        )
        axe(page)
        assert fits_the_window(page)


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
            check_the_look(page, axe)
        perform(page, message)
    expect(page.locator(".cl-verdict")).to_have_text(rehearsal.text("cl-verdict"))
    expect(page.locator(".cl-log li")).to_have_count(len(rehearsal.screen.state.history))
    axe(page)


@pytest.mark.parametrize("name", cl.GAMES)
def test_a_game_of_one_round(name, page, open_code, axe):
    game = cl.game(name)
    play(game.with_options(rounds=1) if "rounds" in game.offers else game, page, open_code, axe)


@pytest.mark.full
@pytest.mark.parametrize("name", [name for name in cl.GAMES if "rounds" in cl.GAMES[name].offers])
def test_a_game_of_every_round(name, page, open_code, axe):
    play(cl.game(name), page, open_code, axe)
