"""Puzzles on a small phone, in the app and in a live class."""

from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

import cardlab as cl
from cardlab.bots.puzzles.stored import stored
from cardlab.screens.puzzle import PuzzleScreen
from tests.browser.fitting import SMALL_PHONE, Recorder, Stage
from tests.browser.tables import card
from tests.classroom.own_lesson import class_with, code, prose, write

SMALL = {"viewport": {"width": 360, "height": 640}, "reduced_motion": "reduce"}
MONDAY = datetime(2030, 1, 7, 12)


def press(page, label):
    page.get_by_role("button", name=label, exact=True).click()


def test_it_is_solved_kept_and_replaced_the_next_day(app, new_page, axe):
    page = new_page(**SMALL)
    page.clock.set_fixed_time(MONDAY)
    page.goto(app.page_url("puzzles.ipynb") + "?game=cubic-battle")
    name, sheet = page.locator(".cl-coach .cl-puzzle-name"), page.locator(".cl-puzzle-sheet")
    expect(name).to_contain_text("Today’s puzzle · Cubic Battle")
    expect(page.get_by_role("button", name="More puzzles")).to_be_in_viewport(ratio=1)
    axe(page, ".cl-screen")

    game = cl.game("cubic-battle")
    best, *_, worst = stored(game).of_the_day(MONDAY.toordinal()).answers
    card(page, game.deck.card(worst).label).click()
    expect(sheet).to_contain_text("There is a better move")
    press(page, "Try again")
    card(page, game.deck.card(best).label).click()
    expect(sheet).to_contain_text("That is the best move")
    expect(page.get_by_role("button", name="Next puzzle")).to_be_in_viewport(ratio=1)
    axe(page, ".cl-screen")

    page.goto(app.page_url("puzzles.ipynb"))  # the same work, whatever game the link names
    press(page, "More puzzles")
    page.get_by_label("Game").select_option("cubic-battle")
    expect(name).to_contain_text("✓")

    page.clock.set_fixed_time(MONDAY + timedelta(1))
    page.reload()
    expect(name).to_contain_text("Today’s puzzle")
    expect(name).not_to_contain_text("✓")


@pytest.mark.parametrize("name", ["top-that", "rummage", "hipparchus"])
@pytest.mark.parametrize("size", [SMALL_PHONE, {"width": 1366, "height": 650}], ids=str)
def test_a_puzzle_fits_a_phone_and_a_laptop(name, size, page):
    shown = Recorder(PuzzleScreen([stored(cl.game(name))], number=1)).seen
    assert Stage(page, size).faults(shown) == [[]]
    expect(page.get_by_role("button", name="Unseen cards")).to_be_in_viewport(ratio=0.99)


@pytest.mark.full
def test_a_class_is_given_todays(new_page, tmp_path):
    cells = [prose("# Warm up"), code('import cardlab as cl\ncl.puzzle("cubic-battle")')]
    with class_with(tmp_path, write(tmp_path / "mine" / "warm-up.ipynb", cells)) as room:
        teacher, phone = new_page(), new_page(**SMALL)
        phone.clock.set_fixed_time(MONDAY)
        teacher.goto(room.address)
        phone.goto(f"{room.url}/?code={room.code}")
        phone.get_by_label("Your nickname").fill("Ann")
        press(phone, "Join")
        teacher.get_by_role("radio", name="A whole lesson").check()
        expect(teacher.locator(".cl-lesson-preview")).to_contain_text("1 step")
        press(teacher, "Start")
        game = cl.game("cubic-battle")
        card(phone, game.deck.card(stored(game).of_the_day(MONDAY.toordinal()).best).label).click()
        expect(phone.locator(".cl-puzzle-sheet")).to_contain_text("That is the best move")
    assert "Traceback" not in room.output
