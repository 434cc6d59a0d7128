"""What every table shares: where the hand, the hint and the other seats go."""

from collections import Counter

import pytest
from playwright.sync_api import expect

import cardlab as cl
from cardlab.screens.table.table import Table
from cardlab.ui.nodes import el
from cardlab.ui.pieces import fan
from tests.browser.fitting import SMALL_PHONE, Recorder, Stage, positions

pytestmark = pytest.mark.slow

LAPTOP, PROJECTOR = {"width": 1366, "height": 650}, {"width": 1920, "height": 1080}


def test_the_hand_stays_put_and_the_buttons_in_sight_as_the_news_changes(page):
    stage, places, news = Stage(page), set(), set()
    for position in positions(cl.game("cubic-battle"), seed=1)[:8]:
        assert stage.faults([position]) == [[]]
        places.add(page.locator(".cl-hand").bounding_box()["y"])
        news.add(page.locator(".cl-news").bounding_box()["height"])
    assert len(places) == 1 < len(news)
    for name in ("Hint", "Undo"):
        expect(page.get_by_role("button", name=name)).to_be_in_viewport(ratio=0.99)


def test_a_hint_is_seen_with_the_hand_and_cards_grow_with_the_screen(page):
    visitor, widths = Recorder(Table(cl.game("alpha-bet").deal(1))), []
    visitor.click("Hint")
    visitor.wait()
    stage = Stage(page)
    for size in (SMALL_PHONE, LAPTOP, PROJECTOR):
        page.set_viewport_size(size)
        assert stage.faults(visitor.seen[-1:]) == [[]]
        expect(page.locator(".cl-hint li").first).to_be_in_viewport(ratio=1)
        page.locator(".cl-hand button").last.click(trial=True)  # nothing lies over it
        widths.append(page.locator(".cl-middle .cl-card").last.bounding_box()["width"])
    assert widths[0] < widths[1] < widths[2]


def test_several_seats_are_chips_until_they_are_tapped(page, axe):
    Stage(page).faults(Recorder(Table(cl.game("triads").deal(1))).seen)
    backs = page.get_by_role("img", name="hand: 9 cards")
    expect(backs).to_have_count(0)
    axe(page, ".cl-felt")
    page.locator(".cl-others").click()
    expect(backs).to_have_count(2)


def test_a_hand_wraps_evenly(page):
    Stage(page)
    hands = [fan([el(".cl-card")] * count, "Hand") for count in (9, 13, 14, 17, 27)]
    html = el(".cl-table", el(".cl-felt", hands))._repr_html_()
    page.locator(".cl-screen").evaluate("(screen, html) => screen.innerHTML = html", html)
    tops = page.locator(".cl-fan").evaluate_all(
        "fans => fans.map(fan => [...fan.children].map(card => card.offsetTop))"
    )
    rows = [list(Counter(each).values()) for each in tops]
    assert rows == [[9], [7, 6], [7, 7], [9, 8], [9, 9, 9]]
