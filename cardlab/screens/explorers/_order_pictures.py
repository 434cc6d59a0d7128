"""Who beats whom, as a ladder, a ring of arrows or a diagram."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import permutations
from math import cos, hypot, sin, tau
from statistics import fmean

from cardlab.cards import Card, Hand
from cardlab.orders import Order
from cardlab.screens.explorers._pieces import faces
from cardlab.ui.nodes import Node, el
from cardlab.ui.plots import across, rem

MOST_IN_A_RING = 28
FEW = 9  # any more, and the arrows of every card at once cannot be followed
_ROW = 66
Point = tuple[float, float]


def alike(order: Order, cards: Sequence[Card]) -> dict[Card, Hand]:
    """Groups of cards that tie and fare the same against every card, by their first card."""
    groups: dict[object, list[Card]] = {}
    for card in cards:
        results = tuple((order.compare(card, other), order.tied(card, other)) for other in cards)
        groups.setdefault(results, []).append(card)
    return {group[0]: Hand(group) for group in groups.values()}


def group_name(order: Order, group: Hand) -> str:
    if len(group) == 1:
        return group[0].name
    shown = {str(order._shows(card)) for card in group}
    return shown.pop() if len(shown) == 1 else f"{group[0]} +{len(group) - 1}"


def ladder(ranks: Sequence[Hand]) -> Node:
    rungs = [el("li", el("b", f"Rank {n}"), faces(rank)) for n, rank in enumerate(ranks, 1)]
    return el("ol.cl-order-ladder", rungs, aria_label="Ranks, best first")


class Map:
    """A picture with a button for each group of cards. The `chosen` group's links stand out."""

    def __init__(
        self, order: Order, groups: dict[Card, Hand], chosen: Card, choose: Callable[[Card], None]
    ) -> None:
        self.order, self.chosen, self.choose = order, chosen, choose
        self.names = {card: group_name(order, group) for card, group in groups.items()}

    def ring(self) -> Node:
        few = len(self.names) <= FEW
        radius, gap = (38, 10) if few else (45, 6)
        angles = {card: tau * n / len(self.names) for n, card in enumerate(self.names)}
        at = {card: (50 + radius * sin(a), 50 - radius * cos(a)) for card, a in angles.items()}
        at |= {} if few else {self.chosen: (50, 50)}
        arrows = [
            _arrow(at[a], at[b], gap, self._link(a, b))
            for a, b in permutations(at, 2)
            if self.order.beats(a, b) and (few or self.chosen in (a, b))
        ]
        roomy = all(len(name) <= (10 if few else 3) for name in self.names.values())
        spots = [
            self._spot(card, f"left:{x:.1f}%;top:{y:.1f}%", "" if roomy else str(n))
            for n, (card, (x, y)) in enumerate(at.items(), 1)
        ]
        lines = el("svg", arrows, viewBox="0 0 100 100", aria_hidden=True)
        ring = el(".cl-order-map.cl-order-ring", lines, spots, data_few=few, data_arrows=True)
        key = ", ".join(f"{n}: {name}" for n, name in enumerate(self.names.values(), 1))
        return el("div", ring, not roomy and el("p.cl-fine", key))

    def diagram(self) -> Node:
        covers = self.order.covers(self.names)
        places, columns = _places(self.order, list(self.names), covers)
        top = max(level for _, level in places.values())
        at = {
            card: (f"{100 * x / columns:.1f}%", across((top - level + 0.4) / (top + 0.8)))
            for card, (x, level) in places.items()
        }
        lines = [
            el("line", x1=at[a][0], y1=at[a][1], x2=at[b][0], y2=at[b][1], data_link=link)
            for a, b in covers
            for link in [self._link(a, b)]
        ]
        spots = [self._spot(card, f"left:{x};top:{y}") for card, (x, y) in at.items()]
        width = columns * max(44, 8 * max(map(len, self.names.values())) + 22)
        style = f"height:{rem((top + 0.8) * _ROW)};min-width:{rem(width)}"
        svg = el("svg", lines, aria_hidden=True)
        return el(".cl-order-wide", el(".cl-order-map", svg, spots, style=style, data_arrows=True))

    def _link(self, winner: Card, loser: Card) -> str:
        return "wins" if winner is self.chosen else "loses" if loser is self.chosen else "other"

    def _spot(self, card: Card, style: str, text: str = "") -> Node:
        return el(
            "button",
            text or self.names[card],
            key=f"spot {card}",
            type="button",
            style=style,
            aria_label=self.names[card],
            aria_pressed=card is self.chosen,
            data_result=self.order.compare(self.chosen, card),
            on_click=partial(self.choose, card),
        )


def _arrow(start: Point, end: Point, gap: float, link: str) -> Node:
    length = hypot(end[0] - start[0], end[1] - start[1])
    dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length

    def point(along: float, aside: float = 0) -> str:
        return f"{start[0] + dx * along - dy * aside:.1f},{start[1] + dy * along + dx * aside:.1f}"

    # Many heads at one card would merge, so those arrows carry theirs half way along.
    tip = length / 2 + 1.5 if link == "loses" or length < 2 * gap + 3 else length - gap
    base, wing = tip - gap / 2, gap / 4.5
    head = el("polygon", points=f"{point(tip)} {point(base, wing)} {point(base, -wing)}")
    return el("g", el("polyline", points=f"{point(0)} {point(length)}"), head, data_link=link)


def _places(
    order: Order, cards: list[Card], covers: list[tuple[Card, Card]]
) -> tuple[dict[Card, tuple[float, int]], int]:
    """Each card's column and level, and the number of columns. Unlinked families stand apart."""
    below = {card: [low for high, low in covers if high is card] for card in cards}
    level: dict[Card, int] = {}
    for card in sorted(cards, key=lambda card: sum(order.beats(card, other) for other in cards)):
        level[card] = max((level[low] + 1 for low in below[card]), default=0)
    family = {card: n for n, card in enumerate(cards)}
    for high, low in covers:
        keep, drop = sorted((family[high], family[low]))
        family = {card: keep if n == drop else n for card, n in family.items()}
    x: dict[Card, float] = {}
    columns = 0
    for n in sorted(set(family.values())):
        rows: dict[int, list[Card]] = {}
        for card in sorted((card for card in cards if family[card] == n), key=level.__getitem__):
            rows.setdefault(level[card], []).append(card)
        width = max(map(len, rows.values()))
        for row in rows.values():
            row.sort(key=lambda card: fmean([x[low] for low in below[card]] or [0]))
            left = columns + (width - len(row) + 1) / 2
            x |= {card: left + place for place, card in enumerate(row)}
        columns += width
    return {card: (x[card], level[card]) for card in cards}, columns
