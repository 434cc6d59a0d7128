"""A static site hands in every lesson in one file, even work that release 0.2.0 kept."""

from datetime import datetime

from playwright.sync_api import expect

from cardlab.course.bank import everything
from cardlab.files.unpacking import in_bytes
from cardlab.results.hand_in import find, read
from cardlab.results.linked.homework import practice_link
from cardlab.results.marking.adding import add_hand_ins
from cardlab.results.marking.library import Library
from cardlab.results.marking.page import MarksPage
from tests.browser.homework import load, press
from tests.browser.test_all_lessons import ALL, all_in_one
from tests.released.stored_support import STORED
from tests.results.marking.support import zipped
from tests.results.term.support import empty_book, rows

OLD = STORED / "lessons/probability-1-outcomes"


def test_old_work_and_set_practice_go_in_one_file_from_the_home_page(static_site, new_page):
    page = new_page(viewport={"width": 360, "height": 740})
    page.goto(static_site.url)
    expect(page.get_by_role("button", name=ALL)).to_have_count(0)
    load(page, (OLD / "my-work.json").read_bytes())
    page.evaluate("localStorage['cardlab own device'] = 'yes'")
    chosen = [everything()["not-that"]]
    page.goto(practice_link(static_site.page_url("open.ipynb"), chosen, "2031-01-06"))
    page.get_by_label("Your answer").fill("0.987")
    press(page, "Check")
    expect(page.get_by_text("Not quite")).to_be_visible()
    page.goto(static_site.url)
    press(page, ALL)
    released = read(own := (OLD / "hand-in.txt").read_text("utf-8"))
    page.get_by_label("Your full name").fill(released.name)
    text = all_in_one(page)

    lesson, practice = find(text)
    assert practice.title == "Practice: Simple chances, 6 Jan"
    assert (lesson.work, lesson.title) == (released.work, released.title)
    assert datetime.fromisoformat(lesson.time) <= datetime.fromisoformat(released.time)
    assert [e.deals[:3] for e in lesson.of_kind("experiment")] == [
        e.deals[:3] for e in released.of_kind("experiment")
    ]

    def marks(*texts):
        (task,) = [e.task for e in MarksPage(list(texts))._inbox.reports if e.title == lesson.title]
        grades = [(each.name, each.grades, each.out_of) for each in task.works]
        return grades, [answers for _, _, answers in task.written], task.experiments

    assert marks(text) == marks(own) == marks(own, text)
    assert all(marks(text))
    book, library = empty_book(released.name), Library([])
    moodle = zipped({f"{released.name}_71_assignsubmission_file/all.txt": text})
    assert add_hand_ins(book, in_bytes("class.zip", moodle), library).new.total() == 2
    first = rows(book)
    assert add_hand_ins(book, in_bytes("class.zip", moodle), library).already == 2
    add_hand_ins(book, in_bytes("own.txt", own.encode()), library)
    assert rows(book) == first
    assert [each.participant for each in book.submissions.values()] == ["71", "71"]
