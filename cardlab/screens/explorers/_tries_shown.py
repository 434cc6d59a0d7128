"""The tries of one wait, to be looked at."""

from collections.abc import Iterator

import numpy as np

from cardlab.odds import Quantity
from cardlab.odds.anatomy import has_stages
from cardlab.odds.simulation import Simulation
from cardlab.screens.explorers._outcomes import outcomes
from cardlab.screens.explorers._setting import parts_on_show
from cardlab.ui.nodes import Node, el

_MOST_TRIES, _MOST_EACH = 40, 2
_SAMPLE = 2000  # tries


def tries_shown(event: Quantity, wait: int, seed: int) -> Iterator[Node]:
    """So many misses and then a hit. Tries are independent, so any such are as good as others."""
    parts = parts_on_show([event])
    if has_stages([event]) or not 0 < sum(part.size for part in parts) <= _MOST_EACH:
        return
    dealt, answers, _ = Simulation(event, None, seed)._batch(_SAMPLE)
    happened = np.array(answers.values, bool).take(answers.codes)
    hits, misses = np.flatnonzero(happened)[:1], np.flatnonzero(~happened)[: wait - 1]
    if wait > _MOST_TRIES or len(misses) + len(hits) < wait:
        return
    for number, deal in enumerate([*misses, *hits], 1):
        hands = [
            outcomes(
                [part.entries[n] for n in dealt[part][:, deal]], part.source.deck, f"Try {number}"
            )
            for part in parts
        ]
        yield el(".cl-lab-try", hands, data_hit=number == wait)
