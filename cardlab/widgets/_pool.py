"""`cl.pool`: a class's results for one experiment, gathered from codes and files."""

from cardlab.odds import Quantity
from cardlab.screens.pooling.pool_page import Pooling
from cardlab.widgets._host import Host


def pool(
    question: Quantity | None = None, given: Quantity | None = None, *, title: str | None = None
) -> Host:
    """Paste or upload students' result codes and tallies, and see everyone's deals together.

    Give the same question as the students gave `experiment`. With none, there is a menu of the
    experiments in cardlab's own lessons and games.
    """
    return Host(Pooling(question, given, title=title))
