"""A working that is uncovered a line at a time, for a class to follow."""

from collections.abc import Callable, Iterator
from functools import partial

from cardlab.odds.explaining import Explanation
from cardlab.ui.nodes import Child, Node, button, el
from cardlab.ui.screen import Screen


class Uncovering(Screen):
    """Covered lines keep their room, so nothing moves. A live class keeps its own count."""

    def __init__(self, working: Explanation, title: str) -> None:
        super().__init__()
        pieces = working._pieces()
        self._title, self._shown = title, 0
        self._diagrams = [piece for piece in pieces if piece.bare]
        self._lines = [line for piece in pieces if not piece.bare for line in _lines(piece.node)]
        # A diagram is completed once its sums are done, or else just before the answer.
        sums = [n for n, line in enumerate(self._lines, 1) if getattr(line, "tag", "") == "ul"]
        self._marked_at = max(sums, default=len(self._lines) - 1)

    def draw(self) -> Node:
        return self.drawn(self._shown, partial(setattr, self, "_shown"), "own")

    def drawn(self, shown: int, turn_to: Callable[[int], object], name: str) -> Node:
        lines = [
            el("div", line, data_covered=n >= shown, key=f"{name} line {n} {n >= shown}")
            for n, line in enumerate(self._lines)
        ]
        diagrams = [each.node if shown >= self._marked_at else each.bare for each in self._diagrams]
        return el(
            ".cl-uncover",
            el("p.cl-uncover-title", self._title),
            bool(diagrams) and el(".cl-uncover-diagram", diagrams),
            el(".cl-uncover-lines", lines, aria_live="polite"),
            el(".cl-uncover-buttons", self.buttons(shown, turn_to, name)),
        )

    def buttons(self, shown: int, turn_to: Callable[[int], object], name: str) -> Child:
        last = len(self._lines)
        moves = {"Next line": min(shown + 1, last), "Back": max(shown - 1, 0)}
        moves |= {"Show all": last} if shown < last else {"Cover up": 0}
        return [
            button(
                words,
                partial(turn_to, to),
                main=n == 0,
                key=f"{name} move {n}",
                aria_disabled=to == shown,
                data_move=("next", "back", None)[n],
                data_any_turn=True,
            )
            for n, (words, to) in enumerate(moves.items())
        ]


def _lines(node: Node) -> Iterator[Node | str]:
    """A list under its title comes an item at a time."""
    *title, items = node.children or [""]
    if isinstance(items, Node) and items.tag == "ul":
        yield from title
        yield from (Node("ul", items.attributes, [item]) for item in items.children)
    else:
        yield node
