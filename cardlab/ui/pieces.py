"""Things that lie on a table, for layouts to arrange."""

from collections.abc import Iterable

from cardlab.ui.nodes import Child, Node, el, picture


def fan(cards: Iterable[Node], label: str, size: str = "", anchor: str | None = None) -> Node:
    """Cards in a row. They overlap when space is short, and wrap when it is shorter still.

    `size` is "", "small" or "tiny". Moving cards can come from an `anchor`, or go to it.
    """
    cards = list(cards)
    return el(
        f".cl-fan.{size and 'cl-' + size}",
        cards,
        role="group",
        aria_label=label,
        style=f"--count:{len(cards)}",
        data_arrows=True,
        data_anchor=anchor,
    )


def spot(content: Child, caption: Child, *, winner: bool = False, size: str = "") -> Node:
    """A captioned place on the table: the outline of a card while it is empty."""
    return el(
        f".cl-spot.{size and 'cl-' + size}",
        content or el(".cl-gap"),
        el(".cl-caption", winner and el("span", "★ ", role="img", aria_label="Winner:"), caption),
        data_winner=winner,
    )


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


def sheet(caption: str, heads: Iterable[Child], rows: Iterable[Iterable[Child]]) -> Node:
    """A small table of figures. The first cell of each row is its heading."""
    body = [
        el("tr", el("th", first, scope="row"), [el("td", cell) for cell in rest])
        for first, *rest in rows
    ]
    top = el("tr", [el("th", head, scope="col") if head else el("td") for head in heads])
    return el(
        "table.cl-sheet", caption and el("caption", caption), el("thead", top), el("tbody", body)
    )


def print_button(label: str, part: str) -> Node:
    """Prints the part of the screen that a CSS selector finds."""
    return el("button.cl-button", label, type="button", data_print=part)
