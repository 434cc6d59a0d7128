"""A game and a lesson of the static site, in Firefox and in WebKit, which is Safari's engine."""

import pytest

from cardlab.course import exercises_of
from cardlab.results.marking.page import MarksPage
from tests.browser.tables import ENABLED, TABLE
from tests.static.other_browsers import firefox, webkit

pytestmark = pytest.mark.full

LESSON = "probability-1-outcomes"
ENTER = "\ue007"  # as WebDriver writes it
LIVE = ":not(.cl-first-look)"
EXERCISES = f"[data-step=exercises] .cl-screen{LIVE}"


@pytest.fixture(scope="module", params=[firefox, webkit])
def other(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("home")) as browser:
        yield browser


def test_a_game_is_played_to_the_end_and_kept(other, static_site):
    table = f"[data-step=play] {TABLE}{LIVE}"
    other.goto(static_site.page_url("games/top-that.html#play"))
    other.find(f"{table} .cl-felt")
    other.find(f"{table} .cl-hand .cl-card", "offsetWidth > 30")
    moves = 0
    while True:
        other.until(f"""!document.querySelector('{table} [data-on~="timer"]')""")
        if other.run(f"!!document.querySelector('{table} .cl-verdict')"):
            break
        turn = other.find(table, "dataset.turn")
        other.click(f"{table} {ENABLED}")
        other.find(f'{table}:not([data-turn="{turn}"])')
        moves += 1
    assert moves > 1
    assert not other.run("!!document.querySelector('.cl-problem')")
    verdict = other.find(f"{table} .cl-verdict", "textContent")
    other.goto(static_site.url)
    other.goto(static_site.page_url("games/top-that.html#play"))
    assert other.find(f"{table} .cl-verdict", "textContent") == verdict


def test_a_lesson_is_worked_and_handed_in(other, static_site):
    other.goto(static_site.page_url(f"lessons/{LESSON}.html#exercises"))
    other.find("body[data-python=ready]")
    asked = other.find(f"{EXERCISES} .cl-exercise p", "textContent")
    versions = (exercises_of(LESSON).version(0, seed) for seed in range(500))
    answer = next(each.answer for each in versions if each.text.startswith(asked))
    other.click(f"{EXERCISES} [name=answer]")
    other.type(f"{answer}{ENTER}")
    other.find(f"{EXERCISES} [data-right]")

    other.click('.cl-step-bar [data-to="hand-in"]')
    other.click("[data-step=hand-in] input[type=text]")
    other.type("Student A")
    other.click('[data-step=hand-in] [data-key="Show my code"]')
    [row] = MarksPage([other.find("[data-step=hand-in] [readonly]", "value")]).rows
    assert (row["Name"], row["Exercise 1"]) == ("Student A", "right first time")
