"""The gradebook in a live class: from files that are dropped on it to a student's phone."""

import io
import os
import zipfile

from playwright.sync_api import expect

from tests.browser.tables import PHONE, fits_the_window
from tests.browser.test_class import press
from tests.classroom.support import Class
from tests.classroom.test_class_gradebook import LESSON


def test_from_a_live_lesson_to_feedback_on_a_phone(new_page, axe, tmp_path):
    with Class(tmp_path) as room:
        teacher, phone = new_page(), new_page(**PHONE)
        teacher.goto(room.address)
        phone.goto(f"{room.url}/?code={room.code}")
        phone.get_by_label("Your nickname").fill("Ada King")
        press(phone, "Join")
        room.teacher().start(kind="exercises", lesson=LESSON)
        phone.get_by_role("textbox").first.fill("0.987")
        press(phone, "Check")
        with teacher.expect_popup() as opened:
            teacher.get_by_role("link", name="Open the gradebook").click()
        book = opened.value
        expect(book.get_by_role("rowheader", name="Ada King")).to_be_visible()
        with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:  # it goes in several pieces
            archive.writestr("padding.bin", os.urandom(600_000))
            archive.writestr("last.txt", "No code is here.")
        file = {"name": "week.zip", "mimeType": "application/zip", "buffer": content.getvalue()}
        book.locator("input[type=file]").set_input_files(file)
        expect(book.get_by_text("last.txt")).to_be_visible()
        press(book, "Students")
        book.get_by_label("Or paste it").fill("Ada King\nBen Other")
        press(book, "Import these")
        press(book, "Match 1 name as shown")
        press(book, "Give back")
        press(book, "Show on phones")
        press(teacher, "End this activity")
        press(phone, "My feedback")
        expect(phone.get_by_text("The answer:").first).to_be_visible()
        expect(phone.get_by_role("heading", name="Feedback for Ada King")).to_be_visible()
        assert fits_the_window(phone)
        for page in (book, phone):
            axe(page)
        press(book, "Students")
        press(book, "Undo the match of Ada King to Ada King")
        expect(phone.get_by_text("feedback")).to_have_count(0)
        press(teacher, "Hide names")
        expect(book.get_by_text("Ben Other")).to_have_count(0)
        press(book, "Show names")
        expect(book.get_by_role("button", name="Edit Ben Other")).to_be_visible()
