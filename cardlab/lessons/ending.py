"""Ends a lesson with Hand in, if it asks questions and has none of its own."""

from dataclasses import replace

from cardlab.games import GAMES
from cardlab.lessons.cells import ENDING, Cell
from cardlab.lessons.contents import SECTIONS
from cardlab.lessons.lesson import Lesson

_SHIPPED = [page for pages in SECTIONS.values() for page in pages]
_NOT_HOMEWORK = tuple(
    f"/{page}.ipynb"
    for page in [*_SHIPPED, *(f"games/{name}" for name in GAMES)]
    if page.startswith(("explore/", "make/", "games/"))
)
_HAND_IN = """import cardlab
import cardlab.lessons.open_page

cardlab.hand_in() if cardlab.lessons.open_page.lacks_hand_in(always={always}) else None"""


def with_ending(lesson: Lesson, path: str) -> Lesson:
    """Only running it tells what a lesson asks, so a page drops an ending that shows nothing.

    `path` has forward slashes.
    """
    settings = lesson.settings
    homework = settings.get("steps") != "tabs" and not f"/{path}".endswith(_NOT_HOMEWORK)
    wanted = settings.get("hand_in", homework and lesson.uses_cardlab)
    if not wanted or any(cell.has(ENDING) for cell in lesson.cells):
        return lesson
    heading = Cell("markdown", "## Hand in", (ENDING,))
    code = Cell("code", _HAND_IN.format(always="hand_in" in settings), (ENDING, "remove-input"))
    return replace(lesson, cells=(*lesson.cells, heading, code))
