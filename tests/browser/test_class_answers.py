"""A poll and a written question, typed in the middle of some exercises."""

import pytest
from playwright.sync_api import expect

from tests.browser.tables import PHONE, fits_the_window
from tests.classroom.support import Class


def press(page, label):
    page.get_by_role("button", name=label, exact=True).click()


def ask(teacher, question, choices=""):
    teacher.get_by_text("Ask a quick poll or question").click()
    teacher.get_by_label("Your question").fill(question)
    teacher.get_by_label("For a poll").fill(choices)
    teacher.get_by_role("button", name="Ask the class").dblclick()


@pytest.mark.full
def test_questions_on_the_spot(new_page, axe, tmp_path):
    with Class(tmp_path) as room:
        teacher, board, phone = new_page(), new_page(), new_page(**PHONE)
        teacher.goto(room.address)
        board.goto(f"{room.url}/projector#{room.secret}")
        phone.goto(f"{room.url}/?code={room.code}")
        phone.get_by_label("Your nickname").fill("Zoë")
        press(phone, "Join")
        room.teacher().start(kind="exercises")
        press(phone, "Exercise 3")

        ask(teacher, "Is it fair?", "Yes\n<b>No</b>")
        press(phone, "<b>No</b>")
        expect(board.get_by_text("1 person has voted.")).to_be_visible()
        press(teacher, "Show the votes")
        expect(board.get_by_role("listitem").last).to_have_text("<b>No</b>1 (100%)")
        axe(board)

        ask(teacher, "Why not?")
        box = phone.get_by_role("textbox", name="Why not?")
        box.press_sequentially("The first player")
        expect(teacher.get_by_text("0 sent, 1 being written")).to_be_visible()
        expect(phone.get_by_text("16 of 2,000")).to_be_visible()
        phone.reload()
        expect(box).to_have_value("The first player")
        press(phone, "Send")
        press(teacher, "Show it")
        expect(board.get_by_role("listitem")).to_have_text("The first player")
        for page in (teacher, board, phone):
            axe(page)
        assert fits_the_window(phone)
        box.fill("Not for the wall")
        press(phone, "Send")
        expect(teacher.get_by_text("Changed since you showed it")).to_be_visible()
        expect(board.get_by_role("listitem")).to_have_count(0)
        assert "Zoë" not in board.content()

        teacher.get_by_role("button", name="Back to “Exercises").click()
        expect(phone.get_by_role("button", name="Exercise 3", pressed=True)).to_be_visible()
        for page in (teacher, board, phone):
            page.goto("about:blank")
