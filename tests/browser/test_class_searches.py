"""A student on a phone uses the odds, a hint and the review, against the expert."""

import pytest
from playwright.sync_api import expect

from tests.browser.tables import PHONE, fits_the_window
from tests.classroom.support import Class


def press(page, label):
    page.get_by_role("button", name=label, exact=True).click()


@pytest.mark.full
def test_the_coach_and_the_expert_answer_from_elsewhere(new_page, axe, tmp_path):
    with Class(tmp_path) as room:
        room.teacher().start(
            kind="game", game="cubic-battle", bot="expert", hints="yes", reviews="yes"
        )
        page = new_page(**PHONE, reduced_motion="reduce")
        page.goto(f"{room.url}/?code={room.code}")
        page.get_by_label("Your nickname").fill("Ace")
        press(page, "Join")
        press(page, "Show the odds")
        expect(page.locator(".cl-key-odds")).to_be_visible()
        page.reload()
        expect(page.locator(".cl-key-odds")).to_be_visible()
        hint = page.locator("button[aria-disabled=false][aria-pressed=false]", has_text="Hint")
        review = page.get_by_role("button", name="Review the game")
        while True:
            expect(hint.or_(review)).to_be_visible(timeout=60_000)
            if review.is_visible():
                break
            hint.click()
            page.locator(".cl-hint button").first.click()
            expect(page.locator(".cl-hint")).to_have_count(0)
        review.click()
        expect(page.locator(".cl-replay-game")).to_contain_text("began at", timeout=60_000)
        axe(page)
        assert fits_the_window(page)
    assert "Traceback" not in room.output
