"""Marking written answers by keyboard, when the screen is slow to answer."""

from pathlib import Path

from playwright.sync_api import expect

BOOK = f"""
import sys, time
sys.path.insert(0, {str(Path(__file__).parents[2])!r})
from cardlab.results.term.page import Gradebook
from tests.results.term.support import InMemory, empty_book, hand_in

class Slow(InMemory):
    def save(self):
        time.sleep(0.1)
        super().save()

book = empty_book()
for words in ("Aa", "Bb", "Cc", "Dd", "Ee"):
    hand_in(book, f"Student {{words}}", words=words)
Gradebook(Slow(book))"""


def test_quick_keys_land_on_their_own_cards_and_a_comment_gives_no_marks(page, open_code, axe):
    open_code(page, BOOK)
    page.get_by_role("button", name="Mark words").click()
    cards = page.locator(".cl-words-card")
    expect(cards.first).to_be_focused()
    page.keyboard.type("30Say 2\n19")  # there is no mark of 9
    expect(page.locator("[data-says]")).to_have_count(1)
    for key in ("Shift+Digit1", "2", "ArrowUp", "ArrowUp", "3", "ArrowDown", "x", "1"):
        page.keyboard.press(key)
    page.get_by_role("button", name="Give back").click()  # with a comment half typed
    expect(page.get_by_text("from 1 student are still")).to_be_visible()
    axe(page, ".cl-screen")
    page.get_by_role("button", name="Mark them").click()
    expect(cards.locator(".cl-given")).to_have_text(["Ee", "Aa", "Bb", "Cc", "Dd"])
    expect(cards.locator('[aria-pressed="true"]')).to_have_text(["3", "0", "3", "2"])
    comments = cards.locator("textarea").evaluate_all("all => all.map(each => each.value)")
    assert comments == ["x1", "", "", "Say 2", "Say 2"]
    axe(page, ".cl-screen")
