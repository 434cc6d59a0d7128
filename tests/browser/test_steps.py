"""A lesson shows one step at a time, and a game's page one tab at a time."""

import uuid

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from playwright.sync_api import expect

from tests.browser.support import turn_to
from tests.browser.tables import PHONE, fits_the_window
from tests.cli.servers import write_notebook

LONG = "\n\n".join(f"Line {number}." for number in range(80))
PREDICTION = "cl.exercises(cl.Problem('Half of 4?', 2, plain=True), predict=True)"
CELLS = [
    new_markdown_cell(f"# Dice\n\nAn introduction.\n\n## Read\n\n{LONG}\n\n## Guess"),
    new_code_cell(f"import cardlab as cl\n{PREDICTION}", metadata={"tags": ["predict"]}),
    new_markdown_cell("## It’s *two*!\n\nHalve it.", metadata={"tags": ["reveal"]}),
    new_markdown_cell(f"## Größe & `size`\n\n{LONG}\n\n### Read\n\nSmall print.\n\n## Read"),
    new_markdown_cell("[Home](index.ipynb)", metadata={"tags": ["navigation"]}),
]


@pytest.fixture
def lesson(scratch_app):
    """`lesson(*more_cells, **settings)` gives the address of a teacher's own lesson."""

    def write(*more, **settings):
        path = scratch_app.home / f"{uuid.uuid4().hex}.ipynb"
        write_notebook(path)
        book = nbformat.read(path, as_version=4)
        book.cells, book.metadata["cardlab"] = [*CELLS, *more], settings
        nbformat.write(book, path)
        return scratch_app.page_url(path.name)

    return write


def at(page, slug):
    expect(page.locator("[data-step]:visible")).to_have_count(1)
    expect(page.locator(f'[data-step="{slug}"]')).to_be_visible()
    expect(page.locator(".cl-step-bar [aria-current]:not([aria-current=false])")).to_have_attribute(
        "href", f"#{slug}"
    )


def predict(page):
    page.locator(".celltag_predict").get_by_role("textbox").fill("1")
    page.keyboard.press("Enter")


def press(page, name):
    page.get_by_role("link", name=name).click()


def test_steps_lock_and_open_and_follow_the_browsers_buttons(lesson, new_page, axe):
    page, address = new_page(**PHONE), lesson()
    page.goto(address)
    at(page, "read")
    expect(page.get_by_text("An introduction.")).to_be_visible()
    slugs = page.locator("[data-step]").evaluate_all("all => all.map(e => e.dataset.step)")
    assert slugs == ["read", "guess", "its-two", "grösse-size", "read-3", "hand-in"]

    page.get_by_role("link", name="Next: Guess").dblclick()
    at(page, "guess")
    expect(page).to_have_url(f"{address}#guess")
    expect(page.get_by_role("heading", name="Guess")).to_be_focused()
    expect(page.get_by_text("An introduction.")).to_be_hidden()
    expect(page.get_by_role("link", name="Read (done)")).to_be_in_viewport()

    press(page, "Next: Step 3")
    expect(page.get_by_role("heading", name="Predict first!")).to_be_focused()
    assert "two" not in page.get_by_role("main").inner_text() + page.title()
    axe(page)
    press(page, "Skip to Größe")
    at(page, "grösse-size")
    page.go_back()
    press(page, "Go to Guess")
    predict(page)
    press(page, "Next: It’s two!")
    expect(page.get_by_text("Halve it.")).to_be_visible()
    expect(page.get_by_text("Predict first!").locator("visible=true")).to_have_count(0)
    page.go_back()
    at(page, "guess")
    page.go_forward()
    at(page, "its-two")

    home = page.get_by_role("link", name="Home")
    expect(home).to_be_hidden()
    turn_to(page.locator("[data-step]").last)
    expect(home).to_be_visible()

    page.emulate_media(media="print")
    expect(page.locator("[data-step]:visible")).to_have_count(len(slugs))
    page.emulate_media(media="screen", color_scheme="dark")
    page.evaluate("() => { window.print = () => { window.printed = document.body.innerText } }")
    page.get_by_role("button", name="Print").click()
    printed = page.wait_for_function("window.printed").json_value()
    assert all(words in printed for words in ("An introduction.", "Halve it.", "Small print."))
    assert fits_the_window(page)
    axe(page)
    page.get_by_role("button", name="One step at a time").click()
    at(page, slugs[-1])


def test_on_a_phone_sixteen_steps_leave_the_room_to_the_lesson(lesson, new_page):
    page = new_page(viewport={"width": 360, "height": 640})
    page.goto(lesson(*(new_markdown_cell(f"## Part {n}") for n in range(10))) + "#guess")
    at(page, "guess")
    assert page.get_by_role("heading", name="Guess").bounding_box()["y"] < 120
    marks = page.locator(".cl-step-bar a").all()
    assert len(marks) == 16
    for mark in marks:
        expect(mark).to_be_in_viewport(ratio=1)
        assert mark.bounding_box()["width"] >= 40
        assert mark.bounding_box()["height"] >= 32
    page.get_by_role("button", name="About Dice").click()
    expect(page.get_by_role("heading", name="Dice")).to_be_in_viewport(ratio=1)


def test_older_links_land_and_the_place_comes_back(lesson, page):
    address = lesson()
    page.goto(f"{address}?embed#Guess")
    at(page, "guess")
    expect(page).to_have_url(f"{address}?embed#guess")
    predict(page)
    press(page, "Next: It’s two!")
    page.reload()
    expect(page.get_by_text("Halve it.")).to_be_visible()

    press(page, "Next: Größe")
    page.mouse.wheel(0, 1000)
    page.wait_for_function("cardlabWork.get('scroll').y === 1000")
    page.goto("about:blank")
    page.goto(f"{address}#%nonsense")
    at(page, "grösse-size")
    page.wait_for_function("scrollY === 1000")
    step = page.evaluate("cardlabWork.get('step')")
    assert (step["id"], step["title"], step["number"]) == ("grösse-size", "Größe & size", 4)


@pytest.mark.parametrize(
    ("more", "settings", "last_words"),
    [([], {"steps": False}, "Small print."), ([new_code_cell("1 / 0")], {}, "division by zero")],
    ids=["asked", "failed"],
)
def test_a_page_stays_whole(lesson, page, more, settings, last_words):
    page.goto(lesson(*more, **settings))
    expect(page.get_by_text("An introduction.")).to_be_visible()
    expect(page.get_by_text(last_words)).to_be_visible()
    expect(page.locator(".cl-step-bar")).to_have_count(0)


def test_a_game_opens_at_play_once_its_walk_through_is_finished(page, app, axe):
    address = app.page_url("games/top-that.ipynb")
    page.goto(address)
    at(page, "learn")
    expect(page.locator(".cl-step-bar a")).to_have_text(["Learn", "Play", "Rules", "The maths"])
    expect(page.locator(".cl-felt:visible")).to_have_count(1)
    page.set_viewport_size({"width": 360, "height": 640})
    page.get_by_role("link", name="Next: Play").click()
    at(page, "play")
    table, credit = page.locator("[data-step=play] .cl-felt"), page.get_by_text("Paradox Point")
    assert table.bounding_box()["y"] == 44
    for part in (table, page.get_by_role("link", name="cardlab")):
        expect(part).to_be_in_viewport(ratio=1)
    expect(credit.first).to_be_hidden()
    axe(page)
    page.get_by_role("button", name="Top That").click()
    for part in (credit.first, page.get_by_role("link", name="Lessons", exact=True)):
        expect(part).to_be_in_viewport(ratio=1)
    axe(page)
    for older, slug in [("The-rules", "rules"), ("The-maths-inside", "the-maths")]:
        page.goto(f"{address}#{older}")
        at(page, slug)
        expect(page.locator(".cl-step-bar")).to_be_in_viewport()

    walk_through = turn_to(page.locator("[data-step=learn] .cl-screen"))
    while not walk_through.locator(".cl-finale").count():
        before = walk_through.get_attribute("data-turn")
        walk_through.get_by_role("button", name="Skip").click()
        expect(walk_through).not_to_have_attribute("data-turn", before)
    expect(page.get_by_role("link", name="Learn (done)")).to_be_visible()
    page.goto("about:blank")
    page.goto(address)
    at(page, "play")
