"""The address of the students' practice page, which links in a gradebook lead to."""

import re
from typing import TYPE_CHECKING

from cardlab.results.term.book import Book
from cardlab.results.term.records import Setting
from cardlab.ui.controls import text_box
from cardlab.ui.nodes import Node, el

if TYPE_CHECKING:
    from cardlab.results.term.page import Gradebook

_PAGE = re.compile(r"https?://[^\s?#]+/practise(\.html|\.ipynb)?(?=[?#]|$)")
_OWN_COMPUTER = re.compile(r"https?://(localhost|127\.0\.0\.1|\[::1\])[:/]")


def practice_page(book: Book) -> str:
    """One that students can reach, or ""."""
    given, seen = (book.settings.get(n, Setting()).text for n in ("practice page", "last site"))
    found = _PAGE.match(given.strip() or seen)
    return found[0] if found and not _OWN_COMPUTER.match(found[0]) else ""


class Site:
    def __init__(self, page: "Gradebook") -> None:
        self.page = page
        self._here: str | None = None  # this site's practice page, or "" if it has none

    def _told(self, here: str) -> None:
        self._here = here
        if _PAGE.match(here) and not _OWN_COMPUTER.match(here):
            self.page.book.settings["last site"] = Setting(here)

    def draw(self) -> tuple[str, Node]:
        """Where the links lead, and a box to change that."""
        settings = self.page.book.settings
        given, here = settings.get("practice page", Setting()).text, self._here or ""
        here = practice_page(self.page.book) or here
        found = _PAGE.match(given.strip() or here)
        said = ""
        if given.strip() and not found:
            said = "That is not the page. Its address starts with http, and ends with “practise”."
        elif not found:
            said = (
                "This site has no practice page. " * (self._here == "") + "Links need that address."
            )
        elif _OWN_COMPUTER.match(found[0]):
            said = "These links open only on this computer, until you give your students’ site."
        box = text_box(
            "The address of “Practise my mistakes” on your students’ site",
            "site",
            value=given,
            placeholder=here,
            key="address",
            on_input=lambda text: settings.update({"practice page": Setting(text[:500])}),
            data_any_turn=True,
        )
        asks = self._here is None and el(
            "span", key="site", hidden=True, on_visit=self._told, data_wants_practice_page=True
        )
        row = el(".cl-share-row", box)
        asking = el(".cl-share", asks, row, el("p", said, role="status"), key="where")
        return found[0] if found else "", asking
