"""A short homework, and a student who does it over a connection that can fail."""

import re
import zlib
from base64 import b64decode

from playwright.sync_api import Page, expect

from tests.cli.servers import write_notebook

WHY = "How did you work it out?"
CELLS = (
    "import cardlab as cl\ncl.exercises([cl.Problem('What is twice 21?', 42)])",
    f"cl.ask({WHY!r})",
    "cl.hand_in()",
)


def write_homework(path):
    write_notebook(path, *CELLS, heading="Sums", steps=False)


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
    expect(page.locator("[data-restored]")).to_have_count(len(CELLS))
    return page


def press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name, exact=True).click()


def write(page: Page, words: str) -> None:
    page.get_by_label(WHY).press("Control+End")
    page.keyboard.type(words)


def try_answer(page: Page, answer: int) -> None:
    page.get_by_label("Your answer", exact=True).fill(str(answer))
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
    if page.get_by_label("Your full name").input_value() != name:
        page.get_by_label("Your full name").fill(name)
    packed = re.search(rb"CARDLAB-HAND-IN-\d+:(.*):END", saved(page, "Save my file"), re.DOTALL)
    return zlib.decompressobj().decompress(b64decode(packed[1] + b"==")).decode()


def load(page: Page, content: bytes) -> None:
    """On the home page."""
    expect(page.get_by_role("button", name="Load my work", exact=True)).to_be_visible()
    file = {"name": "mine.json", "mimeType": "application/json", "buffer": content}
    with page.expect_navigation():
        page.locator(".cl-work input").set_input_files(file)
