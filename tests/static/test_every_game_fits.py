"""Each game's own page fits a small phone at every click, in the app and on a static site."""

import pytest
from playwright.sync_api import expect

import cardlab as cl
from tests.browser.conftest import app  # noqa: F401
from tests.browser.fitting import FAULTS, SMALL_PHONE
from tests.browser.tables import PHONE, TABLE, my_turn, perform, turn
from tests.browser.test_every_game import SEED, rehearse


def deal_the_rehearsed_game(table):
    if (casual := table.get_by_role("radio", name="Casual")).count():
        casual.click()
        expect(table.locator(".cl-ladder")).to_contain_text("Casual follows")
    set_up = table.locator("summary", has_text="Set-up")
    set_up.click()
    table.get_by_label("Computer’s pace").select_option("No pauses")
    table.get_by_label("Deal number").fill(str(SEED))
    table.get_by_label("Deal number").press("Enter")
    expect(table.get_by_text(f"Deal {SEED}", exact=True)).to_be_visible()
    set_up.click()


def faults(page):
    page.evaluate("scrollTo(0, 0)")  # Playwright scrolls while it waits for a button
    return page.evaluate(FAULTS)


@pytest.mark.full
@pytest.mark.parametrize("name", cl.GAMES)
@pytest.mark.parametrize("host", ["app", "whole_static_site"])
def test_a_game_is_played_without_scrolling(host, name, new_page, request):
    script = [each for each in rehearse(cl.game(name)).sent if each["event"] != "timer"]
    page = new_page(**PHONE | {"viewport": SMALL_PHONE}, reduced_motion="reduce")
    page.goto(request.getfixturevalue(host).page_url(f"games/{name}.ipynb") + "#play")
    step = page.locator('[data-step="play"]')
    expect(step.locator(f"{TABLE}[data-turn]")).to_be_visible()
    deal_the_rehearsed_game(step)
    my_turn(step)

    ahead = int(turn(step)) - script[0]["turn"]
    for message in script:
        now = message["turn"] + ahead
        expect(step.locator(TABLE)).to_have_attribute("data-turn", str(now))
        assert faults(page) == [], message
        perform(step, message | {"turn": now})
    expect(step.locator(".cl-verdict")).to_be_visible()
    assert faults(page) == []
