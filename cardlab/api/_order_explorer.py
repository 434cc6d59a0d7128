"""The order explorer."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from cardlab.cards import Card
from cardlab.lessons.hosting import as_now, show
from cardlab.orders import Order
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
    cards, orders = as_now(cards), as_now(orders)
    make = partial(
        OrderExplorer, order, cards, activity=activity, orders=orders, menus=menus, seed=seed
    )
    return show(make, kind="order_explorer", takes_seed=seed is None)
