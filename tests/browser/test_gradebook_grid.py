"""The gradebook's grid and its matches, by keyboard."""

from pathlib import Path

from playwright.sync_api import expect

BOOK = f"""
import sys
sys.path.insert(0, {str(Path(__file__).parents[2])!r})
from cardlab.results.term.page import Gradebook
from tests.results.term.support import InMemory, empty_book, hand_in
book = empty_book("Ann Lee", "Bo Park")
for task in range(15):
    hand_in(book, "Ann", task=f"task {{task:02}}")
Gradebook(InMemory(book))"""


def test_matching_a_name_and_moving_about_the_grid(page, open_code, axe):
    open_code(page, BOOK)
    page.get_by_role("button", name="Match 1 name").click()
    page.get_by_role("combobox", name="Ann").select_option(label="Bo Park")
    axe(page, ".cl-screen")
    page.get_by_role("button", name="Match 1 name as shown").dblclick()
    expect(page.get_by_role("button", name="Undo the match of Ann to Bo Park")).to_be_visible()
    expect(page.locator(".cl-problem")).to_have_count(0)

    page.get_by_role("button", name="Marks", exact=True).click()
    stop = page.locator('.cl-term-grid [tabindex="0"]')
    stop.focus()
    for key in ("ArrowDown", "ArrowDown", "End", "ArrowLeft", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="← Back")).to_be_focused()
    expect(page.get_by_role("heading", name="Task 13")).to_be_visible()
    page.keyboard.press("Enter")
    expect(stop).to_be_focused()
    expect(stop).to_be_in_viewport()
    expect(stop).to_have_accessible_name("2 of 5")
    expect(page.get_by_role("button", name="Bo Park")).to_be_in_viewport()
    axe(page, ".cl-screen")
