"""The order explorer and the sample space, on a phone."""

from playwright.sync_api import expect

from tests.browser.tables import fits_the_window

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}


def test_finding_a_circle_and_reading_the_graph(new_page, open_code, axe):
    page = new_page(**PHONE)
    open_code(page, "import cardlab as cl\ncl.order_explorer(activity='circle')")
    page.get_by_role("combobox", name="Order").select_option(label="Suit")
    for suit in ("Rock", "Paper", "Scissors"):
        page.get_by_role("button", name=f"Jack 1 of {suit}").tap()
    expect(page.locator(".cl-pick-news")).to_contain_text("A circle!")
    page.get_by_role("combobox", name="Order").select_option(label="Majority")
    page.get_by_role("button", name="Who beats whom").tap()
    page.get_by_role("button", name="K3S").press("Enter")
    expect(page.locator(".cl-pick-news")).to_contain_text("King 3 of Scissors beats 15")
    assert fits_the_window(page)
    axe(page, ".cl-screen")


def test_choosing_events(new_page, open_code, axe):
    page = new_page(**PHONE)
    open_code(page, "import cardlab as cl\ncl.sample_space()")
    page.get_by_role("combobox", name="Event B").select_option(label="the number is odd")
    said = "A only: 3; A and B: 6; B only: 12; neither: 6"
    expect(page.get_by_role("img", name=said)).to_be_visible()
    assert fits_the_window(page)
    axe(page, ".cl-screen")
