"""A game from another package, in the real app."""

from playwright.sync_api import expect

from tests.cli.servers import ANY_PORT, CARDLAB, Server
from tests.plug_ins import installed


def test_it_is_reached_from_its_tile_then_played_and_learnt(page, tmp_path):
    with Server([*CARDLAB, *ANY_PORT], tmp_path, installed(tmp_path, gone="nowhere")) as app:
        page.goto(app.address)
        expect(page.get_by_text('The installed game "gone" (nowhere)')).to_be_visible()
        expect(page.get_by_text("Traceback")).to_have_count(0)
        page.get_by_role("link", name="Play a game").click()
        page.locator(".cl-tile", has_text="Fifteen").click()
        total = page.locator(".fifteen-total")
        expect(total).to_have_css("border-radius", "50%")
        page.locator(".cl-hand button.cl-card").first.click()
        expect(total).not_to_have_text("0")

        page.get_by_role("button", name="Learn Fifteen").click()
        lesson = page.locator(".cl-tutorial")
        lesson.get_by_role("button", name="King 3 of Rock").click()
        expect(lesson).to_contain_text("Your 3 and theirs make 6.")
        page.goto("about:blank")
