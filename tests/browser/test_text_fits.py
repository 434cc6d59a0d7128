"""No word is clipped, overlaps another or stays small, at any width or size of text."""

import re
from collections import Counter
from fractions import Fraction

import pytest
from playwright.sync_api import expect

import cardlab as cl
from cardlab.course import LESSONS
from cardlab.engine.registry import built_in
from cardlab.screens.assets import styles
from cardlab.screens.explorers._two_events import Counts, tree, venn
from cardlab.screens.explorers.class_results import _dots
from cardlab.screens.explorers.deal_panels import running_chart
from cardlab.screens.explorers.dealing import Point
from cardlab.screens.table.table import Table
from cardlab.text.numbers import decimal, percent
from cardlab.ui.charts import bar_chart
from cardlab.ui.nodes import el
from tests.browser.reading import DOUBLE, USUAL, read_with, unreadable
from tests.browser.support import turn_to
from tests.browser.test_every_page import OPENING, PAGES
from tests.browser.test_lessons import predict_everything
from tests.games.support import playout
from tests.screens.support import Visitor

WIDTHS = [(width, size) for width in (360, 390, 480, 768, 1280) for size in (USUAL, 24, DOUBLE)]


def show(page, *drawings):
    """With no server: each drawing as a screen of its own."""
    screens = "".join(f'<div class="cl-screen">{each._repr_html_()}</div>' for each in drawings)
    page.set_content(f'<!doctype html><style>{styles()}</style><body style="margin:6px">{screens}')


def charts():
    die = cl.die(6)
    first, second = cl.random_cards({"an unusually long name for a colour": 501, "WWW": 330}, 2)
    trail = [Point(10**n, 1e6 + 1e5 / (n + 1), 9e5, 1.2e6) for n in range(7)]
    counts = Counts(Counter({(True, True): 12, (True, False): 10, (False, True): 14}).elements())
    return [
        cl.distribution(cl.repeat(0, lambda _: cl.roll(die), until=lambda n: n == 6).steps),
        cl.distribution(cl.roll(die, 2).sum()),
        cl.distribution(cl.roll(die, 40).sum()),
        cl.distribution(cl.roll(cl.die([0, 1]), 11).sum()),
        cl.distribution(first),
        bar_chart({n: Fraction(n, 465) for n in range(31)}),
        bar_chart(dict.fromkeys(range(10), 0.1), dict.fromkeys(range(10), 0.1)),
        bar_chart({-(10**9): 0.5, Fraction(1, 3): 0.25, 10**12: 0.25}),
        bar_chart({7: 1}),
        bar_chart({True: 0.99999, False: 0.00001}),
        cl.tree(first, second),
        cl.tree(*cl.random_cards(["H", "T", "T"], 3)),
        cl.repeat(0, lambda n: (n + cl.roll(die)) % 7, until=lambda n: n == 6),
        cl.match("alpha-bet", ["random", "casual"], 20, seed=1),
        running_chart(trail, "deals", None, 1e6, chance=False),
        running_chart([Point(1, 1, 0.2, 1)], "deals", 0.1, 0.5, chance=True),
        _dots("Chances", [0, 0.5, 1], (0, 1), 0.5, percent),
        _dots("Averages", [-1e5, 1e5], (-100_001, 100_002), None, decimal),
        venn(counts),
        el("div", tree(counts)),
    ]


def test_every_kind_of_chart(page):
    show(page, *charts())
    assert unreadable(page, WIDTHS) == []


def test_the_measuring_finds_each_kind_of_fault(page):
    page.set_content(
        '<div class="a"><svg width="200" height="60"><text x="-9" y="40">17%</text>'
        '<text x="90" y="40">one</text><text x="99" y="44">two</text></svg>'
        '<p style="font-size:16px;width:400px">fixed</p></div>'
    )
    assert unreadable(page, [(360, DOUBLE)]) == [
        "360/32: The page scrolls sideways, for .a.",
        '360/32: "17%" in .a is clipped.',
        '360/32: "fixed" in .a is small.',
        '360/32: "one" in .a overlaps "two" in .a.',
    ]


@pytest.mark.parametrize(("size", "lowest"), [(USUAL, "3%"), (DOUBLE, "2.78%")])
def test_a_few_bars_keep_every_number_on_a_phone(size, lowest, page):
    show(page, cl.distribution(cl.roll(cl.die(6), 2).sum()))
    read_with(page, 360, size)
    numbers = page.locator(".cl-chart text:visible", has_text="%")
    expect(numbers).to_have_count(11)
    expect(numbers.first).to_have_text(lowest)


def tables(game):
    """A game at several points, with the coach's panels open, and its review."""
    states = playout(game, 1)
    for state in (*states[:: len(states) // 4 + 1], states[-1]):
        visitor = Visitor(Table(state, ["person", *["casual"] * (game.players - 1)]))
        if state.player == 0 and visitor.screen.session.person_to_choose:
            visitor.click("Hint")
            visitor.wait()
        yield visitor.screen.draw()
    visitor.click("Review the game")
    visitor.wait()
    yield visitor.screen.draw()


@pytest.mark.parametrize(
    "name",
    [n if n == "five-jacks" else pytest.param(n, marks=pytest.mark.full) for n in built_in()],
)
def test_a_game(name, new_page):
    page, game = new_page(reduced_motion="reduce"), cl.game(name)
    games = [game]
    if "players" in game.offers:
        games.append(game.with_options(players=max(game.offers["players"].choices)))
    drawings = [drawing for each in games for drawing in tables(each)]
    show(page, *drawings)
    page.evaluate("document.querySelectorAll('details').forEach(each => { each.open = true })")
    assert unreadable(page) == []


def test_cards_grow_with_the_text_where_there_is_room(page):
    show(page, Table(cl.game("cubic-battle").deal(1)).draw())
    widths = []
    for size in (USUAL, DOUBLE):
        read_with(page, 700, size)
        widths.append(page.locator(".cl-hand .cl-card").first.bounding_box()["width"])
    assert widths == [64, 128]


def each_step(page):
    found = []
    for step in page.locator("[data-step]").all():
        turn_to(step)
        found += [f"{step.get_attribute('data-step')} {each}" for each in unreadable(page)]
    return found


@pytest.mark.parametrize(
    "name",
    [n if "-11-" in n else pytest.param(n, marks=pytest.mark.full) for n in LESSONS],
)
def test_a_lesson(name, new_page, app):
    page = new_page(reduced_motion="reduce")
    page.goto(app.page_url(f"lessons/{name}.ipynb"))
    expect(turn_to(page.locator(".cl-exercises:has(.cl-exercise-tabs)"))).to_be_visible()
    predict_everything(page)
    for many in page.locator("button", has_text=re.compile(r"^\w+ 1,000$")).all():
        turn_to(many).click()
    expect(page.locator('.cl-lab [data-on~="timer"]')).to_have_count(0)
    assert each_step(page) == []


@pytest.mark.full
@pytest.mark.parametrize("name", PAGES)
def test_another_page(name, new_page, app):
    page = new_page(reduced_motion="reduce")
    page.goto(app.page_url(name))
    expect(page.locator("#loading")).to_have_count(0)
    expect(page.locator(OPENING).first).to_be_visible()
    expect(page.get_by_text("Loading widget")).to_have_count(0)
    assert unreadable(page) + each_step(page) == []


def test_jupyterlab(page, open_code_in_lab):
    open_code_in_lab(
        page,
        "import cardlab as cl\n"
        "display(cl.play('top-that', seed=1), cl.exercises('probability-1'))\n"
        "display(cl.tree(*cl.random_cards(['H', 'T'], 2)), cl.distribution(cl.roll(cl.die(6))))",
    )
    parts = page.locator(".cl-felt, .cl-exercise, .cl-chart")
    expect(parts).to_have_count(4)
    read_with(page, 1280, DOUBLE)
    sizes = parts.evaluate_all("all => all.map(e => parseFloat(getComputedStyle(e).fontSize))")
    assert min(sizes) >= 28
