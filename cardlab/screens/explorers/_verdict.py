"""The exact answer to an experiment in words, beside the reader's prediction."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from cardlab.odds import Distribution
from cardlab.screens.explorers.deal_panels import exactly
from cardlab.screens.explorers.dealing import Kind
from cardlab.text.numbers import decimal, shown
from cardlab.text.wording import listed
from cardlab.ui.nodes import Node, el


def verdict(
    kind: Kind, chances: Distribution, exact: Fraction, pick: Any, prediction: Fraction | None
) -> Iterator[Node]:
    name = "average, or expected value," if kind == "number" else "chance"
    if kind == "category":
        best = max(chances.values())
        tops = [shown(value) for value, chance in chances.items() if chance == best]
        names = listed(tops) if len(tops) <= 4 else f"{len(tops)} results"
        tie = "is the most likely" if len(tops) == 1 else "tie as the most likely"
        yield el("p", el("b", names), f" {tie}.")
        name = f"chance of {shown(pick)}"
    written = exactly(exact, chance=kind != "number")
    yield el("p", f"The exact {name} is ", el("b.cl-lab-exact", written))
    if prediction == exact:
        yield el("p", "Your prediction was exactly right!")
    elif prediction is not None:
        side = "high" if prediction > exact else "low"
        gap = abs(prediction - exact)
        by = decimal(gap, 2) if kind == "number" else f"{decimal(100 * gap, 2)} percentage points"
        yield el("p", f"Your prediction was too {side} by {by}.")
