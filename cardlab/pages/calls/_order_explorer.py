"""The order explorer."""

from collections.abc import Iterable
from typing import Any

from cardlab.cards import Card
from cardlab.orders import Order
from cardlab.pages.hosting import show
from cardlab.screens.explorers.order_explorer import OrderExplorer


def order_explorer(
    order: str | Order = "majority",
    cards: Iterable[Card | str] | None = None,
    *,
    activity: str = "compare",
    orders: Iterable[str | Order] | None = None,
    menus: bool = True,
    seed: int | None = None,
) -> Any:
    """Explore an order on some cards: the cube deck, unless you give others.

    `activity` is where it opens: "compare", "graph", "circle" or "sort". `orders` are the others
    on the menu. With `menus=False` the reader keeps to this order and this activity.
    """
    return show(
        lambda: OrderExplorer(
            order, cards, activity=activity, orders=orders, menus=menus, seed=seed
        )
    )
