"""Every page of a whole static site, before and after Python arrives, on a phone."""

import json

import pytest
from playwright.sync_api import expect

import cardlab as cl
from cardlab.screens.table.table import Table
from tests.browser.support import turn_to
from tests.browser.tables import PHONE, fits_the_window
from tests.games import gestures
from tests.screens.support import Visitor
from tests.test_notebooks import FOLDER, PAGES

pytestmark = pytest.mark.full
TROUBLE = ".cl-problem, .cl-python-notice, .jp-RenderedText[data-mime-type$=stderr]"


@pytest.fixture
def phone(new_page):
    return new_page(**PHONE, reduced_motion="reduce", service_workers="block")


def check_every_step(page, axe):
    if (see_all := page.get_by_role("button", name="See it all")).count():
        see_all.click()
    for tab in page.locator('[data-steps="tabs"] [data-step]').all() or [page.locator("main")]:
        turn_to(tab)
        axe(page)
        assert fits_the_window(page)


@pytest.mark.parametrize("name", [path.relative_to(FOLDER).as_posix() for path in PAGES])
def test_a_page_comes_alive_and_passes_axe(name, phone, whole_static_site, axe):
    held = []

    def hold(route):
        held.append(route)

    phone.context.route("**/worker.js", hold)
    phone.goto(whole_static_site.page_url(name))
    check_every_step(phone, axe)
    for route in held:
        route.continue_()
    expect(phone.locator("body")).not_to_have_attribute("data-python", "starting")
    expect(phone.locator(TROUBLE)).to_have_count(0)
    expect(phone.locator(".cl-first-look, a[href*='.ipynb']")).to_have_count(0)
    check_every_step(phone, axe)


@pytest.mark.parametrize("name", cl.GAMES)
def test_a_linked_deal_takes_a_move_and_gives_a_hint(name, phone, whole_static_site):
    rehearsal = Visitor(Table(cl.game(name).deal(3)))
    rehearsal.settle()
    view, before = rehearsal.screen.state.view(0), len(rehearsal.screen.state.history)
    gestures.make(rehearsal, view, cl.bot("casual", seed=3)(view))

    phone.goto(whole_static_site.page_url(f"play.html?game={name}&deal=3"))
    table = phone.locator(".cl-screen[data-turn]:visible").last
    expect(table.get_by_role("heading", name=cl.GAMES[name].title, exact=True)).to_be_visible()
    expect(table.locator(".cl-log li")).to_have_count(before)
    table.get_by_role("button", name="Hint", exact=True).click()
    expect(table.locator(".cl-hint")).to_be_visible()
    table.locator(".cl-hint-place > button").click()  # on a phone it lies over the cloth
    expect(table.locator(".cl-hint")).to_have_count(0)
    for message in [each for each in rehearsal.sent if each["event"] != "timer"]:
        control = table.locator(f"[data-key={json.dumps(message['key'], ensure_ascii=False)}]")
        if message["event"] == "click":
            control.click(position={"x": 8, "y": 14})
        elif message["event"] == "input":
            control.fill(message["value"])
        else:
            for field, text in message["value"].items():
                control.locator(f"[name={field}]").fill(text)
            control.locator("[type=submit]").click()
    expect(table.locator(".cl-log li").nth(before)).to_be_attached()
    expect(phone.locator(TROUBLE)).to_have_count(0)


def test_a_result_is_pooled_from_the_sites_own_menu(phone, whole_static_site):
    phone.goto(whole_static_site.page_url("explore/experiment.ipynb"))
    phone.get_by_label("First, predict").fill("1/4")
    for name in ("Lock it in", "Deal 10"):
        phone.get_by_role("button", name=name, exact=True).click()
    phone.get_by_text("Hand in", exact=True).click()
    phone.get_by_label("Your full name").fill("Ann")
    phone.get_by_role("button", name="Show my code").click()
    code = phone.get_by_label("Your code").input_value()

    phone.goto(whole_static_site.page_url("pool.ipynb"))
    label = phone.get_by_role("option", name="Predict, then deal:").inner_text()
    phone.get_by_label("Which experiment").select_option(label)
    phone.get_by_label("Paste the codes").fill(code)
    phone.get_by_role("button", name="Add the codes").click()
    expect(phone.locator(".cl-pool-total")).to_contain_text("10 deals from 1 person")


def test_a_built_question_has_a_link_that_opens_it(phone, whole_static_site):
    phone.goto(address := whole_static_site.page_url("explore/question-builder.ipynb"))
    menu = phone.locator(".cl-screen select").first
    menu.select_option(index=1)
    chosen = menu.input_value()
    phone.get_by_text("Share this question").click()
    link = phone.get_by_label("Link").input_value()
    assert link.startswith(f"{address}?")
    phone.evaluate("localStorage.clear()")
    phone.goto(link)
    expect(phone.locator(".cl-screen[data-turn] select").first).to_have_value(chosen)
