"""Ways to compare two cards. Some go round in a circle, so an order is not a sort key."""

from cardlab.orders._findings import Finding, Report, Sorting
from cardlab.orders._named import ORDERS, Majority, majority, order
from cardlab.orders.comparison import Order
from cardlab.orders.making import (
    circular_order,
    dictionary_order,
    linear_order,
    no_worse,
    partial_order,
)

__all__ = [
    "ORDERS",
    "Finding",
    "Majority",
    "Order",
    "Report",
    "Sorting",
    "circular_order",
    "dictionary_order",
    "linear_order",
    "majority",
    "no_worse",
    "order",
    "partial_order",
]
