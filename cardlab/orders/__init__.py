"""Ways to compare two cards. Some go round in a circle, so an order is not a sort key."""

from cardlab.orders._named import ORDERS, Majority, majority, order
from cardlab.orders._order import Order

__all__ = ["ORDERS", "Majority", "Order", "majority", "order"]
