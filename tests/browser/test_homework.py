"""The whole errand: three students do their homework, mishaps and all, and the teacher marks it."""

import csv
import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.cli.servers import Server, app_on, wait_for, write_notebook

WHY = "How did you work it out?"
HOMEWORK = (
    """import cardlab as cl
def double(chance):
    n = chance.randrange(100, 10_000)
    return cl.Problem(f"What is twice {n}?", 2 * n, hint="Add it to itself.")
def treble(chance):
    n = chance.randrange(100, 10_000)
    return cl.Problem(f"What is three times {n}?", 3 * n, hint="Double it, and add it.")
cl.exercises([double, treble])""",
    f"cl.ask({WHY!r})",
    'cl.experiment(cl.random_hand(cl.CUBE, 2).sum("number") >= 4)',
)


@pytest.fixture
def start(tmp_path):
    """Starts the teacher's site, on a given port or on any."""
    write_notebook(
        tmp_path / "index.ipynb", "import cardlab as cl; cl.home({'sums.ipynb': 'Sums'})"
    )
    write_notebook(tmp_path / "sums.ipynb", *HOMEWORK, heading="Sums")
    write_notebook(tmp_path / "marks.ipynb", "import cardlab as cl; cl.marks(notebooks='.')")
    with ExitStack() as servers:
        yield lambda port=0: servers.enter_context(Server(app_on(tmp_path, port), tmp_path))


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def question(page):
    return page.get_by_role("paragraph").filter(has_text=re.compile("^What is (twice|three)"))


def answer(page, times, off_by=0):
    expect(question(page)).to_contain_text("twice" if times == 2 else "three times")
    number = int(re.search(r"\d+", question(page).inner_text())[0])
    page.get_by_label("Your answer").fill(str(times * number + off_by))
    press(page, "Check")
    expect(page.locator(".cl-wrong" if off_by else "[data-right]")).to_be_visible()


def hand_in(page, name, how):
    page.evaluate("location.hash = 'hand-in'")
    page.get_by_label("Your full name").fill(name)
    press(page, how)


def hand_in_a_file(page, name, path):
    with page.expect_download() as saving:
        hand_in(page, name, "Save my file")
    saving.value.save_as(path)
    page.goto("about:blank")
    return path


def test_three_students_hand_in_and_the_teacher_gets_a_gradebook(new_page, start, tmp_path):
    app = start()
    lesson = app.page_url("sums.ipynb")

    # A reload does not wipe a wrong try, or deal another question.
    first = new_page()
    first.goto(lesson)
    answer(first, 2, off_by=1)
    asked = question(first).inner_text()
    first.reload()
    expect(question(first)).to_have_text(asked)
    answer(first, 2)
    press(first, "Exercise 2")
    answer(first, 3)
    files = [hand_in_a_file(first, "Student A", tmp_path / "a.txt")]

    # Half is done on a phone, the tab is closed, and the rest waits for a restarted server.
    second = new_page(viewport={"width": 390, "height": 800})
    second.goto(lesson)
    answer(second, 2)
    second.get_by_label(WHY).fill("=2+2, <b>twice</b>")
    expect(second.get_by_text("18 of 2,000")).to_be_visible()
    second.locator("[name=prediction]").fill("2/3")
    second.locator("[name=prediction]").press("Enter")
    press(second, "Deal 10")
    expect(second.locator('[data-work-id^=experiment][data-done="1"]')).to_be_attached()
    phone = second.context
    second.close()

    # The server stops under a page that is open.
    third = new_page()
    third.goto(lesson)
    press(third, "Hint")
    expect(third.get_by_text("Add it to itself.")).to_be_visible()
    app.stop()
    app = start(app.port)

    def noticed():
        third.evaluate("dispatchEvent(new Event('online'))")  # sooner than its next check
        return third.get_by_text("Your work is kept").is_visible()

    wait_for(noticed, "the page to notice")
    with third.expect_navigation():
        press(third, "Resume")
    expect(third.get_by_text("Add it to itself.")).to_be_visible()
    answer(third, 2)
    hand_in(third, "Student C", "Show my code")
    code = third.get_by_label("Your code").input_value()
    third.goto("about:blank")

    second = phone.new_page()
    second.goto(app.address)
    expect(second.get_by_role("listitem")).to_contain_text("3 of 4 done")
    second.get_by_role("link", name="Carry on").click()
    expect(second.get_by_label(WHY)).to_have_value("=2+2, <b>twice</b>")
    press(second, "Exercise 2")
    answer(second, 3)
    files.append(hand_in_a_file(second, "Student B", tmp_path / "b.txt"))

    teacher = new_page()
    teacher.goto(app.page_url("marks.ipynb"))
    teacher.get_by_label("hand-ins here").set_input_files(files)
    teacher.get_by_text("Paste codes").click()
    teacher.get_by_label("Other text around them").fill(f"Here is mine: {code}")
    press(teacher, "Mark these")
    for name in "ABC":
        expect(teacher.get_by_role("row", name=f"Student {name}")).to_be_visible()
    with teacher.expect_download() as saving:
        press(teacher, "Download CSV")
    _, *rows = csv.reader(saving.value.path().read_text("utf-8-sig").splitlines())
    assert {row[0]: [float(row[2]), *row[-2:]] for row in rows} == {
        "Student A": [1.5, "right later", "right first time"],
        "Student B": [2, "right first time", "right first time"],
        "Student C": [0.5, "right after help", "not tried"],
    }
    press(teacher, "Written answers")
    expect(teacher.get_by_text("=2+2, <b>twice</b>")).to_be_visible()
    press(teacher, "Experiments")
    expect(teacher.get_by_text(re.compile(r"\b10 deals")).first).to_be_visible()


def test_solved_exercises_stay_solved_when_the_teacher_adds_one(page, scratch_app):
    notebook = scratch_app.home / "growing.ipynb"
    write_notebook(notebook, HOMEWORK[0])
    page.goto(scratch_app.page_url(notebook.name))
    answer(page, 2)
    write_notebook(notebook, HOMEWORK[0].replace("[double", "[cl.Problem('1 + 1?', 2), double"))
    page.reload()
    expect(page.locator(".cl-exercise-tabs")).to_contain_text("1 of 3 solved")
    expect(page.get_by_role("button", name="Exercise 2, solved")).to_be_visible()
