"""Clicks, taps, keys and files, as people really give them."""

import pytest
from playwright.sync_api import expect

from tests.browser.tables import PHONE, unfold_files

SLIDING = """
import cardlab as cl
from cardlab.ui import button

class Sliding(cl.Screen):
    '''Pressing a door puts another kind of control in its place.'''
    done = ""
    opened = ()

    def note(self, what):
        self.done += what

    def draw(self):
        behind = {
            "button": button("Remove", lambda: self.note("!")),
            "submit": cl.el("form", cl.el("button.cl-button", "Send it off", type="submit"),
                            on_submit=lambda _: self.note("!")),
            "link": cl.el("a.cl-button", "Go away", href="#away"),
            "summary": cl.el("details", cl.el("summary", "More")),
        }
        def door(kind):
            return button(f"Open {kind}", lambda: setattr(self, "opened", (*self.opened, kind)))
        rows = [cl.el(f".{k}", behind[k] if k in self.opened else door(k)) for k in behind]
        notes = [button(x, lambda x=x: self.note(x)) for x in "AB"]
        return cl.el("div", rows, notes, cl.el("p.done", self.done))

Sliding()
"""


class Pointer:
    """Presses at stated moments, so that a slow machine cannot turn a double tap into two."""

    def __init__(self, page, touch):
        self.devtools, self.touch = page.context.new_cdp_session(page), touch
        self.time = page.evaluate("Date.now()") / 1000

    def press(self, box, *, again=False):
        self.time += 0.1 if again else 1
        at = {"x": box["x"] + 20, "y": box["y"] + 20}
        if self.touch:
            for kind, points in (("touchStart", [at]), ("touchEnd", [])):
                touch = {"type": kind, "touchPoints": points, "timestamp": self.time}
                self.devtools.send("Input.dispatchTouchEvent", touch)
        else:
            for kind in ("mousePressed", "mouseReleased"):
                click = {"type": kind, "button": "left", "clickCount": 1 + again, **at}
                self.devtools.send("Input.dispatchMouseEvent", click)


AS_OLD_IOS = """addEventListener("click", (event) => Object.defineProperties(
    event, { detail: { value: 1 }, pointerType: { value: undefined } }), true)"""


@pytest.mark.parametrize("touch", [False, True])
def test_a_second_click_counts_only_on_the_same_control(touch, new_page, open_code):
    page = new_page(**PHONE) if touch else new_page()
    if touch:
        page.add_init_script(AS_OLD_IOS)
    open_code(page, SLIDING)
    pointer = Pointer(page, touch)

    def place(name):
        return page.get_by_role("button", name=name, exact=True).bounding_box()

    for kind in ("button", "submit", "link", "summary"):
        door = place(f"Open {kind}")
        pointer.press(door)
        expect(page.get_by_text(f"Open {kind}")).to_have_count(0)
        pointer.press(door, again=True)
    pointer.press(place("A"))
    pointer.press(place("A"), again=True)
    pointer.press(place("B"), again=touch)  # a mouse that has moved counts from one again
    expect(page.locator(".done")).to_have_text("AAB")
    expect(page.locator("details[open]")).to_have_count(0)
    assert "#away" not in page.url
    pointer.press(place("Remove"))
    expect(page.locator(".done")).to_have_text("AAB!")


def test_enter_submits_an_answer_in_jupyterlab(page, open_code_in_lab):
    open_code_in_lab(page, "import cardlab as cl\ncl.exercises([cl.Problem('Two and two?', 4)])")
    page.get_by_label("Your answer").fill("4")
    page.keyboard.press("Enter")
    expect(page.get_by_text("✓ Right.")).to_be_visible()


def test_a_refused_deal_number_or_file_is_explained_on_the_spot(new_page, open_code):
    page = new_page(**PHONE)
    open_code(page, "import cardlab as cl\ncl.play('pass-pass', players=6, seed=1, pace=0)")

    def explained_near(control, words):
        problem = page.locator(".cl-problem", has_text=words)
        expect(problem).to_be_in_viewport(ratio=0.95)
        expect(control).to_be_in_viewport()
        assert abs(problem.bounding_box()["y"] - control.bounding_box()["y"]) < 120

    page.get_by_text("Set-up").tap()
    box = page.get_by_label("Deal number")
    box.fill("seven")
    box.press("Enter")
    explained_near(box, "number")

    unfold_files(page)
    chooser = page.get_by_label("Open a saved game")
    with page.expect_file_chooser() as choosing:
        chooser.tap()
    page.evaluate("document.activeElement.blur()")  # Safari gives no focus to what is tapped
    choosing.value.set_files({"name": "a.txt", "mimeType": "text/plain", "buffer": b"hello"})
    explained_near(chooser, "saved game")


def test_where_printing_is_forbidden_the_page_says_what_to_do(page, open_code):
    page.clock.install()
    open_code(page, "import cardlab as cl\ncl.worksheet([cl.Problem('Two and two?', 4)])")
    button, advice = page.locator("[data-print]").first, page.get_by_text("If no print window")
    button.click()
    page.clock.fast_forward(2000)
    expect(advice).to_have_count(0)
    page.add_init_script("window.print = () => {}")  # as in VS Code's sandbox
    button.click()
    expect(advice).to_be_in_viewport()
