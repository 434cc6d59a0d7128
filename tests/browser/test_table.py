"""The table in Chromium, under Voila and under JupyterLab."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import cardlab as cl
from cardlab.engine.saved import dumps_with_seats
from tests.browser.support import turn_to
from tests.browser.tables import (
    PHONE,
    card,
    fits_the_window,
    moving_on,
    my_turn,
    play_to_the_end,
    press_save,
)

POSITIONS = Path(__file__).parents[1] / "games" / "positions"
DEAL = cl.game("cubic-battle").deal(seed=7)
MINE = [each.label for each in DEAL.view(0).hand]
QUICK = 'import cardlab as cl\ncl.play("cubic-battle", seed=7, pace=0)'


def moves_so_far(page, number):
    expect(page.get_by_text(f"Moves so far ({number})")).to_be_visible()


@pytest.mark.parametrize("host", ["voila", pytest.param("jupyterlab", marks=pytest.mark.full)])
def test_a_whole_game_from_the_shipped_notebook(host, page, request, axe):
    notebook = "games/cubic-battle.ipynb"
    if host == "voila":
        page.goto(request.getfixturevalue("app").page_url(notebook))
    else:
        request.getfixturevalue("open_in_lab")(page, notebook)
    table = turn_to(page.locator(".cl-host:has(.cl-setup)"))  # not the walk-through
    table.get_by_text("Set-up").click()
    table.get_by_label("Computer’s pace").select_option("No pauses")
    moving_on(table, lambda: table.get_by_label("Order").select_option("Suit"))
    expect(table.locator(".cl-vote")).to_have_count(1)
    play_to_the_end(table)
    moves_so_far(table, 14)
    expect(table.locator(".cl-result")).to_contain_text(re.compile("beats|ties with"))
    table.get_by_text("Rules", exact=True).click()
    table.get_by_text("Moves so far").click()
    axe(page, None if host == "voila" else ".cl-screen")
    table.get_by_role("button", name="Play again").click()
    moves_so_far(table, 0)


@pytest.mark.parametrize("opener", ["open_code", "open_code_in_lab"])
def test_a_whole_game_by_keyboard_alone(opener, page, request):
    request.getfixturevalue(opener)(page, QUICK)
    card(page, MINE[0]).focus()
    page.keyboard.press("ArrowRight")
    expect(card(page, MINE[1])).to_be_focused()
    page.keyboard.press("End")
    expect(card(page, MINE[-1])).to_be_focused()
    while my_turn(page):
        moving_on(page, lambda: page.keyboard.press("Enter"))
    expect(page.get_by_role("button", name="Play again")).to_be_focused()
    page.keyboard.press("Space")
    expect(page.locator(".cl-hand button").first).to_be_focused()


def test_by_touch_on_a_dark_phone(new_page, open_code, axe):
    page = new_page(**PHONE, color_scheme="dark")
    open_code(page, 'import cardlab as cl\ncl.play("top-that", seed=1, pace=0)')
    page.locator(".cl-hand [data-dim]").first.tap(force=True, position={"x": 10, "y": 20})
    expect(page.locator("[aria-live] .cl-refusal")).to_contain_text("Your card must beat")
    axe(page)
    assert fits_the_window(page)
    page.locator('.cl-hand [aria-disabled="false"]').first.tap(position={"x": 10, "y": 20})
    expect(page.locator(".cl-log")).to_contain_text("You played")


def test_a_double_click_plays_once(page, open_code):
    # After answering, the same player leads, so a second click has something to land on.
    open_code(page, QUICK.replace("pace=0", 'pace=0, seats=["random", "person"]'))
    my_turn(page)
    box = page.locator(".cl-hand button").nth(3).bounding_box()
    page.mouse.move(box["x"] + 10, box["y"] + 40)
    moving_on(page, lambda: (page.mouse.down(), page.mouse.up()))
    page.wait_for_function("() => document.getAnimations().length === 0")
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    with page.expect_download() as download:  # answered after any move sent before it
        press_save(page)
    assert len(cl.loads(download.value.path().read_bytes()).history) == 2


def test_the_browser_is_sent_no_hidden_card(page, open_code):
    frames = []

    def record(frame):
        frames.append(frame)

    page.on("websocket", lambda socket: socket.on("framereceived", record))
    open_code(page, QUICK)
    moving_on(page, card(page, MINE[0]).click)
    my_turn(page)
    received = page.content() + "".join(map(str, frames))
    log = page.locator(".cl-log").text_content()
    hidden = [each for each in DEAL.view(0).unseen if each.label not in log]
    assert len(hidden) == 18
    assert MINE[1] in "".join(map(str, frames))
    assert not [each for each in hidden if each.label in received or f" {each}" in received]


def test_saving_opening_and_undoing(page, open_code, tmp_path):
    open_code(page, QUICK)
    moving_on(page, card(page, MINE[0]).click)
    moves_so_far(page, 3)
    with page.expect_download() as download:
        press_save(page)
    assert download.value.suggested_filename == "cubic-battle-7.json"
    page.get_by_role("button", name="New game").click()
    moves_so_far(page, 0)
    page.get_by_label("Open a saved game").set_input_files(download.value.path())
    moves_so_far(page, 3)

    (tmp_path / "film.json").write_bytes(b"0" * 30_000_000)
    page.get_by_label("Open a saved game").set_input_files(tmp_path / "film.json")
    expect(page.get_by_role("alert")).to_contain_text("over 1 MB")
    page.get_by_role("button", name="Undo").click()
    moves_so_far(page, 0)
    expect(card(page, MINE[0])).to_be_visible()


@pytest.mark.parametrize("finish", ["Enter", "New game"])
def test_a_typed_deal_number_is_dealt(page, open_code, finish):
    open_code(page, QUICK)
    page.get_by_text("Set-up").click()
    page.get_by_label("Deal number").press_sequentially("4321")
    if finish == "Enter":
        page.keyboard.press("Enter")
    else:
        page.get_by_role("button", name="New game").click()
    with page.expect_download() as download:
        press_save(page)
    assert download.value.suggested_filename == "cubic-battle-4321.json"


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_cards_slide_unless_motion_is_unwelcome(new_page, open_code, motion, moves):
    page = new_page(reduced_motion=motion)
    page.add_init_script(
        """const animate = Element.prototype.animate;
        Element.prototype.animate = function (...how) {
            if (this.dataset.card) window.slid = true;
            return animate.apply(this, how);
        }"""
    )
    open_code(page, QUICK)
    moving_on(page, card(page, MINE[0]).click)
    assert page.evaluate("window.slid === true") is moves


def test_an_error_shows_on_the_table_as_text(page, open_code):
    bot = "def rude(view): raise RuntimeError('<img src=x>')"
    open_code(page, bot, QUICK.replace("pace=0", 'pace=0, seats=[rude, "person"]'))
    expect(page.get_by_role("alert")).to_contain_text("rude raised RuntimeError: <img src=x>")
    expect(page.locator(".cl-screen img")).to_have_count(0)


def test_a_shared_screen_is_covered_after_a_round_and_after_undo(new_page, open_code):
    def press(name):
        moving_on(page, page.get_by_role("button", name=name).first.click)

    def expect_the_cover():
        expect(page.get_by_role("button", name="show my cards")).to_be_visible()
        expect(page.locator(".cl-hand .cl-card")).to_have_count(0)

    def open_game(state):
        text = dumps_with_seats(state, ["person", "person"]).encode()
        file = {"name": "game.json", "mimeType": "application/json", "buffer": text}
        moving_on(page, lambda: page.get_by_label("Open a saved game").set_input_files(file))
        expect_the_cover()

    def make_the_last_move():
        press("show my cards")
        page.get_by_role("button", name="Hint", exact=True).click()
        moving_on(page, page.locator(".cl-hint button").first.click)

    page = new_page(**PHONE)
    open_code(page, 'import cardlab as cl\ncl.play("hipparchus", pace=0)')
    last_trick = cl.loads((POSITIONS / "hipparchus-last-trick-of-round.json").read_bytes())
    open_game(last_trick)
    make_the_last_move()
    press("Continue")
    expect_the_cover()
    press("Undo")
    expect_the_cover()

    end = cl.loads((POSITIONS / "hipparchus-drawn.json").read_bytes())
    open_game(end.previous.previous)  # the last answer is forced, and plays itself
    for leave in ("Undo", "Play again"):
        make_the_last_move()
        expect(page.locator(".cl-verdict")).to_be_visible()
        press(leave)
        expect_the_cover()
