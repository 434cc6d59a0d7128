"""Play at a table in a real page. Where a page has several, pass a locator round the one."""

import json
import re

from playwright.sync_api import expect

DESKTOP = {"width": 1280, "height": 900}
ENABLED = '.cl-felt button:not([aria-disabled="true"])'
TABLE = '.cl-screen:not([data-work-id^="tutorial"])'  # a walk-through may come before it
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


def card(page, label):
    return page.locator(".cl-hand").get_by_role("button", name=label)


def unfold_files(page):
    folded = page.locator("details:not([open]) > summary:visible", has_text="Save or open")
    if folded.count():
        folded.click()


def press_save(page):
    unfold_files(page)
    page.get_by_role("button", name="Save game").click()


def turn(page):
    return page.locator(TABLE).first.get_attribute("data-turn")


def moving_on(page, act):
    """Do something, and wait until the table has taken it in."""
    before = turn(page)
    act()
    expect(page.locator(TABLE).first).not_to_have_attribute("data-turn", before)


def my_turn(page):
    """Wait until a person is needed. Returns False if the game is over instead."""
    expect(page.locator(f"{TABLE} .cl-felt").first).to_be_attached()
    expect(page.locator('[data-on~="timer"]')).to_have_count(0)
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


def perform(page, message):
    """Do in the page what a Visitor did with no browser."""
    expect(page.locator(".cl-screen")).to_have_attribute("data-turn", str(message["turn"]))
    target = page.locator(f"[data-key={json.dumps(message['key'], ensure_ascii=False)}]")
    if message["event"] == "click":
        # Near the corner, because the next card in a hand may cover the middle.
        target.click(position={"x": 8, "y": 14})
    elif message["event"] == "input":
        target.fill(message["value"])
    else:
        for name, text in message["value"].items():
            target.locator(f"[name={name}]").fill(text)
        target.locator("[type=submit]").click()


def check_the_look(page, axe):
    for size, scheme in ((PHONE["viewport"], "dark"), (DESKTOP, "light")):
        page.set_viewport_size(size)
        page.emulate_media(color_scheme=scheme)
        expect(page.locator("body")).to_have_attribute(
            "data-jp-theme-name", re.compile(scheme, re.IGNORECASE)
        )
        axe(page)
        assert fits_the_window(page)
