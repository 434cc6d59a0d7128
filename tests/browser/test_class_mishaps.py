"""A class with double clicks, lost connections and a small projector."""

import pytest
from playwright.sync_api import expect

from tests.browser.tables import PHONE, fits_the_window
from tests.browser.test_class import press
from tests.classroom.own_lesson import class_with, code, prose, write
from tests.classroom.support import Class


@pytest.fixture
def room(tmp_path):
    with Class(tmp_path) as server:
        yield server
    assert "Traceback" not in server.output


def slow_double_click(page, button):
    """The second click comes after the page has changed, and as a click of its own."""
    button.scroll_into_view_if_needed()
    box, before = button.bounding_box(), page.locator("main").inner_html()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.click(*spot)
    page.wait_for_function("old => document.querySelector('main').innerHTML !== old", arg=before)
    page.mouse.click(*spot)


def test_a_teachers_slips_lose_nothing(room, new_page, axe):
    room.teacher().start(notebook="games/cubic-battle")
    students = [room.student(name) for name in ("Ann", "Bo")]
    for student in students:
        student.submit("predict", prediction="1/4")
        student.click("Deal 10")
    page = new_page(viewport={"width": 390, "height": 800})
    page.goto(room.address)
    total = page.locator(".cl-pool-total")

    for label in ("Show the exact answer", "Rename or remove Ann", "Remove…"):
        slow_double_click(page, page.get_by_role("button", name=label))
    page.get_by_label("Nickname").fill("Bo")
    press(page, "Rename")
    expect(page.locator(".cl-class-editor .cl-problem")).to_be_in_viewport()
    expect(page.get_by_role("heading", name="Now: ")).to_be_visible()
    expect(total).to_contain_text("20 deals from 2 people")
    assert fits_the_window(page)
    axe(page)

    press(page, "Yes, remove")
    expect(total).to_contain_text("10 deals from 1 person")
    press(page, "Put back Ann")
    expect(total).to_contain_text("20 deals from 2 people")
    slow_double_click(page, page.get_by_role("button", name="End this activity"))
    expect(page.get_by_role("heading", name="Ended: ")).to_be_visible()
    press(page, "Reopen it")
    expect(page.get_by_role("heading", name="Now: ")).to_be_visible()
    assert "Your deals are in" in room.visitor(students[0].token).words()
    with page.expect_download() as download:
        press(page, "Download a backup")
    assert download.value.path().read_bytes().startswith(b"SQLite format 3")


def test_work_done_offline_counts_once_after_a_reload_and_a_new_activity(new_page, tmp_path):
    page = new_page(**PHONE)

    def join(room):
        room.teacher().start(notebook="games/cubic-battle", deals="100")
        page.goto(f"{room.url}/?code={room.code}")
        page.get_by_label("Your nickname").fill("A")
        press(page, "Join")
        page.get_by_label("First, predict").fill("1/4")
        press(page, "Lock it in")
        page.get_by_text("I am using paper cards").click()

    with Class(tmp_path) as room:
        join(room)
    expect(page.locator("#notice")).to_contain_text("connection is lost")
    deal = page.get_by_role("button", name="Deal 1", exact=True)
    deal.evaluate("button => { for (let n = 0; n < 80; n++) button.click() }")
    page.get_by_label("Times it happened").fill("5")
    press(page, "Send my tally")
    expect(page.locator("#notice")).to_contain_text("waiting to be sent")
    page.goto("about:blank")

    with Class(tmp_path, "Another class", port=room.port) as other:
        join(other)
        assert "0 deals from 0 people" in other.projector().words()
        page.goto("about:blank")

    with Class(tmp_path, port=room.port) as room:
        (teacher := room.teacher()).start(kind="game")
        teacher.click("Show")
        page.goto(room.url)
        teacher.until("85 deals from 1 person")
        expect(page.locator("#notice")).to_contain_text("has been counted")
        page.wait_for_function("() => !Object.keys(localStorage).join().includes('unsent')")
        assert "85 deals from 1 person" in teacher.words()
        page.goto("about:blank")


def test_typing_and_a_silent_connection(new_page, tmp_path):
    cells = [
        prose("## One"),
        code('import cardlab as cl\ncl.exercises(cl.Problem("Six times seven?", 42))'),
        code('cl.ask("Why?")'),
        code('cl.exercises(cl.Problem("Guess.", 1, choices=[1, 2]), predict=True)', "predict"),
        prose("It was 1.", "reveal"),
        prose("## Two\n\nHello."),
    ]
    page, silent = new_page(**PHONE), []

    def relay(phone):
        """Passes nothing while the line is silent, and does not close."""
        server = phone.connect_to_server()
        phone.on_message(lambda text: silent or server.send(text))
        server.on_message(lambda text: silent or phone.send(text))

    with class_with(tmp_path, write(tmp_path / "mine" / "one.ipynb", cells)) as room:
        (teacher := room.teacher()).start()
        page.clock.install()
        page.route_web_socket("**/socket", relay)
        page.goto(f"{room.url}/?code={room.code}")
        page.get_by_label("Your nickname").fill("A")
        press(page, "Join")
        page.get_by_label("Your answer").fill("42")
        page.get_by_label("Why?").fill("Six")
        expect(page.get_by_text("3 of 2,000")).to_be_visible()
        page.reload()
        expect(page.get_by_label("Your answer")).to_have_value("42")
        expect(page.get_by_label("Why?")).to_have_value("Six")

        silent.append(True)
        page.clock.run_for(6500)
        expect(page.locator("#notice")).to_contain_text("connection is lost")
        teacher.click("Uncover it")
        teacher.click("Next step")
        page.get_by_label("Why?").press("End")
        page.get_by_label("Why?").press_sequentially(" sevens")
        for label in ("Check", "Check", "Send", "2"):
            press(page, label)
        silent.clear()
        page.clock.run_for(9000)
        expect(page.get_by_text("Hello.")).to_be_visible()
        expect(page.locator("#notice")).to_contain_text("It had been closed")  # the guess
        press(page, "OK")
        expect(page.locator("#notice p")).to_be_empty()
        facts = teacher.csv()
        assert all(each in facts for each in ('exercise 1 solved",1', "Six sevens"))
        assert "predicted" not in facts
        page.goto("about:blank")


FIRST_JACK = """import cardlab as cl
wait = cl.first_of([card.face == "J" for card in cl.random_cards(cl.CUBE, 8, replace=True)])
cl.experiment(wait.map(lambda n: n or "9 or later"), title="Which draw brings the first Jack?")"""


@pytest.fixture
def own_room(tmp_path):
    with class_with(tmp_path, write(tmp_path / "mine" / "jack.ipynb", [code(FIRST_JACK)])) as room:
        yield room


def test_the_projector_gives_the_answer_in_figures_and_fits_a_small_screen(own_room, new_page):
    room = own_room
    teacher, student = room.teacher(), room.student("A")
    teacher.start(kind="experiment")
    student.until("first Jack")
    student.submit("predict", pick="2", prediction="1/3")
    student.click("Deal 10")
    teacher.click("Show the exact answer")
    page = new_page(viewport={"width": 1024, "height": 768})
    page.goto(room.address.replace("teacher", "projector"))
    expect(page.locator(".cl-pool-total")).to_contain_text("Most likely: 1, at 1/3")
    expect(page.get_by_role("row", name="9 or later")).to_contain_text("3.9%")
    expect(page.locator(".cl-pool")).to_be_in_viewport(ratio=1)

    teacher.start(notebook="lessons/probability-6-expectation")
    student.until("will the average be")
    student.submit("predict", prediction="3")
    student.click("Spin 10")
    expect(page.get_by_text("Everyone’s spins together")).to_be_visible()
    expect(page.locator(".cl-pool")).to_be_in_viewport(ratio=1)
    page.goto("about:blank")
