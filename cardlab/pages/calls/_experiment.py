"""`cl.experiment`: predict, deal, and watch the estimate settle."""

from typing import Any

from cardlab.odds import Quantity
from cardlab.pages.hosting import show
from cardlab.screens.explorers.experiment import Experiment


def experiment(
    question: Quantity,
    given: Quantity | None = None,
    *,
    title: str | None = None,
    seed: int | None = None,
) -> Any:
    """Predict the answer to a question, deal to test it, and then see the exact count.

    The question is an event, a number such as a total, or a category such as a pattern.
    `title` is the question in your own words. With a `seed`, the deals are the same every time.
    """
    return show(lambda: Experiment(question, given, title=title, seed=seed))
