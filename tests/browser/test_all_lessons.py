"""Handing in every lesson in one file, in the app and on a static site."""

from datetime import datetime

from playwright.sync_api import expect

from cardlab.results.hand_in import find, read
from cardlab.screens.questions.asking import answer_in
from tests.browser.homework import press, saved, settled
from tests.cli.servers import write_notebook

ALL = "Hand in all my lessons"
TWICE = "import cardlab as cl\ncl.exercises([cl.Problem('Twice 21?', 42), cl.Problem('And 4?', 8)]"


def all_in_one(page):
    expect(page.get_by_role("dialog", name=ALL)).to_be_visible()
    with page.expect_download(timeout=120_000) as download:
        page.get_by_role("dialog").get_by_role("button", name="Save my file").dblclick()
    return download.value.path().read_text("utf-8")


def test_in_the_app_each_lesson_is_as_its_own_hand_in_gives_it(new_page, scratch_app, axe):
    sums = scratch_app.home / "all sums.ipynb"
    write_notebook(sums, f"{TWICE})", "cl.ask('Why?')", heading="Sums")
    write_notebook(scratch_app.home / "all test.ipynb", f"{TWICE}, test=True)", heading="Quiz")
    page = new_page(viewport={"width": 360, "height": 740})
    page.goto(scratch_app.page_url("all test.ipynb"))
    page.get_by_label("Your answer").fill("42")
    expect(page.get_by_text("1 of 2 answered").first).to_be_visible()
    page.goto(scratch_app.page_url(sums.name))
    page.get_by_label("Why?").fill("Doubles.")
    page.get_by_label("Your answer").fill("42")
    press(page, "Check")
    expect(page.get_by_text("1 of 2 solved").first).to_be_visible()
    settled(page)
    done = datetime.now().astimezone()

    page.clock.set_system_time(done.timestamp() + 30)  # looking again is not more work
    press(page, "Next exercise")
    expect(page.get_by_text("And 4?")).to_be_visible()
    before = page.evaluate("cardlabWork.id() && cardlabWork.site.everything()")
    press(page, ALL)
    page.get_by_role("dialog").get_by_label("Your full name").fill("Zoë: Smith")
    text = all_in_one(page)
    expect(page.get_by_text("Left out. Its test is not finished.")).to_be_visible()
    expect(page.get_by_text("Your file has 1 lesson, and leaves out 1.")).to_be_visible()
    axe(page, ".cl-work-all")
    assert page.evaluate("cardlabWork.site.everything()") == before
    press(page, "Close")

    page.get_by_label("Your full name").fill("Zoë: Smith")
    own, (packed,) = read(saved(page, "Save my file").decode()), find(text)
    assert packed._replace(time="") == own._replace(time="")
    assert answer_in(packed.of_kind("ask")[0].attempt) == "Doubles."
    assert datetime.fromisoformat(packed.time) <= done < datetime.fromisoformat(own.time)
