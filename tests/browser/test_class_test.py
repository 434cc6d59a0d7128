"""A test from the bank and a question of the teacher's own, sat badly on two phones."""

from playwright.sync_api import expect

from tests.browser.tables import PHONE, fits_the_window
from tests.browser.test_class import press
from tests.classroom.own_lesson import class_with, code, prose, write

PAPER = """import cardlab as cl
first, second = cl.random_cards({"red": 5, "blue": 3}, 2)
french, spanish = cl.events({"French": 18, "Spanish": 14, "French and Spanish": 7}, total=30)
mine = cl.Problem("A bag holds 5 red and 3 blue counters. **Two** are taken.", parts={
    "a": cl.Problem("Complete the tree.", cl.tree(first, second, noun="counter"), marks=3),
    "b": cl.Problem("Why are the second chances out of 7?", marks=2),
})
languages = cl.Problem(
    "Of 30 students, 18 take French, 14 take Spanish and 7 take both.",
    cl.venn(french, spanish), marks=4,
)
cl.exercises([*cl.bank(skill="chances", level=1)[:2], mine, languages], test=True)"""


def fill(phone, *answers):
    for place, answer in enumerate(answers):
        phone.locator(".cl-blank input").nth(place).press_sequentially(answer)


def test_a_test_is_sat_marked_and_practised(new_page, axe, tmp_path):
    file = write(tmp_path / "mine" / "unit.ipynb", [prose("# End of unit"), code(PAPER)])
    teacher, board, ann, bo = new_page(), new_page(), new_page(**PHONE), new_page(**PHONE)
    silent = []

    def relay(phone):
        server = phone.connect_to_server()
        phone.on_message(lambda text: silent or server.send(text))
        server.on_message(lambda text: silent or phone.send(text))

    with class_with(tmp_path, file) as room:
        teacher.goto(room.address)
        board.goto(room.address.replace("teacher", "projector"))
        bo.clock.install()
        bo.route_web_socket("**/socket", relay)
        for phone, name in ((ann, "Ann"), (bo, "Bo")):
            phone.goto(f"{room.url}/?code={room.code}")
            phone.get_by_label("Your nickname").fill(name)
            press(phone, "Join")
        teacher.get_by_role("radio", name="Exercises or a test").check()
        expect(teacher.get_by_label("Set it as")).to_have_value("test")
        press(teacher, "Add some from the bank")
        expect(teacher.get_by_text("Tick the exercises")).to_be_visible()
        axe(teacher)
        teacher.get_by_role("button", name="Start", exact=True).dblclick()

        press(ann, "Question 3")
        expect(ann.get_by_text("Complete the tree.")).to_be_visible()
        fill(ann, "5/8", "3/8", "5/8", "3/8", "5/7", "2/7")
        ann.get_by_role("textbox", name="Your answer").fill("One has <b>gone</b>.")
        expect(ann.get_by_text("1 of 4 answered")).to_be_visible()
        ann.reload()
        expect(ann.locator(".cl-blank input").last).to_have_value("2/7")
        assert fits_the_window(ann)
        axe(ann)
        expect(teacher.get_by_role("cell", name="2✎")).to_be_visible()
        expect(board.get_by_role("listitem").nth(2)).to_contain_text("1 (")
        axe(board)

        press(bo, "Question 4")
        expect(bo.get_by_text("Of 30 students")).to_be_visible()
        silent.append(True)
        fill(bo, "11", "7", "7")
        bo.clock.run_for(6500)  # in which the boxes are sent again
        expect(bo.locator("#notice")).to_contain_text("waiting to be sent")
        teacher.get_by_role("button", name="End the test").dblclick()
        expect(teacher.get_by_text("Not finished: Ann and Bo.")).to_be_visible()
        press(teacher, "Ann")
        axe(teacher)
        press(teacher, "Close")
        press(teacher, "End it")
        expect(ann.get_by_text("The test has ended")).to_be_visible()
        axe(ann)
        bo.clock.run_for(30_000)
        bo.clock.set_system_time(0)  # which gains no time
        bo.locator(".cl-blank input").last.fill("5")
        bo.locator(".cl-blank input").first.fill("12")
        silent.clear()
        bo.reload()
        expect(bo.locator("#notice")).to_contain_text("did not count")

        press(teacher, "Show the marks…")
        press(teacher, "Yes, show the marks")
        expect(bo.get_by_text("You earned 3 of 4 marks.")).to_be_visible()
        expect(ann.get_by_text("Your teacher will mark 2 marks.")).to_be_visible()
        expect(board.get_by_text("2 people have sat the test")).to_be_visible()
        teacher.get_by_text("waiting to be marked: 1").click()
        expect(teacher.get_by_role("cell", name="One has <b>gone</b>.")).to_be_visible()
        for page in (ann, bo, board, teacher):
            axe(page)
        assert fits_the_window(ann)

        press(teacher, "Have them practise their mistakes")
        expect(ann.get_by_text("2 questions to go")).to_be_visible()
        axe(ann)
        for page in (teacher, board, ann, bo):
            page.goto("about:blank")
    assert "Traceback" not in room.output
