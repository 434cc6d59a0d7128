"""A teacher's own notebook on a phone, on the teacher's page and on the projector."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.tables import PHONE, fits_the_window
from tests.classroom.own_lesson import SECRET, class_with, write


def press(page, label):
    page.get_by_role("button", name=label, exact=True).click()


@pytest.mark.full
def test_a_notebook_is_paced_on_a_phone(new_page, axe, tmp_path):
    with class_with(tmp_path, write(tmp_path / "mine" / "kings.ipynb")) as room:
        teacher, board, phone = new_page(), new_page(), new_page(**PHONE, reduced_motion="reduce")
        teacher.goto(room.address)
        board.goto(room.address.replace("teacher", "projector"))
        phone.goto(f"{room.url}/?code={room.code}")
        phone.get_by_label("Your nickname").fill("Ann")
        press(phone, "Join")
        teacher.get_by_role("radio", name="A whole lesson").check()
        expect(teacher.locator(".cl-lesson-preview")).to_contain_text("5 steps")
        press(teacher, "Start")
        for page in (phone, board):
            expect(page.locator("math")).to_be_visible()
            expect(page.get_by_alt_text("Two circles")).to_have_js_property("naturalWidth", 120)
        assert fits_the_window(phone)
        assert board.locator(".cl-lesson-wide").evaluate("e => e.scrollWidth <= e.clientWidth")
        axe(phone)

        teacher.get_by_role("button", name="Next step").dblclick()
        phone.get_by_label("First, predict").fill("1/2")
        press(phone, "Lock it in")
        press(phone, "Deal 10")
        expect(board.locator(".cl-pool-total")).to_contain_text("10 deals")
        press(phone, "Deal 10")
        expect(phone.get_by_text("Step 2 of 5")).to_be_visible()
        press(teacher, "Next step")
        expect(phone.get_by_text(SECRET)).to_be_visible()
        expect(board.get_by_text("There is more here")).to_be_visible()
        axe(teacher, ".cl-pacing")
        axe(board)

        press(teacher, "Run free")
        press(phone, "5: Play")
        expect(phone.locator(".eleven-total")).to_have_css("font-size", "48px")
        press(phone, "Back")
        expect(phone.locator(".cl-lesson-step")).to_be_focused()
        assert phone.evaluate("scrollY") == 0
        phone.reload()
        expect(phone.get_by_text("Step 4 of 5")).to_be_visible()
    assert "Traceback" not in room.output


def test_an_offline_prediction_is_judged_by_when_it_was_made(new_page, tmp_path):
    file = write(tmp_path / "mine" / "kings.ipynb")
    early, late = new_page(**PHONE), new_page(**PHONE)
    with class_with(tmp_path, file) as room:
        teacher = room.teacher()
        teacher.start(kind="lesson")
        teacher.click("4 Practise")
        for phone, name, hours_fast in ((early, "Early", 5), (late, "Late", -5)):
            phone.clock.set_system_time(time.time() + 3600 * hours_fast)
            phone.goto(f"{room.url}/?code={room.code}")
            phone.get_by_label("Your nickname").fill(name)
            press(phone, "Join")
            phone.get_by_label("Your answer").nth(1).fill("617")
    for phone in (early, late):
        expect(phone.get_by_role("alert")).to_contain_text("connection is lost")
    early.get_by_label("Your answer").nth(1).press("Enter")
    with class_with(tmp_path, file) as elsewhere:  # on a port that the phones do not know
        elsewhere.teacher().click("Uncover it")
    late.get_by_label("Your answer").nth(1).press("Enter")
    with class_with(tmp_path, file, room.port):
        expect(early.get_by_text("The answer is 617")).to_be_visible()
        expect(late.get_by_role("alert")).to_contain_text("did not count")
        expect(late.get_by_text("predictions are closed")).to_be_visible()
