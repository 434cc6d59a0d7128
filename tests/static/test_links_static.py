"""A lesson in a link, on a static site."""

from playwright.sync_api import expect

from tests.browser import links
from tests.browser.homework import press
from tests.browser.test_all_lessons import ALL, all_in_one
from tests.results.linked import LESSON
from tests.static.support import web_space


def test_a_strangers_link_does_no_harm(static_site, page, tmp_path):
    with web_space(tmp_path) as other:
        links.a_strangers_link_does_no_harm(static_site, page, other)


def test_it_is_done_offline_found_again_handed_in_and_marked(static_site, new_page, axe):
    page = new_page(viewport={"width": 360, "height": 740})
    page.goto(static_site.url)
    expect(page.locator("html")).to_have_attribute("data-offline", "ready")
    page.context.set_offline(True)
    links.start(page, links.link(static_site))
    axe(page)
    page.goto(static_site.url)
    page.get_by_role("link", name="From a link or a file: Two counters").click()
    expect(page.get_by_label("Why is the second")).to_have_value("One has gone.")
    page.goto(static_site.url)
    press(page, ALL)
    page.get_by_label("Your full name").fill("Ann")
    file = {"name": "ann.txt", "mimeType": "text/plain", "buffer": all_in_one(page).encode()}

    page.evaluate("text => cardlabWork.site.shelf.set('copy', 'a', { text, at: 1 })", LESSON)
    page.goto(static_site.page_url("marks.ipynb"))
    page.locator("[data-restored] .cl-grades-drop input").set_input_files(file)
    expect(page.get_by_text("Marked by the lesson that you sent")).to_be_visible()
