"""Tapping regions, squares and cards, on a phone."""

from playwright.sync_api import expect

from tests.browser.tables import fits_the_window

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
CODE = """import cardlab as cl
a, b = cl.events({"A": 0.5, "B": 0.4, "A or B": 0.7})
first, second = cl.random_cards(cl.DIE, 2)
cl.exercises([
    cl.Problem("Shade not A.", cl.shade(~a)),
    cl.Problem("Shade a total of 3.", cl.shade(first + second == 3)),
])"""


def test_shading_by_touch_and_by_keyboard(new_page, open_code, axe):
    page = new_page(**PHONE)
    open_code(page, CODE)
    page.get_by_role("checkbox", name="B only").tap()
    page.locator(".cl-venn").tap(position={"x": 20, "y": 12})  # outside, and far from its box
    expect(page.get_by_role("checkbox", name="neither")).to_be_checked()
    axe(page, ".cl-screen")
    page.get_by_role("button", name="Check").tap()
    expect(page.locator(".cl-worked")).to_contain_text("Right")

    page.get_by_role("button", name="Exercise 2").tap()
    page.get_by_role("checkbox", name="1, 1: 2").focus()
    for key in ("ArrowRight", "Space", "ArrowDown", "ArrowLeft", "Space"):
        page.keyboard.press(key)
    expect(page.get_by_role("checkbox", checked=True)).to_have_count(2)
    assert fits_the_window(page)
    axe(page, ".cl-screen")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".cl-worked")).to_contain_text("Right")
