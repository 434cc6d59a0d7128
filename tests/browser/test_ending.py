"""A newcomer on a small phone wins, is offered the next opponent, and challenges a friend."""

import pytest
from playwright.sync_api import expect

from tests.browser.tables import ENABLED, PHONE, moving_on, my_turn

SMALL = PHONE | {"viewport": {"width": 360, "height": 640}}
SHARE_SHEET = "navigator.share = async (what) => { window.sent = what }"
RECORD = "cardlabWork.records.get('alpha-bet')"


def bet(page, *bets):
    for name in bets:
        moving_on(page, page.locator(ENABLED, has_text=name).first.click)
        while my_turn(page) and page.locator(ENABLED, has_text="Continue").count():
            moving_on(page, page.locator(ENABLED, has_text="Continue").click)


def without_pauses(page, link):
    page.goto(link)
    page.get_by_text("Set-up").click()
    page.get_by_label("Computer’s pace").select_option("No pauses")
    page.get_by_text("Set-up").click()


@pytest.mark.slow
def test_a_win_is_recorded_once_and_sent_to_a_friend(new_page, app, axe):
    page = new_page(**SMALL)
    page.add_init_script(SHARE_SHEET)
    without_pauses(page, app.page_url("play.ipynb?game=alpha-bet&deal=1"))
    expect(page.get_by_role("radio", name="Easy")).to_be_checked()
    assert page.locator(".cl-ladder").bounding_box()["height"] <= 56
    bet(page, *["Outside"] * 5)
    expect(page.locator(".cl-verdict")).to_have_text("You won the game!")
    expect(page.get_by_role("button", name="Next: play Casual")).to_be_in_viewport(ratio=1)
    axe(page)
    page.reload()
    expect(page.locator(".cl-record")).to_contain_text("1 win in 1 game.")
    page.get_by_role("button", name="Challenge a friend").click()
    link = page.wait_for_function("window.sent?.url").json_value()
    page.get_by_role("button", name="Next: play Casual").click()
    expect(page.get_by_role("radio", name="Casual")).to_be_checked()
    bet(page, "Between")
    unfinished, log = page.url, page.locator(".cl-log").text_content()

    without_pauses(page, link)  # as a friend would who has a game of their own under way
    expect(page.locator(".cl-challenge")).to_contain_text("your friend won")
    bet(page, *["Between"] * 5)
    expect(page.locator(".cl-side-by-side")).to_contain_text("Your friend did better.")
    moving_on(page, page.get_by_role("button", name="Play again").click)
    page.goto(unfinished)
    expect(page.locator(".cl-log")).to_have_text(log)
    assert page.evaluate(f"{RECORD}.summary.line") == "1 win in 1 game."

    page.goto(app.page_url("index.ipynb"))
    with page.expect_navigation():
        page.get_by_role("button", name="Start afresh").click()
    page.wait_for_function(f"window.cardlabWork && {RECORD} === null")
