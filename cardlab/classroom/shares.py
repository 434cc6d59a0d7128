"""Bars that show how much of the class did something."""

from collections.abc import Mapping

from cardlab.text.numbers import formatted
from cardlab.ui.nodes import Node, el


def share_bars(counts: Mapping[str, int], out_of: int, *, figures: bool = True) -> Node:
    """A bar for each count, on a track that only `out_of` fills."""
    rows = []
    for label, count in counts.items():
        share = count / max(1, out_of)
        bar = el("span.cl-ask-bar", el("span", style=f"width:{share:.1%}"), aria_hidden=True)
        figure = figures and f"{count} ({formatted(share, '.0%')})"
        rows.append(el("li", el("span", label, dir="auto"), bar, el("b", figure)))
    return el("ul.cl-ask-votes", rows)
