"""Every walk-through, clicked through in the app."""

import pytest
from playwright.sync_api import expect

from tests.browser.tables import check_the_look, perform
from tests.games.support import WALKTHROUGHS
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
