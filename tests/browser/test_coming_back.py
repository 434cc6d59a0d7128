"""Links and kept work together, where the page's address and the browser's storage both count."""

import re

from playwright.sync_api import expect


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
