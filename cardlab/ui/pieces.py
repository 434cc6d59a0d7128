"""Things that lie on a table, for layouts to arrange."""

from collections.abc import Iterable
from math import ceil

from cardlab.ui.nodes import Child, Node, el, picture, reused
from cardlab.ui.plots import scrolling

_MOST_IN_A_ROW = 12


def fan(cards: Iterable[Node], label: str, size: str = "", anchor: str | None = None) -> Node:
    """Cards in a row. They overlap when space is short, and wrap evenly if it is shorter.

    `size` is "", "small" or "tiny". Moving cards can come from an `anchor`, or go to it.
    """
    cards = list(cards)
    rows = max(2, ceil(len(cards) / _MOST_IN_A_ROW))  # if one will not do
    return el(
        f".cl-fan.{size and 'cl-' + size}",
        cards,
        role="group",
        aria_label=label,
        style=f"--count:{len(cards)};--per-row:{ceil(len(cards) / rows)}",
        data_arrows=True,
        data_anchor=anchor,
    )


def spot(content: Child, caption: Child, *, winner: bool = False, size: str = "") -> Node:
    """A captioned place on the table: the outline of a card while it is empty."""
    return el(
        f".cl-spot.{size and 'cl-' + size}",
        content or el(".cl-gap"),
        _caption(caption, winner),
        data_winner=winner,
    )


@reused
def _caption(words: Child, winner: bool) -> Node:
    return el(".cl-caption", winner and el("span", "★ ", role="img", aria_label="Winner:"), words)


def stack(art: str, count: int, label: str, anchor: str | None = None) -> Node:
    """A squared-up pile with its count on it."""
    return el(
        ".cl-card.cl-stack" if count else ".cl-gap.cl-stack",
        count > 0 and picture(art),
        el("span.cl-count", count),
        role="img",
        aria_label=f"{label}: {count}",
        data_anchor=anchor,
    )


def row(*things: Child) -> Node:
    """Things side by side, centred, wrapping on a phone."""
    return el(".cl-row", things)


def tag(*text: Child, strong: bool = False) -> Node:
    """A short fact, such as a count of tricks."""
    return el("span.cl-tag", text, data_strong=strong)


def sheet(
    caption: str, heads: Iterable[Child], rows: Iterable[Iterable[Child]], style: str | None = None
) -> Node:
    """A small table. The first cell of each row is its heading. `style` is for every cell."""
    top = [el("th", head, scope="col", style=style) if head else el("td") for head in heads]
    body = [
        el(
            "tr",
            el("th", first, scope="row", style=style),
            [el("td", cell, style=style) for cell in rest],
        )
        for first, *rest in rows
    ]
    caption_ = caption and el("caption", caption)
    return el("table.cl-sheet", caption_, el("thead", el("tr", top)), el("tbody", body))


def figures(heads: Iterable[Child], rows: Iterable[Iterable[Child]], align: str = "right") -> Node:
    """A sheet that needs no style sheet, for a notebook's output. If too wide, it scrolls."""
    cells = f"padding:.25em .7em;text-align:{align};border-bottom:1px solid #8886"
    table = sheet("", heads, rows, cells)
    table.attributes["style"] = (
        "border-collapse:collapse;margin:.4em 0;font-size:inherit;table-layout:auto"
    )
    return scrolling("Table", table)


def share_bar(share: float) -> Node:
    filled = el("div", style=f"width:{share:.0%}")
    return el(".cl-skill-bar", filled, role="img", aria_label=f"{share:.0%} full")


def print_button(label: str, part: str) -> Node:
    """Prints the part of the screen that a CSS selector finds."""
    return el("button.cl-button", label, type="button", data_print=part)
