"""The projector from the back of the room, the teacher's grid on a laptop, and a large font."""

import pytest
from playwright.sync_api import expect

from cardlab.course import LESSONS
from tests.browser.tables import PHONE, fits_the_window
from tests.classroom.at_tables import fresh
from tests.classroom.crowd import take_part, uncover
from tests.classroom.own_lesson import class_with, code, prose, write
from tests.classroom.support import Class

WINDOWS = [{"width": w, "height": h} for w, h in ((1280, 720), (1024, 768), (1366, 768))]
LONGEST = "probability-11-waiting"
QUICK = ("probability-1-outcomes", "ordering-1-rankings")

# Prose is a fortieth of the wall's height or more. Nothing lies below it, or outside its pages.
UNREADABLE = """async () => {
  await new Promise(requestAnimationFrame); // by when a change of size has been followed
  const slide = document.querySelector(".cl-class-slide");
  const pages = Number(/\\d+$/.exec(document.getElementById("pages").textContent) ?? 1);
  const faults = [];
  const texts = document.createTreeWalker(slide, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode, part = text.parentElement, range = new Range();
    range.selectNode(text);
    const box = range.getBoundingClientRect();
    const unseen = part.closest(".cl-unseen, details:not([open]), svg[viewBox]");
    if (!text.data.trim() || !box.height || unseen) continue;
    const size = parseFloat(getComputedStyle(part).fontSize) * part.currentCSSZoom;
    const least = innerHeight / (part.matches(".cl-lesson-prose > p") ? 41 : 56);
    if (size < least && !part.closest("math, sub, sup")) faults.push(`${size}px: ${text.data}`);
    const right = box.right + slide.scrollLeft * slide.currentCSSZoom;
    if (box.bottom > innerHeight || right > pages * innerWidth) faults.push(`cut: ${text.data}`);
  }
  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > innerWidth || scrollHeight > innerHeight) faults.push("the page scrolls");
  return faults;
}"""
CUT_OFF = """all => all
  .filter((e) => e.scrollWidth > e.clientWidth + 1 || e.getBoundingClientRect().right > innerWidth)
  .map((e) => e.textContent)"""


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    with Class(tmp_path_factory.mktemp("class")) as server:
        server.tokens = [server.student(f"Pupil {number}").token for number in range(2)]
        yield server
    assert "Traceback" not in server.output


def projector(new_page, room):
    board = new_page(viewport=WINDOWS[0])
    board.goto(room.address.replace("teacher", "projector"))
    return board


def teach(room, lesson):
    teacher = room.teacher()
    teacher.start(kind="lesson", **{"whole lesson": f"lessons/{lesson}"})
    return teacher, len(teacher.offering("click", "cl-pacing-steps"))


@pytest.mark.parametrize(
    "lesson", [pytest.param(n, marks=[] if n in QUICK else pytest.mark.full) for n in LESSONS]
)
def test_every_step_can_be_read_from_the_back(new_page, room, lesson):
    board = projector(new_page, room)
    teacher, steps = teach(room, lesson)
    pupils = [room.visitor(token) for token in room.tokens]  # a socket left unread is dropped
    for step in range(1, steps + 1):
        fresh(teacher).click(teacher.keyed(f"step {step}"))
        for number, pupil in enumerate(pupils):
            take_part(pupil, number)
        uncover(teacher)
        expect(board.get_by_text(f"Step {step} of {steps}")).to_be_visible()
        expect(board.get_by_text("There is more here")).to_have_count(0)
        for window in WINDOWS[:: 1 if step % 2 else -1]:
            if window != board.viewport_size:
                board.set_viewport_size(window)
            assert board.evaluate(UNREADABLE) == [], (step, window)


def test_a_long_step_has_pages_and_bars_are_to_scale(new_page, tmp_path):
    cells = [
        prose("## Long\n\n" + "\n\n".join(f"Line {n} of a long story." for n in range(60))),
        prose("## Sums"),
        code('import cardlab as cl\ncl.exercises([cl.Problem("3 + 4?", 7), cl.Problem("2?", 2)])'),
    ]
    with class_with(tmp_path, write(tmp_path / "mine" / "long.ipynb", cells)) as room:
        teacher, board = room.teacher(), new_page(viewport=WINDOWS[0])
        teacher.start(kind="lesson")
        board.clock.install()
        board.goto(room.address.replace("teacher", "projector"))
        expect(board.get_by_text("Line 0 of")).to_be_in_viewport(ratio=1)
        assert board.evaluate(UNREADABLE) == []
        board.clock.fast_forward(15_000)
        expect(board.locator("#pages")).to_contain_text("Page 2 of")
        for _ in range(2):
            board.keyboard.press("ArrowLeft")
        expect(board.get_by_text("Line 59 of")).to_be_in_viewport(ratio=1)

        fresh(teacher).click("Next step")
        for name, answer in (("Ann", "7"), ("Bob", "8")):
            pupil = room.student(name)
            pupil.send(pupil.offering("submit", "cl-exercises")[0], "submit", {"answer": answer})
        expect(board.get_by_text("1 (50%)")).to_be_visible()
        track = board.locator(".cl-ask-bar").first
        widths = [each.bounding_box()["width"] for each in (track.locator("span"), track)]
        assert widths[0] / widths[1] == pytest.approx(0.5, abs=0.01)
        expect(board.locator("#pages")).to_be_empty()


@pytest.mark.parametrize("lesson", [LONGEST, pytest.param(QUICK[1], marks=pytest.mark.full)])
def test_nothing_is_cut_off_the_teachers_page(new_page, tmp_path, lesson):
    with Class(tmp_path) as room:
        pupils = [room.student(f"Pupil {number}") for number in range(35)]
        teacher, steps = teach(room, lesson)
        teacher.click(teacher.keyed(f"step {steps - 3}"))  # the exercises
        fresh(pupils[0]).click("Exercise 2")  # a guess at a choice may be right
        for wrong in range(100, 112):
            for form in fresh(pupils[0]).offering("submit", "cl-exercise"):
                pupils[0].send(form, "submit", {"answer": str(wrong)})
        pupils[0].screen.socket.close()
        page = new_page()
        page.goto(room.address)
        expect(page.locator(".cl-teach-grid")).to_contain_text("wrong, offline")
        parts = ".cl-teach-grid, .cl-teach-grid :is(th, td, bdi), .cl-pacing :is(button, button *)"
        for window in WINDOWS:
            page.set_viewport_size(window)
            assert page.locator(parts).evaluate_all(CUT_OFF) == [], window
            assert fits_the_window(page)


def test_a_phone_follows_a_large_font(new_page, room):
    teacher, _ = teach(room, QUICK[0])
    teacher.click("Run free")
    phone = new_page(**PHONE)
    sizes = {"standard": 32, "fixed": 26}
    phone.context.new_cdp_session(phone).send("Page.setFontSizes", {"fontSizes": sizes})

    def assert_large(selector):
        expect(phone.locator(selector).first).to_be_visible()
        size = phone.locator(selector).first.evaluate("e => getComputedStyle(e).fontSize")
        assert float(size.removesuffix("px")) >= 32
        assert phone.locator(selector).evaluate_all(CUT_OFF) == []
        assert fits_the_window(phone)

    phone.goto(f"{room.url}/?code={room.code}")
    assert_large(".cl-class-join label")
    phone.get_by_label("Your nickname").fill("Ann")
    phone.get_by_role("button", name="Join", exact=True).click()
    assert_large(".cl-lesson-bar button, .cl-lesson-prose p, .cl-lesson-pager button")
    fresh(teacher).click("Pause everyone")
    assert_large(".cl-class-pause p")
    expect(phone.locator(".cl-class-pause p")).to_be_in_viewport(ratio=1)
