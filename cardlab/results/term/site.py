"""The address of the students' site, which links in a gradebook lead to."""

from typing import TYPE_CHECKING

from cardlab.lessons.contents import OPEN_PAGE
from cardlab.results.linked.homework import (
    only_here,
    site_box,
    site_of,
    students_page,
    trouble_with,
)
from cardlab.results.term.book import Book
from cardlab.results.term.records import Setting
from cardlab.screens.links import asking_for_page
from cardlab.ui.nodes import Node, el

if TYPE_CHECKING:
    from cardlab.results.term.page import Gradebook


def practice_page(book: Book) -> str:
    """One that students can reach, or ""."""
    given, seen = (book.settings.get(n, Setting()).text for n in ("practice page", "last site"))
    page = students_page(given.strip() or seen)
    return "" if only_here(page) else page


class Site:
    def __init__(self, page: "Gradebook") -> None:
        self.page = page
        self._here: str | None = None  # the page of this site that opens links

    def _told(self, here: str) -> None:
        self._here = here
        if not only_here(here):
            self.page.book.settings["last site"] = Setting(here)

    def _typed(self, address: str) -> None:
        self.page.book.settings["practice page"] = Setting(address[:500])

    def draw(self) -> tuple[str, Node]:
        """Where the links lead, and a box to change that."""
        settings = self.page.book.settings
        given, here = settings.get("practice page", Setting()).text, self._here or ""
        here = practice_page(self.page.book) or here
        page = students_page(given.strip() or here)
        box = site_box(given, self._typed, placeholder=site_of(here))
        asks = self._here is None and asking_for_page(OPEN_PAGE, self._told)
        row = el(".cl-share-row", box)
        asking = el(".cl-share", asks, row, el("p", trouble_with(page), role="status"), key="where")
        return page, asking
