"""A teacher who has only a site's address reads a plan, sets homework, and marks it."""

from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from cardlab.results.linked.homework import in_words

pytestmark = pytest.mark.slow


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def test_no_page_for_students_leads_to_the_desk_or_the_keys(static_site):
    folder = static_site.folder
    for each in (
        *(folder / f"{n}.html" for n in ("index", "open", "marks")),
        *folder.glob("*/*.html"),
    ):
        html = each.read_text(encoding="utf-8")
        assert not any(f"{name}.html" in html for name in ("desk", "plans", "worksheets")), each


def test_a_plan_leads_to_its_worksheet(static_site, page, axe):
    page.goto(static_site.page_url("desk.ipynb"))
    page.get_by_role("link", name="Lesson plans").click()
    expect(page.locator(".cl-desk a")).to_have_count(1)
    page.get_by_role("link", name="Probability 1").click()
    expect(page.get_by_role("heading", name="The misconception")).to_be_visible()
    axe(page)
    page.get_by_role("link", name="Its worksheet").click()
    expect(page.get_by_role("heading", name="Probability 1")).to_be_visible()
    page.goto(static_site.page_url("worksheets.ipynb?lesson=Ordering 2: Circles"))
    expect(page.get_by_role("heading", name="Ordering 2: Circles")).to_be_visible()


def test_a_test_is_set_handed_in_and_given_its_due_date(static_site, page, new_page, axe):
    due = str(date.today() + timedelta(3))
    page.goto(static_site.page_url("desk.ipynb#set-homework"))
    expect(page.get_by_text("only on this computer")).to_be_visible()
    expect(page.get_by_role("checkbox")).to_have_count(1)
    press(page, "Exercises from the bank")
    page.get_by_label("Search titles").fill("not-that")
    expect(page.get_by_text("1 exercise", exact=True)).to_be_visible()
    page.get_by_role("checkbox").click()
    page.get_by_label("Due date").fill(due)
    page.get_by_label("Title (optional)").fill("Week 1")
    page.get_by_label("Set it as").select_option("test")
    axe(page)
    press(page, "Make the link")
    expect(page.get_by_role("img", name="A QR code")).to_be_visible()
    with page.expect_download() as picture:
        press(page, "Download the QR code")
    assert picture.value.path().read_bytes().startswith(b"\x89PNG")

    student = new_page(viewport={"width": 360, "height": 740})
    student.goto(page.get_by_label("Link", exact=True).input_value())
    expect(student.get_by_text(f"Due on {in_words(due)}")).to_be_visible()
    student.get_by_label("Your answer").fill("0.987")
    student.get_by_label("Your answer").press("Enter")
    press(student, "Hand in")
    student.get_by_label("Your full name").fill("Ann Lee")
    press(student, "Show my code")
    code = student.get_by_label("Your code").input_value()

    page.goto(static_site.page_url("gradebook.ipynb"))
    page.get_by_label("A new class’s name").fill("Year 9")
    press(page, "Start it")
    press(page, "This computer is my own")
    press(page, "Marks")
    file = {"name": "ann.txt", "mimeType": "text/plain", "buffer": code.encode()}
    page.locator(".cl-grades input[type=file]").first.set_input_files(file)
    expect(page.get_by_text(f"It is due on {in_words(due)}.")).to_be_visible()
    expect(page.get_by_role("button", name="Week 1").first).to_be_visible()
