"""Tapping outcomes and filling a recap, on a phone."""

from playwright.sync_api import expect

from tests.browser.tables import fits_the_window

CODE = """import cardlab as cl
spin = cl.roll(cl.spinner([1, 2, 3, 4]))
cl.tap(spin < 3, given=spin > 1)"""


def test_by_touch_and_by_keyboard_and_after_a_reload(new_page, open_code, axe):
    page = new_page(viewport={"width": 360, "height": 640}, has_touch=True)
    open_code(page, CODE, 'cl.recap("Certain is [$1$|$100$ -> That is per cent.].")')
    page.locator(".cl-tap-wheel").tap(position={"x": 135, "y": 20})  # far from the sector's label
    expect(page.get_by_role("checkbox", name="1")).to_be_checked()
    page.get_by_role("checkbox", name="1").focus()
    for key in ("ArrowRight", "Space", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Get the clue")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".cl-tap [role=status]")).to_contain_text("from 1/2 to 1/3")
    page.get_by_role("button", name="100").tap()
    expect(page.locator(".cl-recap [role=status]")).to_contain_text("That is per cent.")
    assert fits_the_window(page)
    axe(page, ".cl-screen")

    page.reload()
    expect(page.get_by_role("img", name="1 out of 3")).to_be_visible()
    page.get_by_role("button", name="1", exact=True).tap()
    expect(page.locator(".cl-recap-filled")).to_have_text("1")
