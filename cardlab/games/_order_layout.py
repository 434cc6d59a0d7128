"""An order on the table: its rule to keep in sight, and its votes on two cards."""

from functools import lru_cache

from cardlab.cards import Card
from cardlab.orders import Majority, Order
from cardlab.ui.nodes import Child, Node, el, fixed, reused


def voters(order: Order) -> tuple[Order, ...]:
    return order.voters if isinstance(order, Majority) else (order,)


@lru_cache(32)
def order_reminder(order: Order) -> Child:
    lead = el("p.cl-fine", "Three orders vote, and the card with more votes wins.")
    rules = [el("li", el("b", each.name.capitalize()), " ", each.rule) for each in voters(order)]
    return isinstance(order, Majority) and fixed(lead), fixed(el("ul.cl-notes", rules))


def votes(order: Order, left: Card | None, right: Card | None) -> Node:
    """Each order's vote, as an arrow to the card that it prefers. The news says it in words."""
    lines = [
        _vote(voter.name, voter.compare(left, right) if left and right else None)
        for voter in voters(order)
    ]
    return el(".cl-votes", lines, aria_hidden=True)


@reused
def _vote(name: str, way: int | None) -> Node:
    return el(
        ".cl-vote",
        el("span", way == 1 and "◀"),
        el("span", name.capitalize(), way == 0 and ": tie"),
        el("span", way == -1 and "▶"),
        data_cast=bool(way),
    )
