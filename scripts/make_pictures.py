"""Retakes the manual's pictures: `python -m scripts.make_pictures [FOLDER]`.

It drives the real app and a real class with the tests' own helpers, so it needs their browser.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, expect, sync_playwright

from cardlab.lessons.contents import NOTEBOOKS
from tests.browser import support
from tests.classroom.at_tables import fresh
from tests.classroom.crowd import take_part
from tests.classroom.support import Class
from tests.cli.servers import PATIENCE, Server, app_on

PICTURES = Path(__file__).parents[1] / "docs/pictures"
NICKNAMES = ("Ace", "Biscuit", "Comet", "Domino", "Echo", "Fizz", "Ginger", "Hazel", "Jazz", "Kit")


def home_and_coach(page: Page, scratch: Path, folder: Path) -> None:
    with Server(app_on(NOTEBOOKS), scratch) as app:
        page.goto(app.page_url("index.ipynb"))
        expect(page.locator("#loading")).to_have_count(0)
        page.screenshot(path=folder / "home.png")

        page.goto(app.page_url("play.ipynb") + "?game=alpha-bet&deal=8")
        for name, shown in (("Show the odds", ".cl-key-odds li"), ("Hint", ".cl-hint li")):
            page.get_by_role("button", name=name, exact=True).click()
            expect(page.locator(shown).first).to_be_visible()
        page.locator(".cl-screen:has(.cl-hint)").screenshot(path=folder / "coach.png")
        page.goto("about:blank")


def class_grid(page: Page, scratch: Path, folder: Path) -> None:
    with Class(scratch) as room:
        teacher = room.teacher()
        teacher.start(kind="lesson", **{"whole lesson": "lessons/probability-1-outcomes"})
        pupils = [room.student(name) for name in NICKNAMES]
        steps = len(fresh(teacher).offering("click", "cl-pacing-steps"))
        for step in range(1, steps):
            fresh(teacher).click(teacher.keyed(f"step {step}"))
            for number, pupil in enumerate(pupils):
                for guess in range(number % 4):  # so some do nothing, and some get stuck
                    take_part(pupil, number + guess)
        page.goto(room.address)
        expect(page.get_by_role("rowheader", name=NICKNAMES[-1])).to_be_visible()
        page.screenshot(path=folder / "class-grid.png")


def main(folder: Path) -> None:
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=support.find_browser(), args=support.BROWSER_FLAGS
        )
        page = browser.new_page(viewport={"width": 1280, "height": 720}, reduced_motion="reduce")
        for take in (home_and_coach, class_grid):
            with TemporaryDirectory() as scratch:
                take(page, Path(scratch), folder)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else PICTURES)
