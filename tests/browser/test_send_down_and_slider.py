"""A slider and a tree of deals, on a phone in a live class."""

import pytest
from playwright.sync_api import expect

from tests.browser.tables import PHONE, fits_the_window
from tests.classroom.own_lesson import class_with, code, prose, write

CELLS = [
    code("import cardlab as cl"),
    code('cl.slider(lambda n: cl.roll(cl.DIE, n).sum(), range(1, 11), label="Dice")', "predict"),
    prose("It makes a bell.", "reveal"),
    code("cl.send_down(*cl.random_cards(cl.COIN, 3))", "reveal"),
]


def test_a_slider_answers_before_the_class_does_and_a_deal_travels(new_page, axe, tmp_path):
    with class_with(tmp_path, write(tmp_path / "dice.ipynb", CELLS)) as room:
        teacher, phone = new_page(), new_page(**PHONE)
        held, line = [], []

        def slow(socket):
            server = socket.connect_to_server()
            server.on_message(lambda m: held.append((socket, m)) if line else socket.send(m))

        phone.route_web_socket("**", slow)
        teacher.goto(room.address)
        phone.goto(f"{room.url}/?code={room.code}")
        phone.get_by_label("Your nickname").fill("Ann")
        phone.get_by_role("button", name="Join", exact=True).click()
        teacher.get_by_role("radio", name="A whole lesson").check()
        expect(teacher.locator(".cl-lesson-preview")).to_contain_text("1 step")
        teacher.get_by_role("button", name="Start", exact=True).click()

        thumb, said = phone.get_by_role("slider"), phone.locator(".cl-slider [role=status]")
        expect(said).to_contain_text("The mean is 3.5.")
        line.append("slow")
        thumb.fill("4")
        phone.get_by_role("button", name="More", exact=True).click()
        expect(said).to_contain_text("The mean is 21.")
        # A drag that has not ended, so Python knows nothing of it.
        thumb.evaluate("t => { t.value = 7; t.dispatchEvent(new Event('input', {bubbles: true})) }")
        expect(phone.get_by_text("It makes a bell.")).to_be_hidden()
        while held:
            socket, message = held.pop(0)
            socket.send(message)
        line.clear()
        expect(phone.get_by_text("It makes a bell.")).to_be_visible()
        expect(thumb).to_have_value("7")
        expect(thumb).to_have_attribute("aria-valuetext", "8")
        expect(phone.locator("[data-slide]:visible p")).to_have_text("Dice: 8")

        phone.evaluate("addEventListener('animationend', e => window.moved = e.animationName)")
        phone.get_by_role("button", name="Send 100", exact=True).click()
        expect(phone.locator(".cl-send-end").first).to_contain_text("1/8")
        phone.wait_for_function("() => window.moved === 'cl-send'")
        assert fits_the_window(phone)
        axe(phone)
        phone.reload()
        expect(phone.locator(".cl-send-total")).to_have_text("100 sent")
        expect(said).to_contain_text("The mean is 21.")
    assert "Traceback" not in room.output


@pytest.mark.full
def test_arrow_keys_move_a_slider_in_jupyterlab(page, open_code_in_lab):
    open_code_in_lab(page, "import cardlab as cl\ncl.slider(cl.chance, [0, 0.25, 1])")
    page.get_by_role("slider").press("ArrowRight")
    expect(page.locator(".cl-slider [role=status]")).to_have_text("The chance is 25%.")
