"""Play at a table in a real page."""

from playwright.sync_api import expect

ENABLED = '.cl-felt button:not([aria-disabled="true"])'
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


def card(page, label):
    return page.locator(".cl-hand").get_by_role("button", name=label)


def turn(page):
    return page.locator(".cl-screen").first.get_attribute("data-turn")


def moving_on(page, act):
    """Do something, and wait until the table has taken it in."""
    before = turn(page)
    act()
    expect(page.locator(".cl-screen").first).not_to_have_attribute("data-turn", before)


def my_turn(page):
    """Wait until a person is needed. Returns False if the game is over instead."""
    page.wait_for_function(
        """() => document.querySelector(".cl-felt")
            && !document.querySelector('[data-on~="timer"]')"""
    )
    expect(page.locator(".cl-problem")).to_have_count(0)
    return page.locator(".cl-verdict").count() == 0


def play_to_the_end(page):
    """For games in which each click is a move."""
    while my_turn(page):
        moving_on(page, lambda: page.locator(ENABLED).first.click(position={"x": 10, "y": 20}))


def fits_the_window(page):
    width = page.viewport_size["width"]
    edges = page.locator(".cl-felt *").evaluate_all(
        "all => all.filter(e => !e.closest('svg')).map(e => e.getBoundingClientRect().right)"
    )
    return max([*edges, page.evaluate("document.documentElement.scrollWidth")]) <= width
