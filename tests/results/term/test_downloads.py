"""The workbook, and the files for Moodle and Canvas."""

import io

from openpyxl import load_workbook

from cardlab.results.term import roster, sheets, works
from cardlab.results.term.grid import Grid
from cardlab.results.term.records import Remark
from tests.results.term.support import TODAY, WHY, empty_book, hand_in, saved, sit_live, student


def test_the_first_sheet_is_the_grid_and_words_stay_text():
    book = empty_book("=Ann", "Bo", "Cy")
    name = hand_in(book, "=Ann", words="=1/2")
    works.give_mark(book, [name], WHY, 1.5, for_words=True, comment="+ say why")
    hand_in(book, "Bo", words="Because.")
    sit_live(book, 1, "Ace", lesson="other")
    roster.match(book, "place 1", student(book, "=Ann"))
    book.remarks[f"sums {student(book, 'Cy')}"] = Remark(True, "Away")
    book.assignments["sums"] = book.assignments["sums"]._replace(title="Live", due="2030-02-20")
    grid = Grid(saved(book), TODAY)
    found = load_workbook(io.BytesIO(sheets.workbook(grid)))
    assert not [c for sheet in found for row in sheet for c in row if c.data_type == "f"]
    assert list(found.worksheets[0].values)[1:] == [
        ("=Ann", 2, 3.5, 5.5, 10, 55, 0, 0),
        ("Bo", None, 2, 2, 2, 100, 1, 3),
        ("Cy", None, None, None, None, None, 1, 0),
    ]
    assert sheets.grid_rows(grid)[:2] == [["Name", "Live", "Live (2)"], ["=Ann", 2, 3.5]]
    assert ("Bo", "Live (2)", "2030-02-20", "yes", "late", 2, 2, 3) in found["Statuses"].values
    assert [row[3] for row in found["Comments"].values] == ["Comment", "+ say why", "Away"]
    assert ("=Ann", "Live (2)", "Why?", "=1/2", "Written 1") in found["Written answers"].values
    assert ("Written 1", 1.5) in [(row[2], row[4]) for row in found["Points"].values]
