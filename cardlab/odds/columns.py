"""A quantity's values in many deals at once: a small integer for each, and what each one means.

So numpy only moves integers, and a function runs once for each different value, in Python's own
exact arithmetic. That keeps simulation both quick and in agreement with the exact count.
"""

import operator
from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cardlab.odds.arithmetic import COMPARISONS, LOGIC, chosen, same
from cardlab.odds.quantity import Operation

Codes: TypeAlias = NDArray[Any]
TRUTHS = (False, True)
WIDEST = 2**62  # numbers below this can be added in 64 bits
_FEW = 256  # values: so few that it is quicker not to ask which of them occur
_COUNTABLE = 1 << 17  # values: more than this are sorted rather than counted


class Column(NamedTuple):
    codes: Codes
    values: Sequence[Any]

    def at(self, deals: Codes | slice) -> "Column":
        return Column(self.codes[deals], self.values)


def joined(columns: Sequence[Column]) -> Column:
    """The deals of several columns, one after another."""
    if len(columns) == 1:
        return columns[0]
    every = coded([value for column in columns for value in column.values])
    starts = accumulate((len(column.values) for column in columns), initial=0)
    codes = [every.codes[at:].take(c.codes) for c, at in zip(columns, starts, strict=False)]
    return Column(np.concatenate(codes), every.values)


def coded(items: Sequence[Any], values: Sequence[Any] | None = None) -> Column:
    if values is None:
        truths = all(type(item) is bool for item in items)
        values = TRUTHS if truths else list(dict.fromkeys(items))
    code = {value: number for number, value in enumerate(values)}
    return Column(np.array([code[item] for item in items], code_type(len(values))), values)


def compacted(numbers: Codes, only_seen: bool = False) -> tuple[Codes, list[int]]:
    """Codes for some whole numbers, and the number that each code stands for."""
    most = int(numbers.max(initial=0))
    if most < _FEW and not only_seen:
        return numbers.astype(np.uint8, copy=False), list(range(most + 1))
    if most >= _COUNTABLE:
        seen, codes = np.unique(numbers, return_inverse=True)
        return codes, seen.tolist()
    numbers = numbers.astype(np.intp, copy=False)
    seen = np.flatnonzero(np.bincount(numbers))
    code = np.zeros(most + 1, code_type(len(seen)))
    code[seen] = np.arange(len(seen))
    return code.take(numbers), seen.tolist()


def rows_of(table: Sequence[Codes] | Codes) -> tuple[list[list[int]], Codes]:
    """The different combinations that occur down some rows of codes, and which each deal has."""
    table = np.asarray(table)
    which = np.zeros(table.shape[1], np.int64)  # never intp, which has 32 bits in a browser
    span = 1
    for row in table:
        width = int(row.max(initial=0)) + 1
        if span * width >= WIDEST:
            which, seen = compacted(which, only_seen=True)
            which, span = which.astype(np.int64), len(seen)
        which *= width
        which += row.astype(np.int64, copy=False)
        span *= width
    which, seen = compacted(which, only_seen=True)
    example = np.empty(len(seen), np.intp)
    example[which] = np.arange(len(which))
    return table[:, example].T.tolist(), which


def evaluate(operation: Operation, inputs: list[Column]) -> Column:
    how = operation._function
    if how is same:
        return inputs[0]
    if not operation._may_be_undefined:
        if how in COMPARISONS and (compared := _compare(how, *inputs)) is not None:
            return Column(compared.view(np.uint8), TRUTHS)
        if all(column.values is TRUTHS for column in inputs):
            if how in LOGIC:
                return Column(how(inputs[0].codes, inputs[1].codes), TRUTHS)
            if how is operator.not_:
                return Column(inputs[0].codes ^ 1, TRUTHS)
            if how is chosen:
                happens, if_so, if_not = (column.codes for column in inputs)
                return Column(happens & if_so | (happens ^ 1) & if_not, TRUTHS)
    rows, which = rows_of([column.codes for column in inputs])
    given = [[column.values[row[n]] for row in rows] for n, column in enumerate(inputs)]
    results = coded(operation._evaluate(given))
    return Column(results.codes.take(which), results.values)


def _compare(how: Any, a: Column, b: Column) -> Codes | None:
    """Compare values by their ranks, if they have any."""
    try:
        ranked = sorted({*a.values, *b.values})
    except TypeError:
        return None
    if isinstance(ranked[0], frozenset):  # sets sort without complaint, and without meaning
        return None
    if len(b.values) == 1:
        return true_of([how(value, b.values[0]) for value in a.values], a.codes)
    ranks = [
        each.codes if each.values == ranked else coded(each.values, ranked).codes.take(each.codes)
        for each in (a, b)
    ]
    result: Codes = how(*ranks)
    return result


def true_of(truths: Sequence[bool], codes: Codes) -> Codes:
    """Each deal's truth, from each code's. One comparison is far quicker than looking them up."""
    found: Codes = codes == truths.index(True) if sum(truths) == 1 else np.take(truths, codes)
    return found


def code_type(values: int) -> np.dtype[Any]:
    """The smallest type for so many codes that numpy takes as an index on every platform."""
    return np.min_scalar_type(values) if values < 2**16 else np.dtype(np.int32)
