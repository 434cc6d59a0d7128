"""Narrow phones, and old browsers. Chromium plays an old one by being given names it lacks."""

import pytest
from playwright.sync_api import expect

from cardlab.engine.registry import built_in
from cardlab.screens.assets import styles
from tests.browser.tables import fits_the_window

NARROW = {"width": 340, "height": 740}
SINCE_SAFARI_15 = r"container-type|@container|(?<=\d)cqw|color-mix|:has\(|:focus-visible"
FORGET = """names => document.querySelectorAll("style").forEach(style => {
    style.textContent = style.textContent.replace(new RegExp(names, "g"), "$&-unknown") })"""
BOXES = "all => all.map(each => each.getBoundingClientRect().toJSON())"


def test_without_container_units_a_table_keeps_its_shape(page, open_code):
    page.set_viewport_size(NARROW)
    page.add_init_script(
        """const supports = CSS.supports;
        CSS.supports = (...asked) => !asked.includes("1cqw") && supports(...asked)"""
    )
    open_code(page, "import cardlab as cl\ncl.play('of-whats-left', seed=1, seats=['person'] * 4)")
    parts = page.locator(".cl-felt, .cl-card, .cl-plate")
    page.get_by_role("button", name="show my cards").click()
    expect(page.locator(".cl-hand .cl-card").first).to_be_visible()
    page.mouse.move(0, 0)
    page.wait_for_function("document.getAnimations().length === 0")
    modern = parts.evaluate_all(BOXES)
    page.evaluate(FORGET, SINCE_SAFARI_15)
    expect(page.locator(".cl-screen")).to_have_css("container-type", "normal")
    assert parts.evaluate_all(BOXES) == [pytest.approx(box, abs=1) for box in modern]


def test_an_older_browser_is_told_so_with_no_script(page):
    notice = "getComputedStyle(document.body, '::before').content"
    page.set_content(f"<style>{styles()}</style><body>")
    assert page.evaluate(notice) == "none"
    page.evaluate(FORGET, "aspect-ratio")
    assert "too old for cardlab" in page.evaluate(notice)


def test_every_game_fits_a_narrow_phone_with_its_most_players(page, open_code):
    page.set_viewport_size(NARROW)
    most = {
        name: {"players": max(game.offers["players"].choices)} if "players" in game.offers else {}
        for name, game in built_in().items()
    }
    cells = [f"cl.play({name!r}, seed=3, pace=0, **{options})" for name, options in most.items()]
    open_code(page, "import cardlab as cl", *cells)
    expect(page.locator(".cl-felt")).to_have_count(len(most))
    expect(page.locator('[data-on~="timer"]')).to_have_count(0)
    page.wait_for_function("document.getAnimations().length === 0")
    assert fits_the_window(page)
    cut_or_broken = page.locator(".cl-caption").evaluate_all(
        """all => all.filter(each => {
            const word = new Range();
            word.selectNodeContents(each);
            const lines = new Set([...word.getClientRects()].map(box => box.top)).size;
            return each.scrollWidth > each.clientWidth || lines > each.innerText.split(" ").length;
        }).map(each => each.innerText)"""
    )
    assert cut_or_broken == []
