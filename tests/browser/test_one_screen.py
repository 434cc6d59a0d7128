"""Every table fits a small phone, from the first move to the last."""

import pytest
from playwright.sync_api import expect

import cardlab as cl
from tests.browser.fitting import Stage, positions
from tests.games.support import variant_id, variants


@pytest.mark.full
@pytest.mark.parametrize("game", variants(), ids=variant_id)
def test_every_position_fits(game, page):
    stage = Stage(page)
    assert stage.misfits(game, seed=1) == {}
    assert stage.misfits(game, seed=2, people=game.players, bot="casual") == {}


@pytest.mark.parametrize(
    ("name", "options"),
    [("crossword-solitaire", {}), ("pass-pass", {"players": 6, "rounds": 1}), ("rummage", {})],
)
def test_a_crowded_game_fits(name, options, page):
    assert Stage(page).misfits(cl.game(name, **options), seed=2, bot="casual") == {}


def test_long_news_gives_way_and_keeps_its_prompt(page):
    stage = Stage(page)
    page.add_style_tag(content=".cl-result::after { content: ''; display: block; height: 400px }")
    (found,) = stage.faults(positions(cl.game("cubic-battle"), seed=1)[2:3])
    assert [fault.split(" by ")[0] for fault in found] == ["cl-result spills"]
    expect(page.locator(".cl-prompt")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(
    ("style", "fault"),
    [
        (".cl-middle { min-height: 600px !important }", "too tall"),
        (".cl-news { min-width: 400px !important }", "scrolls sideways"),
        (".cl-hand .cl-fan { --cl-step: 20px !important }", "20 px across"),
    ],
)
def test_a_table_that_does_not_fit_is_noticed(style, fault, page):
    stage = Stage(page)
    page.add_style_tag(content=style)
    (found,) = stage.faults(positions(cl.game("top-that"), seed=1)[:1])
    assert fault in " ".join(found)
