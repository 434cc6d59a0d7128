"""A working on the board of a live class, a line at a time."""

from playwright.sync_api import expect

from tests.browser.tables import PHONE, fits_the_window
from tests.classroom.own_lesson import class_with
from tests.cli.servers import write_notebook

CODE = """import cardlab as cl
first, second = cl.random_cards({"red": 5, "blue": 3}, 2)
cl.uncover(cl.explain(first == second), "Two counters are taken. Do they match?")"""


def test_a_working_is_uncovered_from_the_board_or_the_teachers_page(new_page, axe, tmp_path):
    write_notebook(file := tmp_path / "counters.ipynb", CODE)
    with class_with(tmp_path, file) as room:
        teacher, phone = new_page(), new_page(**PHONE)
        board = new_page(viewport={"width": 1280, "height": 720})
        teacher.goto(room.address)
        board.goto(room.address.replace("teacher", "projector"))
        phone.goto(f"{room.url}/?code={room.code}")
        phone.get_by_label("Your nickname").fill("Ann")
        phone.get_by_role("button", name="Join", exact=True).click()
        teacher.get_by_role("radio", name="A whole lesson").check()
        expect(teacher.locator(".cl-lesson-preview")).to_contain_text("1 step")
        teacher.get_by_role("button", name="Start", exact=True).click()

        covered = board.locator("[data-covered]")
        expect(covered).to_have_count(4)
        expect(board.locator(".cl-uncover-diagram")).not_to_contain_text("20/56")
        for key, left in ((" ", 3), ("PageDown", 2), ("ArrowLeft", 3)):
            board.keyboard.press(key)
            expect(covered).to_have_count(left)
        teacher.reload()  # a click on a page that has yet to follow the board is ignored
        teacher.get_by_role("button", name="Next line").click()
        expect(board.get_by_text("5/8 × 4/7 = 20/56")).to_be_visible()
        expect(board.get_by_text("13/28")).to_be_hidden()
        board.reload()
        expect(covered).to_have_count(2)
        teacher.get_by_role("button", name="Show all").click()
        expect(board.get_by_text("13/28")).to_be_in_viewport()

        phone.get_by_role("button", name="Next line").click()
        expect(phone.locator("[data-covered]")).to_have_count(3)
        phone.keyboard.press(" ")
        expect(phone.locator("[data-covered]")).to_have_count(2)
        assert fits_the_window(phone)
        axe(phone)
    assert "Traceback" not in room.output
