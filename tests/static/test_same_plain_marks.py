"""One student's work on a plain lesson earns the same marks in every host."""

import re
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from cardlab.cli import main
from cardlab.lessons.plain.saving import as_notebook
from tests.browser import support as browsing
from tests.browser.conftest import lab, open_in_lab  # noqa: F401
from tests.classroom.own_lesson import class_with
from tests.cli.servers import Server, app_on, write_notebook
from tests.lessons.test_plain_lessons import COUNTERS
from tests.static import support
from tests.static.school import Visit, school_with
from tests.static.test_same_marks import marks_in

MARKS = {"Points": "0.5", "Out of": "1", "Exercise 1": "right later"}


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    file = tmp_path_factory.mktemp("lesson") / "Two counters.md"
    file.write_text(COUNTERS, encoding="utf-8")
    return file


@pytest.fixture(scope="module")
def site(lesson, tmp_path_factory):
    with support.published(tmp_path_factory.mktemp("web"), "--scorm", "--notebooks", lesson) as it:
        yield it


def do_the_work(page):
    expect(page.locator(".cl-exercises:not(.cl-first-look *) .cl-asked").first).to_be_visible()
    r, b = map(int, re.findall(r"\d+", page.locator(".cl-asked").first.inner_text()))
    n = r + b
    tries = {f"{r * r}/{n * n}": "first counter back", f"{r * (r - 1)}/{n * (n - 1)}": "earned ½"}
    for typed, then in tries.items():
        page.get_by_label("Your answer").first.fill(typed)
        page.get_by_role("button", name="Check", exact=True).click()
        expect(page.locator(".cl-exercises").first).to_contain_text(then)
    expect(page.locator(".cl-card").first).to_be_visible()


def hand_in(page, lesson, within=None):
    """It is marked by the folder that holds the text."""
    (within or page).get_by_label("Your full name").fill("Ann")
    with page.expect_download() as saving:
        (within or page).get_by_role("button", name="Save my file").click()
    saving.value.save_as(file := lesson.with_name("hand-in.txt"))
    out = lesson.with_name("marks.csv")
    assert main(["marks", str(file), "--notebooks", str(lesson.parent), "--out", str(out)]) == 0
    assert MARKS.items() <= marks_in(out.read_text("utf-8")).items()


@pytest.mark.parametrize("saved", [True, False], ids=["saved as a notebook", "in one call"])
def test_in_jupyterlab(page, lesson, lab, open_in_lab, saved):  # noqa: F811
    notebook = browsing.lab_folder(lab) / f"plain-{saved}.ipynb"
    if saved:
        notebook.write_bytes(as_notebook(COUNTERS))
    else:
        write_notebook(notebook, f"import cardlab as cl\ncl.lesson({str(lesson)!r})")
    page.set_viewport_size({"width": 1280, "height": 2400})
    open_in_lab(page, notebook.name)
    do_the_work(page)
    if not saved:
        page.get_by_role("button", name="Next: Hand in").click()
    hand_in(page, lesson)


def test_in_a_folder_for_voila(page, lesson, tmp_path):
    assert main(["publish", str(tmp_path / "site"), "--notebooks", str(lesson)]) == 0
    with Server(app_on(tmp_path / "site/notebooks"), tmp_path) as app:
        page.goto(app.page_url("index.ipynb"))
        page.get_by_role("link", name="Two counters").click()
        do_the_work(page)
        page.reload()
        page.get_by_role("link", name="Next: Hand in").click()
        hand_in(page, lesson)


def test_on_a_static_site(page, lesson, site):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(f"{site.url}own/two-counters/two-counters.html")
    do_the_work(page)
    page.get_by_role("link", name="Next: Hand in").click()
    hand_in(page, lesson)


def test_in_a_schools_system(page, site, tmp_path):
    with ZipFile(site.folder / "scorm.zip") as package:
        package.extractall(tmp_path)
    with school_with(tmp_path) as school:
        visit = Visit(page, school)
        visit.site.get_by_role("link", name="Two counters").last.click()
        do_the_work(visit.site)
        visit.has_score(50)
        visit.leave()


def test_in_a_live_class(page, lesson, tmp_path):
    with class_with(tmp_path, lesson.parent) as room:
        teacher = room.teacher()
        teacher.start(kind="lesson")
        page.goto(f"{room.url}/?code={room.code}")
        page.get_by_label("Your nickname").fill("Ann")
        page.get_by_role("button", name="Join", exact=True).click()
        do_the_work(page)
        teacher.screen.handle({})  # to catch up
        teacher.look()
        teacher.send(teacher.keyed("marks form"), "change", "csv")
        marks = teacher.download("Download its marks")["text"]
    assert MARKS.items() <= marks_in(marks).items()
