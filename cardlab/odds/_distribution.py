"""Distributions and two-way tables, and the forms that they can be taken away in."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardlab.cards import Card
from cardlab.cards.plain import CardName
from cardlab.files.spreadsheets import write_csv
from cardlab.odds.blank_tables import BlankDistribution, BlankTable, Filling
from cardlab.odds.checks import numbers
from cardlab.odds.quantity import Quantity
from cardlab.odds.tails import EndlessError, MoreThan, Tail
from cardlab.odds.values import Ways, as_value
from cardlab.odds.wording import capital
from cardlab.text import limits
from cardlab.text.numbers import Exact, brief, in_order, is_number, percent, shown, with_decimal
from cardlab.ui.charts import bar_chart
from cardlab.ui.nodes import el
from cardlab.ui.optional import optional
from cardlab.ui.pieces import figures

_MOST_ROWS = 60
_MOST_SHOWN = 30  # rows, and columns, of a two-way table
_SMALL_TAIL = 100  # a wait is listed until no more than one in so many is longer
_FEWEST_LISTED = 10


class Distribution(Mapping[Any, Exact]):
    """A mapping from each possible value to its probability, in order of value."""

    _filling = Filling(["value"])

    def __init__(self, deals: Mapping[Any, int], of: Quantity, given: Quantity | None) -> None:
        self._moments: dict[int, Fraction] = {}  # of an endless wait
        if Tail in map(type, deals):
            self._moments = {power: moment(deals, power, of) for power in (1, 2)}
            deals = _closed(deals)
        self._deals = {value: deals[value] for value in in_order(deals)}
        self._total = sum(deals.values())
        # Only their words are kept, because a question's functions may not pickle.
        self._of = Quantity(of._text, of._kind)
        self._caveat = of._caveat if 0 in deals else ""
        self._given = None if given is None else Quantity(given._text, given._kind)

    def __getitem__(self, value: Any) -> Exact:
        if value not in self._deals:  # "Red" finds the card of that name, and 0.1 one tenth
            things = (v for v in self if isinstance(v, Card | CardName | MoreThan))
            named = (v for v in things if value in (str(v), v))
            value = next(named, value) if isinstance(value, str | Card) else as_value(value)
        return Exact(self._deals[value], self._total)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._deals)

    def __len__(self) -> int:
        return len(self._deals)

    @property
    def _diagram(self) -> BlankDistribution:
        return BlankDistribution(self, self._filling)

    @property
    def mean(self) -> Exact:
        return Exact(self._moment(1))

    @property
    def variance(self) -> Exact:
        return Exact(self._moment(2) - self._moment(1) ** 2)

    def _moment(self, power: int) -> Fraction:
        return self._moments[power] if self._moments else moment(self._deals, power, self._of)

    def to_numpy(self) -> tuple[NDArray[Any], NDArray[np.float64]]:
        """Two arrays: the values, and their probabilities."""
        plain = [float(value) if isinstance(value, Fraction) else value for value in self]
        values = np.array(plain) if self._numeric else np.fromiter(plain, object)
        return values, np.array([float(chance) for chance in self.values()])

    def to_csv(self, path: str | PathLike[str] | None = None) -> str:
        """The text of a CSV file, which is also written to `path` if one is given.

        The fraction takes two columns, because a spreadsheet would read 1/3 as a date.
        """
        rows = [
            (_cell(value), float(chance), chance.numerator, chance.denominator)
            for value, chance in self.items()
        ]
        return write_csv([("value", "probability", "numerator", "denominator"), *rows], path)

    def to_pandas(self) -> Any:
        """A pandas Series of probabilities, indexed by value."""
        pandas = optional("pandas")
        values, chances = self.to_numpy()
        index = pandas.Index(values, name=str(self._of), tupleize_cols=False)
        return pandas.Series(chances, index=index, name="probability")

    def plot(self, ax: Any = None) -> Any:
        """Draw a bar chart with matplotlib, on the axes `ax` or on new ones. Returns the axes."""
        ax = ax or optional("matplotlib.pyplot").subplots()[1]
        values, chances = self.to_numpy()
        if self._numeric and values.dtype != bool:
            ax.bar(values, chances, width=0.8 * min(np.diff(values), default=1))
        else:
            ax.bar([shown(value).replace("$", r"\$") for value in self], chances)
        ax.set(xlabel=heading(self._of, self._given).replace("$", r"\$"), ylabel="probability")
        return ax

    @property
    def _listed(self) -> dict[Any, Exact]:
        """Without the closing "more than" of an endless wait, which has no place on a scale."""
        return {value: p for value, p in self.items() if not isinstance(value, MoreThan)}

    @property
    def _numeric(self) -> bool:
        return all(map(is_number, self))

    def __repr__(self) -> str:
        chances = ", ".join(f"{value!r}: {brief(chance)}" for value, chance in self.items())
        return f"Distribution({{{chances}}})"

    def _repr_html_(self) -> str:
        likeliest = set(sorted(self, key=self._deals.__getitem__, reverse=True)[:_MOST_ROWS])
        rows = [(shown(v), brief(self[v]), percent(self[v])) for v in self if v in likeliest]
        numeric = self._numeric or bool(self._moments)
        averaged = numeric and not all(isinstance(value, bool) for value in self)
        return el(
            "div",
            el(
                "p",
                el("b", heading(self._of, self._given)),
                averaged and f": expected value {with_decimal(self.mean)}",
            ),
            self._caveat and el("p", self._caveat),
            bar_chart(self._listed),
            [el("p", f"And {v}: {percent(self[v])}.") for v in self if isinstance(v, MoreThan)],
            el(
                "details",
                el("summary", "The exact chances"),
                figures(("value", "chance", "about"), rows),
                len(self) > _MOST_ROWS
                and el("p", "These are the likeliest. For all, use .to_csv()."),
            ),
        )._repr_html_()


def moment(deals: Mapping[Any, int], power: int, of: Quantity) -> Fraction:
    """The mean of a power of the values."""
    numbers((value for value in deals if not isinstance(value, Tail)), of)
    total = sum(
        (value.moment(power) if isinstance(value, Tail) else value**power) * n
        for value, n in deals.items()
    )
    return Fraction(total, sum(deals.values()))


def _closed(deals: Mapping[Any, int]) -> dict[Any, int]:
    """The values that are worth listing, and then all the rest as one."""
    tails = [value for value in deals if isinstance(value, Tail)]
    if any(tail.direction != 1 for tail in tails):
        raise EndlessError
    least = min(tail.nearest for tail in tails)
    total = left = sum(deals.values())
    listed: dict[Any, int] = {}
    for value in sorted(each for each in deals if is_number(each) and each < least):
        if left * _SMALL_TAIL > total or len(listed) < _FEWEST_LISTED:
            listed[value] = deals[value]
            left -= deals[value]
    return listed | {MoreThan(max(listed, default=least - 1)): left}


def heading(quantity: Quantity, given: Quantity | None) -> str:
    return capital(quantity if given is None else f"{quantity}, given that {given}")


def _cell(value: Any) -> Any:
    """A value for a spreadsheet. A pattern keeps its brackets, or 3-2 would become a date."""
    if isinstance(value, MoreThan):
        return str(value)
    return float(value) if isinstance(value, Fraction) else value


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

    _filling = Filling(["", ""])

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
        limits.TABLE_CELLS.check(len(self))
        return ((row, column) for row in self.rows for column in self.columns)

    def __len__(self) -> int:
        return len(self.rows) * len(self.columns)

    @property
    def _diagram(self) -> BlankTable:
        return BlankTable(self, [_yes_first(self.rows), _yes_first(self.columns)], self._filling)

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
        limits.TABLE_CELLS.check(len(self))
        rows = [[_cell(r), *(float(self[r, c]) for c in self.columns)] for r in self.rows]
        return write_csv([[self.rows._of, *map(_cell, self.columns)], *rows], path)

    def to_pandas(self) -> Any:
        """The table of probabilities as a pandas DataFrame."""
        limits.TABLE_CELLS.check(len(self))
        rows = [[float(self[row, column]) for column in self.columns] for row in self.rows]
        index, columns = self.rows.to_pandas().index, self.columns.to_pandas().index
        return optional("pandas").DataFrame(rows, index=index, columns=columns)

    def __repr__(self) -> str:
        return f"TwoWay({{{', '.join(f'{pair!r}: {brief(p)}' for pair, p in self.items())}}})"

    def _repr_html_(self) -> str:
        rows, columns = (_yes_first(each)[:_MOST_SHOWN] for each in (self.rows, self.columns))
        total = self._filling.total or 1

        def line(heading: str, *chances: Fraction) -> list[str]:
            return [heading, *(brief(chance * total) for chance in chances)]

        body = [line(shown(r), *(self[r, c] for c in columns), self.rows[r]) for r in rows]
        totals = line("total", *(self.columns[column] for column in columns), Fraction(1))
        cut = max(len(self.rows), len(self.columns)) > _MOST_SHOWN
        return el(
            "div",
            el("p", el("b", "Down: "), heading(self.rows._of, None)),
            el("p", el("b", "Across: "), heading(self.columns._of, None)),
            self.rows._given is not None and el("p", el("b", "Given: "), str(self.rows._given)),
            figures(["", *map(shown, columns), "total"], [*body, totals]),
            cut and el("p", "For the whole table, use .to_csv()."),
        )._repr_html_()


def _yes_first(margin: Distribution) -> list[Any]:
    values = list(margin)
    return values[::-1] if isinstance(values[0], bool) else values


def _says(margin: Distribution, value: Any) -> str:
    if isinstance(value, bool):
        return str(margin._of) if value else f"not ({margin._of})"
    return f"{margin._of} = {shown(value)}"
