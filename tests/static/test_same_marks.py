"""One student's work on one lesson earns the same marks in every host."""

import csv
import io
import shutil
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from cardlab.cli import main
from tests.browser import support as browsing
from tests.browser.conftest import lab, open_in_lab, scratch_app  # noqa: F401
from tests.classroom.own_lesson import class_with
from tests.cli.servers import write_notebook
from tests.static import support
from tests.static.school import Visit, school_with

pytestmark = pytest.mark.journey

EXERCISES = """import cardlab as cl

def doubled(rng):
    n = rng.randrange(100, 10**6)
    return cl.Problem(f"Double {n}.", 2 * n)

cl.exercises([
    cl.Problem("Half of 8?", 4, hint="Share it out."),
    cl.Problem("Which is odd?", 7, choices=[6, 7, 8]),
    doubled,
    cl.Problem("A third of 9?", 3),
    cl.Problem("A tenth of 50?", 5),
    cl.Problem("A fifth of 50?", 10),
])"""
MARKS = {
    "Points": "1.75",
    "Out of": "6",
    "Exercise 1": "right after help",
    "Exercise 2": "right later",
    "Exercise 3": "right after help",
    "Exercise 4": "right first time",
    "Exercise 5": "not solved",
    "Exercise 6": "not tried",
}


def do_the_work(page):
    """Each act waits for the words that tell that it was heard."""

    def press(name, then):
        page.get_by_role("button", name=name, exact=True).click()
        expect(page.locator(".cl-exercises").first).to_contain_text(then)

    def answer(typed, then):
        page.get_by_label("Your answer").fill(str(typed))
        press("Check", then)

    press("Hint", "Share it out.")
    answer(4, "You earned ½")
    press("Next exercise", "Which is odd?")
    press("6", "Not quite")
    press("7", "You earned 0")
    press("Next exercise", "Double")
    answer(1, "Not quite")
    press("Show me how", "Here is how")
    press("Try another like it", "now earns ¼")
    answer(2 * int(page.locator(".cl-asked").inner_text().strip("Double .")), "You earned ¼")
    press("Next exercise", "A third")
    answer("no idea", "now earns 1 point")
    answer("three", "You earned 1")
    press("Next exercise", "A tenth")
    answer(1, "Not quite")
    expect(page.locator(".cl-exercise-tabs")).to_contain_text("4 of 6 solved · 1¾ of 6 points")


def marks_in(text):
    (row,) = csv.DictReader(io.StringIO(text.removeprefix("\ufeff")))
    return row


def handed_in(page, lesson, within=None):
    within = within or page
    expect(within.get_by_text("You have 1¾ of 6 points.")).to_be_visible()
    within.get_by_label("Your full name").fill("Ann")
    with page.expect_download() as saving:
        within.get_by_role("button", name="Save my file").click()
    saving.value.save_as(file := lesson.with_name("hand-in.txt"))
    out = lesson.with_name("marks.csv")
    assert main(["marks", str(file), "--notebooks", str(lesson), "--out", str(out)]) == 0
    return marks_in(out.read_text("utf-8"))


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    file = tmp_path_factory.mktemp("lesson") / "sums.ipynb"
    write_notebook(file, EXERCISES, "cl.hand_in()", heading="Sums")
    return file


@pytest.fixture(scope="module")
def site(lesson, tmp_path_factory):
    with support.published(
        tmp_path_factory.mktemp("web"), "--scorm", "--notebooks", lesson
    ) as site:
        yield site


def test_in_jupyterlab(page, lesson, lab, open_in_lab):  # noqa: F811
    shutil.copy(lesson, browsing.lab_folder(lab))
    page.set_viewport_size({"width": 1280, "height": 1600})
    open_in_lab(page, lesson.name)
    do_the_work(page)
    assert MARKS.items() <= handed_in(page, lesson).items()


def test_in_the_app_by_the_students_own_clock(new_page, lesson, scratch_app):  # noqa: F811
    shutil.copy(lesson, scratch_app.home)
    page = new_page(timezone_id="Asia/Tokyo")
    page.clock.set_system_time("2026-03-02T18:09:00Z")
    page.goto(scratch_app.page_url(lesson.name))
    do_the_work(page)
    page.reload()
    row = handed_in(page, lesson)
    assert MARKS.items() <= row.items()
    assert row["Handed in"].startswith("2026-03-03 03:")


def test_on_a_static_site(page, lesson, site):
    page.goto(f"{site.url}own/sums/sums.html")
    do_the_work(page)
    assert MARKS.items() <= handed_in(page, lesson).items()


def test_in_a_schools_system(page, lesson, site, tmp_path):
    with ZipFile(site.folder / "scorm.zip") as package:
        package.extractall(tmp_path)
    with school_with(tmp_path) as school:
        visit = Visit(page, school)
        visit.site.get_by_role("link", name="Sums").last.click()
        do_the_work(visit.site)
        visit.has_score(29)  # 1¾ of 6
        visit.is_saved()
        assert float(school.held("core.score.raw")) == 29
        visit.site.get_by_text("If your teacher asks for your answers").click()
        assert MARKS.items() <= handed_in(page, lesson, visit.site).items()
        visit.leave()


def test_in_a_live_class(page, lesson, tmp_path):
    with class_with(tmp_path, lesson) as room:
        teacher = room.teacher()
        teacher.start(kind="lesson")
        page.goto(f"{room.url}/?code={room.code}")
        page.get_by_label("Your nickname").fill("Ann")
        page.get_by_role("button", name="Join", exact=True).click()
        do_the_work(page)
        teacher.screen.handle({})  # to catch up
        teacher.look()
        teacher.send(teacher.keyed("marks form"), "change", "csv")
        marks = teacher.click("Download its marks")["download"]["text"]
    assert MARKS.items() <= marks_in(marks).items()
