"""A whole lesson: a teacher, a projector and three students on phones."""

import pytest
from playwright.sync_api import expect

from tests.browser.tables import PHONE, card, fits_the_window, moving_on, my_turn
from tests.classroom.support import Class

NAMES = ("Zoë", "<b>bold</b>", "=1+1")


def press(page, label):
    page.get_by_role("button", name=label, exact=True).click()


def test_a_whole_lesson(new_page, axe, tmp_path):
    with Class(tmp_path) as room:
        teacher = new_page()
        teacher.goto(room.address)
        with teacher.expect_popup() as opened:
            teacher.get_by_role("link", name="Open the projector’s page").click()
        board = opened.value
        expect(board.get_by_text(room.code)).to_be_visible()
        assert room.secret not in teacher.url + board.url
        axe(board)

        students = [new_page(**PHONE, reduced_motion="reduce") for _ in NAMES]
        for page, name in zip(students, NAMES, strict=True):
            page.goto(f"{room.url}/?code={room.code}")
            page.get_by_label("Your nickname").fill(name)
            press(page, "Join")
            expect(teacher.get_by_role("rowheader", name=name)).to_be_visible()

        teacher.get_by_role("combobox", name="From").select_option("games/cubic-battle")
        expect(teacher.get_by_role("combobox", name="Question")).to_contain_text("duel")
        press(teacher, "Start")
        for page, guess in zip(students, ("10%", "1/3", "0,5"), strict=True):
            page.get_by_label("First, predict").fill(guess)
            press(page, "Lock it in")
        for page in students[:2]:
            press(page, "Deal 10")
        students[2].get_by_text("I am using paper cards").click()
        students[2].get_by_label("Times it happened").fill("3")
        students[2].get_by_label("Times it did not").fill("9")
        press(students[2], "Send my tally")
        expect(board.locator(".cl-pool-total")).to_contain_text("32 deals from 3 people")
        expect(board.locator("main")).not_to_contain_text("3/13")
        press(teacher, "Show the exact answer")
        for page in (board, *students):
            expect(page.locator("main")).to_contain_text("3/13")
        for page in (teacher, board, students[2]):
            axe(page)
        assert fits_the_window(students[2])
        assert NAMES[0] not in board.content()

        teacher.get_by_role("radio", name="Play the computer").check()
        expect(teacher.get_by_label("Order")).to_be_visible()
        press(teacher, "Start this instead")
        player = students[0]
        my_turn(player)
        moving_on(player, lambda: card(player, "").first.tap(position={"x": 8, "y": 14}))
        expect(player.get_by_text("Moves so far (3)")).to_be_visible()
        room.crash()
        expect(player.get_by_role("alert")).to_contain_text("connection is lost")
        card(player, "").first.tap(position={"x": 8, "y": 14})

    with Class(tmp_path, port=room.port):
        expect(player.get_by_text("Moves so far (4)")).to_be_visible()
        player.reload()
        expect(player.locator(".cl-hand button")).to_have_count(5)
        expect(teacher.get_by_role("alert")).to_be_empty()
        with teacher.expect_download() as download:
            press(teacher, "Download everything as CSV")
        rows = download.value.path().read_text(encoding="utf-8-sig")
        assert "Zoë,prediction,0.1" in rows
        assert "'=1+1,deals on paper that gave yes,3" in rows
        for page in (teacher, board, *students):
            page.goto("about:blank")


@pytest.mark.full
def test_a_class_of_35_fits_a_laptop_and_a_tablet_keeps_in_step(new_page, axe, tmp_path):
    laptop = new_page(viewport={"width": 1366, "height": 768})
    tablet = new_page(viewport={"width": 820, "height": 1180}, has_touch=True)
    with Class(tmp_path) as room:
        for page in (laptop, tablet):
            page.goto(room.address)
        room.teacher().start(kind="lesson", **{"whole lesson": "lessons/probability-1-outcomes"})
        laptop.get_by_role("button", name="12 Exercises").click()
        expect(tablet.get_by_role("button", name="12 Exercises")).to_have_attribute(
            "aria-current", "step"
        )
        *_, last = [room.student(f"Seat {number:02}") for number in range(1, 36)]
        for typed in ("0.981", "0.982", "0.983"):
            last.send(last.offering("submit")[0], "submit", {"answer": typed})

        expect(laptop.get_by_role("row", name="Seat 35")).to_contain_text("3 wrong")
        for name in ("Seat 01", "Seat 18", "Seat 35"):
            expect(laptop.get_by_role("rowheader", name=name)).to_be_in_viewport(ratio=1)
        tablet.locator(".cl-teach-chip", has_text="Seat 35").tap()
        expect(tablet.get_by_role("complementary")).to_contain_text("Not quite")
        assert fits_the_window(tablet)
        axe(tablet)
        press(tablet, "I have helped them")
        expect(laptop.locator(".cl-teach-needs")).not_to_contain_text("stuck")

        newcomer = room.visitor()
        newcomer.submit("join", code=room.code, name="Seat 02")
        newcomer.click("That’s me")
        for page in (laptop, tablet):
            expect(page.get_by_role("button", name="Let in")).to_be_in_viewport(ratio=1)

        laptop.get_by_role("button", name="Hide names").dblclick(delay=100)
        laptop.reload()
        for page in (laptop, tablet):
            expect(page.get_by_role("button", name="Show names")).to_be_visible()
            assert "Seat " not in page.content()
            page.goto("about:blank")
