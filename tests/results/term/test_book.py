"""Whose work is whose, and what stands in each cell of the grid."""

from cardlab.results.term import roster, works
from cardlab.results.term.grid import Grid
from cardlab.results.term.records import Remark, Student
from tests.results.term.support import (
    SUM,
    TODAY,
    WHY,
    empty_book,
    hand_in,
    mark_and_comment,
    rows,
    saved,
    sit_live,
    student,
)

FULL, HALF, MISSING = ("marked", 2, 5), ("marked", 1, 5), ("missing", 0, 0)


def test_only_an_exact_name_or_an_account_finds_a_row():
    book = empty_book("Ann Lee", Student("Bo Park", "bo@school.example"), "Cy Diaz")
    hand_in(book, " ann  LEE")
    hand_in(book, "Bobby", account="BO@school.example")
    hand_in(book, "Cy")
    assert rows(book) == {"Ann Lee": [FULL], "Bo Park": [FULL], "Cy Diaz": [MISSING], "Cy": [FULL]}


def test_a_match_is_remembered_and_can_be_undone():
    book = empty_book("Cy Diaz")
    hand_in(book, "Cy")
    roster.match(book, "name cy", student(book, "Cy Diaz"))
    hand_in(book, "CY", task="trees")
    assert rows(book) == {"Cy Diaz": [FULL, FULL]}
    roster.undo_match(book, "name cy")
    assert rows(book) == {"Cy Diaz": [MISSING, MISSING], "Cy": [FULL, FULL]}


def test_namesakes_are_told_apart_by_their_accounts_or_by_the_teacher():
    book = empty_book(Student("Sam", "a@x.example"), Student("Sam", "b@x.example"))
    hand_in(book, "Sam", account="b@x.example")
    unknown = hand_in(book, "Sam", tries=("5", "6"))
    assert list(rows(book).values()) == [[MISSING], [FULL], [HALF]]
    roster.match_work(book, book.submissions[unknown], student(book, "Sam (a@x.example)"))
    assert rows(book) == {"Sam (a@x.example)": [HALF], "Sam (b@x.example)": [FULL]}


def test_a_class_list_that_comes_later_or_twice_keeps_the_rows():
    book = empty_book()
    hand_in(book, "Ann Lee")
    for _ in range(2):
        roster.add_class_list(book, [Student("Ann Lee", "ann@x.example"), Student("Bo")])
    assert rows(book) == {"Ann Lee": [FULL], "Bo": [MISSING]}


def test_a_nickname_is_never_matched_unasked_and_homework_fills_its_gap():
    book = empty_book("Ann", "Bo")
    sit_live(book, 1, "Ann")
    assert rows(book) == {"Ann": [MISSING], "Bo": [MISSING], "Ann (2)": [FULL]}
    roster.match(book, "place 1", student(book, "Ann"))
    hand_in(book, "Bo", tries=("5", "6"))
    assert rows(book) == {"Ann": [FULL], "Bo": [HALF]}
    hand_in(book, "Ann", tries=("5", "6"))  # so it was homework for everyone
    assert rows(book) == {"Ann": [FULL, HALF], "Bo": [HALF, HALF]}
    assert Grid(book, TODAY).total(student(book, "Bo")) == (1, 5, 0)


def test_late_goes_by_the_first_hand_in_with_the_best_points():
    book = empty_book("Ann", "Bo", "Cy", "Di")
    hand_in(book, "Ann")
    hand_in(book, "Ann", when="2030-03-09 08:00")
    hand_in(book, "Bo", tries=())
    hand_in(book, "Bo", when="2030-03-03 08:00")
    book.remarks[f"sums {student(book, 'Di')}"] = Remark(excused=True)
    for due, wanted in [
        ("2030-03-02", ["marked", "late", "missing", "excused"]),
        (TODAY, ["marked", "marked", "not due yet", "excused"]),
    ]:
        book.assignments["sums"] = book.assignments["sums"]._replace(due=due)
        assert [each[0][0] for each in rows(book).values()] == wanted


def test_a_mark_for_words_lapses_when_they_change_and_any_mark_can_be_taken_back():
    book = empty_book()
    name = hand_in(book, "Ann", words="Because.")
    assert rows(book) == {"Ann": [("marked", 2, 2)]}
    mark_and_comment(book, [name], WHY, 1, for_words=True, comment="Say why.")
    works.give_mark(book, [name], SUM, 0.5)
    assert rows(book) == {"Ann": [("marked", 1.5, 5)]}
    works.give_mark(book, [name], SUM, None)
    hand_in(book, "Ann", words="Since one has gone.", when="2030-03-02 08:00")
    assert Grid(saved(book), TODAY).result("sums", student(book, "Ann"))[1:4] == (2, 2, 3)


def test_deleting_a_student_leaves_nothing_of_theirs():
    book = empty_book(Student("Zed Quill", "zed@x.example"), "Ann")
    book.db.execute("INSERT INTO students (token_hash, name) VALUES ('t', 'Zeddy')")
    mark_and_comment(book, [hand_in(book, "Zed", words="Zed was here")], WHY, 1, comment="Zed!")
    sit_live(book, 1, "Zeddy")
    hand_in(book, "Ann")
    book.remarks[f"sums {student(book, 'Zed')}"] = Remark(comment="Zed!")
    for alias in ("name zed", "place 1"):
        roster.match(book, alias, student(book, "Zed Quill"))
    book = saved(book)
    roster.delete_student(book, student(book, "Zed Quill"))
    assert list(rows(book)) == ["Ann"]
    assert "zed" not in "".join(book.db.iterdump()).casefold()
    assert book.db.execute("SELECT count(*) FROM gradebook WHERE kind = 'attempts'").fetchone() == (
        1,
    )
