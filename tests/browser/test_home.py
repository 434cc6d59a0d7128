"""The home page on a small phone: ways in, lists, and what the visitor was doing."""

import json
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

import cardlab as cl
from cardlab.bots.puzzles.stored import stored
from tests.browser.homework import load
from tests.browser.tables import card
from tests.browser.test_ending import SMALL, bet, without_pauses

pytestmark = pytest.mark.slow
MONDAY = datetime(2030, 1, 7, 12)


def link(page, name):
    return page.get_by_role("main").get_by_role("link", name=name)


def test_the_lists_are_one_tap_away_and_back_works(new_page, app, axe):
    page = new_page(**SMALL)
    page.goto(app.page_url("index.ipynb") + "#lessons")
    expect(link(page, "Outcomes and events")).to_be_in_viewport(ratio=1)
    link(page, "← Home").click()
    for name in ("Play a game", "Take a lesson", "Teach a class", "Today’s puzzle"):
        expect(link(page, name)).to_be_in_viewport(ratio=1)
    expect(page.locator(".cl-tile:visible")).to_have_count(0)
    axe(page)
    link(page, "Play a game").dblclick()
    expect(page.locator(".cl-tile:visible")).to_have_count(len(cl.GAMES))
    page.go_back()
    link(page, "Teach a class").click()
    expect(link(page, "The teacher’s desk")).to_be_in_viewport(ratio=1)


def test_a_tile_has_the_record_and_no_stale_summary_after_loading(new_page, app):
    page, home = new_page(**SMALL), app.page_url("index.ipynb")
    without_pauses(page, app.page_url("play.ipynb?game=alpha-bet&deal=1"))
    bet(page, *["Outside"] * 5)
    expect(link(page, "Puzzle")).to_have_attribute(
        "href", "/voila/render/puzzles.ipynb?game=alpha-bet"
    )
    page.wait_for_function("cardlabWork.records.get('alpha-bet')?.summary.line")
    page.goto(home)
    expect(page.locator(".cl-work-next")).to_have_text("Carry onAlpha-Bet")
    expect(link(page, "Carry on")).to_be_in_viewport(ratio=1)
    tile = page.locator("[data-game=alpha-bet]")
    expect(tile).to_contain_text("You beat Easy 1 win in 1 game. Luck alone does that well 50%")

    other = page.evaluate("cardlabWork.records.get('alpha-bet')")
    other["games"] = {"another deal": [*other["games"].values()].pop()}
    facts = {"* record alpha-bet": {"version": 2, "at": 1, "value": other}}
    load(page, json.dumps({"format": "cardlab work", "version": 2, "facts": facts}).encode())
    expect(tile).to_contain_text("You beat Easy 2 games played.")
    expect(tile).not_to_contain_text("Luck alone")


def test_a_puzzle_is_solved_until_the_next_day(new_page, app):
    page, game = new_page(**SMALL), cl.game("cubic-battle")
    page.clock.set_fixed_time(MONDAY)
    page.goto(app.page_url("puzzles.ipynb?game=cubic-battle"))
    card(page, game.deck.card(stored(game).of_the_day(MONDAY.toordinal()).best).label).click()
    page.wait_for_function("Object.values(localStorage).some(text => text.includes('2030-01-07'))")
    page.goto(app.page_url("index.ipynb"))
    expect(page.locator(".cl-home-puzzle")).to_contain_text("Solved!")
    page.clock.set_fixed_time(MONDAY + timedelta(1))
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator(".cl-home-puzzle")).to_contain_text("What is the best move here?")


def test_the_odds_come_into_sight_and_the_table_stays_put(new_page, app):
    page = new_page(**SMALL)
    page.goto(app.page_url("play.ipynb?game=cubic-battle&deal=7"))
    expect(page.get_by_text("Deal 7", exact=True)).to_be_visible()
    assert page.get_by_role("banner").bounding_box()["height"] <= 44
    page.get_by_role("button", name="Show the odds").click()
    expect(page.locator(".cl-key-odds li").first).to_be_in_viewport(ratio=1)
    assert page.evaluate("scrollY") == 0
