"""Work that is kept in the browser, shown with a screen that counts clicks."""

import pytest
from playwright.sync_api import expect

from tests.cli.servers import write_notebook

COUNTER = """
from cardlab.ui.nodes import el
from cardlab.ui.screen import Screen

class Counter(Screen):
    count = 0

    def draw(self):
        return el(
            "div",
            el("output", f"Count {self.count}"),
            el("button", "Add", on_click=self.add),
            el("details", el("summary", "More"), el("textarea", name="why", aria_label="Why")),
        )

    def add(self):
        self.count += 1

    def keep(self):
        return self.count or None

    def restore(self, kept):
        self.count = int(kept)

    def progress(self):
        return min(self.count, 3), 3

Counter()
"""


@pytest.fixture
def lesson(scratch_app):
    write_notebook(scratch_app.home / "counting.ipynb", COUNTER, heading="Counting")
    home = "import cardlab as cl; cl.home({'counting.ipynb': 'Counting'})"
    write_notebook(scratch_app.home / "index.ipynb", home)
    return scratch_app.page_url("counting.ipynb")


def shows(page, count):
    expect(page.locator("output")).to_have_text(f"Count {count}")


def add(page, making):
    page.get_by_role("button", name="Add").click()
    shows(page, making)


def test_two_tabs_build_on_each_others_work(page, lesson):
    page.goto(lesson)
    add(page, 1)
    other = page.context.new_page()
    other.goto(f"{lesson}?utm_source=mail&embed")
    shows(other, 1)
    add(other, 2)
    shows(page, 2)
    add(page, 3)
    other.goto(f"{lesson}?deal=7")
    shows(other, 0)
    page.reload()
    shows(page, 3)
