"""Whatever a student types is read back from a workbook as they typed it."""

import io

import pytest
from openpyxl import load_workbook

from cardlab.files.spreadsheets import write_workbook

TYPED = ["=1+1", "{=A1}", "#N/A", "http://a.example", "007", " a\nb ", "<r>", "<r><t>&</r>", "é😀"]


def cells_of(row):
    return load_workbook(io.BytesIO(write_workbook({"A": [["Name"] * len(row), row]}))).active[2]


@pytest.mark.parametrize("text", TYPED)
def test_text_stays_text(text):
    [cell] = cells_of([text])
    assert (cell.value, cell.data_type, cell.hyperlink) == (text, "s", None)
    assert cell.quotePrefix == text.startswith("=")


def test_numbers_stay_numbers_and_too_much_text_is_cut():
    values = [cell.value for cell in cells_of([0, 0.25, None, "x" * 40_000])]
    assert values == [0, 0.25, None, "x" * 32_767]
