"""A teacher chooses from the bank, and a student practises mistakes over several days."""

import re
from datetime import datetime, timedelta

from playwright.sync_api import expect

from tests.browser.support import turn_to

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
MONDAY = datetime(2031, 1, 6, 16)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def answer(page, text):
    page.get_by_label("Your answer").fill(str(text))
    press(page, "Check")


def test_ticks_are_kept_and_become_a_paper_and_a_test(app, page, axe):
    page.goto(app.page_url("bank.ipynb"))
    page.get_by_label("Search titles").fill("cats and dogs")
    press(page, "Sample: Cats and dogs")
    page.get_by_role("checkbox", name="Cats and dogs").click()
    expect(page.get_by_text("1 question, 1 mark")).to_be_visible()
    axe(page, ".cl-screen")
    page.reload()
    expect(page.get_by_label("Search titles")).to_have_value("cats and dogs")
    page.get_by_label("Search titles").fill("e")
    page.get_by_role("checkbox", name="A medal table").scroll_into_view_if_needed()
    expect(page.get_by_text("1 question, 1 mark")).to_be_in_viewport()
    press(page, "Worksheet")
    expect(page.locator(".cl-worksheet").first).to_contain_text("a cat or a dog")
    press(page, "← Back to the bank")
    press(page, "Try as a test")
    page.get_by_label("Your answer").fill("0.987")
    press(page, "Finish the test")
    press(page, "Yes, finish")
    expect(page.get_by_text("You answered “0.987”")).to_be_visible()


def test_a_mistake_comes_back_tomorrow_and_next_week(app, new_page, axe):
    page = new_page(**PHONE)
    page.clock.set_fixed_time(MONDAY)
    page.goto(app.page_url("lessons/probability-5-independence.ipynb"))
    exercises = turn_to(page.locator('[data-work-id="probability-5-independence"]'))
    answer(exercises, "0.987")
    expect(exercises.get_by_text("Not quite")).to_be_visible()

    def visit(days):
        page.clock.set_fixed_time(MONDAY + timedelta(days))
        page.goto(app.page_url("practise.ipynb"))
        expect(page.get_by_text("1 question to go")).to_be_visible()

    def solve():
        text = page.locator(".cl-asked").inner_text()
        total, kings = re.findall(r"\d+", text)
        answer(page, f"{kings}/{total} × {kings}/{total}")

    visit(0)
    axe(page, ".cl-screen")
    press(page, "Hint")
    solve()
    expect(page.get_by_text("Come back tomorrow")).to_be_visible()
    visit(1)
    solve()
    expect(page.get_by_role("img", name="33% full")).to_be_visible()
    visit(8)
    solve()
    expect(page.get_by_text("Come back in 7 days")).to_be_visible()

    page.goto(app.page_url("index.ipynb"))
    with page.expect_download() as saving:
        press(page, "Download my work")
    assert "put-back 1 2031-01-14" in saving.value.path().read_text(encoding="utf-8")
    with page.expect_navigation():
        press(page, "Start afresh")
    page.get_by_role("link", name="Practise my mistakes").click()
    expect(page.get_by_text("Nothing to practise yet")).to_be_visible()
