"""A static site carries Practise my mistakes, and a set of exercises leads there."""

from datetime import datetime, timedelta

from playwright.sync_api import expect

from tests.browser.support import turn_to

MONDAY = datetime(2031, 1, 6, 16)


def test_a_mistake_is_practised_today_and_in_a_tab_left_open_overnight(static_site, page):
    def give_up(within):
        within.get_by_role("checkbox").first.click()  # at least two apply
        expect(within.get_by_role("checkbox").first).to_be_checked()
        for name in ("Check", "Hint", "Show me how"):
            within.get_by_role("button", name=name).click()

    page.clock.set_fixed_time(MONDAY)
    page.goto(static_site.page_url("lessons/probability-1-outcomes.ipynb"))
    exercises = turn_to(page.locator('[data-work-id="probability-1-outcomes"][data-restored]'))
    exercises.get_by_role("button", name="Exercise 8").click()
    expect(exercises.get_by_text("could be a probability")).to_be_visible()
    give_up(exercises)
    exercises.get_by_role("link", name="Practise my mistakes").click()
    expect(page.get_by_text("1 question to go")).to_be_visible()
    give_up(page)
    expect(page.get_by_text("Come back tomorrow")).to_be_visible()
    page.clock.set_fixed_time(MONDAY + timedelta(1))
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.get_by_text("1 question to go")).to_be_visible()
    lesson = page.get_by_role("link", name="Probability 1")
    assert lesson.get_attribute("href").endswith("/lessons/probability-1-outcomes.html")
