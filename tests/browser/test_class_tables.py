"""Two friends play each other on their phones, and the room watches."""

import pytest
from playwright.sync_api import expect

from tests.browser.tables import PHONE, card, fits_the_window
from tests.classroom.support import Class


def press(page, label):
    page.get_by_role("button", name=label, exact=True).click()


@pytest.mark.full
def test_two_phones_play_a_whole_game(new_page, axe, tmp_path):
    with Class(tmp_path) as room:
        teacher = new_page()
        teacher.goto(room.address)
        with teacher.expect_popup() as opened:
            teacher.get_by_role("link", name="projector").click()
        board = opened.value
        zoe, bold = phones = [new_page(**PHONE, reduced_motion="reduce") for _ in range(2)]
        for page, name in zip(phones, ("Zoë", "<b>bold</b>"), strict=True):
            page.goto(f"{room.url}/?code={room.code}")
            page.get_by_label("Your nickname").fill(name)
            press(page, "Join")
        teacher.get_by_role("radio", name="Play each other").check()
        teacher.get_by_label("Who plays whom").select_option("invite")
        press(teacher, "Start")

        zoe.get_by_role("button", name="Open a table").dblclick()
        press(zoe, "Invite <b>bold</b>")
        expect(bold.get_by_text("Zoë invites you")).to_be_visible()
        for page in phones:
            axe(page)
        press(bold, "Join Zoë")
        press(teacher, "Project table 1")
        expect(board.locator(".cl-felt")).to_contain_text("Zoë")
        expect(board.locator(".cl-hand button")).to_have_count(0)

        moves = 0
        while not zoe.locator(".cl-verdict").count():
            for page in phones:
                expect(page.get_by_text(f"Moves so far ({moves})")).to_be_visible()
            if moves == 4:
                bold.reload()
                expect(bold.get_by_text("Moves so far (4)")).to_be_visible()
                for page in (zoe, teacher, board):
                    axe(page)
            mover = bold if zoe.locator(".cl-thinking").count() else zoe
            card(mover, "").first.click(position={"x": 8, "y": 14})  # two quick taps count as one
            moves += 1
            expect(zoe.get_by_text(f"Moves so far ({moves})")).to_be_visible()

        assert all(map(fits_the_window, phones))
        expect(board.locator(".cl-verdict")).to_be_visible()
        press(teacher, "Project table 1")
        expect(board.get_by_text("Does it help to go first?")).to_be_visible()
        press(zoe, "Play again")
        expect(bold.get_by_text("Ready for another game: Zoë")).to_be_visible()
        press(bold, "Play again")
        expect(zoe.get_by_text("Moves so far (0)")).to_be_visible()
