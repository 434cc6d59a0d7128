"""A two-way table and a distribution with a slot in each cell, and the mistakes made in them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate, product
from math import lcm
from typing import Any, NamedTuple

from cardlab.odds.diagram import Blank, Diagram, Place, Slips, Sum, Value
from cardlab.odds.wording import capital, negated
from cardlab.text import limits
from cardlab.text.numbers import brief, decimal, shown
from cardlab.ui.nodes import Child, Node, el
from cardlab.ui.plots import scrolling

_At = tuple[int | None, int | None]  # a row and a column, where None is the total of them all


class Filling(NamedTuple):
    """How a table is set out as a `Problem`'s answer."""

    headings: Sequence[str] = ()
    blank: Blank = None
    decimals: bool = False  # its chances were given as decimals
    total: int = 0  # if it holds counts

    def written(self, values: Iterable[Value]) -> list[str]:
        """Alike, so that they can be added by eye."""
        values = list(values)
        if self.total:
            return [f"{each:,}" for each in values]
        common = lcm(*(each.denominator for each in values))
        if self.decimals and 10**6 % common == 0:
            return [decimal(each, 6) for each in values]
        return [
            f"{p * common}/{common}" if p % 1 and common < 1000 else brief(Fraction(p))
            for p in values
        ]


class Side(NamedTuple):
    """What a table's rows or columns are about, and their values in order."""

    heading: str
    values: Sequence[Any]

    @property
    def is_event(self) -> bool:
        return all(isinstance(each, bool) for each in self.values)

    @property
    def words(self) -> list[str]:
        if not self.is_event:
            return list(map(shown, self.values))
        return [self.heading if each else negated(self.heading) for each in self.values]


class BlankTable(Diagram):
    _title = "Table"

    def __init__(
        self,
        chances: Mapping[tuple[Any, Any], Fraction],
        values: Sequence[Sequence[Any]],
        filling: Filling,
    ) -> None:
        limits.PLACES_TO_FILL.check(len(chances))
        self._filling, self._blank, total = filling, filling.blank, filling.total
        self._sides = sides = [*map(Side, filling.headings, values)]
        self._down, self._across = down, across = [side.words for side in sides]
        self._names: dict[_At, str] = {}
        self._values: dict[_At, Value] = {}
        for row, column in product([*range(len(down)), None], [*range(len(across)), None]):
            rows = sides[0].values if row is None else [sides[0].values[row]]
            columns = sides[1].values if column is None else [sides[1].values[column]]
            chance = sum((chances[pair] for pair in product(rows, columns)), Fraction(0))
            self._values[row, column] = int(chance * total) if total else chance
            self._names[row, column] = self._name(row, column)

    def _name(self, row: int | None, column: int | None) -> str:
        if row is None:
            return "total" if column is None else f"column {self._across[column]}"
        if column is None:
            return f"row {self._down[row]}"
        return f"{self._down[row]} and {self._across[column]}"

    def _places(self) -> list[Place]:
        places, what = [], "Number" if self._filling.total else "Chance"
        texts = self._filling.written(self._values.values())
        for (at, value), written in zip(self._values.items(), texts, strict=True):
            name = self._names[at]
            if at[0] is None or at[1] is None:
                label = "Total of the whole table" if name == "total" else f"Total of {name}"
                places.append(Place(name, "totals", label, value, written))
            else:
                label = f"{what} in row {self._down[at[0]]}, column {self._across[at[1]]}"
                places.append(Place(name, "cells", label, value, written))
        return places

    def _slips(self, name: str) -> Slips:
        row, column = next(at for at, each in self._names.items() if each == name)
        values, is_square = self._values, len(self._down) == len(self._across)
        if row is not None and column is not None:
            wholes = {"row": (row, None), "column": (None, column), "table": (None, None)}
            for whole, at in wholes.items():
                yield values[at], f"That is the total of the {whole}. This cell is only part of it."
        if is_square:
            yield values[column, row], "The rows and columns are swapped. Read their headings."
        if row is None and column is None:
            yield 2 * values[None, None], "Add the rows’ totals or the columns’, but not both."
        elif row is not None and column is not None and not self._filling.total:
            a, b = values[row, None], values[None, column]
            yield a * b, "Multiplying the totals works only if the two are independent."
            for part in filter(None, (a, b)):
                said = "That is out of one row or column. A cell is out of the whole table."
                yield Fraction(values[row, column]) / part, said

    def _sums(self) -> Iterator[Sum]:
        names = self._names
        for row, words in enumerate(self._down):
            cells = tuple(names[row, n] for n in range(len(self._across)))
            yield Sum(cells, names[row, None], f"The cells in the row “{words}”")
        for column, words in enumerate(self._across):
            cells = tuple(names[n, column] for n in range(len(self._down)))
            yield Sum(cells, names[None, column], f"The cells in the column “{words}”")
        yield Sum(tuple(names[n, None] for n in range(len(self._down))), "total", "The rows")
        yield Sum(tuple(names[None, n] for n in range(len(self._across))), "total", "The columns")

    def _with_slots(self, slots: Mapping[str, Child]) -> Node:
        down, across = (
            "" if side.is_event else capital(side.heading.removeprefix("the "))
            for side in self._sides
        )
        columns, rows = [*self._across, "Total"], [*self._down, "Total"]
        cells = iter(self._names.values())
        above = el("th", across, scope="colgroup", colspan=len(self._across))
        corner = el("th.cl-fine", down, scope="col") if down else el("td")
        head = el(
            "thead",
            across and el("tr.cl-fine", el("td"), above, el("td")),
            el("tr", corner, [el("th", words, scope="col") for words in columns]),
        )
        body = [
            el("tr", el("th", words, scope="row"), [el("td", slots[next(cells)]) for _ in columns])
            for words in rows
        ]
        return scrolling("Table", el("table.cl-two-way", head, el("tbody", body)))


class BlankDistribution(Diagram):
    _title = "Distribution"

    def __init__(self, chances: Mapping[Any, Fraction], filling: Filling) -> None:
        limits.PLACES_TO_FILL.check(len(chances))
        self._chances = {shown(value): Fraction(chance) for value, chance in chances.items()}
        self._filling, self._heading, self._blank = filling, filling.headings[0], filling.blank

    def _places(self) -> list[Place]:
        texts = self._filling.written(self._chances.values())
        return [
            Place(name, "cells", f"Chance that {self._heading} is {name}", chance, written)
            for (name, chance), written in zip(self._chances.items(), texts, strict=True)
        ]

    def _slips(self, name: str) -> Slips:
        yield Fraction(1, len(self._chances)), "These values are not all equally likely."
        so_far = dict(zip(self._chances, accumulate(self._chances.values()), strict=True))
        yield so_far[name], "That includes the values before it. Give this one’s chance alone."

    def _sums(self) -> Iterator[Sum]:
        yield Sum((*self._chances,), 1, "These chances")

    def _with_slots(self, slots: Mapping[str, Child]) -> Node:
        """Pairs that run across the page, or down a phone."""
        heads = el("div", el("b", capital(self._heading.removeprefix("the "))), el("b", "Chance"))
        pairs = [
            el("div", el("b", n, aria_hidden=True), el("div", slots[n])) for n in self._chances
        ]
        return el(".cl-distribution", heads, pairs, role="group", aria_label="Distribution")
