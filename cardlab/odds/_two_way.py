"""Two-way tables, and whether their two quantities are independent."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from os import PathLike
from typing import Any

from cardlab.files.spreadsheets import write_csv
from cardlab.odds._distribution import Distribution, cell, heading
from cardlab.odds.quantity import Quantity
from cardlab.odds.values import Ways
from cardlab.text import limits
from cardlab.text.numbers import Exact, brief, shown
from cardlab.ui.nodes import Node, el
from cardlab.ui.optional import optional
from cardlab.ui.pieces import figures

_MOST_SHOWN = 30  # rows, and columns


@dataclass(frozen=True, repr=False)
class Independence:
    """True or false, with the reason."""

    holds: bool
    reason: str

    def __bool__(self) -> bool:
        return self.holds

    def __repr__(self) -> str:
        return f"{'Independent' if self else 'Not independent'}: {self.reason}"


class TwoWay(Mapping[tuple[Any, Any], Exact]):
    """A mapping from each (row value, column value) to its probability, which may be 0."""

    def __init__(self, deals: Ways, a: Quantity, b: Quantity, given: Quantity | None) -> None:
        self._deals, self._total = deals, sum(deals.values())
        margins: tuple[Counter[Any], Counter[Any]] = Counter(), Counter()
        for (row, column), number in deals.items():
            margins[0][row] += number
            margins[1][column] += number
        self.rows = Distribution(margins[0], a, given)
        self.columns = Distribution(margins[1], b, given)

    def __getitem__(self, pair: tuple[Any, Any]) -> Exact:
        is_pair = isinstance(pair, tuple) and len(pair) == 2
        if not (is_pair and pair[0] in self.rows and pair[1] in self.columns):
            raise KeyError(pair)
        return Exact(self._deals.get(pair, 0), self._total)

    def __iter__(self) -> Iterator[tuple[Any, Any]]:
        self._check_size()
        return ((row, column) for row in self.rows for column in self.columns)

    def _check_size(self) -> None:
        limits.TABLE_CELLS.check(len(self.rows) * len(self.columns))

    def __len__(self) -> int:
        return len(self.rows) * len(self.columns)

    @property
    def independent(self) -> Independence:
        """Whether every cell is its row's total times its column's."""
        for row in _yes_first(self.rows):
            for column in _yes_first(self.columns):
                a, b, both = self.rows[row], self.columns[column], self[row, column]
                if both != a * b:
                    first, second = _says(self.rows, row), _says(self.columns, column)
                    return Independence(
                        False,
                        f"P({first}) × P({second}) = {brief(a)} × {brief(b)} = {brief(a * b)}, "
                        f"but P(both) = {brief(both)}.",
                    )
        return Independence(True, "the chance of both is always the two chances multiplied.")

    def to_csv(self, path: str | PathLike[str] | None = None) -> str:
        """The table of probabilities as CSV text, also written to `path` if one is given."""
        self._check_size()
        rows = [[cell(r), *(float(self[r, c]) for c in self.columns)] for r in self.rows]
        return write_csv([[self.rows._of, *map(cell, self.columns)], *rows], path)

    def to_pandas(self) -> Any:
        """The table of probabilities as a pandas DataFrame."""
        self._check_size()
        rows = [[float(self[row, column]) for column in self.columns] for row in self.rows]
        index, columns = self.rows.to_pandas().index, self.columns.to_pandas().index
        return optional("pandas").DataFrame(rows, index=index, columns=columns)

    def __repr__(self) -> str:
        return f"TwoWay({{{', '.join(f'{pair!r}: {brief(p)}' for pair, p in self.items())}}})"

    def _table(self) -> Node:
        rows, columns = (_yes_first(each)[:_MOST_SHOWN] for each in (self.rows, self.columns))
        body = [
            [shown(row), *(brief(self[row, column]) for column in columns), brief(self.rows[row])]
            for row in rows
        ]
        totals = ["total", *(brief(self.columns[column]) for column in columns), "1"]
        return figures(["", *map(shown, columns), "total"], [*body, totals])

    def _repr_html_(self) -> str:
        cut = max(len(self.rows), len(self.columns)) > _MOST_SHOWN
        return el(
            "div",
            el("p", el("b", "Down: "), heading(self.rows._of, None)),
            el("p", el("b", "Across: "), heading(self.columns._of, None)),
            self.rows._given is not None and el("p", el("b", "Given: "), str(self.rows._given)),
            self._table(),
            cut and el("p", "For the whole table, use .to_csv()."),
        )._repr_html_()


def _yes_first(margin: Distribution) -> list[Any]:
    values = list(margin)
    return values[::-1] if isinstance(values[0], bool) else values


def _says(margin: Distribution, value: Any) -> str:
    if isinstance(value, bool):
        return str(margin._of) if value else f"not ({margin._of})"
    return f"{margin._of} = {shown(value)}"
