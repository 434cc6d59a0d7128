"""The order explorer, in a notebook."""

from collections.abc import Iterable

from cardlab.cards import Card
from cardlab.orders import Order
from cardlab.screens.explorers.order_explorer import OrderExplorer
from cardlab.widgets._host import Host


def order_explorer(
    order: str | Order = "majority",
    cards: Iterable[Card | str] | None = None,
    *,
    activity: str = "compare",
    orders: Iterable[str | Order] | None = None,
    menus: bool = True,
    seed: int | None = None,
) -> Host:
    """Explore an order on some cards: the cube deck, unless you give others.

    `activity` is where it opens: "compare", "graph", "circle" or "sort". `orders` are the others
    on the menu. With `menus=False` the reader keeps to this order and this activity.
    """
    return Host(
        OrderExplorer(order, cards, activity=activity, orders=orders, menus=menus, seed=seed)
    )
