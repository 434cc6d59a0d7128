"""The coach and the expert, in a real page."""

from playwright.sync_api import expect

from tests.browser.tables import PHONE, check_the_look, fits_the_window, moving_on, my_turn


def test_follow_the_hints_against_the_expert_and_review_the_game(page, open_code, axe):
    def press(name):
        page.get_by_role("button", name=name, exact=True).click()

    table = 'cl.play("cubic-battle", seats=["person", "expert"], seed=7, pace=0)'
    open_code(page, f"import cardlab as cl\n{table}")
    press("Show the odds")
    expect(page.locator(".cl-key-odds li")).to_have_count(7)
    for left in range(7, 0, -1):
        if not my_turn(page):
            break
        expect(page.locator(".cl-key-odds li")).to_have_count(left)
        press("Hint")
        expect(page.locator(".cl-hint li")).to_have_count(left)
        if left == 7:
            check_the_look(page, axe)
        moving_on(page, page.locator(".cl-hint button").first.click)

    press("Review the game")
    expect(page.locator(".cl-replay-game")).to_contain_text("no clear mistake")
    expect(page.locator(".cl-replay-chart circle")).to_have_count(7)
    expect(
        page.get_by_role("group", name="Computer’s hand", exact=True).get_by_role("img")
    ).to_have_count(7)
    page.keyboard.press("Enter")
    expect(page.locator(".cl-replay-place")).to_have_text("Move 2 of 14")
    press("Your next move")
    expect(page.locator(".cl-news")).to_contain_text("You chose")
    check_the_look(page, axe)
    assert fits_the_window(page)
    press("Leave the review")
    expect(page.locator(".cl-verdict")).to_be_visible()


def test_on_a_phone_a_long_hint_scrolls_by_itself(new_page, open_code):
    page = new_page(**PHONE)
    open_code(page, 'import cardlab as cl\ncl.play("of-whats-left", seed=1, pace=0)', "cl.CUBE")
    page.get_by_role("button", name="Hint", exact=True).tap()
    page.get_by_text("more moves").tap()
    far_down = page.locator(".cl-hint button").nth(20)
    far_down.scroll_into_view_if_needed()
    expect(page.locator(".cl-hand")).to_be_in_viewport()
    moving_on(page, far_down.tap)
    expect(page.locator(".cl-news")).to_be_in_viewport()
