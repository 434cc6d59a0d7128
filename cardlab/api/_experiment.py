"""`cl.experiment`: predict, deal, and watch the estimate settle."""

from functools import partial
from typing import Any

from cardlab.lessons.hosting import show
from cardlab.odds import Quantity
from cardlab.results.migrations.ids import is_built_in, stored_id
from cardlab.screens.explorers.asked import ask
from cardlab.screens.explorers.experiment import Experiment


def experiment(
    question: Quantity,
    given: Quantity | None = None,
    *,
    title: str | None = None,
    seed: int | None = None,
    id: str | None = None,
) -> Any:
    """Predict the answer to a question, deal to test it, and then see the exact count.

    The question is an event, a number such as a total, or a category such as a pattern.
    `title` is the question in your own words. With a `seed`, the deals are the same every time.
    An `id` names it in stored results. Without one, it is known by its question and title.
    """
    asked = ask(question, given, title)
    known_as = stored_id(id) if is_built_in(id) else None
    id = known_as or id
    make = partial(Experiment, question, given, title=asked.title, seed=seed, known_as=known_as)
    return show(
        make, kind="experiment", id=id, title=asked.title, takes_seed=seed is None, asked=asked
    )
