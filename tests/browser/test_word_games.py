"""The word games, played with the keyboard alone."""

from playwright.sync_api import expect


def dealt(name, cards):
    return (
        f"import cardlab as cl\ncl.play(cl.game({name!r}).deal(shuffles=['{cards} ...']), pace=0)"
    )


def test_words_are_typed_refused_and_retried(page, open_code):
    open_code(page, dealt("words", "K N C θ T H R E"))
    box = page.get_by_role("textbox", name="Your words")
    box.press_sequentially("thick ace")
    expect(page.locator(".cl-card[data-lit]")).to_have_count(3)
    page.keyboard.press("Enter")
    expect(page.locator(".cl-refusal")).to_contain_text("only one C card")
    expect(box).to_have_value("thick ace")
    expect(box).to_be_focused()
    box.fill("think ace")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Continue")).to_be_focused()
    page.keyboard.press("Enter")
    expect(box).to_be_focused()
    expect(box).to_have_value("")


def test_a_crossword_turn_is_laid_with_arrows_and_enter(page, open_code):
    open_code(page, dealt("crossword-solitaire", "H A V E"))
    page.get_by_role("button", name="Letter H").focus()
    for letter in "HAVE":
        expect(page.locator(".cl-hand :focus")).to_have_attribute("aria-label", f"Letter {letter}")
        page.keyboard.press("Enter")
        expect(page.locator(".cl-crossword :focus")).to_have_count(1)
        if letter != "H":
            page.keyboard.press("ArrowDown")
        page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Lay cards")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".cl-result")).to_contain_text("have")
    expect(page.locator(".cl-hand :focus")).to_have_count(1)
