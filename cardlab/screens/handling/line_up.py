"""A few cards for a student to put in a line, so that each beats all those after it."""

from collections.abc import Sequence
from functools import partial
from itertools import combinations
from typing import Any

from cardlab.cards import Card
from cardlab.orders import Order
from cardlab.screens.handling._handled import Handled
from cardlab.screens.kept import at, checked
from cardlab.text.wording import counted
from cardlab.ui.nodes import Child, Node, button, el, picture

_ARROWS = {1: "cl-line-agrees", -1: "cl-line-backwards", 0: "cl-line-level"}


class LineUp(Handled):
    """Nothing is shown of the order until the student has `moved`, or has `claimed` it hopeless."""

    def __init__(self, order: Order, cards: Sequence[Card], title: str = "") -> None:
        results = [(a.name, b.name, order.compare(a, b)) for a, b in combinations(cards, 2)]
        super().__init__(title or "Line them up so that each beats all those after it.", results)
        self._order, self._cards, self._sorting = order, cards, order.sort(cards)
        self.line, self.moved, self.claimed = [*cards], False, False
        self._held: Card | None = None
        if self._sorting and not self._backwards():  # or there would be nothing to do
            self.line.append(self.line.pop(0))

    def work(self) -> Any:
        line = [*map(self._cards.index, self.line)]
        return {"line": line, "claimed": self.claimed} if self.moved else None

    def resume(self, work: Any) -> None:
        first = [at(self._cards, place) for place in work["line"]]
        self.line, self.moved = [*dict.fromkeys([*first, *self._cards])], True
        self.claimed, self._held = checked(work["claimed"], bool), None

    def _backwards(self) -> list[tuple[Card, Card]]:
        return [(b, a) for a, b in combinations(self.line, 2) if self._order.beats(b, a)]

    def _tap(self, card: Card) -> None:
        held, self.claimed = self._held, False
        self._held = None if held else card
        if held and held is not card:
            self.line = [{held: card, card: held}.get(each, each) for each in self.line]
            self.moved = True
            self.done |= bool(self._sorting) and not self._backwards()

    def _claim(self) -> None:
        self.claimed, self._held = bool(self._sorting) or not self.claimed, None
        self.done |= not self._sorting

    def draw(self) -> Node:
        trouble = list(self._sorting.counterexample or ()) if self.claimed else []
        circles = self._order.cycles(trouble)
        may_claim = self.moved and (not self._sorting or bool(self._backwards()))
        label = "Back to the line" if trouble else "It cannot be done"
        shown = self._circle(circles[0]) if circles else self._row(trouble)
        claim = (may_claim or bool(trouble)) and button(label, self._claim, key="claim")
        return self.frame("line", shown, self._status(), claim)

    def _status(self) -> str:
        order, sorting, backwards = self._order, self._sorting, self._backwards()
        if self._held:
            return f"Swap {self._held} with which?"
        if not self.moved:
            return "Tap two cards to swap them, or drag one onto another."
        if self.claimed and sorting.ladder is None:
            return f"Right, it cannot be done. {sorting.reason}"
        if self.claimed and backwards:
            winner = next(c for rank in sorting.ladder or () for c in rank if c in dict(backwards))
            return f"It can be done. Try moving {winner} nearer the front."
        if backwards:
            fact, why = order._fact(*backwards[0]), order.explain(*backwards[0])
            arrows = counted(len(backwards), "arrow") + (" point" if backwards[1:] else " points")
            return f"{arrows} backwards. {fact}{f' ({why})' * (fact not in why)}."
        level = [pair for pair in combinations(self.line, 2) if not order.beats(*pair)]
        if not level:
            return "Sorted! Each beats all those after it."
        fact = order._fact(*min(level, key=lambda pair: order.comparable(*pair)))
        if sorting:
            return f"Sorted! {fact}, so they share a rank."
        return f"No arrow points backwards, but {fact}. Can that be mended?"

    def _row(self, trouble: list[Card]) -> Node:
        cards = [
            el(
                "button.cl-card",
                picture(card._picture()),
                key=f"line {card}",
                type="button",
                aria_label=f"{card.label}, place {n}",
                aria_pressed=card is self._held,
                data_drag=True,
                data_card=True,
                on_click=partial(self._tap, card),
            )
            for n, card in enumerate(self.line, 1)
        ]
        pairs = [*combinations(self.line, 2)] * self.moved
        pairs = [pair for pair in pairs if not trouble or {*pair} <= {*trouble}]
        above = [pair for pair in pairs if self._order.beats(*pair)]
        kinds = {self._order.compare(*pair) for pair in pairs}
        key = {1: "beats a later one", -1: "beats an earlier one", 0: "neither wins"}
        return el(
            ".cl-line-row",
            self._arcs(above, "above"),
            el(".cl-line-cards", cards, data_drop=True, data_arrows=True),
            self._arcs([pair for pair in pairs if pair not in above], "below"),
            el(".cl-line-key", [el(f"span.{_ARROWS[n]}", key[n]) for n in key if n in kinds]),
            el("ul.cl-unseen", [el("li", self._order._fact(*pair)) for pair in pairs]),
            data_drags=True,
            style=f"--count:{len(cards)}",
        )

    def _arcs(self, pairs: list[tuple[Card, Card]], side: str) -> Node:
        """An arc for each pair, with an arrowhead from winner to loser. A card is 100 wide."""
        count, arcs = len(self.line), list[Child]()
        height = 12 + 22 * (count - 1)
        base, way = (height, -1) if side == "above" else (0, 1)
        for pair in pairs:
            start, end = (100 * self.line.index(card) + 50 for card in pair)
            result, rise, x = self._order.compare(*pair), 0.22 * (end - start), (start + end) / 2
            path = f"M{start} {base}Q{x} {base + 2 * way * rise} {end} {base}"
            head = f"M{x + 10 * result} {base + way * rise}l{-20 * result} -8v16z"
            shapes = el("path", d=path), result != 0 and el("path", d=head)
            arcs.append(el(f"g.{_ARROWS[result]}", shapes))
        return el("svg", arcs, viewBox=f"0 0 {100 * count} {height}", aria_hidden=True)

    def _circle(self, three: Sequence[Card]) -> Node:
        head = partial(el, "path", d="M55 12l-9 -4.5v9z")
        heads = [head(transform=f"rotate({turn} 50 50)") for turn in (62, 180, 298)]
        ring = el("svg", el("circle", cx=50, cy=50, r=38), heads, viewBox="0 0 100 100")
        cards = [
            el(".cl-card", picture(card._picture()), key=f"line {card}", data_card=True)
            for card in three
        ]
        said = "A circle: " + ", ".join(map(self._order._fact, three, [*three[1:], three[0]]))
        return el(".cl-line-circle", ring, cards, role="img", aria_label=said)
