"""The order explorer: choose an order, and something to do with it."""

from collections.abc import Iterable
from functools import partial
from numbers import Real
from random import Random
from typing import Any

from cardlab.cards import CUBE, SUIT_NAMES, Hand
from cardlab.orders import (
    ORDERS,
    Majority,
    Order,
    dictionary_order,
    linear_order,
    majority,
    no_worse,
)
from cardlab.orders import order as named
from cardlab.orders.comparison import Cards, different
from cardlab.screens.explorers._order_activities import ACTIVITIES, voters_of
from cardlab.screens.explorers._pieces import menu, one_of
from cardlab.screens.kept import all_or_nothing, at, check_unchanged, count
from cardlab.text import limits
from cardlab.text.ids import digest
from cardlab.text.refusal import Refusal
from cardlab.ui.controls import tabs
from cardlab.ui.nodes import Child, Node, el
from cardlab.ui.screen import Screen

_LINE = linear_order("suit", SUIT_NAMES.values())
_CUBE_ORDERS = (
    *ORDERS.values(),
    _LINE,
    dictionary_order("number", "kingdom"),
    no_worse("number", "kingdom", _LINE, name="no worse in all three"),
)


class OrderExplorer(Screen):
    def __init__(
        self,
        order: str | Order = "majority",
        cards: Cards | None = None,
        *,
        activity: str = "compare",
        orders: Iterable[str | Order] | None = None,
        menus: bool = True,
        seed: int | None = None,
    ) -> None:
        super().__init__()
        hand = different(CUBE if cards is None else cards, limits.EXPLORED_CARDS)
        if len(hand) < 2:
            raise Refusal(
                f"Give from 2 to {limits.EXPLORED_CARDS.most} different cards, not {len(hand)}."
            )
        first = named(order)
        given = [orders] if isinstance(orders, str | Order) else orders
        others = (
            _usual_orders(hand)
            if given is None
            else [named(each) for each in limits.EXPLORED_ORDERS.listed(given)]
        )
        self._voting = isinstance(first, Majority) and first not in others
        own = [*voters_of(first), *([] if self._voting else [first])]
        if given is None:  # a lesson's order takes the place of a usual one with its name
            namesakes = {each.name: each for each in own}
            others = [namesakes.get(each.name, each) for each in others]
        self._orders = list(dict.fromkeys([*others, *own]))
        for each in self._orders:
            each.ties(hand)  # so that an order which cannot place a card says so now
        self._order = first
        simple = [each for each in self._orders if not voters_of(each)] or self._orders
        self._voters = list(first.voters) if isinstance(first, Majority) else (simple * 3)[:3]
        self._menus = menus
        self._open = one_of("activity", activity, ACTIVITIES)
        rng = Random(seed)
        self._activities = {name: kind(first, hand, rng) for name, kind in ACTIVITIES.items()}
        self._untouched = self._work()
        rules = [(each.name, each.rule) for each in (first, *self._orders)]
        self._setting = digest([rules, list(map(str, hand)), activity, menus])

    def _work(self) -> dict[str, Any]:
        return {
            "order": None if self._voting else self._orders.index(self._order),
            "voters": list(map(self._orders.index, self._voters)),
            "open": self._open,
            "activities": {name: each.keep() for name, each in self._activities.items()},
        }

    def keep(self) -> Any:
        work = self._work()
        return None if work == self._untouched else work | {"setting": self._setting}

    def restore(self, kept: Any) -> None:
        check_unchanged(kept["setting"], self._setting)
        with all_or_nothing(self, *self._activities.values()):
            if any(kept[name] != self._work()[name] for name in ("order", "voters")):
                self._voters = [
                    at(self._orders, kept["voters"][n]) for n in range(len(self._voters))
                ]
                place, vote = kept["order"], len(self._orders)
                self._choose(vote if place is None else count(place, vote - 1))
            self._open = one_of("activity", kept["open"], ACTIVITIES)
            for name, activity in self._activities.items():
                activity.restore(kept["activities"][name])

    def draw(self) -> Node:
        titles = {name: kind.title for name, kind in ACTIVITIES.items()}
        return el(
            ".cl-pick",
            self._menus and self._order_menus(),
            self._rules(),
            self._menus and tabs(".cl-pick-bar", "What to do", titles, self._open, self._go),
            self._activities[self._open].draw(),
        )

    def _order_menus(self) -> Node:
        names = [_title(each) for each in self._orders]
        vote = ["Any three vote…"] if len(names) > 2 or self._voting else []
        chosen = len(names) if self._voting else self._orders.index(self._order)
        voters = [
            menu(f"Voter {n + 1}", names, self._orders.index(voter), partial(self._set_voter, n))
            for n, voter in enumerate(self._voters if self._voting else [])
        ]
        return el(".cl-pick-bar", menu("Order", names + vote, chosen, self._choose), voters)

    def _rules(self) -> Child:
        lines = [
            el("li", el("b", f"{_title(each)}:" if each.rule else _title(each)), f" {each.rule}")
            for each in voters_of(self._order) or [self._order]
        ]
        lead = bool(voters_of(self._order)) and el("p", self._order.rule)
        return el(".cl-order-rules", lead, el("ul.cl-order-lines", lines))

    def _choose(self, place: int) -> None:
        """The place after the last order is the vote."""
        self._voting = place == len(self._orders)
        self._order = majority(*self._voters) if self._voting else self._orders[place]
        for activity in self._activities.values():
            activity.use(self._order)

    def _set_voter(self, voter: int, place: int) -> None:
        self._voters[voter] = self._orders[place]
        self._choose(len(self._orders))

    def _go(self, name: str) -> None:
        self._open = name


def _title(order: Order) -> str:
    return order.name[:1].upper() + order.name[1:]


def _usual_orders(cards: Hand) -> list[Order]:
    """The cube's orders, or for other cards one for each attribute that is a number."""
    if all(map(CUBE.find, cards)):
        return list(_CUBE_ORDERS)
    return [
        linear_order(word, sorted({card.attributes[word] for card in cards}), name=word)
        for word in cards[0].attributes
        if all(isinstance(card.attributes.get(word), Real) for card in cards)
    ]
