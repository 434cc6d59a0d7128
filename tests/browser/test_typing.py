"""What is typed is kept and handed in, whatever becomes of the connection meanwhile."""

import pytest
from playwright.sync_api import expect

from tests.browser import homework
from tests.browser.homework import WHY, Connection, hand_in, opened, settled, write


@pytest.fixture
def lesson(scratch_app):
    homework.write_homework(scratch_app.home)
    return scratch_app.page_url("sums.ipynb")


def test_words_that_python_never_heard_are_kept_and_handed_in(page, lesson):
    line = Connection(page)
    write(opened(page, lesson), "I")
    hand_in(page)
    up_to_date = page.get_by_text("up to date")
    expect(up_to_date).to_be_visible()

    line.silent = True
    write(page, " doubled it")
    expect(up_to_date).to_be_hidden()
    line.silent = False
    assert "I doubled it" in hand_in(page)

    line.silent = True
    write(page, ", and checked")
    page.get_by_label("Your answer", exact=True).fill("4")
    line.silent = False  # for the next kernel
    expect(opened(page).get_by_label(WHY)).to_have_value("I doubled it, and checked")
    expect(page.get_by_label("Your answer", exact=True)).to_have_value("4")
    expect(page.get_by_text("Your work has changed")).to_be_visible()

    line.silent = True
    write(page, " twice")
    line.silent = False
    settled(page)  # with nothing pressed
    expect(page.get_by_text("31 of 2,000")).to_be_visible()


def test_screens_start_though_their_script_fails_and_is_then_late(page, lesson):
    held = []
    page.route(
        "**/screens.js*",
        lambda route: held.append(route) if "try" in route.request.url else route.abort(),
    )
    with page.expect_request("**/screens.js*try=1"):
        page.goto(lesson)
    expect(page.get_by_text("have not arrived yet")).to_be_visible()
    held[0].continue_()
    homework.try_answer(page, 42)
    expect(page.get_by_text("1 of 2 done.")).to_be_visible()
    expect(page.get_by_text("have not arrived yet")).to_have_count(0)
