"""A short homework, and a student who does it over a connection that can fail."""

import random
import re
import zlib
from base64 import b64decode

import nbformat
import pytest
from playwright.sync_api import Page, expect

from tests.browser.support import turn_to

WHY = "How did you work it out?"
STEPS = {
    "Twice": "import cardlab as cl\ncl.exercises([cl.Problem('What is twice 21?', 42)])",
    "Why": f"cl.ask({WHY!r})",
    "Hand in": "cl.hand_in()",
}
SEEDS = [1, *(pytest.param(seed, marks=pytest.mark.full) for seed in range(2, 7))]
HOME = "import cardlab as cl; cl.home({'sums.ipynb': 'Sums'})"


def write_homework(folder, steps=False):
    v4 = nbformat.v4
    cells = [v4.new_markdown_cell("# Sums")]
    for heading, code in STEPS.items():
        cells += [v4.new_markdown_cell(f"## {heading}"), v4.new_code_cell(code)]
    notebook = v4.new_notebook(cells=cells, metadata={"cardlab": {"steps": steps}})
    nbformat.write(notebook, folder / "sums.ipynb")
    nbformat.write(v4.new_notebook(cells=[v4.new_code_cell(HOME)]), folder / "index.ipynb")


class Connection:
    """A page's line to its kernel. While it is `silent`, whatever either end says is lost."""

    def __init__(self, page: Page) -> None:
        self.silent = False
        page.route_web_socket(re.compile("/channels"), self._join)

    def _join(self, near) -> None:
        far = near.connect_to_server()
        near.on_message(lambda message: None if self.silent else far.send(message))
        far.on_message(lambda message: None if self.silent else near.send(message))


def opened(page: Page, url: str | None = None) -> Page:
    """Go to the homework, or reload it, and wait for its work to come back."""
    page.goto(url) if url else page.reload()
    expect(page.locator("[data-restored]")).to_have_count(len(STEPS))
    return page


def press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name, exact=True).click()


def write(page: Page, words: str) -> None:
    turn_to(page.get_by_label(WHY)).press("Control+End")
    page.keyboard.type(words)


def try_answer(page: Page, answer: int) -> None:
    turn_to(page.get_by_label("Your answer", exact=True)).fill(str(answer))
    press(page, "Check")


def settled(page: Page) -> None:
    """Wait until Python has all that was typed."""
    expect(page.locator("[data-behind], [data-restoring]")).to_have_count(0)


def saved(page: Page, button: str) -> bytes:
    with page.expect_download() as download:
        press(page, button)
    return download.value.path().read_bytes()


def hand_in(page: Page, name: str = "Zoë Smith") -> str:
    """The JSON in the file."""
    if turn_to(page.get_by_label("Your full name")).input_value() != name:
        page.get_by_label("Your full name").fill(name)
    packed = re.search(rb"CARDLAB-HAND-IN-\d+:(.*):END", saved(page, "Save my file"), re.DOTALL)
    return zlib.decompressobj().decompress(b64decode(packed[1] + b"==")).decode()


def load(page: Page, content: bytes) -> None:
    """On the home page."""
    expect(page.get_by_role("button", name="Load my work", exact=True)).to_be_visible()
    file = {"name": "mine.json", "mimeType": "application/json", "buffer": content}
    with page.expect_navigation():
        page.locator(".cl-work input").set_input_files(file)


class Student:
    """Works on two devices, through mishaps, and notes all that the pages have shown as kept."""

    def __init__(self, pages: list[Page], home: str, lesson: str, restart=None) -> None:
        """`restart` is a context in which the server is down. A static site has none."""
        self.pages, self.home, self.lesson, self._restart = pages, home, lesson, restart
        self.lines = {page: Connection(page) for page in pages}
        self.words, self.tries = [], []

    @property
    def page(self) -> Page:
        return self.pages[0]

    def write(self) -> None:
        self.words.append(f"w{len(self.words)}.")
        write(self.page, f" {self.words[-1]}")

    def answer(self) -> None:
        self.tries.append(str(5000 + len(self.tries)))
        try_answer(self.page, self.tries[-1])
        kept = "text => Object.values(localStorage).some(each => each.includes(text))"
        self.page.wait_for_function(kept, arg=f'\\"{self.tries[-1]}\\"')

    def cut(self) -> None:
        self.lines[self.page].silent = True
        self.page.context.set_offline(not self._restart)
        self.write()
        self.page.context.set_offline(False)
        self.lines[self.page].silent = False

    def reload(self) -> None:
        opened(self.page)

    def restart(self) -> None:
        if self._restart:
            with self._restart():
                self.write()
        self.page.goto("about:blank")
        opened(self.page, self.lesson)

    def change_device(self, with_file: bool = False) -> None:
        if with_file:
            self.page.goto(self.home)
            file = saved(self.page, "Download my work")
        self.page.goto("about:blank")
        self.pages.reverse()
        if with_file:
            self.page.goto(self.home)
            load(self.page, file)
        opened(self.page, self.lesson)

    def check(self, seed: int) -> None:
        """Each mishap happens once, in any order. Writing and answering each turn the step."""
        chance = random.Random(seed)
        mishaps = [self.cut, self.cut, self.reload, self.restart, self.change_device]
        opened(self.page, self.lesson)
        for mishap in chance.sample(mishaps, len(mishaps)):
            for work in chance.choices([self.write, self.answer], k=2):
                work()
            mishap()
        self.answer()
        self.change_device(with_file=True)

        handed, text = hand_in(self.page), self.page.get_by_label(WHY).input_value()
        assert [handed.count(f'"{each}"') for each in self.tries] == [1] * len(self.tries)
        assert sorted(text.split()) == sorted(self.words)
        assert [handed.count(word) for word in self.words] == [1] * len(self.words)
