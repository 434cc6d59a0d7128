"""Deals go down a tree, and pile up at its ends."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import pairwise
from random import Random
from typing import Any

from cardlab.engine.dealer import fresh_seed
from cardlab.odds.paths import Path, called, equated
from cardlab.odds.pictures.trees import Tree
from cardlab.screens.handling._handled import Handled
from cardlab.screens.kept import count, seed_from
from cardlab.text.numbers import percent
from cardlab.ui.nodes import Node, button, el
from cardlab.ui.plots import across, rem, scrolling

_BATCHES = (1, 10, 100, 1000)
_ENOUGH = 100  # deals, before the products show
_MOST_MOVING = 10
_MOST_DOTS = 12  # in a pile, before the piles become bars
_MOST_ADDED = 4  # terms that are written out
_ONE_LINE = 18  # letters of a product


class _Branches(Tree):
    """A tree that leaves room for piles at its ends."""

    _longest_line = 8

    def __init__(self, tree: Tree, lit: list[Path], row: int) -> None:
        super().__init__(tree._found, None, None)
        self._chosen, self._row = lit, row

    def _lit(self, path: Path) -> bool:
        return path in self._chosen

    def _end(self, path: Path) -> str:
        return ""


class SendDown(Handled):
    def __init__(self, tree: Tree, title: str, seed: int | None = None) -> None:
        self._tree, self._paths = tree, tree._found.paths
        super().__init__(title, [[(s.label, s.written) for s in p.steps] for p in self._paths])
        self._seed = fresh_seed() if seed is None else seed
        self._sends = 0  # it outlasts clearing, so that the same deals do not come again
        self._things = "deals" if tree._given is None or tree._noun == "times" else tree._noun
        self._clear()

    def _clear(self) -> None:
        self.piles = [0] * len(self._paths)
        self._chosen: list[int] = []
        self._moving: list[int] = []  # the ends that the latest deals are on their way to

    def _send(self, deals: int) -> None:
        self._sends += 1
        chances = [float(path.chance) for path in self._paths]
        ends = Random(f"{self._seed} {self._sends}").choices(range(len(chances)), chances, k=deals)
        self.piles = [pile + ends.count(end) for end, pile in enumerate(self.piles)]
        self._moving = ends[:_MOST_MOVING]
        self.done |= sum(self.piles) >= _ENOUGH

    def _choose(self, end: int) -> None:
        self._chosen, self._moving = sorted({*self._chosen} ^ {end}), []

    def work(self) -> Any:
        work = {"sends": self._sends, "piles": self.piles, "chosen": self._chosen}
        return self._sends and work | {"seed": str(self._seed)}

    def resume(self, work: Any) -> None:
        self._seed, self._sends, self._moving = seed_from(work["seed"]), count(work["sends"]), []
        self.piles = [count(pile) for pile, _ in zip(work["piles"], self._paths, strict=True)]
        self._chosen = sorted({count(end, len(self._paths) - 1) for end in work["chosen"]})

    def draw(self) -> Node:
        is_long = max(len(self._product(path)) for path in self._paths) > _ONE_LINE
        row = 58 if is_long or len(self._paths) <= 4 else 38
        lit = self._moving if len(self._moving) == 1 and not self._chosen else self._chosen
        branches = _Branches(self._tree, [self._paths[end] for end in lit], row)
        heads, drawing, edges, least = branches._layout("")
        picture = el(
            ".cl-send-tree",
            heads,
            el("b.cl-send-total", f"{sum(self.piles):,} sent"),
            el(".cl-send-branches", drawing, self._balls(edges, row)),
            el(".cl-send-ends", map(self._pile, range(len(self._paths)))),
            style=f"--least:{rem(least)};--row:{rem(row)};--legs:{len(edges) - 1}",
        )
        sending = [
            button(
                f"{deals:,}" if deals > 1 else "Send 1",
                partial(self._send, deals),
                main=deals == 1,
                aria_label=f"Send {deals:,}",
                data_any_turn=True,
            )
            for deals in _BATCHES
        ]
        clear = button("Clear", self._clear, aria_disabled=not any(self.piles))
        return self.frame("send-down", scrolling("Tree", picture), self._status(), sending, clear)

    def _balls(self, edges: list[float], row: int) -> Iterator[Node]:
        """A deal is a ball for each straight leg of its way, and they show one after another."""
        for place, end in enumerate(self._moving):
            route, heights = self._paths[end].steps, []
            for depth in range(len(route) + 1):
                rows = [n for n, p in enumerate(self._paths) if p.steps[:depth] == route[:depth]]
                heights += [rem(row * (rows[0] + rows[-1] + 1) / 2 + 5)] * 2
            points = zip(map(across, edges), heights[1:], strict=True)
            legs = [
                el("i", style=f"--leg:{leg};--x:{x};--y:{y};--to-x:{to_x};--to-y:{to_y}")
                for leg, ((x, y), (to_x, to_y)) in enumerate(pairwise(points))
            ]
            yield el(".cl-send-deal", legs, key=f"{self._sends} {place}", style=f"--place:{place}")

    def _product(self, path: Path) -> str:
        along = "×".join(step.written for step in path.steps)
        return equated(along, self._tree._found.write(path.chance)).replace("= ", "=\u00a0")

    def _pile(self, end: int) -> Node:
        path, pile = self._paths[end], self.piles[end]
        total, most = sum(self.piles), max(self.piles)
        return el(
            "button.cl-send-end",
            el("span.cl-unseen", f"{_route(path)}: "),
            el("span", el("b", f"{pile:,}"), total > 0 and f" ({percent(Fraction(pile, total))})"),
            total >= _ENOUGH and el("span.cl-send-product", " ", self._product(path)),
            el("i", style=f"width:{across(pile / max(most, _MOST_DOTS))};--dots:{pile or 1}"),
            type="button",
            key=f"end {end}",
            on_click=partial(self._choose, end),
            aria_pressed=end in self._chosen,
            data_dots=most <= _MOST_DOTS,
            data_any_turn=True,
        )

    def _status(self) -> str:
        total = sum(self.piles)
        if not total:
            return "Where will the first one end up?"
        if total >= _ENOUGH and self._chosen:
            return self._added()
        if self._chosen:
            some = sum(self.piles[end] for end in self._chosen)
            return f"You have picked {some} of the {total}. Send {_ENOUGH} to see their chance."
        sent = f"{total:,} {self._things} have gone down."
        if len(self._moving) == 1 or total == 1:
            (end,) = self._moving or [self.piles.index(1)]
            sent = f"That one went: {_route(self._paths[end])}."
        if total < _ENOUGH:
            return f"{sent} Send {_ENOUGH} or more to see a pattern."
        if words := self._wanted():
            return f"{sent} Tap every end with {words}."
        return f"{sent} Tap ends to add up their chances."

    def _wanted(self) -> str:
        """The name of the clue, or else of the event, whose ends are to be tapped."""
        wanted = self._tree._event if self._tree._given is None else self._tree._given
        return "" if wanted is None else called(wanted, "")

    def _added(self) -> str:
        tree, write = self._tree, self._tree._found.write
        paths = [self._paths[end] for end in self._chosen]
        chance = sum((path.chance for path in paths), Fraction(0))
        some = sum(self.piles[end] for end in self._chosen)
        has_clue = tree._given is not None
        are_wanted = paths == [p for p in self._paths if (p.kept if has_clue else p.share)]
        if has_clue and are_wanted and tree._event is not None and some:
            both = sum(self.piles[end] for end in self._chosen if self._paths[end].share)
            exact = sum(path.chance * path.share for path in paths) / chance
            return (
                f"Of these {some:,} {self._things}, {both:,} came by "
                f"{called(tree._event, 'the event')}: {percent(Fraction(both, some))}. "
                f"In the long run it is {percent(exact)}."
            )
        terms = " + ".join(write(path.chance) for path in paths) * (len(paths) <= _MOST_ADDED)
        added = equated(terms, write(chance))
        if not are_wanted and (words := self._wanted()):
            return f"So far you have {added}. Tap every end with {words}, and no others."
        return (
            f"The chance is {added}, or {percent(chance)}. "
            f"Your {self._things} gave {percent(Fraction(some, sum(self.piles)))}."
        )


def _route(path: Path) -> str:
    return ", then ".join(step.label if len(step.label) == 1 else step.words for step in path.steps)
