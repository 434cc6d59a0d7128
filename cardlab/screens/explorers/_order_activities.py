"""The four things to do with an order."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import combinations
from random import Random
from typing import Any

from cardlab.cards import Card, Hand
from cardlab.orders import Order
from cardlab.orders.comparison import Combined
from cardlab.screens.explorers._order_pictures import FEW, MOST_IN_A_RING, Map, alike, ladder
from cardlab.screens.explorers._pieces import beside, faces, news, outcome, picker
from cardlab.screens.handling.line_up import LineUp
from cardlab.screens.kept import at, checked
from cardlab.text.wording import counted
from cardlab.ui.nodes import Action, Child, Node, button, el
from cardlab.ui.pieces import row, sheet, spot

_TO_SORT = 5


def voters_of(order: Order) -> tuple[Order, ...]:
    return order.voters if isinstance(order, Combined) else ()


class Activity(ABC):
    title: str
    wanted: int  # how many cards the reader picks

    def __init__(self, order: Order, cards: Hand, rng: Random) -> None:
        self.order, self.cards, self.rng = order, cards, rng
        self.picked: list[Card] = []
        self.answer = ""

    @abstractmethod
    def draw(self) -> Child: ...

    def keep(self) -> dict[str, Any]:
        return {"picked": list(map(self.cards.index, self.picked)), "answer": self.answer}

    def restore(self, kept: dict[str, Any]) -> None:
        self.picked = self._cards_at(kept["picked"])[: self.wanted]
        self.answer = checked(kept["answer"], str)

    def _cards_at(self, places: list[int]) -> list[Card]:
        return list(dict.fromkeys(at(self.cards, place) for place in places))

    def use(self, order: Order) -> None:
        """Change the order and keep the cards, to see what difference it makes."""
        self.order, self.answer = order, ""

    def _clear(self) -> None:
        self.picked, self.answer = [], ""

    def pick(self, card: Card) -> None:
        self.answer = ""
        if card in self.picked:
            self.picked.remove(card)
        else:
            self.picked = [*self.picked[: self.wanted - 1], card]

    def picking(self, verdict: str, details: Child, winner: Card | None = None) -> Node:
        """The details come last, so that on a phone the cards stay put as they are picked."""
        spots = [spot(outcome(card), card.name, winner=card is winner) for card in self.picked]
        gaps = [spot(None, "?") for _ in range(self.wanted - len(self.picked))]
        return el(
            ".cl-pick-split.cl-order-picking",
            el(".cl-pick-part", news(verdict), row(spots, gaps)),
            picker(self.cards, self.picked, self.pick),
            el(".cl-pick-part", details),
        )

    def why(self, a: Card, b: Card) -> str:
        """The reason for a result, unless it would only repeat it."""
        reason = self.order.explain(a, b)
        return "" if reason == self.order._fact(a, b) else f" {reason}."

    def reasons(self, cards: list[Card]) -> Node:
        pairs = [(b, a) if self.order.beats(b, a) else (a, b) for a, b in combinations(cards, 2)]
        lines = [el("li", el("b", f"{self.order._fact(a, b)}."), self.why(a, b)) for a, b in pairs]
        return el("ul.cl-order-lines", lines)


def _buttons(actions: dict[str, Action]) -> Node:
    return el(".cl-pick-bar", [button(label, action) for label, action in actions.items()])


class Compare(Activity):
    title = "Compare"
    wanted = 2

    def draw(self) -> Child:
        if len(self.picked) < 2:
            ask = "Pick one more card." if self.picked else "Pick two cards. Which one will win?"
            return self.picking(ask, None)
        a, b = self.picked
        winner = {1: a, -1: b}.get(self.order.compare(a, b))
        return self.picking(f"{self.order._fact(a, b)}.{self.why(a, b)}", self._votes(a, b), winner)

    def _votes(self, a: Card, b: Card) -> Child:
        def choice(voter: Order) -> str:
            return {1: a.name, -1: b.name, 0: "neither"}[voter.compare(a, b)]

        rows = [(voter.name, choice(voter), voter.explain(a, b)) for voter in voters_of(self.order)]
        return bool(rows) and sheet("The votes", ["Order", "Picks", "Why"], rows)


class Graph(Activity):
    title = "Who beats whom"
    wanted = 1

    def draw(self) -> Child:
        sorting = self.order.sort(self.cards)
        if sorting.ladder is not None:
            lead = f"A ladder of {sorting.reason} Each card beats every card of a later rank."
            return [news(lead), ladder(sorting.ladder)]
        groups = alike(self.order, self.cards)
        wish = self.picked[0] if self.picked else self.cards[len(self.cards) // 2]
        chosen = next(first for first, group in groups.items() if wish in group)
        plan = Map(self.order, groups, chosen, self._choose)
        if self.order.transitive(self.cards):
            lead, drawing = "A card beats all that it can reach by going down.", plan.diagram()
        elif len(groups) <= MOST_IN_A_RING:
            lead, drawing = "Each arrow points from a winner to a loser.", plan.ring()
            lead += "" if len(groups) <= FEW else " These are the middle card's arrows."
        else:
            lead, drawing = "No ladder fits.", picker(self.cards, [chosen], self._choose)
        return beside([el("p", lead, " Pick any card."), drawing], self._results(chosen))

    def _choose(self, card: Card) -> None:
        self.picked = [card]

    def _results(self, card: Card) -> Iterator[Child]:
        order, others = self.order, [other for other in self.cards if other is not card]
        results = {
            "beats": [other for other in others if order.beats(card, other)],
            "loses to": [other for other in others if order.beats(other, card)],
            "ties with": [other for other in others if order.tied(card, other)],
            "cannot be compared with": [c for c in others if not order.comparable(card, c)],
        }
        results = {verb: cards for verb, cards in results.items() if cards}
        said = ", ".join(f"{verb} {counted(len(cards), 'card')}" for verb, cards in results.items())
        yield news(f"{card.label} {said}.")
        for verb, cards in results.items():
            link = {"beats": "wins", "loses to": "loses"}.get(verb)
            yield el("p.cl-order-key", f"{card} {verb}", data_link=link), faces(cards)


class Circle(Activity):
    title = "Find a circle"
    wanted = 3

    def draw(self) -> Child:
        asks = {"Show me one": self._show, "Count them": self._count, "Clear": self._clear}
        details = [_buttons(asks), len(self.picked) > 1 and self.reasons(self.picked)]
        return self.picking(self.answer or self._verdict(), details)

    def _verdict(self) -> str:
        if len(self.picked) < 3:
            return "Can you pick three cards so that each beats one and loses to the other?"
        if circles := self.order.cycles(self.picked):
            a, b, c = circles[0]
            return f"A circle! {a} beats {b}, {b} beats {c}, and {c} beats {a}."
        return f"Not a circle: neither of the others beats {self.order.unbeaten(self.picked)[0]}."

    def _show(self) -> None:
        self._clear()
        if circles := self.order.cycles(self.cards):
            self.picked = list(self.rng.choice(circles))
        else:
            self._count()

    def _count(self) -> None:
        circles = len(self.order.cycles(self.cards))
        triples = sum(1 for _ in combinations(self.cards, 3))
        self.answer = (
            f"There {'is' if circles == 1 else 'are'} {counted(circles, 'circle')} "
            f"among the {counted(triples, 'way')} to pick three cards."
        )


class Sort(Activity):
    title = "Sort"
    wanted = _TO_SORT

    def __init__(self, order: Order, cards: Hand, rng: Random) -> None:
        super().__init__(order, cards, rng)
        self._deal()

    def keep(self) -> dict[str, Any]:
        line = self.line_up
        return {
            "picked": list(map(self.cards.index, line.line if line.moved else [])),
            "answer": "It cannot be done" * line.claimed,
            "hand": list(map(self.cards.index, self.hand)),
        }

    def restore(self, kept: dict[str, Any]) -> None:
        super().restore(kept)
        self.hand = self._cards_at(kept["hand"])
        if len(self.hand) != min(_TO_SORT, len(self.cards)):
            raise ValueError("Kept work is damaged: these are not the cards to sort.")
        self.line_up = LineUp(self.order, self.hand)
        if self.picked or self.answer:
            line = list(map(self.hand.index, self.picked))
            self.line_up.resume({"line": line, "claimed": bool(self.answer)})

    def use(self, order: Order) -> None:
        super().use(order)
        self._deal()

    def _deal(self) -> None:
        """A few cards, among them some that cannot be ranked if the deck has any."""
        shuffled = self.rng.sample(self.cards, len(self.cards))
        trouble = self.order.sort(shuffled).counterexample or ()
        few = list(dict.fromkeys([*trouble, *shuffled]))[:_TO_SORT]
        self.hand = self.rng.sample(few, len(few))
        self.line_up = LineUp(self.order, self.hand)

    def draw(self) -> Child:
        return [self.line_up.draw(), _buttons({"Other cards": self._deal})]


ACTIVITIES: dict[str, type[Activity]] = {
    "compare": Compare,
    "graph": Graph,
    "circle": Circle,
    "sort": Sort,
}
