"""Links and kept work together, where the page's address and the browser's storage both count."""

import re

from playwright.sync_api import expect


def test_a_link_gives_its_deal_and_a_reload_keeps_the_new_game(page, app):
    link = app.page_url("play.ipynb") + "?game=top-that&deal=7"
    corner, log = page.locator(".cl-corners span").last, page.locator(".cl-log summary")
    page.goto(link)
    expect(corner).to_have_text("Deal 7")
    page.locator('.cl-hand button:not([aria-disabled="true"])').first.click()
    expect(log).not_to_contain_text("(0)")
    page.reload()
    expect(corner).to_have_text("Deal 7")
    expect(log).not_to_contain_text("(0)")

    page.get_by_role("button", name="New game").click()
    expect(corner).not_to_have_text("Deal 7")
    new = corner.inner_text()
    page.reload()
    expect(corner).to_have_text(new)
    page.goto(link)
    expect(corner).to_have_text("Deal 7")
    expect(page.locator(".cl-problem")).to_have_count(0)


def test_a_built_question_has_a_link_and_comes_back(page, new_page, app):
    page.goto(app.page_url("explore/question-builder.ipynb"))
    page.get_by_label("Deck", exact=True).first.select_option("dice")
    page.get_by_text("Share this question").first.click()
    box = page.get_by_label("Link", exact=True).first
    expect(box).to_have_value(re.compile("deck=dice"))

    (other := new_page()).goto(box.input_value())
    expect(other.get_by_label("Deck", exact=True).first).to_have_value("dice")
    other.get_by_label("How many").first.select_option("3")
    expect(other).not_to_have_url(re.compile("deck="))
    other.reload()
    expect(other.get_by_label("How many").first).to_have_value("3")
    expect(other.get_by_label("Deck", exact=True).first).to_have_value("dice")
