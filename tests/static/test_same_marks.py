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
TEST = """first, second = cl.random_cards({"red": 5, "blue": 3}, 2)
french, spanish = cl.events({"French": 18, "Spanish": 14, "neither": 5}, total=30)
cl.exercises([
    cl.Problem("A bag holds 5 red and 3 blue counters. **Two** are taken.", parts={
        "a": cl.Problem("Complete the tree.", cl.tree(first, second), marks=3),
        "b": cl.Problem("Both red?", lambda a: a["red"] * a["red after red"], marks=2),
        "c": cl.Problem("Why does the second chance change?", marks=2),
    }),
    cl.Problem("Which are even?", {2, 4}, choices=[1, 2, 3, 4], marks=2),
    cl.Problem("Shade those who take French.", cl.shade(french, french, spanish)),
    cl.Problem("Halve $6/n$.", cl.Formula("3/n")),
    cl.Problem("Give a third to 2 d.p.", 1 / 3, form="2 d.p."),
], test=True)"""
ASK = 'cl.ask("What is a fair game?", marks=2)'
TREE = ["5/8", "3/8", "5/8", "3/7", "5/7", "2/7"]  # the third is wrong
MARKS = {
    "Points": "10.25",
    "Out of": "18",
    "Points to be marked": "2",
    "Exercise 7": "partly right",
    "Exercise 7, out of 7": "4.5",
    "Exercise 8, out of 2": "1",
    "Exercise 9": "right first time",
    "Exercise 10": "right first time",
    "Exercise 11": "right first time",
    "Written 1": "not tried",
    "Exercise 1": "right after help",
    "Exercise 2": "right later",
    "Exercise 3": "right after help",
    "Exercise 4": "right first time",
    "Exercise 5": "not solved",
    "Exercise 6": "not tried",
}
LOSE_MESSAGES_UNTIL_A_CLICK = """() => {
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = () => {};
  addEventListener("click", () => (WebSocket.prototype.send = send), true);
}"""


def do_the_work(page):
    """Each act waits for the words that tell that it was heard."""

    page, test = (page.locator(".cl-exercises:visible").nth(at) for at in range(2))

    def press(name, then, within=page):
        within.get_by_role("button", name=name, exact=True).click()
        expect(within).to_contain_text(then)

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
    answer("no idea", "now earns 1 mark")
    answer("three", "You earned 1")
    press("Next exercise", "A tenth")
    answer(1, "Not quite")
    expect(page.locator(".cl-exercise-tabs")).to_contain_text("4 of 6 solved · 1¾ of 6 marks")

    for at, text in enumerate(TREE):
        test.locator(".cl-blank input").nth(at).fill(text)
    test.get_by_role("group", name="Part b").get_by_label("Your answer").fill("25/64")
    test.get_by_role("group", name="Part c").get_by_label("Your answer").fill("One has gone.")
    press("Next question", "Which are even?", test)
    test.get_by_role("checkbox", name="2").click()
    press("Next question", "Shade those", test)
    for region in ("French only", "French and Spanish"):
        test.get_by_role("checkbox", name=region).press("Space")
    press("Next question", "Halve", test)
    test.get_by_label("Your answer").fill("6/(2n)")
    press("Next question", "Give a third", test)
    test.get_by_label("Your answer").fill("0.33")
    expect(test).to_contain_text("5 of 5 answered")
    return test


def marks_in(text):
    (row,) = csv.DictReader(io.StringIO(text.removeprefix("\ufeff")))
    return row


def has_ended(page):
    expect(page.get_by_text("You have 10¼ of 18 marks, and 2 marks for your")).to_be_visible()
    expect(page.get_by_text("3 of 5 solved · 8½ of 10 marks")).to_be_visible()


def handed_in(page, lesson, within=None):
    """In a school's system the test is over by now. Elsewhere this ends it."""
    if not within:
        within = page
        expect(page.get_by_text("Apart from the test, you have 1¾ of 8 marks.")).to_be_visible()
        expect(page.get_by_text("Either button ends your test.")).to_be_visible()
    within.get_by_label("Your full name").fill("Ann")
    with page.expect_download() as saving:
        within.get_by_role("button", name="Save my file").click()
    has_ended(within)
    saving.value.save_as(file := lesson.with_name("hand-in.txt"))
    out = lesson.with_name("marks.csv")
    assert main(["marks", str(file), "--notebooks", str(lesson), "--out", str(out)]) == 0
    return marks_in(out.read_text("utf-8"))


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    file = tmp_path_factory.mktemp("lesson") / "sums.ipynb"
    write_notebook(file, EXERCISES, TEST, ASK, "cl.hand_in()", heading="Sums")
    return file


@pytest.fixture(scope="module")
def site(lesson, tmp_path_factory):
    with support.published(
        tmp_path_factory.mktemp("web"), "--scorm", "--notebooks", lesson
    ) as site:
        yield site


def test_in_jupyterlab_with_the_last_keys_still_on_their_way(page, lesson, lab, open_in_lab):  # noqa: F811
    shutil.copy(lesson, browsing.lab_folder(lab))
    page.set_viewport_size({"width": 1280, "height": 1600})
    open_in_lab(page, lesson.name)
    test = do_the_work(page)
    test.get_by_label("Your answer").fill("")
    expect(test).to_contain_text("4 of 5 answered")
    page.evaluate(LOSE_MESSAGES_UNTIL_A_CLICK)
    test.get_by_label("Your answer").fill("0.33")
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
    page.reload()  # nobody had touched the test since the last reload
    has_ended(page)


def test_on_a_static_site(page, lesson, site):
    page.goto(f"{site.url}own/sums/sums.html")
    do_the_work(page)
    assert MARKS.items() <= handed_in(page, lesson).items()
    page.reload()
    has_ended(page)


def test_in_a_schools_system(page, lesson, site, tmp_path):
    with ZipFile(site.folder / "scorm.zip") as package:
        package.extractall(tmp_path)
    with school_with(tmp_path) as school:
        visit = Visit(page, school)
        visit.site.get_by_role("link", name="Sums").last.click()
        test = do_the_work(visit.site)
        visit.is_saved()
        assert float(school.held("core.score.raw")) == 11  # 1¾ of 16, without what is written
        expect(visit.site.get_by_text("Written answers are left out of your score")).to_be_visible()
        for button in ("Finish the test", "Yes, finish"):
            test.get_by_role("button", name=button).press("Enter")
        visit.has_score(64)  # 10¼ of 16
        visit.is_saved()
        assert float(school.held("core.score.raw")) == 64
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
        teacher.click("End the test…")
        teacher.click("End it and show the marks")
        expect(page.get_by_text("3 of 5 solved · 8½ of 10 marks")).to_be_visible()
        teacher.send(teacher.keyed("marks form"), "change", "csv")
        marks = teacher.download("Download its marks")["text"]
    assert MARKS.items() <= marks_in(marks).items()
