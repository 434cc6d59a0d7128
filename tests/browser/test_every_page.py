"""Every page that is not a lesson, as it opens on a phone. test_lessons.py has the lessons."""

import pytest
from playwright.sync_api import expect

from tests.browser.support import turn_to
from tests.browser.tables import PHONE, check_the_look
from tests.test_notebooks import FOLDER, NOTEBOOKS

PAGES = [path.relative_to(FOLDER).as_posix() for path in NOTEBOOKS if path.parent.name != "lessons"]
OPENING = ".cl-screen:visible, .cl-home, .cl-desk"


@pytest.mark.parametrize(
    "name", [n if n == "make/bot.ipynb" else pytest.param(n, marks=pytest.mark.full) for n in PAGES]
)
def test_a_page_draws_fits_and_passes_axe(name, new_page, app, axe):
    page = new_page(**PHONE, reduced_motion="reduce")
    page.goto(app.page_url(name))
    expect(page.locator("#loading")).to_have_count(0)
    expect(page.locator(OPENING).first).to_be_visible()
    expect(page.locator(".cl-problem, .jp-RenderedText[data-mime-type$=stderr]")).to_have_count(0)
    check_the_look(page, axe)
    for tab in page.locator("[data-step]").all()[1:]:
        is_prose = tab.get_attribute("data-step") == "guide"
        expect(turn_to(tab).locator("p" if is_prose else ".cl-screen").first).to_be_visible()
        check_the_look(page, axe)
