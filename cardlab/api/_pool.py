"""`cl.pool`: a class's results for one experiment, gathered from codes and files."""

from typing import Any

from cardlab.lessons.contents import NOTEBOOKS
from cardlab.lessons.hosting import show
from cardlab.odds import Quantity
from cardlab.results.menus import pool_menu
from cardlab.results.pooling.pool_page import Pooling
from cardlab.screens.explorers.asked import ask


def pool(
    question: Quantity | None = None, given: Quantity | None = None, *, title: str | None = None
) -> Any:
    """Paste or upload students' result codes and tallies, and see everyone's deals together.

    Give the same question as the students gave `experiment`. With none, there is a menu of the
    experiments in cardlab's own lessons and games.

    What it returns has `.add(path_or_text)`, which raises a ValueError where the page would
    refuse, and the totals so far as `.people` and `.deals`.
    """
    if question is not None:
        asked = ask(question, given, title)
        return show(lambda: Pooling(asked), kind="pool", title=asked.title)
    if given is not None or title is not None:
        raise TypeError("Give the question too: cl.pool(question, given, title=...).")
    return show(lambda: Pooling(pool_menu(NOTEBOOKS)), kind="pool")
