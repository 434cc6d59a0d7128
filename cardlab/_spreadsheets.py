"""CSV files that a spreadsheet opens as they were meant."""

import csv
import io
from collections.abc import Iterable
from os import PathLike
from pathlib import Path

_STARTS_A_FORMULA = ("=", "+", "-", "@")


def write_csv(rows: Iterable[Iterable[object]], path: str | PathLike[str] | None = None) -> str:
    """The text of a CSV file, which is also written to `path` if one is given."""
    text = io.StringIO()
    csv.writer(text).writerows([_cell(value) for value in row] for row in rows)
    if path is not None:
        # Without the byte-order mark, Excel misreads θ and every accented name.
        Path(path).expanduser().write_text(text.getvalue(), encoding="utf-8-sig", newline="")
    return text.getvalue()


def _cell(value: object) -> object:
    if value is None or isinstance(value, int | float):
        return value
    text = str(value)
    risky = text.lstrip().startswith(_STARTS_A_FORMULA) or text.startswith(("\t", "\r"))
    return f"'{text}" if risky else text
