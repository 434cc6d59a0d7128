"""What several games' tables share."""

from collections.abc import Iterable
from functools import lru_cache
from typing import ClassVar

from cardlab.cards import Card
from cardlab.engine import Trick
from cardlab.engine.position import P
from cardlab.orders import Majority, Order
from cardlab.screens.table.layout import Layout
from cardlab.text.wording import counted
from cardlab.ui.nodes import Child, Node, el, fixed, reused
from cardlab.ui.pieces import fan, tag


class GameLayout(Layout[P]):
    """A table whose seats show no piles but their hands, and whose scores count some `unit`."""

    unit: ClassVar[str] = "point"

    def score(self, seat: int) -> str:
        return counted(self.now.scores[seat], self.unit)

    def beside(self, seat: int) -> Child:
        return None

    def _backs(self, cards: Iterable[Card], label: str) -> Node:
        """Another seat's hand, as one picture for a screen reader."""
        shown = fan(map(self.card, cards), label, "tiny")
        shown.attributes["role"] = "img"
        return shown

    def _by_seat(self, trick: Trick) -> dict[int, Card]:
        """Who played each card of a trick, in the order of play."""
        turns = enumerate(trick.cards, trick.leader)
        return {seat % self.game.players: card for seat, card in turns}

    def _standing(self, *counts: str, worth: int, strong: bool) -> Node:
        """What a seat has in this round, and what that scores."""
        scores = tag(f"{'Scored' if self.view.over else 'Would score'} {worth}", strong=strong)
        return el(".cl-standing", map(tag, counts), scores)


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"


def group(style: str, label: str, *buttons: Child) -> Node:
    """Things to choose between, which the arrow keys move among."""
    return el(style, buttons, role="group", aria_label=label, data_arrows=True)


def note(start: str, *rest: Child) -> Node:
    """A reminder's paragraph, which begins in bold."""
    return el("p", el("b", start), rest)


def notes(*lines: tuple[str, str]) -> Node:
    """A reminder's list, in which each line begins in bold."""
    return el("ul.cl-notes", [el("li", el("b", start), " ", rest) for start, rest in lines])


def voters(order: Order) -> tuple[Order, ...]:
    return order.voters if isinstance(order, Majority) else (order,)


@lru_cache(32)
def order_reminder(order: Order) -> Child:
    lead = el("p.cl-fine", "Three orders vote, and the card with more votes wins.")
    rules = [(each.name.capitalize(), each.rule) for each in voters(order)]
    return isinstance(order, Majority) and fixed(lead), fixed(notes(*rules))


@reused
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
