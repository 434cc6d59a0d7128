"""Every walk-through, clicked through in the app, and measured on a small phone."""

import json

import pytest
from playwright.sync_api import expect

from cardlab.games.walkthroughs import walkthrough
from tests.browser.fitting import FAULTS, Recorder, Stage
from tests.browser.tables import check_the_look, perform
from tests.games.support import WALKTHROUGHS
from tests.games.test_walkthroughs import try_wrong_answers, try_wrong_moves
from tests.screens.tutorial.learner import Learner

QUICK = ("cube", "hipparchus")


@pytest.mark.parametrize(
    "name", [n if n in QUICK else pytest.param(n, marks=pytest.mark.full) for n in WALKTHROUGHS]
)
def test_a_walk_through_leads_to_a_real_game(name, page, open_code, axe):
    learner = Learner(name, seed=1)
    while learner.attempt:
        learner.get_it_right()
        learner.onward()
    script = [message for message in learner.sent if message["event"] != "timer"]

    page.emulate_media(reduced_motion="reduce")
    open_code(page, f"import cardlab as cl\ncl.tutorial({name!r}, seed=1, pace=0)")
    for number, message in enumerate(script):
        if number == len(script) // 2:
            expect(page.locator(".cl-screen")).to_have_attribute("data-turn", str(message["turn"]))
            check_the_look(page, axe)
        perform(page, message)
    expect(page.locator(".cl-finale")).to_contain_text(learner.text("cl-finale").split(".")[0])
    expect(page.locator(".cl-prompt")).to_be_visible()


class Watched(Learner, Recorder):
    """A learner who remembers everything that they were shown."""


def all_that_is_shown(name, seed=1, start=0):
    learner = Watched(name, seed)
    for _ in range(start):
        learner.click("Skip")
    del learner.seen[:-1]
    while learner.attempt:
        (try_wrong_answers if hasattr(learner.attempt, "answer") else try_wrong_moves)(learner)
        learner.get_it_right()
        learner.onward()
    return [each for each in learner.seen if "cl-attempt" in json.dumps(each["root"])]


MEASURE = f"""(text) => {{
  const [roots, art] = JSON.parse(text);
  return roots.map((root) => {{
    patchChildren(document.querySelector(".cl-screen"), [root], art);
    const parts = document.querySelectorAll(".cl-coach, .cl-felt, [data-onward]");
    const boxes = [...parts].map((each) => each.getBoundingClientRect());
    const hidden = [...document.querySelectorAll("[data-look]")].filter(
      (each) => !each.checkVisibility() || each.getBoundingClientRect().bottom > innerHeight);
    return {{
      step: document.querySelector(".cl-progress b").textContent,
      edges: boxes.flatMap((box) => [box.top, box.bottom, box.left].map(Math.round)),
      faults: [...({FAULTS})(), ...hidden.map((each) => `${{each.className}} cannot be seen`)],
    }};
  }});
}}"""


def measured(stage, seen):
    art = {name: text for each in seen for name, text in each["art"].items()}
    return stage.page.evaluate(MEASURE, json.dumps([[each["root"] for each in seen], art]))


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(n, marks=pytest.mark.slow if n == "pass-pass" else pytest.mark.full)
        for n in WALKTHROUGHS
    ],
)
def test_every_step_fits_a_small_phone_and_nothing_moves(name, page):
    steps = len(walkthrough(name).steps)
    other_checks = [each for seed in (2, 3) for each in all_that_is_shown(name, seed, steps)]
    found = measured(Stage(page), all_that_is_shown(name) + other_checks)
    first = found[0]["edges"]
    assert max(first) <= 640
    assert [each for each in found if each["faults"] or each["edges"] != first] == []
