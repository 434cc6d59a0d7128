"""A screen that a user writes, from public names alone."""

from playwright.sync_api import expect

from cardlab.lessons.reader import read
from tests.cli.servers import wait_for, write_notebook
from tests.screens.support import Visitor

COUNTER = """
import cardlab as cl
from cardlab.ui import button

class Counter(cl.Screen):
    count = 0

    def add(self):
        self.count += 1

    def refuse(self):
        raise cl.Refusal("Not now.")

    def draw(self):
        return cl.el(
            "div",
            cl.el("p.count", self.count),
            button("Add", self.add),
            button("Break", lambda: int("one")),
            cl.el("div", style="height:1500px"),
            cl.el("div", button("Refuse", self.refuse)),
        )

Counter()
"""


def test_it_shows_itself_and_its_errors_go_where_they_belong(page, open_code, scratch_app):
    open_code(page, COUNTER)
    for count in "12":
        page.get_by_role("button", name="Add").click()
        expect(page.locator(".count")).to_have_text(count)
    page.get_by_role("button", name="Refuse").click()
    expect(page.get_by_text("Not now.")).to_be_in_viewport()
    page.get_by_role("button", name="Break").click()
    expect(page.get_by_text("Something went wrong")).to_be_in_viewport()
    wait_for(lambda: 'int("one")' in scratch_app.output, "the traceback in the terminal")
    assert "Not now." not in scratch_app.output


def test_each_reader_of_its_notebook_gets_their_own(tmp_path):
    write_notebook(tmp_path / "own.ipynb", COUNTER)
    [recipe] = read(tmp_path / "own.ipynb").shown_screens
    first = Visitor(recipe())
    first.click("Add")
    assert (first.text("count"), Visitor(recipe()).text("count")) == ("1", "0")
