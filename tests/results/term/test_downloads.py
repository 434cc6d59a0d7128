"""The workbook, and the files for Moodle and Canvas."""

import io
from base64 import b64encode

import pytest
from openpyxl import load_workbook

from cardlab.files.spreadsheets import write_csv
from cardlab.files.unpacking import File
from cardlab.files.zips import unzipped
from cardlab.lessons.reader import read
from cardlab.results.hand_in import write_code
from cardlab.results.marking.adding import add_hand_ins
from cardlab.results.marking.library import Library
from cardlab.results.term import roster, sheets
from cardlab.results.term.exports import EVERY, TOTAL, Export, read_worksheet
from cardlab.results.term.grid import Grid
from cardlab.results.term.page import Gradebook
from cardlab.results.term.records import Remark, Student
from cardlab.text.refusal import Refusal
from cardlab.ui.prose import words_in
from tests.results.marking import support
from tests.results.term.support import (
    SUM,
    TODAY,
    WHY,
    InMemory,
    empty_book,
    hand_in,
    mark_and_comment,
    saved,
    sit_live,
    student,
)


def test_the_first_sheet_is_the_grid_and_words_stay_text():
    book = empty_book("=Ann", "Bo", "Cy")
    name = hand_in(book, "=Ann", words="=1/2")
    mark_and_comment(book, [name], WHY, 1.5, for_words=True, comment="+ say why")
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


def press(page, key, event="click", value=None):
    page.describe()
    return page.handle({"key": key, "event": event, "value": value, "turn": page.turn})


def from_moodle(book, name, number, **done):
    made = hand_in(book, name, work=str(number), **done)
    folder = f"{name}_{number}_assignsubmission_file"
    book.submissions[made] = book.submissions[made]._replace(participant=str(number), folder=folder)
    return made


def a_class():
    """Ann and Bo handed in through Moodle, and Cy and Di did not. Ed has words to be marked."""
    names = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")
    book = empty_book(*(Student(n, f"{n}@x.example" * (n != "Di")) for n in names))
    mark_and_comment(book, [from_moodle(book, "Ann", 7)], WHY, 3, comment='=שלום\n<b>"a\\"')
    from_moodle(book, "Bo", 8, tries=("5", "6"))
    hand_in(book, "Cy")
    hand_in(book, "Di")
    from_moodle(book, "Ed", 11, words="Because.")
    return book


def worksheet(*rows):
    top = 'Identifier,"Full name","Email address",Grade,"Maximum Grade","Feedback comments"'
    lines = [f"Participant {n},{name},{email},,20.00,{said}" for n, name, email, said in rows]
    return "\n".join([top, *lines]).encode("utf-8-sig")


SHEET = worksheet(
    (7, "Ann", "ann@x.example", ""),
    (8, "Bo", "bo@x.example", "x < y"),
    (9, "Cyrus_C", "cy@x.example", ""),
    (10, "Di", "di@x.example", ""),
)


def test_a_comment_has_the_number_that_its_question_has_in_feedback():
    book = empty_book("Ann")
    mark_and_comment(book, [hand_in(book, "Ann")], SUM, 1, comment="Show it")
    result = Grid(book, TODAY).result("sums", student(book, "Ann"))
    assert [*sheets.comments_on(book, result)] == [("Question 1", "Show it")]


def test_the_worksheet_is_scaled_and_has_only_final_marks():
    export = Export(Grid(a_class(), TODAY), "sums")
    rows, bare = export.worksheet(None, 10)
    comment = '<p dir="ltr"><b>Why?</b></p><p dir="rtl">=שלום<br>&lt;b&gt;&quot;a&#92;&quot;</p>'
    assert rows[1:] == [["Participant 7", 10, "-", comment]]
    assert write_csv(bare) == "Identifier,Grade,Last modified (grade)\r\nParticipant 8,2,-\r\n"
    assert export.left_out == {
        "Still to be marked": ["Ed"],
        "No work to mark": ["Flo"],
        "Number in Moodle not known, so add its worksheet": ["Cy", "Di"],
    }


def test_moodles_worksheet_finds_the_others_and_keeps_its_comments():
    sheet, export = read_worksheet(SHEET), Export(Grid(a_class(), TODAY), "sums")
    rows, bare = export.worksheet(sheet, sheet.maximum)
    assert [(row[1], bool(row[3])) for row in rows[1:]] == [(20, True), (8, False), (8, False)]
    assert bare[1:] == [["Participant 8", 4, "-"]]
    assert list(export.feedback_files(sheet).values()) == [
        f"{each}_assignsubmission_file/feedback.html"
        for each in ("Ann_7", "Bo_8", "Cyrus C_9", "Di_10")
    ]


def test_nothing_goes_to_an_account_that_may_be_someone_elses():
    book = a_class()
    sit_live(book, 1, "Gus", lesson="other")
    sheet = worksheet(
        (7, "Bo", "bo@x.example", ""),  # Ann's work came from here
        (9, "Cy", "another.cy@x.example", ""),
        *((n, "Di", "", "") for n in (10, 12)),
        (13, "Gus", "", ""),  # anyone can choose that nickname
    )
    for task in ("sums", "live-1"):
        assert Export(Grid(book, TODAY), task).feedback_files(read_worksheet(sheet)) == {}


@pytest.mark.parametrize("content", [b"", b"Name\nAnn", SHEET.replace(b"20.00", b"")])
def test_another_file_is_refused(content):
    with pytest.raises(Refusal, match="Moodle"):
        read_worksheet(content)


def test_nothing_goes_to_an_assignment_that_is_handed_in_by_groups():
    with pytest.raises(Refusal, match="as groups"):
        read_worksheet(SHEET.replace(b",Grade,", b",Group,"))
    book = empty_book("Ann Lee")
    for name in ("Ann Lee", "Bo Ray"):  # one is not on the list
        made, sent = hand_in(book, name), f"Red Team_{len(name)}_assignsubmission_file"
        book.submissions[made] = book.submissions[made]._replace(
            participant=str(len(name)), folder=sent, sender="Red Team"
        )
    export = Export(Grid(book, TODAY), "sums")
    assert (export.feedback_files(None), export.worksheet(None, 10)) == ({}, [])
    assert {*export.left_out["Number in Moodle not known, so add its worksheet"]} == {
        "Ann Lee",
        "Bo Ray",
    }


def test_an_import_has_no_blank_and_no_doubtful_account():
    book = a_class()
    roster.add_class_list(book, [Student("Gil", "-gil@x.example"), Student("Hu", "=A1&@x.example")])
    for name in ("Ann", "Gil", "Hu"):
        hand_in(book, name, task="trees")
    hand_in(book, "Zed", account="home@elsewhere.example")
    export = Export(Grid(book, TODAY), EVERY)
    assert [write_csv(each).split("\r\n")[1:-1] for each in export.moodle_import()] == [
        ["Ann@x.example,100", "Bo@x.example,20", "Cy@x.example,40"],
        ["Ann@x.example,40", "-gil@x.example,40"],
    ]
    assert export.left_out["No “Email address” of their own on the class list"] == ["Di", "Hu"]
    assert export.left_out["Not matched to the class list"] == ["Zed"]
    [total] = Export(Grid(book, TODAY), TOTAL, zeros=True).moodle_import()
    assert [row[1] for row in total] == ["Term total", 70, 10, 20, 0, 20]


def test_canvas_has_its_columns_and_is_told_who_is_excused():
    book = empty_book(Student("=Ann", "", "41", "9a"), Student("Bo", "bo@x.example"), "Cy", "Di")
    hand_in(book, "=Ann")
    hand_in(book, "Cy", account="77")
    hand_in(book, "Di")
    book.remarks[f"sums {student(book, 'Bo')}"] = Remark(excused=True)
    [rows] = Export(Grid(book, TODAY), "sums").canvas_import(10)
    assert write_csv(rows).splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Sums",
        "Points Possible,,,,,10",
        "'=Ann,41,41,,9a,4",
        "Bo,,,bo@x.example,,EX",
        "Cy,77,,,,4",
    ]


def test_the_tab_says_who_is_left_out_and_gives_each_their_own_page():
    page = Gradebook(InMemory(a_class()))
    page.choose("Download")
    assert "Still to be marked: Ed" in words_in(page.draw())
    assert press(page, "send", "submit", {"maximum": "ten"}) is None
    assert "whole number" in page.problem
    files = unzipped(press(page, "send", "submit", {"maximum": "30"}).text)
    assert b"Participant 8,6," in files["marks 2.csv"]
    press(page, "worksheet", "file", b64encode(SHEET.replace(b"x < y", b"")).decode())
    assert "Participant 9,8," in press(page, "send", "submit").text
    press(page, "kind", "change", "Moodle feedback files")
    pages = unzipped(press(page, "send", "submit").text)
    assert [path[:3] for path, each in pages.items() if "שלום" in each.decode()] == ["Ann"]
    assert len(pages) == 4


def test_a_folder_without_the_names_apostrophe_is_theirs_and_is_used_again(tmp_path):
    book, folder = empty_book("Amara O’Kafor"), "Amara OKafor_6_assignsubmission_file"
    lesson = support.notebook(tmp_path / "a.ipynb", "A", "cl.exercises([cl.Problem('2 + 2?', 4)])")
    code = write_code(support.hand_in(read(lesson), "Amara", lambda _: ["right"], file="a.ipynb"))
    flat = File(f"all.zip/{folder}_hand-in.txt", code.encode())
    add_hand_ins(book, [flat], Library([tmp_path]))
    grid = Grid(book, TODAY)
    assert Export(grid, *grid.assignments).feedback_files(None) == {
        student(book, "Amara O’Kafor"): f"{folder}/feedback.html"
    }
