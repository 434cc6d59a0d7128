"""CSV files that a spreadsheet opens as they were meant, and those that a spreadsheet saves."""

import codecs
import csv
import io
from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from cardlab.ui.refusal import Refusal

_STARTS_A_FORMULA = ("=", "+", "-", "@")
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class Row(NamedTuple):
    number: int  # as the spreadsheet shows it
    cells: list[str]
    separator: str


def write_csv(rows: Iterable[Iterable[object]], path: str | PathLike[str] | None = None) -> str:
    """The text of a CSV file, which is also written to `path` if one is given."""
    text = io.StringIO()
    csv.writer(text).writerows([_cell(value) for value in row] for row in rows)
    if path is not None:
        # Without the byte-order mark, Excel misreads θ and every accented name.
        Path(path).expanduser().write_text(text.getvalue(), encoding="utf-8-sig", newline="")
    return text.getvalue()


def text_of_file(content: bytes) -> str:
    """The text of a file, in any of the encodings that spreadsheets save."""
    if content.startswith(_WORKBOOKS):
        raise Refusal("This is a workbook or a zip file. Save the sheet as CSV, and use that.")
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", "replace")
    if b"\0" in content[:2]:
        return content.decode("utf-16-le" if content[0] else "utf-16-be", "replace")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return content.decode("cp1252", "replace")


def read_tables(text: str) -> Iterator[list[Row]]:
    """The rows that are not empty, as split by each separator in turn.

    Only the caller knows the headings, so it chooses the reading in which they appear.
    """
    for separator in "\t;,|":
        reader = csv.reader(
            io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True
        )
        try:
            rows = [[cell.strip() for cell in cells] for cells in reader]
        except csv.Error:
            continue
        yield [Row(number, cells, separator) for number, cells in enumerate(rows, 1) if any(cells)]


def _cell(value: object) -> object:
    if value is None or isinstance(value, int | float):
        return value
    text = str(value)
    risky = text.lstrip().startswith(_STARTS_A_FORMULA) or text.startswith(("\t", "\r"))
    return f"'{text}" if risky else text
