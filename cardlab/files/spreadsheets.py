"""Reading what spreadsheets and forms save, and writing files that they open as meant."""

import csv
import io
import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZipFile

from cardlab.text.refusal import Refusal

LARGEST_UNPACKED = 5_000_000  # bytes, of a workbook
MOST_SHEETS = 50
MOST_ROWS = 20_000  # that are not empty
MOST_COLUMNS = 1000
MOST_CELLS = 1_000_000  # in a workbook, with the empty ones before each row's last
ZIP = b"PK\x03\x04"  # how one starts

_STARTS_A_FORMULA = ("=", "+", "-", "@")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_WIDEST = 60  # letters in a column
_LONGEST = 32_767  # letters, which is the most that Excel has in a cell
# Given more to choose from, chardet reads a short list of Western names as Greek or Arabic.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp1252", "cp1250", "cp1251", "cp1254", "cp932", "cp949", "gb18030", "big5"),
)
_SAVE_AGAIN = (
    "This kind of file cannot be read, or it is damaged or has a password. Give a .txt file, or "
    "save a sheet as CSV or as an Excel workbook (.xlsx)."
)


class Row(NamedTuple):
    number: int  # as the spreadsheet shows it
    cells: list[str]
    separator: str = ""  # none in a workbook

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Grid(NamedTuple):
    """One sheet's rows, without the empty ones."""

    name: str  # of its tab
    rows: list[Row]
    text: str  # all of it, with each row on the line of its number


class Verbatim(str):
    """A cell that another program matches on, and that is known to be no formula."""


def write_csv(rows: Iterable[Iterable[object]], path: str | PathLike[str] | None = None) -> str:
    """The text of a CSV file, which is also written to `path` if one is given."""
    text = io.StringIO()
    csv.writer(text).writerows([_cell(value) for value in row] for row in rows)
    if path is not None:
        Path(path).expanduser().write_text(for_excel(text.getvalue()), "utf-8", newline="")
    return text.getvalue()


def for_excel(csv_text: str) -> str:
    """With the byte-order mark, without which Excel misreads θ and every accented name."""
    return f"\ufeff{csv_text}"


def write_workbook(sheets: Mapping[str, Sequence[Sequence[object]]]) -> bytes:
    """An Excel workbook. Each sheet's first row is its headings, and text always stays text."""
    from xlsxwriter import Workbook

    book = Workbook(content := io.BytesIO(), {"in_memory": True})
    style, titles = cache(lambda **looks: book.add_format(looks)), set[str]()

    def write(sheet: Any, row: int, column: int, value: object) -> None:
        if isinstance(value, int | float):
            sheet.write(row, column, value)
        elif text := "" if value is None else _NOT_IN_XML.sub("\ufffd", str(value)):
            look = style(
                bold=row == 0,
                text_wrap=row == 0 or len(text) > _WIDEST,
                quote_prefix=text.startswith(_STARTS_A_FORMULA),  # so it stays text if it is edited
            )
            if text.startswith("<r>"):  # in one piece, XlsxWriter may take it for its own markup
                sheet.write_rich_string(row, column, text[0], text[1], text[2:_LONGEST], look)
            else:
                sheet.write_string(row, column, text[:_LONGEST], look)

    for name, rows in sheets.items():
        title = re.sub(r"[\\/*?:\[\]']", "", _NOT_IN_XML.sub("", name))[:27].strip() or "Sheet"
        title += f" {len(titles) + 1}" * (title.casefold() in titles)
        titles.add(title.casefold())
        sheet = book.add_worksheet(title)
        sheet.freeze_panes("B2")
        for place, values in enumerate(zip(*(rows[1:100] or rows), strict=False)):
            width = max(10, *(len(str(value or "")) + 2 for value in values))
            sheet.set_column(place, place, min(width, _WIDEST))
        for number, row in enumerate(rows):
            for place, value in enumerate(row):
                write(sheet, number, place, value)
    book.close()
    return content.getvalue()


def text_of_file(content: bytes) -> str:
    """The text of a file, in whichever of the usual encodings it was saved."""
    from chardet import detect

    found = detect(content, include_encodings=_ENCODINGS, max_bytes=len(content) + 1)["encoding"]
    if found is None:
        raise Refusal(_SAVE_AGAIN)
    return content.decode(found, errors="replace")


def read_grids(
    content: bytes | str, is_heading: Callable[[Row], bool] = lambda row: False
) -> list[Grid]:
    """The sheets of a workbook, a CSV file, or pasted cells.

    Text is split at tabs, semicolons, commas or bars: whichever gives a row that `is_heading`
    accepts, and then whichever splits most rows.

    >>> read_grids("name;mark\\n\\nTable 1;7,5")[0].rows[1]
    Row(number=3, cells=['Table 1', '7,5'], separator=';')
    """
    if isinstance(content, str) or not content.startswith(ZIP):
        return [_split(content if isinstance(content, str) else text_of_file(content), is_heading)]
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # they are about styles, which are not read
            return list(_workbook(content))
    except Refusal:
        raise
    except Exception as error:  # a damaged file raises errors of a dozen kinds
        raise Refusal(_SAVE_AGAIN) from error


def _split(text: str, is_heading: Callable[[Row], bool]) -> Grid:
    if text.startswith("{\\rtf"):
        raise Refusal(_SAVE_AGAIN)
    # Or one long cell would spoil the whole sheet.
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    readings = []
    for separator in [each for each in "\t;,|" if each in text] or ",":
        lines = io.StringIO(text, newline=None)
        with suppress(csv.Error):
            cells = csv.reader(lines, delimiter=separator, skipinitialspace=True)
            readings.append(_rows(cells, separator))

    def fit(rows: list[Row]) -> tuple[bool, int]:
        return any(map(is_heading, rows[:50])), sum(len(row.cells) > 1 for row in rows)

    return Grid("", _within_limits(max(readings, key=fit, default=[])), text)


def _rows(lines: Iterable[list[str]], separator: str = "") -> list[Row]:
    """It stops one row past the limit."""

    def filled() -> Iterator[Row]:
        for number, line in enumerate(lines, 1):
            cells = [cell.strip() for cell in line]
            while cells and not cells[-1]:
                cells.pop()
            if cells and not cells[0].startswith("```"):  # a chat puts that around a table
                yield Row(number, cells, separator)

    return list(islice(filled(), MOST_ROWS + 1))


def _within_limits(rows: list[Row]) -> list[Row]:
    if len(rows) > MOST_ROWS:
        raise Refusal(f"A sheet or a paste can have up to {MOST_ROWS:,} rows.")
    if any(len(row.cells) > MOST_COLUMNS for row in rows):
        raise Refusal(f"A sheet can have up to {MOST_COLUMNS:,} columns.")
    return rows


def _workbook(content: bytes) -> Iterator[Grid]:
    from openpyxl import load_workbook

    if sum(each.file_size for each in ZipFile(io.BytesIO(content)).infolist()) > LARGEST_UNPACKED:
        raise Refusal(
            f"A workbook can be up to {LARGEST_UNPACKED // 10**6} MB when unpacked. "
            "Save just the sheet that you need as CSV."
        )
    # A formula that has never been worked out has no value, and must not pass for an empty cell.
    values, formulas = (
        load_workbook(io.BytesIO(content), read_only=True, data_only=each) for each in (True, False)
    )
    if len(values.worksheets) > MOST_SHEETS:
        raise Refusal(f"A workbook can have up to {MOST_SHEETS} sheets.")
    cells = 0

    def lines(sheet: Any, written: Any) -> Iterator[list[str]]:
        nonlocal cells
        sheet.reset_dimensions()  # some programs state them wrongly
        written.reset_dimensions()
        for row, sources in zip(sheet.rows, written.values, strict=True):
            if (cells := cells + max(1, len(row))) > MOST_CELLS:
                raise Refusal(f"A workbook can have up to {MOST_CELLS:,} cells. Save it as CSV.")
            yield list(map(_as_shown, row, sources))

    for sheet, written in zip(values.worksheets, formulas.worksheets, strict=True):
        if sheet.sheet_state == "visible":
            rows = _within_limits(_rows(lines(sheet, written)))
            text = [""] * (rows[-1].number if rows else 0)
            for row in rows:
                text[row.number - 1] = "\t".join(row.cells).replace("\n", " ")
            yield Grid(sheet.title, rows, "\n".join(text))


def _as_shown(cell: Any, source: object) -> str:
    if cell.value is None:
        return "" if source is None or cell.data_type == "str" else str(source)
    if type(cell.value) not in (int, float):
        return str(cell.value)
    if re.fullmatch("00+", cell.number_format) and type(cell.value) is int:  # such as an id
        return str(cell.value).zfill(len(cell.number_format))
    return f"{cell.value * 100:.15g}%" if "%" in cell.number_format else f"{cell.value:.15g}"


def _cell(value: object) -> object:
    if value is None or isinstance(value, int | float | Verbatim):
        return value
    text = str(value)
    risky = text.lstrip().startswith(_STARTS_A_FORMULA) or text.startswith(("\t", "\r"))
    return f"'{text}" if risky else text
