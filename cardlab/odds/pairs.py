"""Two rolls or draws, whose outcomes can be laid out as a grid."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from cardlab.odds.anatomy import equally_likely, parts_in, piece_of, values_for
from cardlab.odds.measures import Part
from cardlab.odds.quantity import Quantity

MOST_ACROSS = 12


class Pair(NamedTuple):
    """Two single draws, or one hand of two that is given twice."""

    down: Part
    across: Part

    @property
    def names(self) -> tuple[str, str]:
        if self.down.name != self.across.name:
            return self.down.name, self.across.name
        noun = piece_of(self.down)
        return f"the first {noun}", f"the second {noun}"

    def cells(self) -> Iterator[tuple[int, int]]:
        """Each pair of places that can come up. All are equally likely."""
        kept_out = self.down.source is self.across.source and not self.down.source.replace
        for row in range(len(self.down.entries)):
            for column in range(len(self.across.entries)):
                if not (kept_out and row == column):
                    yield row, column

    def values(self, wanted: Sequence[Quantity], cell: tuple[int, int]) -> list[Any]:
        if self.down is self.across:
            return values_for(wanted, {self.down: cell})
        return values_for(wanted, {self.down: cell[:1], self.across: cell[1:]})


def pair_in(roots: Sequence[Quantity]) -> Pair | None:
    parts = parts_in(roots)
    if [part.size for part in parts] not in ([2], [1, 1]) or not equally_likely(roots):
        return None
    if any(not len(p.source.deck.copies) == p.source.deck.size <= MOST_ACROSS for p in parts):
        return None
    return Pair(parts[0], parts[-1])
