"""An order on the table: its rule to keep in sight, and its votes on two cards."""

from cardlab.cards import Card
from cardlab.orders import Majority, Order
from cardlab.ui.nodes import Child, Node, el


def voters(order: Order) -> tuple[Order, ...]:
    return order.voters if isinstance(order, Majority) else (order,)


def order_reminder(order: Order) -> Child:
    lead = "Three orders vote, and the card with more votes wins."
    return [
        isinstance(order, Majority) and el("p.cl-fine", lead),
        el(
            "ul.cl-notes",
            [el("li", el("b", each.name.capitalize()), " ", each.rule) for each in voters(order)],
        ),
    ]


def votes(order: Order, left: Card | None, right: Card | None) -> Node:
    """Each order's vote, as an arrow to the card that it prefers. The news says it in words."""
    lines = []
    for voter in voters(order):
        way = voter.compare(left, right) if left and right else None
        lines.append(
            el(
                ".cl-vote",
                el("span", way == 1 and "◀"),
                el("span", voter.name.capitalize(), way == 0 and ": tie"),
                el("span", way == -1 and "▶"),
                data_cast=bool(way),
            )
        )
    return el(".cl-votes", lines, aria_hidden=True)
