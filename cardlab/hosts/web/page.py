"""A lesson as a page, with its ending: the same in the app and on a static site."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path

from jinja2 import Environment, FileSystemLoader

from cardlab.lessons.cells import ENDING, Cell
from cardlab.lessons.contents import HOME_PAGE, TITLES
from cardlab.lessons.lesson import Lesson
from cardlab.lessons.steps import Parts

_NOT_HOMEWORK = tuple(
    f"/{page}.ipynb" for page in TITLES if page.startswith(("explore/", "make/", "games/"))
)
_HAND_IN = """import cardlab
import cardlab.lessons.open_page

cardlab.hand_in() if cardlab.lessons.open_page.lacks_hand_in(always={always}) else None"""
# Known before any screen is drawn, so that nothing jumps. steps.js finds a game shown another way.
_SHOWS_A_GAME = re.compile(r"(?m)^(\w+\.)?(play|tutorial|puzzles?)\(")
# Each link in the header: its label, the notebooks that it needs, and where it leads.
NAVIGATION = (
    ("Games", "games/*.ipynb", f"{HOME_PAGE}#games"),
    ("Lessons", "lessons/*.ipynb", f"{HOME_PAGE}#lessons"),
    ("Worksheets", "worksheets.ipynb", "worksheets.ipynb"),
)
_templates = Environment(
    loader=FileSystemLoader(Path(__file__).parent), autoescape=True, trim_blocks=True
)


def with_ending(lesson: Lesson, path: str) -> Lesson:
    """End a lesson with Hand in, if it asks questions and has none of its own.

    Only running it tells, so a page drops an ending that shows nothing. `path` has forward slashes.
    """
    settings = lesson.settings
    homework = settings.get("steps") != "tabs" and not f"/{path}".endswith(_NOT_HOMEWORK)
    wanted = settings.get("hand_in", homework and lesson.uses_cardlab)
    if not wanted or any(cell.has(ENDING) for cell in lesson.cells):
        return lesson
    heading = Cell("markdown", "## Hand in", (ENDING,))
    code = Cell("code", _HAND_IN.format(always="hand_in" in settings), (ENDING, "remove-input"))
    return replace(lesson, cells=(*lesson.cells, heading, code))


def lesson_html(
    lesson: Lesson, outputs: Mapping[int, str], frozen: Collection[int] = (), failure: str = ""
) -> str:
    """`outputs` has the HTML of what each cell showed. Both it and `frozen` go by cells' places.

    A page that ends in the HTML of a `failure` is whole, so that it is seen.
    """
    if not any(outputs.get(n) for n, cell in enumerate(lesson.cells) if cell.has(ENDING)):
        lesson = replace(lesson, cells=tuple(c for c in lesson.cells if not c.has(ENDING)))
    parts, layout = lesson.parts(), "whole" if failure else lesson.layout()
    code = {n: cell for n, cell in enumerate(lesson.cells) if cell.kind == "code"}
    games = {n for n, cell in code.items() if _SHOWS_A_GAME.search(cell.source) and not failure}
    if games and layout == "tabs":  # elsewhere the words may be a teacher's instructions
        _lift_introduction(parts, code)
    return _templates.get_template("lesson.html.j2").render(
        **parts._asdict(),
        lesson=lesson,
        layout=layout,
        games=games,
        predictions={gate.cell for gate in parts.gates},
        outputs=outputs,
        frozen=frozen,
        failure=failure,
    )


def _lift_introduction(parts: Parts, code: Collection[int]) -> None:
    """Put the words that follow the title with it, to give way to the game as it does."""
    blocks = parts.steps[0].blocks
    while parts.banner and blocks and not blocks[0].heads and blocks[0].cell not in code:
        parts.banner.append(blocks.pop(0))
